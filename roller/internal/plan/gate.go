package plan

import (
	"fmt"
	"time"

	"github.com/ballast-kafka/ballast/services/api/roll"
)

// Look is what a target's own processes said when they were asked.
type Look interface {
	// Answers reports whether the pod answered in any role.
	Answers(p *Pod) bool
	// Gate judges the roster's pods by this look.
	Gate(r *Roster) Gate
}

// Gate is all that the planner knows about the software in a target's pods. It knows nothing of whose turn it is.
type Gate interface {
	// MayStop says why the pod must not stop now.
	MayStop(p *Pod, stop Stop) Verdict
	// Lag says why the pod is not back in all of its roles, and is empty if it is.
	Lag(p *Pod) string
	// Unwell names the work that is not being done as the pod is stopped. Its restart keeps that, for Lag and Broke.
	Unwell(p *Pod) []string
	// Broke says what work has failed since the restart from which the pod has returned, and is empty if none has.
	Broke(p *Pod) string
	// Progress says what a pod that does not listen yet is doing.
	Progress(p *Pod) string
	// NeedsRepair reports whether a running pod has shown that it will work only on its wanted revision.
	NeedsRepair(p *Pod) bool
	// Impaired reports whether the pod runs without a part that others may need, and that no waiting brings back.
	Impaired(p *Pod) bool
	// Outage says what holds up this pod and all like it, if anything does.
	Outage(p *Pod) Verdict

	// Place is where the pod stands in rollouts and drains.
	Place(p *Pod) Place
	// Conflict is one of the batch with which the pod must not be down together, or nil.
	Conflict(p *Pod, batch []*Pod) *Pod
	// Closing is how much more than DefaultGrace the pod may need in order to stop cleanly.
	Closing(p *Pod) time.Duration
	// HandBack words the work that a pod which has just returned is to get back, and is empty if there is none.
	HandBack(p *Pod) string

	// Vote is the pod's part in its quorum.
	Vote(p *Pod) Vote
	// MayJoin says why the pod must not get a vote now.
	MayJoin(p *Pod) Verdict

	// Changed tells the gate that the pod's state in the roster has changed.
	Changed(p *Pod)
}

// Stop is as much of a restart as a gate needs.
type Stop struct {
	Action  roll.Action
	Evicted bool
	// Renewal says that the pod is to load new certificates.
	Renewal bool
	// Replaced names the PVCs of a ReplaceVolumes.
	Replaced []string
}

// Place is where a pod stands in rollouts and drains.
type Place struct {
	// Group counts from 1. A rollout takes the lower groups first.
	Group int
	// LeavesFirst says that the pod needs the others on its Kubernetes node in order to stop cleanly.
	LeavesFirst bool
	// Needed says that those which leave first cannot leave at all while this pod is away.
	Needed bool
	// Batches says that it may join others in a batch.
	Batches bool
}

// Vote is a pod's part in a quorum.
type Vote int

// The parts.
const (
	// NeverVotes: none of its roles is a voter's.
	NeverVotes Vote = iota
	// NoVote: it is meant to vote, and is not known to.
	NoVote
	// StaleVote: its id votes from a disk that it no longer has.
	StaleVote
	// Votes: it is a voter.
	Votes
)

// Verdict says why a pod must wait or, with no reason, that it need not.
type Verdict struct {
	Reason  roll.Reason
	Message string
	// Warning is what stopping the pod makes unavailable.
	Warning string
}

// Wait is a verdict that blocks.
func Wait(reason roll.Reason, format string, args ...any) Verdict {
	return Verdict{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Blocks reports whether the pod must wait.
func (v Verdict) Blocks() bool { return v.Reason != "" }

// FirstOf runs checks until one blocks, and keeps the warnings of those that do not.
func FirstOf(checks ...func() Verdict) Verdict {
	var passed Verdict
	for _, check := range checks {
		v := check()
		if v.Blocks() {
			return v
		}
		if passed.Warning != "" && v.Warning != "" {
			passed.Warning += "; "
		}
		passed.Warning += v.Warning
	}
	return passed
}
