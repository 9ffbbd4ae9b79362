package plan

import (
	"slices"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

func waitFor(r *roll.Restart) verdict {
	return wait(roll.ReasonTurn, "waiting for the restart of %s", r.Pod)
}

// oneAtATime is the turn that binds every restart outside a batch: one pod stops at a time.
func (d *decision) oneAtATime() verdict {
	for i := range d.ledger.Restarts {
		if r := &d.ledger.Restarts[i]; r.State == roll.Stopping {
			return waitFor(r)
		}
	}
	return verdict{}
}

// drainTurn makes a broker wait for the broker before it, and a controller for the controller before it.
func (d *decision) drainTurn(p *Pod) verdict {
	if v := d.oneAtATime(); v.blocks() || d.idle(p) {
		return v
	}
	for i := range d.ledger.Restarts {
		r := &d.ledger.Restarts[i]
		if other := d.byName[r.Pod]; ledger.HoldsTurn(r) && (other.Broker && p.Broker || other.Controller && p.Controller) {
			return waitFor(r)
		}
	}
	return verdict{}
}

// rolloutTurn makes a pod wait for every restart before it, unless they can be one batch. A rollout has no deadline,
// and so lets each pod show that it comes back before it risks the next.
func (d *decision) rolloutTurn(c candidate) verdict {
	var ahead []*roll.Restart
	for i := range d.ledger.Restarts {
		if r := &d.ledger.Restarts[i]; ledger.HoldsTurn(r) {
			ahead = append(ahead, r)
		}
	}
	if len(ahead) == 0 {
		return verdict{}
	}
	if len(ahead) >= d.Policy.MaxParallel || !c.pod.brokerOnly() || d.active(c.pod) || c.evicted() || !d.proven(c) {
		return waitFor(ahead[0])
	}
	batch := map[int32]*roll.Restart{}
	for _, r := range ahead {
		other := d.byName[r.Pod]
		if !other.brokerOnly() || other == c.pod {
			return waitFor(r)
		}
		batch[other.ID] = r
	}
	for _, t := range d.holds[c.pod.ID] {
		for _, id := range t.Replicas {
			if r := batch[id]; r != nil {
				return waitFor(r)
			}
		}
	}
	return verdict{}
}

// proven reports whether a pod of the same pool has been through the same rollout and come back.
func (d *decision) proven(c candidate) bool {
	asked := slices.MaxFunc(c.Requests, func(a, b roll.Request) int { return a.At.Compare(b.At.Time) }).At
	for r := range ledger.All(d.ledger) {
		if r.State != roll.Done || r.Reason != "" || r.StoppedAt == nil || r.StoppedAt.Before(&asked) {
			continue
		}
		if other := d.byName[r.Pod]; other != nil && other.Pool == c.pod.Pool && (!c.pod.outdated() || !other.outdated() && other.Revision != r.Revision) {
			return true
		}
	}
	return false
}
