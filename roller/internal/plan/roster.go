package plan

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/services/api/roll"
)

// State is the one classification of a pod, by which both the planner and a gate go.
type State struct {
	Phase Phase
	// Broken says that it is down for good on the revision that it has, and so has nothing to lose by another.
	Broken bool
}

// Phase is how far a pod is from serving, the farthest first.
type Phase int

// The phases. The kubelet's word can be late, so an answer from the pod outweighs it.
const (
	// Missing: there is no pod.
	Missing Phase = iota
	// Leaving: it is terminating, or it has been decided to stop it. It is down, whatever it still says.
	Leaving
	// NotRunning: its container is not running.
	NotRunning
	// Starting: it runs, and has never listened.
	Starting
	// Silent: it runs, and has stopped listening.
	Silent
	// Up: it listens or answers. Whether it is in sync is for the gate to say.
	Up
)

// Staying reports whether the pod exists and is not leaving.
func (s State) Staying() bool { return s.Phase > Leaving }

// Roster is a snapshot's pods in order of ID, and their states as the ledger stands.
type Roster struct {
	Snapshot
	ledger *roll.Ledger
	byName map[string]*Pod
	// leaving are the pods that it has been decided to stop.
	leaving map[types.UID]bool
}

// NewRoster indexes a copy of the snapshot's pods.
func NewRoster(s Snapshot, l *roll.Ledger) *Roster {
	r := &Roster{Snapshot: s, ledger: l, byName: map[string]*Pod{}, leaving: map[types.UID]bool{}}
	r.Pods = slices.Clone(s.Pods)
	slices.SortFunc(r.Pods, func(a, b Pod) int { return cmp.Compare(a.ID, b.ID) })
	for i := range r.Pods {
		r.byName[r.Pods[i].Name] = &r.Pods[i]
	}
	for _, restart := range l.Restarts {
		if restart.State.UnderWay() {
			r.leaving[restart.UID] = true
		}
	}
	return r
}

// State classifies a pod, which may be nil.
func (r *Roster) State(p *Pod) State {
	var phase Phase
	switch {
	case p == nil || !p.exists():
		return State{Phase: Missing}
	case p.terminating() || r.leaving[p.UID]:
		return State{Phase: Leaving}
	case p.Listening || r.Look.Answers(p):
		return State{Phase: Up}
	case !p.Running:
		phase = NotRunning
	case !p.HasListened:
		phase = Starting
	default:
		phase = Silent
	}
	if p.Unschedulable != "" {
		return State{Phase: phase, Broken: r.drainedFrom(p) == ""}
	}
	return State{Phase: phase, Broken: p.Failing != "" || !p.HasListened && r.Now.Sub(p.Since) > startDeadline}
}

// UnderWay is the restart that the pod has come from, until that has finished. It is nil if there is none.
func (r *Roster) UnderWay(p *Pod) *roll.Restart {
	for i := range r.ledger.Restarts {
		if restart := &r.ledger.Restarts[i]; restart.Pod == p.Name && restart.UID != p.UID && restart.State.UnderWay() {
			return restart
		}
	}
	return nil
}

// SameDrain reports whether the other pod is on the same draining Kubernetes node, or has been evicted from it.
func (r *Roster) SameDrain(p, other *Pod) bool {
	return p.KubeNode.Draining && (other.KubeNode.Name == p.KubeNode.Name || r.drainedFrom(other) == p.KubeNode.Name)
}

// drainedFrom is the Kubernetes node from which a drain took the pod, as long as the pod has found no other.
func (r *Roster) drainedFrom(p *Pod) string {
	for i := range r.ledger.Restarts {
		if restart := &r.ledger.Restarts[i]; restart.Pod == p.Name && restart.State.UnderWay() && restart.DrainSince != nil {
			return restart.Node
		}
	}
	return ""
}
