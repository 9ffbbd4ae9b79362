package layout

import (
	"fmt"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// RoleZooKeeper is the role of the pool that stands for an ensemble. No KafkaNodePool can have it. That pool's ids run
// from 0 with no gap, and are apart from Kafka's.
const RoleZooKeeper strimzi.Role = names.ZooKeeper

// IsEnsemble reports whether the pool's nodes run ZooKeeper.
func (p *Pool) IsEnsemble() bool { return p.Has(RoleZooKeeper) }

// SplitEnsemble returns the ensemble, or nil, and Kafka's pools.
func SplitEnsemble(pools []Pool) (ensemble *Pool, kafka []Pool) {
	for _, pool := range pools {
		if pool.IsEnsemble() {
			ensemble = &pool
		} else {
			kafka = append(kafka, pool)
		}
	}
	return ensemble, kafka
}

// ImpliedPool is the name of the pool that WithoutPools makes.
const ImpliedPool = "kafka"

// WithoutPools is the one pool of a cluster on ZooKeeper that gives its brokers in spec.kafka.
func WithoutPools(spec *strimzi.Nodes) []PoolRequest {
	return []PoolRequest{{Pool: Pool{
		Name: ImpliedPool, Spec: strimzi.PoolSpec{Replicas: *spec.Replicas, Roles: []strimzi.Role{strimzi.RoleBroker}, Storage: *spec.Storage},
	}}}
}

// UpTo lists the ids of an ensemble of n members.
func UpTo(n int32) []int32 {
	ids := make([]int32, n)
	for i := range ids {
		ids[i] = int32(i)
	}
	return ids
}

// PlanEnsemble returns the pool for an ensemble of the given size. Before is nil for a new one.
func PlanEnsemble(spec *strimzi.ZooKeeper, before *Pool, size int32) (Pool, []Hold) {
	spec = spec.DeepCopy()
	// No section is left nil, where a pool would fall back on spec.kafka.
	pool := Pool{Name: names.ZooKeeper, IDs: UpTo(size), Spec: strimzi.PoolSpec{
		Replicas: size, Roles: []strimzi.Role{RoleZooKeeper}, Storage: spec.Storage,
		Resources: orEmpty(spec.Resources), JVMOptions: orEmpty(spec.JVMOptions),
		Template: strimzi.PoolTemplate{
			Pod: orEmpty(spec.Template.Pod), PodSet: orEmpty(spec.Template.PodSet),
			PersistentVolumeClaim: orEmpty(spec.Template.PersistentVolumeClaim),
			KafkaContainer:        orEmpty(spec.Template.ZooKeeperContainer), InitContainer: &strimzi.ContainerTemplate{},
		},
	}}
	if before == nil {
		return pool, nil
	}
	var why string
	if pool.Spec.Storage, why = admitStorage(spec.Storage, before.Spec.Storage); why != "" {
		return pool, []Hold{{Reason: ReasonStorage, Message: fmt.Sprintf("spec.zookeeper.storage: %s, so the storage stays as it was: undo the change", why)}}
	}
	return pool, nil
}

func orEmpty[T any](section *T) *T {
	if section == nil {
		return new(T)
	}
	return section
}
