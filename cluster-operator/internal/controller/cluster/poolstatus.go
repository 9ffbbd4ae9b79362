package cluster

import (
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

func warning(reason, message string) strimzi.Condition {
	return strimzi.Condition{Type: "Warning", Status: metav1.ConditionTrue, Reason: reason, Message: message}
}

func (p *pass) reportPool(ctx context.Context, pool *strimzi.KafkaNodePool) error {
	if p.paused || p.foreign != "" {
		return nil
	}
	status := *pool.Status.DeepCopy()
	status.Conditions = nil
	for _, hold := range p.holds {
		if hold.Pool == pool.Name {
			status.Conditions = append(status.Conditions, warning(hold.Reason, hold.Message))
		}
	}
	for _, built := range p.built {
		if built.Name == pool.Name {
			status.ClusterID, status.NodeIDs, status.Roles, status.Replicas = p.cluster.ID, built.IDs, built.Spec.Roles, built.Spec.Replicas
			status.LabelSelector = labels.Set(render.Selector(p.kafka.Name, pool.Name)).String()
		}
	}
	return p.setPoolStatus(ctx, pool, status)
}

// reportOrphans tells the pools of a Kafka that does not exist, or those that name none, why nothing happens.
func (r *reconciler) reportOrphans(ctx context.Context, kafka types.NamespacedName) error {
	var pools strimzi.KafkaNodePoolList
	if err := r.client.List(ctx, &pools, client.InNamespace(kafka.Namespace)); err != nil {
		return err
	}
	message := fmt.Sprintf("the label %s is %q, and this namespace has no Kafka of that name: set it to the Kafka's name", names.LabelCluster, kafka.Name)
	var errs []error
	for i := range pools.Items {
		if pool := &pools.Items[i]; pool.Labels[names.LabelCluster] == kafka.Name {
			status := *pool.Status.DeepCopy()
			status.Conditions = []strimzi.Condition{warning("NoKafka", message)}
			errs = append(errs, r.setPoolStatus(ctx, pool, status))
		}
	}
	return errors.Join(errs...)
}

func (r *reconciler) setPoolStatus(ctx context.Context, pool *strimzi.KafkaNodePool, status strimzi.PoolStatus) error {
	status.ObservedGeneration, status.Conditions = pool.Generation, stamp(status.Conditions, pool.Status.Conditions)
	if equality.Semantic.DeepEqual(status, pool.Status) {
		return nil
	}
	next := pool.DeepCopy()
	next.Status = status
	return r.patchStatus(ctx, next, pool)
}
