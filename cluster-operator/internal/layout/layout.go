// Package layout decides which nodes a cluster has. It gives them ids, and holds back each change to a pool that would
// lose data or endanger the controller quorum.
package layout

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// Pool is a node pool as it is built, which differs from the KafkaNodePool while a change is held or under way. It is
// stored as JSON in the cluster's identity and on the pod set, so a change resumes after a crash.
type Pool struct {
	Name   string            `json:"name"`
	Labels map[string]string `json:"labels,omitempty"`
	Spec   strimzi.PoolSpec  `json:"spec"`
	IDs    []int32           `json:"ids"`

	// Retired are nodes that have left IDs, Demoted says that the nodes have lost the broker role, and Dropped are volumes
	// that have left the spec. Each stays until Kafka and Kubernetes are rid of it, and until then can be put back.
	Retired []int32        `json:"retired,omitempty"`
	Demoted bool           `json:"demoted,omitempty"`
	Dropped []strimzi.Disk `json:"dropped,omitempty"`
	// Evacuating says that Kafka may have moves or a throttle of ours.
	Evacuating bool `json:"evacuating,omitempty"`
}

// Has reports whether the pool's nodes have a role.
func (p *Pool) Has(role strimzi.Role) bool { return slices.Contains(p.Spec.Roles, role) }

// Changing reports whether something that has left the pool is not quite gone.
func (p *Pool) Changing() bool { return len(p.Retired)+len(p.Dropped) > 0 || p.Demoted || p.Evacuating }

// KeepsMetadata reports whether the volume of the metadata log, or of ZooKeeper's data, outlives a pod.
func (p *Pool) KeepsMetadata() bool {
	return len(Volumes(p.Spec.Storage)) > 0 && MetadataVolume(p.Spec.Storage).Type == strimzi.StoragePersistent
}

// Hold is a change that is not made.
type Hold struct {
	Pool    string
	Reason  string
	Message string
}

// Wait is the hold as the status shows it.
func (h Hold) Wait() wait.Wait {
	return wait.Wait{Level: wait.Warning, Reason: h.Reason, Message: h.Message, Pool: h.Pool}
}

// Reasons for a Hold.
const (
	ReasonScaleDown = "ScaleDownPreventionCheck"
	ReasonQuorum    = "QuorumChangeHeld"
	ReasonStorage   = "KafkaStorage"
)

// PoolRequest is a pool that the user wants.
type PoolRequest struct {
	Pool

	// Prefer are ids for new nodes, and Remove the ids that should leave, each best first.
	Prefer, Remove []int32
}

// Plan returns the pools to build, by name. As in Strimzi, new nodes get their ids pool by pool in that order.
func Plan(requests []PoolRequest, built []Pool, facts Facts) ([]Pool, []Hold) {
	p := planner{Facts: facts, taken: map[int32]bool{}}
	requests, before := match(requests, built)
	for _, pool := range built {
		for _, id := range slices.Concat(pool.IDs, pool.Retired) {
			p.taken[id] = true
		}
	}
	p.steady = facts.steady(built)
	for _, request := range requests {
		p.growing = p.growing || request.Has(strimzi.RoleController) && int(request.Spec.Replicas) > len(before[request.Name].IDs) &&
			(len(before[request.Name].IDs) == 0 || before[request.Name].Has(strimzi.RoleController))
	}
	pools := make([]Pool, len(requests))
	for i, request := range requests {
		pools[i] = p.admit(request, before[request.Name])
		p.grow(&pools[i], request.Prefer)
		for id := int32(0); len(pools[i].IDs) < int(pools[i].Spec.Replicas); id++ {
			p.grow(&pools[i], []int32{id})
		}
		slices.Sort(pools[i].IDs)
		pools[i].Evacuating = facts.Evacuating && len(pools[i].IDs) > 0
	}
	return pools, p.holds
}

// match sorts the requests, with one for no nodes in place of each pool that has been deleted but is not yet gone.
func match(requests []PoolRequest, built []Pool) ([]PoolRequest, map[string]*Pool) {
	requests = slices.Clone(requests)
	before := map[string]*Pool{}
	for _, request := range requests {
		before[request.Name] = &Pool{}
	}
	for _, pool := range built {
		if before[pool.Name] == nil && (len(pool.IDs) > 0 || pool.Changing()) {
			gone := PoolRequest{Pool: pool}
			gone.Spec.Replicas = 0
			requests = append(requests, gone)
		}
		before[pool.Name] = &pool
	}
	slices.SortFunc(requests, func(a, b PoolRequest) int { return cmp.Compare(a.Name, b.Name) })
	return requests, before
}

type planner struct {
	Facts

	taken map[int32]bool
	holds []Hold
	// steady says that the quorum may change by one controller now, and growing that some pool wants more of them.
	steady, growing bool
}

func (p *planner) hold(pool, reason, format string, args ...any) {
	p.holds = append(p.holds, Hold{pool, reason, "KafkaNodePool " + pool + " " + fmt.Sprintf(format, args...)})
}

func (p *planner) holdBroker(pool, format string, args ...any) {
	switch {
	case p.Replicas == nil || !p.Evacuating && !p.Rebalances:
		p.hold(pool, ReasonScaleDown, format, args...)
	case !p.Evacuating:
		p.hold(pool, "AutoRebalancing", format, args...)
	}
}

