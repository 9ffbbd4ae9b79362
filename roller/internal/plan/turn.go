package plan

import (
	"slices"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

func waitFor(r *roll.Restart) Verdict {
	return Wait(roll.ReasonTurn, "waiting for the restart of %s", r.Pod)
}

// oneAtATime is the turn that binds every restart outside a batch: one pod stops at a time.
func (d *decision) oneAtATime() Verdict {
	for i := range d.ledger.Restarts {
		if r := &d.ledger.Restarts[i]; r.State == roll.Stopping {
			return waitFor(r)
		}
	}
	return Verdict{}
}

// wipeTurn gives one pod at a time empty volumes.
func (d *decision) wipeTurn() Verdict {
	for i := range d.ledger.Restarts {
		if r := &d.ledger.Restarts[i]; ledger.HoldsTurn(r) && r.Action.Wipes() {
			return waitFor(r)
		}
	}
	return Verdict{}
}

// drainTurn makes a pod wait for those before it that share a role with it.
func (d *decision) drainTurn(p *Pod) Verdict {
	if v := d.oneAtATime(); v.Blocks() || d.State(p).Phase == NotRunning {
		return v
	}
	for i := range d.ledger.Restarts {
		r := &d.ledger.Restarts[i]
		if ledger.HoldsTurn(r) && d.byName[r.Pod].Is(p.Roles) {
			return waitFor(r)
		}
	}
	return Verdict{}
}

// rolloutTurn makes a pod wait for every restart before it, unless they can be one batch. A rollout has no deadline,
// and so lets each pod show that it comes back before it risks the next.
func (d *decision) rolloutTurn(c candidate) Verdict {
	var ahead []*roll.Restart
	for i := range d.ledger.Restarts {
		if r := &d.ledger.Restarts[i]; ledger.HoldsTurn(r) {
			ahead = append(ahead, r)
		}
	}
	if len(ahead) == 0 {
		return Verdict{}
	}
	if len(ahead) >= d.Policy.MaxParallel || !d.gate.Place(c.pod).Batches || c.evicted() || !d.proven(c) {
		return waitFor(ahead[0])
	}
	var batch []*Pod
	for _, r := range ahead {
		batch = append(batch, d.byName[r.Pod])
	}
	if at := slices.Index(batch, d.gate.Conflict(c.pod, batch)); at >= 0 {
		return waitFor(ahead[at])
	}
	return Verdict{}
}

// proven reports whether a pod of the same pool has been through the same rollout and come back.
func (d *decision) proven(c candidate) bool {
	asked := slices.MaxFunc(c.Requests, func(a, b roll.Request) int { return a.At.Compare(b.At.Time) }).At
	for r := range ledger.All(d.ledger) {
		if r.State != roll.Done || r.Reason != "" || r.StoppedAt == nil || r.StoppedAt.Before(&asked) {
			continue
		}
		// That restart may have kept the old revision, so the pod must be well on the new one now.
		other := d.byName[r.Pod]
		if other != nil && other.Pool == c.pod.Pool && (!c.pod.Outdated() || !other.Outdated() && other.Revision != r.Revision && d.back(other)) {
			return true
		}
	}
	return false
}
