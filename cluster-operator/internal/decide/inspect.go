package decide

import (
	"encoding/json"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/identity"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/names"
)

// heldNodes are those that must not start on the volumes that they have.
type heldNodes struct {
	pods map[string]bool
	// noFormatting says why no node may format an empty volume, if none may.
	noFormatting string
	writes       []Write
	waits        []wait.Wait
}

// holdNodes keeps a node out of its pod set until its volumes are known to be its own, or empty. A pod that exists is
// left alone: ballast-start has made the same check on the volumes themselves.
func holdNodes(o *observed.Cluster, known identity.Known, c *render.Cluster) heldNodes {
	held := heldNodes{pods: map[string]bool{}}
	inUse := pvcsInUse(c)
	var unknown []identity.Volume
	var unread, objections []string
	for _, v := range known.Volumes {
		switch objection, pod := identity.Of(c).Objection(v), o.Pods[v.Pod]; {
		case !inUse[v.PVC.Name] || revision.Ready(pod):
		case objection != "":
			objections, held.pods[v.Pod] = append(objections, objection), pod == nil
		case v.Unknown() && pod == nil && o.Listed[v.Pod] == nil:
			unknown, unread, held.pods[v.Pod] = append(unknown, v), append(unread, v.PVC.Name), true
		}
	}
	if held.writes, held.waits = inspect(o, c, c.Pools, unknown); len(unknown) > 0 {
		held.waits = append(held.waits, identity.Reading(unread))
	}
	if len(objections) > 0 {
		held.noFormatting = wait.Some(objections, "; ")
		held.waits = append(held.waits, wait.For(wait.IdentityConflict,
			"%s. No empty volume is formatted until the PVC has been deleted, or made again over the right volume", held.noFormatting))
	}
	return held
}

// inspectionPools are the pools as the spec has them, for a cluster that has no layout yet.
func inspectionPools(spec *accepted.Spec) (pools []layout.Pool) {
	for _, request := range spec.Requests() {
		pools = append(pools, request.Pool)
	}
	if spec.Phase.HasEnsemble() {
		members, _ := layout.PlanEnsemble(spec.Kafka.ZooKeeper, nil, 0)
		pools = append(pools, members)
	}
	return pools
}

// inspect has a pod read each node's unknown volumes, writes what it found on their PVCs, and then deletes it.
func inspect(o *observed.Cluster, c *render.Cluster, pools []layout.Pool, volumes []identity.Volume) (writes []Write, waits []wait.Wait) {
	byPod := map[string][]identity.Volume{}
	for _, v := range volumes {
		if len(byPod[v.Pod]) < launch.MaxInspected {
			byPod[v.Pod] = append(byPod[v.Pod], v)
		}
	}
	var wanted []*corev1.Pod
	for _, name := range slices.Sorted(maps.Keys(byPod)) {
		first := byPod[name][0]
		// A PVC of a pool that the spec lacks is read all the same, by a pod with no template.
		n := render.Node{Name: name, ID: first.NodeID, Pool: &layout.Pool{Name: first.Pool}}
		if i := slices.IndexFunc(pools, func(pool layout.Pool) bool { return pool.Name == first.Pool }); i >= 0 {
			n.Pool = &pools[i]
		}
		var pvcs []*corev1.PersistentVolumeClaim
		for _, v := range byPod[name] {
			pvcs = append(pvcs, v.PVC)
		}
		pod := c.Inspector(n, pvcs)
		switch running := o.Inspectors[pod.Name]; {
		case running == nil:
			writes = append(append(writes, applies(serviceAccounts(c)...)...), Write{Op: Create, Object: pod})
		case running.Annotations[render.AnnotationInspects] != pod.Annotations[render.AnnotationInspects]:
			continue // It has read other PVCs, and makes room first.
		default:
			writes = append(writes, noteContents(o, running, pvcs)...)
			if reason, message := observed.Trouble(running); reason != "" {
				waits = append(waits, wait.For(wait.ReadingIdentity, "%s: %s", pod.Name, message))
			}
		}
		wanted = append(wanted, pod)
	}
	done := prunes(o.Inspectors, wanted)
	for i := range done {
		if done[i].Object.GetDeletionTimestamp() == nil {
			done[i].Op = Discard
		}
	}
	return append(done, writes...), waits
}

// noteContents writes an inspector's report, once it has one. The labels bring the PVC into the operator's cache.
func noteContents(o *observed.Cluster, inspector *corev1.Pod, pvcs []*corev1.PersistentVolumeClaim) (writes []Write) {
	for _, container := range inspector.Status.ContainerStatuses {
		var report []json.RawMessage
		end := container.State.Terminated
		if end == nil || end.ExitCode != 0 || json.Unmarshal([]byte(end.Message), &report) != nil || len(report) != len(pvcs) {
			continue
		}
		for i, pvc := range pvcs {
			writes = append(writes, marks(pvc, func(labels, annotations map[string]string) {
				labels[names.LabelCluster], labels[names.LabelManagedBy] = o.Kafka.Name, names.ManagedBy
				annotations[identity.AnnotationContents] = string(report[i])
			}))
		}
	}
	return writes
}
