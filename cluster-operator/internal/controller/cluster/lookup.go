package cluster

import (
	"context"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// lookUp returns a copy of what was observed, with the answers.
func (ob observer) lookUp(ctx context.Context, before *observed.Cluster, lookups observed.Lookups) (*observed.Cluster, error) {
	o := *before
	if lookups.AllPVCs {
		var pvcs corev1.PersistentVolumeClaimList
		if err := ob.live.List(ctx, &pvcs, client.InNamespace(o.Kafka.Namespace)); err != nil {
			return nil, fmt.Errorf("listing the namespace's PVCs: %w", err)
		}
		o.PVCs, o.Extra.AllPVCs = byName(pvcs.Items), true
	}
	if lookups.KubeNodes {
		o.Extra.KubeNodes = &corev1.NodeList{}
		if err := ob.live.List(ctx, o.Extra.KubeNodes); err != nil {
			return nil, fmt.Errorf("listing the Kubernetes nodes: %w", err)
		}
	}
	if err := ob.lookUpStrimzi(ctx, &o, lookups); err != nil {
		return nil, err
	}
	o.Extra.DryRuns = map[string]string{}
	maps.Copy(o.Extra.DryRuns, before.Extra.DryRuns)
	for _, pod := range lookups.DryRuns {
		// The name is checked last, after admission and validation. Any other error, such as that of an admission webhook
		// which is down, is a refusal too: the cluster must be kept meanwhile.
		o.Extra.DryRuns[observed.DryRunKey(pod)] = kafka.Describe(client.IgnoreAlreadyExists(ob.dryRun.Create(ctx, pod.DeepCopy())))
	}
	return &o, nil
}
