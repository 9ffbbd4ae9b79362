package decide

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/identity"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// upkeep looks after what is built, whatever has become of the spec.
func upkeep(o *observed.Cluster, known identity.Known, last *accepted.Spec, c *render.Cluster) (writes []Write, waits []wait.Wait) {
	if known.Stored && len(known.Holds) == 0 && !o.Paused() {
		writes = markUnused(o, known, c)
	}
	for _, n := range c.Nodes() {
		if o.Listed[n.Name] == nil {
			continue
		}
		for _, pvc := range c.PVCs(n) {
			if live := o.PVCs[pvc.Name]; live == nil {
				writes = append(writes, applies(pvc)...)
			} else if mayUpdate(o, known, live, n) {
				update, warnings := updatePVC(pvc, live)
				writes, waits = append(writes, update), append(waits, warnings...)
			}
		}
	}
	if c.Kafka.Spec.Unread.Error == "" {
		// Kubernetes refuses to evict a pod that two PodDisruptionBudgets cover, so the old go first.
		pdbs := c.PDBs(o.Ledger.UnderWay() || awaitsVote(&o.Ledger))
		writes = slices.Concat(writes, prunes(o.PDBs, pdbs), applies(pdbs...))
	}
	if last != nil && !o.Paused() {
		exporters := c.Exporters()
		writes = append(writes, prunes(o.Deployments, exporters)...)
		for _, exporter := range exporters {
			writes = append(writes, Write{Op: Apply, Object: exporter, Warning: "KafkaExporter"})
		}
	}
	return writes, waits
}

// awaitsVote reports whether a node has yet to join its quorum. Its pod is ready meanwhile, so a PodDisruptionBudget
// would count it, and let a voter go that the quorum cannot spare.
func awaitsVote(ledger *roll.Ledger) bool {
	return slices.ContainsFunc(ledger.Restarts, func(r roll.Restart) bool {
		return r.State.Waiting() && slices.ContainsFunc(r.Requests, func(q roll.Request) bool { return q.Action == roll.ActionJoin })
	})
}

func pvcsInUse(c *render.Cluster) map[string]bool {
	inUse := map[string]bool{}
	for _, n := range c.Nodes() {
		for _, volume := range layout.Volumes(n.Pool.Spec.Storage) {
			if volume.Type == strimzi.StoragePersistent {
				inUse[render.PVCName(volume.Name, n.Name)] = true
			}
		}
	}
	return inUse
}

// needsAllPVCs reports whether a PVC that seems to be missing may only lack Ballast's labels.
func needsAllPVCs(o *observed.Cluster, c *render.Cluster) bool {
	return !o.Extra.AllPVCs && slices.ContainsFunc(slices.Collect(maps.Keys(pvcsInUse(c))), func(name string) bool { return o.PVCs[name] == nil })
}

// mayUpdate keeps the cluster's identity off a PVC until that is known to be true. A pod that is ready proves it.
func mayUpdate(o *observed.Cluster, known identity.Known, pvc *corev1.PersistentVolumeClaim, n render.Node) bool {
	i := slices.IndexFunc(known.Volumes, func(v identity.Volume) bool { return v.PVC == pvc })
	if i < 0 || pvc.DeletionTimestamp != nil || o.Paused() || len(known.Holds) > 0 {
		return false
	}
	return revision.Ready(o.Pods[n.Name]) || !known.Volumes[i].Unknown() && known.Objection(known.Volumes[i]) == ""
}

// updatePVC grows a PVC. One that cannot be changed holds up nothing else.
func updatePVC(pvc, live *corev1.PersistentVolumeClaim) (_ Write, waits []wait.Wait) {
	size, have := pvc.Spec.Resources.Requests.Storage(), live.Spec.Resources.Requests.Storage()
	if class := pvc.Spec.StorageClassName; class != nil && !ptr.Equal(class, live.Spec.StorageClassName) {
		waits = append(waits, wait.Warn(layout.ReasonStorage, "the PVC %s keeps its class, since %q applies only to new PVCs", live.Name, *class))
	}
	if size.Cmp(*have) < 0 {
		waits = append(waits, wait.Warn(layout.ReasonStorage, "the PVC %s stays at %s, since a volume cannot shrink to %s", live.Name, have, size))
	}
	// Kubernetes lets only a bound PVC grow, and none change its class, selector or access modes.
	if size.Cmp(*have) <= 0 || live.Status.Phase != corev1.ClaimBound {
		pvc.Spec.Resources.Requests[corev1.ResourceStorage] = *have
	}
	pvc.Spec.StorageClassName, pvc.Spec.Selector, pvc.Spec.AccessModes = live.Spec.StorageClassName, live.Spec.Selector, live.Spec.AccessModes
	return Write{Op: Apply, Object: pvc, Warning: "PvcResizingWarning"}, waits
}

// markUnused tells the PVCs that removed nodes and volumes have left behind from the rest, for a later rebuild of the
// identity. One that a pod still mounts, or that a removal may yet put back, is not left behind.
func markUnused(o *observed.Cluster, known identity.Known, c *render.Cluster) (writes []Write) {
	inUse := pvcsInUse(c)
	for _, v := range known.Volumes {
		pod := o.Pods[v.Pod]
		changing := slices.ContainsFunc(c.Pools, func(pool layout.Pool) bool { return pool.Name == v.Pool && pool.Changing() })
		switch {
		case inUse[v.PVC.Name] && v.Unused && o.Listed[v.Pod] != nil:
			writes = append(writes, marks(v.PVC, func(_, annotations map[string]string) { delete(annotations, names.AnnotationUnused) }))
		case inUse[v.PVC.Name] || v.Unused || !v.HasData() || changing || pod != nil && slices.Contains(observed.PVCsOf(pod), v.PVC.Name):
		default:
			writes = append(writes, marks(v.PVC, func(_, annotations map[string]string) { annotations[names.AnnotationUnused] = "true" }))
		}
	}
	return writes
}
