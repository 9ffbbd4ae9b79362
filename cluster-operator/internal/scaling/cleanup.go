package scaling

import (
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/quorum"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Leftovers are what finished removals leave in Kubernetes.
type Leftovers struct {
	// Nodes are those whose ConfigMap and Secret go, by the name of their pod.
	Nodes []string
	// PVCs are those with deleteClaim.
	PVCs []string
}

// cleanUp finishes each removal that has gone far enough, and returns the pools without it. Kafka forgets the nodes
// first, and only then does Kubernetes. Every step can be repeated. Hidden is that of the census.
func (s State) cleanUp(step *Step, facts layout.Facts, hidden string) []layout.Pool {
	var unproven []int32
	empty := func(pool *layout.Pool, id int32) bool {
		if !facts.SkipCheck && hidden != "" && (pool.Has(strimzi.RoleBroker) || pool.Demoted) {
			unproven = append(unproven, id)
			return false
		}
		return facts.SkipCheck || len(facts.Replicas[id]) == 0
	}
	level, _ := versions.MetadataLevel(s.Kafka.Status.KafkaMetadataVersion)
	var forget Unregistration
	var left Leftovers
	release := func(volume string, disk strimzi.Disk, pool string, id int32) {
		if disk.DeleteClaim {
			left.PVCs = append(left.PVCs, render.PVCName(volume, render.NodeName(s.Kafka.Name, pool, id)))
		}
	}
	pools := slices.Clone(s.Built)
	for i := range pools {
		pool := &pools[i]
		pool.Retired = slices.DeleteFunc(slices.Clone(pool.Retired), func(id int32) bool {
			if slices.Contains(facts.Running, id) || slices.Contains(facts.Voters, id) || !empty(pool, id) {
				return false
			}
			if s.KRaft && (pool.Has(strimzi.RoleBroker) || pool.Demoted) {
				forget.Brokers = append(forget.Brokers, id)
			}
			if pool.Has(strimzi.RoleController) && quorum.CanUnregister(level) {
				forget.Controllers = append(forget.Controllers, id)
			}
			for _, volume := range layout.Volumes(pool.Spec.Storage) {
				release(volume.Name, volume.Disk, pool.Name, id)
			}
			left.Nodes = append(left.Nodes, render.NodeName(s.Kafka.Name, pool.Name, id))
			return true
		})
		if !s.RolledOut[pool.Name] {
			continue
		}
		if pool.Demoted && !slices.ContainsFunc(pool.IDs, func(id int32) bool { return !empty(pool, id) }) {
			pool.Demoted, forget.Brokers = false, append(forget.Brokers, pool.IDs...)
		}
		for _, disk := range pool.Dropped {
			for _, id := range pool.IDs {
				release(layout.VolumeName(disk), disk, pool.Name, id)
			}
		}
		pool.Dropped = nil
	}
	if len(unproven) > 0 {
		step.Waits = append(step.Waits, wait.Warn("RemovalIncomplete", "broker %d is not known to be empty, because %s", unproven[0], hidden))
	}
	if len(forget.Brokers)+len(forget.Controllers) > 0 {
		step.Unregister = &forget
		result := s.Unregistered.For(forget)
		if result != nil && result.Err != nil {
			step.Waits = append(step.Waits, wait.Warn("RemovalIncomplete", "%v", result.Err))
		}
		if result == nil || result.Err != nil {
			return s.Built
		}
	}
	step.Leftovers = left
	return pools
}
