package identity

import (
	"maps"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// findNodes adds each pool that has no pod set, with the nodes of which there is evidence.
func (k *Known) findNodes(o *observed.Cluster, spec *accepted.Spec) (born bool, holds []wait.Wait) {
	var wanted []layout.Pool
	for _, request := range spec.Requests() {
		wanted = append(wanted, request.Pool)
	}
	if k.Phase.HasEnsemble() {
		ensemble, _ := layout.PlanEnsemble(spec.Kafka.ZooKeeper, nil, spec.Kafka.ZooKeeper.Replicas)
		wanted = append(wanted, ensemble)
	}
	if len(o.PodSets) == 0 {
		holds = append(k.poolsMissing(o, wanted), k.restoreIncomplete(o, wanted)...)
	}
	born = slices.ContainsFunc(k.Pools, votes)
	if !born {
		holds = append(holds, k.metadataMissing(o, wanted)...)
	}
	for _, pool := range wanted {
		if hasPool(k.Pools, pool.Name) {
			continue
		}
		if pool = k.rebuildPool(o, pool); len(pool.IDs) > 0 {
			k.Pools, holds = append(k.Pools, pool), append(holds, k.volumesMissing(pool)...)
		}
	}
	return born, append(holds, k.idsShared()...)
}

func votes(pool layout.Pool) bool { return pool.IsEnsemble() || pool.Has(strimzi.RoleController) }

// present lists, sorted, a pool's nodes that have a pod or data.
func (k *Known) present(o *observed.Cluster, pool string, withVolumes bool) []int32 {
	var ids []int32
	for _, n := range liveNodes(o) {
		if n.Pool == pool {
			ids = append(ids, n.ID)
		}
	}
	for _, v := range k.used() {
		if v.Pool == pool && withVolumes {
			ids = append(ids, v.NodeID)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

// rebuildPool gives a pool all the nodes that it may have had, even more than the spec asks for. One too many then leaves
// like any other, once Kafka says that it holds nothing. The pool's status, where it is this cluster's, tells a node
// from a PVC that was only left behind.
func (k *Known) rebuildPool(o *observed.Cluster, pool layout.Pool) layout.Pool {
	var status strimzi.PoolStatus
	for i := range o.Pools {
		if o.Pools[i].Name == pool.Name && k.ClusterID != "" && o.Pools[i].Status.ClusterID == k.ClusterID {
			status = o.Pools[i].Status
		}
	}
	pool.Spec = *pool.Spec.DeepCopy()
	pool.IDs = slices.Compact(slices.Sorted(slices.Values(append(k.present(o, pool.Name, len(status.NodeIDs) == 0), status.NodeIDs...))))
	if len(status.NodeIDs) > 0 && len(status.Roles) > 0 {
		pool.Spec.Roles = status.Roles
	}
	if pool.IsEnsemble() && len(pool.IDs) > 0 {
		// A member whose volume is lost still has its vote.
		pool.IDs = layout.UpTo(max(slices.Max(pool.IDs)+1, pool.Spec.Replicas))
	}
	pool.Spec.Replicas = int32(len(pool.IDs))
	return pool
}

// poolsMissing holds a cluster whose data is under a pool's name that the spec does not have, as after a rename.
func (k *Known) poolsMissing(o *observed.Cluster, wanted []layout.Pool) (holds []wait.Wait) {
	left := map[string][]string{}
	for _, v := range k.used() {
		left[v.Pool] = append(left[v.Pool], "the PVC "+v.PVC.Name)
	}
	for _, n := range liveNodes(o) {
		left[n.Pool] = append(left[n.Pool], "the pod "+n.Name)
	}
	for _, pool := range slices.Sorted(maps.Keys(left)) {
		if !hasPool(wanted, pool) {
			holds = append(holds, conflict("no node is started, because the cluster has no pool %s for %s: apply that KafkaNodePool or, if its nodes were removed, annotate its PVCs with %s=true",
				pool, wait.Some(left[pool], ", "), names.AnnotationUnused))
		}
	}
	return holds
}

// metadataMissing holds a cluster that has run, unless a majority of its quorum still has its data. Empty voters
// could outvote the rest, and the brokers would then be told that they have no topics.
func (k *Known) metadataMissing(o *observed.Cluster, wanted []layout.Pool) []wait.Wait {
	var have, voters int
	for _, pool := range wanted {
		if votes(pool) && pool.KeepsMetadata() {
			have, voters = have+len(k.present(o, pool.Name, true)), voters+int(pool.Spec.Replicas)
		}
	}
	status := &o.Kafka.Status
	if hasRun := status.KafkaVersion != "" || status.KafkaMetadataVersion != "" || len(k.used()) > 0; !hasRun || voters == 0 || 2*have > voters {
		return nil
	}
	return []wait.Wait{conflict("no node is started, because only %d of the %d nodes that keep the cluster's metadata still have a volume with data: "+
		"restore their PVCs, or give their pool the replicas that it had. To start empty, delete the Kafka and all of its PVCs", have, voters)}
}

// restoreIncomplete holds a Kafka from a backup until every node has its volumes. Nothing tells of a PVC that Ballast did
// not make, so it looks again soon.
func (k *Known) restoreIncomplete(o *observed.Cluster, wanted []layout.Pool) (holds []wait.Wait) {
	for _, pool := range wanted {
		have, need := 0, 0
		for _, volume := range layout.Volumes(pool.Spec.Storage) {
			if volume.Type != strimzi.StoragePersistent {
				continue
			}
			need += int(pool.Spec.Replicas)
			have += len(slices.DeleteFunc(k.used(), func(v Volume) bool { return v.Pool != pool.Name || v.Name != volume.Name }))
		}
		if restoredID(o) != "" && have < need {
			holds = append(holds, conflict("no node is started, because the Kafka is from a backup, and the pool %s has only %d of its %d PVCs with data: "+
				"make the others or, to go on without them, remove the annotation %s", pool.Name, have, need, names.AnnotationClusterID).After(5*time.Second))
		}
	}
	return holds
}

// volumesMissing holds a cluster whose spec would start a node without one of its volumes.
func (k *Known) volumesMissing(pool layout.Pool) (holds []wait.Wait) {
	for _, v := range k.used() {
		mounted := func(volume layout.Volume) bool {
			return volume.Name == v.Name && volume.Type == strimzi.StoragePersistent
		}
		if v.Pool == pool.Name && slices.Contains(pool.IDs, v.NodeID) && !slices.ContainsFunc(layout.Volumes(pool.Spec.Storage), mounted) {
			holds = append(holds, conflict("no node is started, because the PVC %s has data of %s, whose storage has no such volume: "+
				"give the pool the storage that it had or, if the volume was removed, annotate the PVC with %s=true", v.PVC.Name, v.Pod, names.AnnotationUnused))
		}
	}
	return holds
}

func (k *Known) idsShared() (holds []wait.Wait) {
	owners := map[int32]string{}
	for _, pool := range k.Pools {
		for _, id := range pool.IDs {
			if pool.IsEnsemble() {
				break
			}
			if owners[id] != "" {
				holds = append(holds, conflict("no node is started, because the pools %s and %s both have a node %d: annotate the PVCs of the one that is not in use with %s=true",
					owners[id], pool.Name, id, names.AnnotationUnused))
			}
			owners[id] = pool.Name
		}
	}
	return holds
}
