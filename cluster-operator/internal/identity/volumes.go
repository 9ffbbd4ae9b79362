package identity

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// AnnotationContents is, on a PVC that Ballast did not make, its launch.Contents as they were first found.
const AnnotationContents = "ballast.io/contents"

// Volume is a PVC that is named after a node of the cluster, with what is known to be on it.
type Volume struct {
	PVC *corev1.PersistentVolumeClaim
	// Name is the volume's in its pod. It, Pod, Pool and NodeID are what the PVC's name says.
	Name, Pod, Pool string
	NodeID          int32

	// Marked says that Ballast has given the PVC to its node, and Inspected that it has only read it.
	Marked, Inspected bool
	Contents          launch.Contents
	// Phase is empty if the PVC does not tell.
	Phase layout.Phase
	// Unused is names.AnnotationUnused. Going says that the PVC is being deleted, or is about to go with its owner.
	Unused, Going bool
}

// Unknown reports whether nothing is known of what is on the volume.
func (v Volume) Unknown() bool { return !v.Marked && !v.Inspected && !v.Going }

// HasData reports whether the volume may hold a node's data.
func (v Volume) HasData() bool { return v.Contents.NodeID != nil && !v.Going }

var pvcName = regexp.MustCompile(`^(data(?:-\d+)?)-(.+)$`)

// ParsePVCName reports whether a name is that of a volume of one of the cluster's nodes, and of which.
func ParsePVCName(cluster, name string) (v Volume, ok bool) {
	parts := pvcName.FindStringSubmatch(name)
	if parts == nil {
		return v, false
	}
	v.Name, v.Pod = parts[1], parts[2]
	id, err := names.NodeID(v.Pod)
	v.NodeID, v.Pool = id, strings.TrimSuffix(strings.TrimPrefix(v.Pod, cluster+"-"), fmt.Sprint("-", id))
	return v, err == nil && render.NodeName(cluster, v.Pool, id) == v.Pod
}

// volumes are sorted by name. The name alone does not make a PVC ours, since one cluster's name may begin another's.
func volumes(o *observed.Cluster, built []layout.Pool) []Volume {
	ours := func(pool string) bool {
		implied := o.Kafka.Spec.ZooKeeper != nil && (pool == names.ZooKeeper || pool == layout.ImpliedPool)
		return implied || hasPool(built, pool) || slices.ContainsFunc(o.Pools, func(p strimzi.KafkaNodePool) bool { return p.Name == pool })
	}
	var all []Volume
	for _, name := range slices.Sorted(maps.Keys(o.PVCs)) {
		pvc := o.PVCs[name]
		if v, ok := ParsePVCName(o.Kafka.Name, name); ok && (pvc.Labels[names.LabelCluster] == o.Kafka.Name || ours(v.Pool)) {
			v.PVC, v.Going = pvc, pvc.DeletionTimestamp != nil || o.OwnedByAnother(pvc) && metav1.GetControllerOf(pvc).Kind == "Kafka"
			all = append(all, v.read())
		}
	}
	return all
}

func (v Volume) read() Volume {
	annotations := v.PVC.Annotations
	v.Unused, v.Phase = annotations[names.AnnotationUnused] != "", layout.Phase(annotations[render.AnnotationPhase])
	switch {
	case annotations[render.AnnotationClusterID] != "" || v.Phase != "":
		v.Marked, v.Contents = true, launch.Contents{ClusterID: annotations[render.AnnotationClusterID], NodeID: &v.NodeID, Quorum: launch.QuorumStatic}
		if annotations[render.AnnotationQuorum] == render.QuorumDynamic {
			v.Contents.Quorum, v.Phase = launch.QuorumDynamic, cmp.Or(v.Phase, layout.PhaseKRaft)
		} else if ofZooKeeper(v.PVC) {
			v.Phase = cmp.Or(v.Phase, layout.PhaseZooKeeper)
		}
	case json.Unmarshal([]byte(annotations[AnnotationContents]), &v.Contents) == nil:
		if v.Inspected = true; v.Contents.ZooKeeper {
			v.Phase = layout.PhaseZooKeeper
		} else if v.Contents.NodeID != nil {
			v.Phase = layout.PhaseKRaft
		}
	}
	return v
}

// used are the volumes that hold the data of a node which has not been removed.
func (k *Known) used() []Volume {
	return slices.DeleteFunc(slices.Clone(k.Volumes), func(v Volume) bool { return !v.HasData() || v.Unused })
}

// majority is what more than half of the nodes say, of those whose volumes say anything. If there is none, the second
// result lists who says what.
func (k *Known) majority(says func(Volume) string) (winner string, split []string) {
	pods, all := map[string][]string{}, 0
	for _, v := range k.used() {
		if value := says(v); value != "" && !slices.Contains(pods[value], v.Pod) {
			pods[value], all = append(pods[value], v.Pod), all+1
		}
	}
	for _, value := range slices.Sorted(maps.Keys(pods)) {
		if 2*len(pods[value]) > all {
			return value, nil
		}
		split = append(split, value+" on "+wait.Some(pods[value], ", "))
	}
	return "", split
}

// Reserve keeps each PVC's node id for its own pool. It has a pool's new nodes take first the ids whose data is waiting,
// then those that the user named, and then any other for which the pool has a PVC.
func (k *Known) Reserve(requests []layout.PoolRequest) (reserved map[int32][]string) {
	reserved = map[int32][]string{}
	waiting, others := map[string][]int32{}, map[string][]int32{}
	for _, v := range k.Volumes {
		if v.Going || v.Pool == names.ZooKeeper && (k.Phase.HasEnsemble() || ofZooKeeper(v.PVC)) {
			continue
		}
		reserved[v.NodeID] = append(reserved[v.NodeID], v.Pool)
		if v.HasData() && !v.Unused {
			waiting[v.Pool] = append(waiting[v.Pool], v.NodeID)
		} else {
			others[v.Pool] = append(others[v.Pool], v.NodeID)
		}
	}
	for i := range requests {
		r := &requests[i]
		r.Prefer = slices.Concat(slices.Sorted(slices.Values(waiting[r.Name])), r.Prefer, slices.Sorted(slices.Values(others[r.Name])))
	}
	return reserved
}

// Objection says how a volume differs from what its node should find there, or "". Under ZooKeeper a mark may have an id
// from before a broker had told the real one.
func (id Identity) Objection(v Volume) string {
	var found string
	switch on := v.Contents; {
	case !v.HasData():
		return ""
	case v.Phase.Settled() && id.Phase.Settled() && v.Phase != id.Phase:
		found = fmt.Sprintf("is of a cluster on %s, and this one is on %s", v.Phase, id.Phase)
	case on.ClusterID != "" && id.ClusterID != "" && on.ClusterID != id.ClusterID && (v.Inspected || !id.Phase.HasEnsemble()):
		found = fmt.Sprintf("belongs to the cluster %s, and this is %s", on.ClusterID, id.ClusterID)
	case *on.NodeID != v.NodeID:
		found = fmt.Sprintf("belongs to node %d, and this is node %d", *on.NodeID, v.NodeID)
	case on.Quorum == launch.QuorumDynamic && !id.Dynamic:
		found = "is of a dynamic quorum, and this cluster's is static"
	default:
		return ""
	}
	return fmt.Sprintf("%s is held, because the PVC %s %s", v.Pod, v.PVC.Name, found)
}
