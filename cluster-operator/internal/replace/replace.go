// Package replace is about Kubernetes nodes that take their disks with them. It says whose only copies must move before a
// drain can go on, and which pods get new volumes afterwards. It is pure.
package replace

import (
	"maps"
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/names"
)

// Loss is a pod that cannot start, as some of its volumes are no more.
type Loss struct {
	Pod string
	// Host is the Kubernetes node that had them. Blank says that it is still there, and that they are empty.
	Host  string
	Blank bool
	// PVCs are those that are lost, and All says that the pod has no other.
	PVCs []string
	All  bool
	// Drained says that the roller let the pod go from that node.
	Drained bool
	// StaticVoter says that it votes in a quorum which cannot replace it.
	StaticVoter bool
}

// State is what Next depends on.
type State struct {
	Namespace, Cluster string
	// Consent is names.AnnotationLocalVolumes.
	Consent bool
	Losses  []Loss
}

// Next returns the pods that are to get empty volumes, and says why the others do not. The roller takes them one at a time,
// and only where another copy is in sync.
func Next(s State) (wipe []Loss, waits []wait.Wait) {
	hosts := map[string]bool{}
	for _, loss := range s.Losses {
		hosts[loss.Host] = true
	}
	// Nodes that were drained went one by one through the gate. Any other may be part of an outage, from which disks return.
	outage := len(hosts) > 1 && slices.ContainsFunc(s.Losses, func(l Loss) bool { return !l.Drained })
	for _, loss := range s.Losses {
		switch {
		case !s.Consent:
			waits = append(waits, s.held(loss, ""))
		case outage:
			waits = append(waits, s.held(loss, " Nothing is deleted, because several nodes were lost at once: "+wait.Some(slices.Sorted(maps.Keys(hosts)), ", ")+"."))
		case loss.StaticVoter:
			waits = append(waits, s.held(loss, " Nothing is deleted, because an empty voter of a static quorum can elect a leader that lacks committed records."))
		default:
			wipe = append(wipe, loss)
			waits = append(waits, wait.Wait{Level: wait.Note, Reason: "ReplacingVolumes", Message: "pods get empty volumes in place of those that went with " + loss.Host})
		}
	}
	return wipe, slices.Compact(waits)
}

func (s State) held(loss Loss, why string) wait.Wait {
	remedy := "kubectl annotate pod -n " + s.Namespace + " " + loss.Pod + " " + names.AnnotationWipe + "=true"
	if !loss.All {
		remedy = "kubectl ballast replace-volume -n " + s.Namespace + " " + s.Cluster + " " + loss.PVCs[0]
	}
	if loss.Blank {
		return wait.Warn("VolumeBlank", "the volume of %s on %s has held data, and is now empty, so the pod does not start.%s If its disk is only not mounted, "+
			"mount it. If the data is gone for good, start it on empty volumes: %s", loss.Pod, loss.Host, why, remedy)
	}
	return wait.Warn("NodeGone", "the volume of %s is on %s, which is no longer a node of this cluster.%s If that is for good, start it on empty volumes: %s",
		loss.Pod, loss.Host, why, remedy)
}
