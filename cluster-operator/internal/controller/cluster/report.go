package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/status"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// report writes each status that has changed. The Kafka's goes first, so whoever sees that a pool's change has been
// observed also sees what it means for the cluster.
func (a actor) report(ctx context.Context, o *observed.Cluster, report status.Report) (err error) {
	key := client.ObjectKeyFromObject(o.Kafka)
	health.set(key, report)
	next := o.Kafka.DeepCopy()
	report.Kafka.DeepCopyInto(&next.Status)
	if err := a.patchStatus(ctx, key, next, o.Kafka, func() bool { return equality.Semantic.DeepEqual(next.Status, o.Kafka.Status) }); err != nil {
		return err
	}
	for _, warning := range report.News {
		a.events.Eventf(o.Kafka, nil, corev1.EventTypeWarning, warning.Reason, "Observe", "%.1000s", warning.Message)
	}
	for i := range o.Pools {
		err = errors.Join(err, a.reportPool(ctx, key, &o.Pools[i], report.Pools[i]))
	}
	return err
}

func (a actor) reportPool(ctx context.Context, kafka types.NamespacedName, pool *strimzi.KafkaNodePool, status strimzi.PoolStatus) error {
	next := pool.DeepCopy()
	status.DeepCopyInto(&next.Status)
	return a.patchStatus(ctx, kafka, next, pool, func() bool { return equality.Semantic.DeepEqual(next.Status, pool.Status) })
}

// patchStatus fills next with the API server's answer. Same compares its status with the old one.
func (a actor) patchStatus(ctx context.Context, kafka types.NamespacedName, next, old client.Object, same func() bool) error {
	if same() {
		return nil
	}
	patch, err := client.MergeFrom(old).Data(next)
	if err != nil || a.dropped.has(kafka, old.GetUID(), patch) {
		return err
	}
	if err := a.apply.Client.Status().Patch(ctx, next, client.RawPatch(types.MergePatchType, patch)); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("writing the status of %s: %w", next.GetName(), err)
	}
	if same() {
		a.dropped.add(kafka, old.GetUID(), patch)
	}
	return nil
}

// dropped remembers each object's last status patch of which the API server kept nothing, so that it is not sent for
// ever. Strimzi 1.2's CRD, for one, prunes status.kafkaMetadataState.
type dropped struct {
	mu      sync.Mutex
	patches map[types.NamespacedName]map[types.UID]string
}

func (d *dropped) has(kafka types.NamespacedName, object types.UID, patch []byte) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.patches[kafka][object] == string(patch)
}

func (d *dropped) add(kafka types.NamespacedName, object types.UID, patch []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.patches == nil {
		d.patches = map[types.NamespacedName]map[types.UID]string{}
	}
	if d.patches[kafka] == nil {
		d.patches[kafka] = map[types.UID]string{}
	}
	d.patches[kafka][object] = string(patch)
}

func (d *dropped) forget(kafka types.NamespacedName) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.patches, kafka)
}