func (p *planner) grow(pool *Pool, ids []int32) {
	for _, id := range ids {
		owners := p.Reserved[id]
		if !p.taken[id] && (len(owners) == 0 || slices.Contains(owners, pool.Name)) && len(pool.IDs) < int(pool.Spec.Replicas) {
			p.taken[id] = true
			pool.IDs = append(pool.IDs, id)
		}
	}
}

// admit returns the wanted pool with each unsafe change put back, and as many replicas as it may have now.
func (p *planner) admit(request PoolRequest, before *Pool) Pool {
	pool := Pool{Name: request.Name, Labels: request.Labels, Spec: *request.Spec.DeepCopy(), IDs: slices.Clone(before.IDs)}
	pool.Spec.Unread = strimzi.Unread{}
	pool.Spec.Roles = slices.Compact(slices.Sorted(slices.Values(pool.Spec.Roles)))
	if len(before.IDs)+len(before.Retired) > 0 {
		p.admitRoles(&pool, before)
		p.admitVolumes(&pool, before)
	}
	// A node that is wanted again, or that turns out to be needed, comes back.
	returned := false
	for _, id := range before.Retired {
		if len(pool.IDs) < int(pool.Spec.Replicas) || p.needs(id) {
			pool.IDs, returned = append(pool.IDs, id), true
		} else {
			pool.Retired = append(pool.Retired, id)
		}
	}
	have, votes := int32(len(pool.IDs)), pool.Has(strimzi.RoleController)
	switch {
	case pool.Spec.Replicas == have:
	case votes && p.Born && !p.Dynamic:
		p.hold(pool.Name, ReasonQuorum, "spec.replicas: the controller quorum is static, so the pool keeps %d nodes: set it to %[1]d, or annotate the Kafka with %s=dynamic", have, names.AnnotationQuorum)
		pool.Spec.Replicas = have
	case pool.Spec.Replicas < have && returned:
		pool.Spec.Replicas = have
	case pool.Spec.Replicas < have:
		p.shrink(&pool, request.Remove)
	case votes && p.Born:
		if pool.Spec.Replicas = have; p.steady {
			pool.Spec.Replicas, p.steady = have+1, false
		}
	}
	return pool
}

func (p *planner) shrink(pool *Pool, remove []int32) {
	for _, id := range leaving(pool.IDs, pool.Spec.Replicas, remove) {
		if why := p.holding(id); why != "" && pool.Has(strimzi.RoleBroker) {
			p.holdBroker(pool.Name, "keeps broker %d, because %s", id, why)
			continue
		}
		if p.Evacuating && pool.Has(strimzi.RoleBroker) {
			continue // Its throttle is removed while it still answers.
		}
		if pool.Has(strimzi.RoleController) {
			// New controllers join first, so that one pool can take over from another. One that never has may just go.
			voteless := p.Voters != nil && !slices.Contains(p.Voters, id)
			if !voteless && p.KeepsControllers {
				p.hold(pool.Name, ReasonQuorum, "keeps controller %d, because Kafka cannot unregister it below the metadata version 4.4-IV2, and would then "+
					"refuse any metadata version that it did not know: upgrade to Kafka 4.4 first, or annotate the Kafka with %s=true", id, AnnotationAllowStale)
				continue
			}
			if !voteless && (!p.steady || p.growing) {
				continue
			}
			p.steady = false
		}
		pool.IDs = slices.DeleteFunc(pool.IDs, func(other int32) bool { return other == id })
		pool.Retired = append(pool.Retired, id)
	}
	pool.Spec.Replicas = int32(len(pool.IDs))
}

// leaving chooses the nodes beyond the wanted number: those that the user named, and then the highest.
func leaving(ids []int32, wanted int32, remove []int32) []int32 {
	highestFirst := slices.Sorted(slices.Values(ids))
	slices.Reverse(highestFirst)
	var chosen []int32
	for _, id := range slices.Concat(remove, highestFirst) {
		if len(ids)-len(chosen) > int(wanted) && slices.Contains(ids, id) && !slices.Contains(chosen, id) {
			chosen = append(chosen, id)
		}
	}
	return chosen
}

func (p *planner) admitRoles(pool, before *Pool) {
	switch broker := pool.Has(strimzi.RoleBroker); {
	case pool.Has(strimzi.RoleController) != before.Has(strimzi.RoleController):
		p.hold(pool.Name, ReasonQuorum, "spec.roles: a node cannot gain or lose the controller role, so the roles stay %v: undo the change", before.Spec.Roles)
		pool.Spec.Roles, pool.Demoted = before.Spec.Roles, before.Demoted
	case !broker && (before.Has(strimzi.RoleBroker) || before.Demoted):
		pool.Demoted = true
		for _, id := range slices.Concat(before.IDs, before.Retired) {
			// Once the role has gone, only what Kafka says brings it back, and not its silence.
			if why := p.holding(id); why != "" && (!before.Demoted || p.Replicas != nil) {
				p.holdBroker(pool.Name, "keeps the role of broker %d, because %s", id, why)
				pool.Spec.Roles, pool.Demoted = []strimzi.Role{strimzi.RoleBroker, strimzi.RoleController}, false
			}
		}
	}
}
