package cluster

import (
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
)

// reportLostDisks warns of each pod that waits for a disk on a node that is no longer in the cluster. Only the user
// knows whether that node will return.
func (p *pass) reportLostDisks(ctx context.Context) error {
	for _, n := range p.cluster.Nodes() {
		if reason, _ := podTrouble(p.running[n.Name], nil); reason != reasonUnschedulable {
			continue
		}
		for _, wanted := range p.cluster.Claims(n) {
			host, err := p.lostHost(ctx, p.claims[wanted.Name])
			if err != nil {
				return fmt.Errorf("looking for the volume of %s: %w", wanted.Name, err)
			}
			if host != "" {
				p.warn("NodeGone", fmt.Sprintf("the volume of %s is on %s, which is no longer a node of this cluster. If that is for good, "+
					"start it on empty volumes: kubectl annotate pod -n %s %[1]s %[4]s=true", n.Name, host, p.kafka.Namespace, render.AnnotationWipe))
				break
			}
		}
	}
	return nil
}

// lostHost names the one host that a claim's volume is tied to, if there is no such node.
func (p *pass) lostHost(ctx context.Context, claim *corev1.PersistentVolumeClaim) (string, error) {
	if claim == nil || claim.Spec.VolumeName == "" {
		return "", nil
	}
	var volume corev1.PersistentVolume
	if err := p.live.Get(ctx, client.ObjectKey{Name: claim.Spec.VolumeName}, &volume); err != nil {
		return "", client.IgnoreNotFound(err)
	}
	if affinity := volume.Spec.NodeAffinity; affinity == nil || affinity.Required == nil || len(affinity.Required.NodeSelectorTerms) != 1 {
		return "", nil
	}
	for _, rule := range volume.Spec.NodeAffinity.Required.NodeSelectorTerms[0].MatchExpressions {
		// Drivers of local disks have labels of their own for the node, such as topology.topolvm.io/node.
		perNode := strings.HasSuffix(rule.Key, "/hostname") || strings.HasSuffix(rule.Key, "/node") || strings.HasSuffix(rule.Key, "/nodename")
		if perNode && rule.Operator == corev1.NodeSelectorOpIn && len(rule.Values) == 1 {
			var nodes corev1.NodeList
			if err := p.live.List(ctx, &nodes, client.MatchingLabels{rule.Key: rule.Values[0]}); err != nil || len(nodes.Items) > 0 {
				return "", err
			}
			return rule.Values[0], nil
		}
	}
	return "", nil
}
