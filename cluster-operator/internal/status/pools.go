package status

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// ofPool keeps the node ids of a pool that is not built: they are evidence of the cluster's identity.
func ofPool(pool *strimzi.KafkaNodePool, c *render.Cluster, waits []wait.Wait, now time.Time) strimzi.PoolStatus {
	status := withConditions(pool, warnings(slices.DeleteFunc(slices.Clone(waits), func(w wait.Wait) bool { return w.Pool != pool.Name })), now)
	if c == nil {
		return status
	}
	for _, built := range c.Pools {
		if built.Name == pool.Name {
			status.ClusterID, status.NodeIDs, status.Roles, status.Replicas = c.ID, built.IDs, built.Spec.Roles, built.Spec.Replicas
			status.LabelSelector = labels.Set(render.Selector(c.Kafka.Name, pool.Name)).String()
		}
	}
	return status
}

// OfPoolWithNoKafka tells a pool why nothing happens.
func OfPoolWithNoKafka(pool *strimzi.KafkaNodePool, now time.Time) strimzi.PoolStatus {
	message := fmt.Sprintf("the label %s is %q, and this namespace has no Kafka of that name: set it to the Kafka's name", names.LabelCluster, pool.Labels[names.LabelCluster])
	return withConditions(pool, []strimzi.Condition{warning("NoKafka", message)}, now)
}

func withConditions(pool *strimzi.KafkaNodePool, conditions []strimzi.Condition, now time.Time) strimzi.PoolStatus {
	status := *pool.Status.DeepCopy()
	status.ObservedGeneration, status.Conditions = pool.Generation, stamp(conditions, pool.Status.Conditions, now)
	return status
}
