package eviction

import "k8s.io/apimachinery/pkg/types"

// situation is all that matters about one eviction of a name that may be one of a cluster's pods.
type situation struct {
	// stranger says that the call had to come with the API server's certificate, and did not.
	stranger bool
	dryRun   bool
	// wantedUID is the eviction's precondition, if it has one.
	wantedUID types.UID
	// refusedUID is the pod of this name that the same caller was just refused, if there is one.
	refusedUID types.UID

	// uid is of the pod that has the name now, and empty if none does. The rest describes that pod.
	uid          types.UID
	ours         bool
	terminating  bool
	nodeDraining bool
}

// verdict is a row of the table in docs/drains.md. Those that are answers are also the metric's reasons.
type verdict string

const (
	notOurs     verdict = "NotOurs"
	dryRun      verdict = "DryRun"
	terminating verdict = "Terminating"
	gone        verdict = "PodGone"
	replaced    verdict = "PodReplaced"
	stranger    verdict = "CallerNotAuthenticated"
	askRoller   verdict = "AskRoller"
)

func decide(s situation) verdict {
	switch {
	case s.uid == "":
		// Admitting would do no harm now, but the name may have a new pod by the time that the API server looks.
		return gone
	case !s.ours:
		return notOurs
	case s.stranger:
		return stranger
	case s.wantedUID != "" && s.wantedUID != s.uid:
		return gone
	case s.dryRun:
		return dryRun
	case s.terminating:
		return terminating
	case s.wantedUID == "" && s.refusedUID != "" && s.refusedUID != s.uid && !s.nodeDraining:
		// A drainer that retries by name means the earlier pod.
		return replaced
	default:
		return askRoller
	}
}
