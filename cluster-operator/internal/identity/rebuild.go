package identity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/quorum"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/names"
)

// Result is a whole identity, or why there is none yet.
type Result struct {
	// Identity is nil while there are Waits.
	Identity *Identity
	// Born says that the controllers in it are all that the quorum has, so that any other is a change of voters.
	Born bool
	// Inspect are the volumes to read first, and AskKafka says that only the running nodes can tell.
	Inspect  []Volume
	AskKafka bool
	Waits    []wait.Wait
}

// Complete returns the stored identity. Without one it rebuilds what is missing for a valid spec, and makes a new one only
// where there is nothing to rebuild it from.
func (k Known) Complete(o *observed.Cluster, spec *accepted.Spec) Result {
	r := Result{Born: k.Stored, Waits: k.Holds}
	if len(r.Waits) == 0 && !k.Stored {
		k.Phase, k.Pools = cmp.Or(k.Phase, spec.Phase), slices.Clone(k.Pools)
		r = k.rebuild(o, spec)
	}
	if len(r.Waits) > 0 {
		return r
	}
	probed, _ := o.Probed()
	if k.Phase.HasEnsemble() {
		k.ClusterID = cmp.Or(probed.ClusterID, k.ClusterID)
	}
	k.Established = k.Established || o.Kafka.Status.KafkaVersion != ""
	k.Founding = k.Founding && probed.Quorum == nil && o.Kafka.Status.KafkaMetadataVersion == ""
	if converted := o.Answers.Conversion; k.Converting && (probed.Quorum != nil && probed.Quorum.Dynamic || converted != nil && converted.Answer) {
		k.Dynamic, k.Converting = true, false
	}
	r.Identity = &k.Identity
	return r
}

func (k *Known) rebuild(o *observed.Cluster, spec *accepted.Spec) (r Result) {
	if len(o.PodSets) == 0 {
		if r.Inspect, r.Waits = k.unread(o); len(r.Waits) > 0 {
			return r
		}
		k.Established = len(k.used()) > 0
	}
	if k.Phase.HasControllers() {
		r.AskKafka, r.Waits = k.findQuorum(o, spec)
	} else {
		k.findIDUnderZooKeeper(o)
	}
	if len(r.Waits) == 0 {
		r.Born, r.Waits = k.findNodes(o, spec)
	}
	return r
}

// unread finds the PVCs that cannot yet be taken for either empty or used. The volumes of a pod that runs cannot be
// read, and need not be.
func (k *Known) unread(o *observed.Cluster) (inspect []Volume, waits []wait.Wait) {
	var pvcs []string
	for _, v := range k.Volumes {
		switch pod := o.Pods[v.Pod]; {
		case pod != nil && pod.DeletionTimestamp == nil:
		case v.Going:
			return nil, []wait.Wait{earlierKafka("PVC", v.PVC.Name)}
		case v.Unknown():
			inspect, pvcs = append(inspect, v), append(pvcs, v.PVC.Name)
		}
	}
	if len(inspect) > 0 {
		waits = append(waits, Reading(pvcs))
	}
	return inspect, waits
}

// Reading is the wait for PVCs to be inspected.
func Reading(pvcs []string) wait.Wait {
	return wait.For(wait.ReadingIdentity, "reading what is on the PVCs %s, which Ballast did not make", wait.Some(pvcs, ", "))
}

// restoredID is the id that a backup has written on its Kafka.
func restoredID(o *observed.Cluster) string {
	return strings.TrimSpace(o.Kafka.Annotations[names.AnnotationClusterID])
}

// findQuorum settles a KRaft cluster's id and its kind of quorum.
func (k *Known) findQuorum(o *observed.Cluster, spec *accepted.Spec) (askKafka bool, _ []wait.Wait) {
	own := render.NewID(string(o.Kafka.UID))
	onVolumes, split := k.majority(func(v Volume) string { return v.Contents.ClusterID })
	k.ClusterID = cmp.Or(k.ClusterID, restoredID(o), o.Kafka.Status.ClusterID, onVolumes)
	source := "status.clusterId"
	if restoredID(o) != "" {
		source = "the annotation " + names.AnnotationClusterID
	}
	var kinds []string
	for _, v := range k.used() {
		if v.Contents.ClusterID == k.ClusterID && v.Contents.Quorum != "" {
			kinds = append(kinds, v.Contents.Quorum)
		}
	}
	switch health := o.Health(); {
	case k.marked:
	case k.ClusterID != "" && len(kinds) > 0:
		// A node that never got as far as reading the voters looks static.
		k.Dynamic = slices.Contains(kinds, launch.QuorumDynamic)
	case len(liveNodes(o)) > 0:
		if health == nil || !health.Task.Identify || health.Err != nil {
			asking := wait.For(wait.ReadingIdentity, "only the running nodes know which cluster this is, and no broker has answered yet")
			if health != nil && health.Err != nil {
				asking.Message += ": " + health.Err.Error()
			}
			return true, []wait.Wait{asking}
		}
		k.ClusterID, k.Dynamic = health.Answer.ClusterID, health.Answer.Dynamic
		return true, nil
	case k.ClusterID == "" && len(split) > 0:
		return false, []wait.Wait{conflict("no node is started, because the volumes are of several clusters: %s. Put the right volumes behind the PVCs, or set status.clusterId", strings.Join(split, "; "))}
	case len(k.used()) > 0 && onVolumes != k.ClusterID:
		return false, []wait.Wait{conflict("no node is started, because %s is %s, and the volumes belong to %s: correct that, or put the right volumes behind the PVCs",
			source, k.ClusterID, cmp.Or(onVolumes, strings.Join(split, "; ")))}
	case len(k.used()) > 0:
		return false, []wait.Wait{conflict("no node is started, because no volume has a metadata log that tells the kind of quorum: put the controllers' volumes behind their PVCs")}
	default:
		k.ClusterID = cmp.Or(k.ClusterID, own)
		k.Dynamic = quorum.CanBeDynamic(spec.Version, string(spec.Kafka.Kafka.MetadataVersion), spec.Requests())
		k.Founding = k.Dynamic
		return false, nil
	}
	k.Founding = k.Dynamic && k.ClusterID == own
	return false, nil
}

// findIDUnderZooKeeper may find none. ZooKeeper holds the id, and each broker checks its own volumes against that.
func (k *Known) findIDUnderZooKeeper(o *observed.Cluster) {
	onVolumes, _ := k.majority(func(v Volume) string { return v.Contents.ClusterID })
	k.ClusterID = cmp.Or(o.Kafka.Status.ClusterID, k.ClusterID, restoredID(o), onVolumes)
}
