package layout

import (
	"fmt"
	"slices"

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

// WithoutPools is the one pool of a cluster on ZooKeeper that gives its brokers in spec.kafka.
func WithoutPools(spec *strimzi.Nodes) []Wish {
	return []Wish{{Pool: Pool{
		Name: "kafka", Spec: strimzi.PoolSpec{Replicas: *spec.Replicas, Roles: []strimzi.Role{strimzi.RoleBroker}, Storage: *spec.Storage},
	}}}
}

// Membership is how far an ensemble has come.
type Membership struct {
	// Size is the number of members in the pod set, and Wanted the number in the spec.
	Size, Wanted int32
	// Voters are ZooKeeper's own, in order. They are nil if it cannot say.
	Voters []int32
	// Leaving says that a pod still exists that the pod set no longer lists.
	Leaving bool
}

// Settled reports whether the spec, the pod set and ZooKeeper agree.
func (m Membership) Settled() bool { return m.Size == m.Wanted && m.whole() }

func (m Membership) whole() bool { return !m.Leaving && slices.Equal(m.Voters, upTo(m.Size)) }

// NextSize changes the pod set by one member at a time. Two new members with empty disks could outvote the old ones.
func (m Membership) NextSize() int32 {
	switch {
	case len(m.Voters) == 0 || m.Leaving:
		return m.Size
	case slices.Max(m.Voters) >= m.Size:
		// Its pod was lost before it had given up its vote. It returns, to leave in the proper way.
		return slices.Max(m.Voters) + 1
	case m.Wanted < m.Size:
		return m.Size - 1
	case m.Wanted > m.Size && m.whole():
		return m.Size + 1
	}
	return m.Size
}

func upTo(n int32) []int32 {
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
	pool := Pool{Name: names.ZooKeeper, IDs: upTo(size), Spec: strimzi.PoolSpec{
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
