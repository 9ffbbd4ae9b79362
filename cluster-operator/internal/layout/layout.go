// Package layout decides which nodes a cluster has. It gives them ids, and holds back each change to a pool that would
// remove a broker or a volume, or alter the controller quorum.
package layout

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Pool is a node pool as it is built, which differs from the KafkaNodePool while a change is held. It is stored as JSON
// on the pod set.
type Pool struct {
	Name   string            `json:"name"`
	Labels map[string]string `json:"labels,omitempty"`
	Spec   strimzi.PoolSpec  `json:"spec"`
	IDs    []int32           `json:"ids"`
}

// Has reports whether the pool's nodes have a role.
func (p *Pool) Has(role strimzi.Role) bool { return slices.Contains(p.Spec.Roles, role) }

// Hold is a change that is not made.
type Hold struct {
	Pool    string
	Reason  string
	Message string
}

// Reasons for a Hold.
const (
	ReasonScaleDown = "ScaleDownPreventionCheck"
	ReasonQuorum    = "QuorumChangeHeld"
	ReasonStorage   = "KafkaStorage"
)

// Wish is a pool that the user wants.
type Wish struct {
	Pool

	// Prefer are ids for new nodes, best first: those the pool had before, then those the user named.
	Prefer []int32
}

// Plan returns the pools to build, by name. Until born, the cluster has no quorum yet, and any layout may be built.
func Plan(wishes []Wish, built []Pool, born bool) ([]Pool, []Hold) {
	p := planner{born: born, taken: map[int32]bool{}}
	before := map[string]*Pool{}
	for i := range built {
		before[built[i].Name] = &built[i]
		for _, id := range built[i].IDs {
			p.taken[id] = true
		}
	}
	wishes = slices.SortedFunc(slices.Values(wishes), func(a, b Wish) int { return cmp.Compare(a.Name, b.Name) })
	pools := make([]Pool, len(wishes))
	for i := range wishes {
		pools[i] = p.admit(wishes[i].Pool, before[wishes[i].Name])
		delete(before, wishes[i].Name)
		p.grow(&pools[i], wishes[i].Prefer)
	}
	for i := range pools {
		for id := int32(0); len(pools[i].IDs) < int(pools[i].Spec.Replicas); id++ {
			p.grow(&pools[i], []int32{id})
		}
		slices.Sort(pools[i].IDs)
	}
	for _, pool := range built {
		if before[pool.Name] != nil && len(pool.IDs) > 0 {
			p.hold(pool.Name, ReasonScaleDown, "is gone, but its nodes %v keep running, because Ballast does not remove nodes: apply the pool again", pool.IDs)
			pools = append(pools, pool)
		}
	}
	slices.SortFunc(pools, func(a, b Pool) int { return cmp.Compare(a.Name, b.Name) })
	return pools, p.holds
}

type planner struct {
	born  bool
	taken map[int32]bool
	holds []Hold
}

func (p *planner) hold(pool, reason, format string, args ...any) {
	p.holds = append(p.holds, Hold{pool, reason, "KafkaNodePool " + pool + " " + fmt.Sprintf(format, args...)})
}

func (p *planner) grow(pool *Pool, ids []int32) {
	for _, id := range ids {
		if !p.taken[id] && len(pool.IDs) < int(pool.Spec.Replicas) {
			p.taken[id] = true
			pool.IDs = append(pool.IDs, id)
		}
	}
}

// admit returns the wanted pool with each unsafe change put back.
func (p *planner) admit(pool Pool, before *Pool) Pool {
	pool.Spec = *pool.Spec.DeepCopy()
	pool.Spec.Unread = strimzi.Unread{}
	pool.Spec.Roles = slices.Compact(slices.Sorted(slices.Values(pool.Spec.Roles)))
	pool.IDs = nil
	if before != nil && len(before.IDs) > 0 {
		pool.IDs = slices.Clone(before.IDs)
		p.admitRoles(&pool, before)
		storage, why := admitStorage(pool.Spec.Storage, before.Spec.Storage)
		if pool.Spec.Storage = storage; why != "" {
			p.hold(pool.Name, ReasonStorage, "spec.storage: %s, so the storage stays as it was: undo the change", why)
		}
	}
	switch have := int32(len(pool.IDs)); {
	case pool.Spec.Replicas != have && p.born && pool.Has(strimzi.RoleController):
		p.hold(pool.Name, ReasonQuorum, "spec.replicas: the controller quorum is fixed, so the pool keeps %d nodes: set it to %[1]d", have)
		pool.Spec.Replicas = have
	case pool.Spec.Replicas < have:
		p.hold(pool.Name, ReasonScaleDown, "spec.replicas: Ballast does not remove nodes, so the pool keeps %d: set it to %[1]d", have)
		pool.Spec.Replicas = have
	}
	return pool
}

func (p *planner) admitRoles(pool, before *Pool) {
	switch {
	case pool.Has(strimzi.RoleController) != before.Has(strimzi.RoleController):
		p.hold(pool.Name, ReasonQuorum, "spec.roles: the controller quorum is fixed, so the roles stay %v: undo the change", before.Spec.Roles)
	case before.Has(strimzi.RoleBroker) && !pool.Has(strimzi.RoleBroker):
		p.hold(pool.Name, ReasonScaleDown, "spec.roles: Ballast does not remove brokers, so the roles stay %v: undo the change", before.Spec.Roles)
	default:
		return
	}
	pool.Spec.Roles = before.Spec.Roles
}
