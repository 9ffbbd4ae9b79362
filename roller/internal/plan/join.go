package plan

import (
	"slices"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

func joins(q roll.Request) bool { return q.Action == roll.ActionJoin }

// stale reports whether the pod's id votes from a disk that it no longer has.
func (h *health) stale(p *Pod) bool {
	return h.Kafka.Quorum != nil && slices.Contains(h.Kafka.Quorum.Stale, p.ID)
}

// admit gives one pod its vote, in a moment when nothing else is happening to the quorum. The change is atomic and
// follow sees its result, so the ledger needs no state for it.
func (d *decision) admit(joining []candidate) {
	for _, c := range joining {
		if !c.State.Waiting() {
			continue // it has just been stopped for another of its requests
		}
		v := d.mayJoin(c.pod)
		if !v.blocks() {
			d.join = c.pod
		}
		switch action, _ := ledger.Action(c.Restart); {
		case action != roll.ActionJoin:
		case v.blocks():
			ledger.Set(c.Restart, roll.Blocked, v.reason, v.message, d.Now)
		default:
			ledger.Set(c.Restart, roll.Queued, "", "it is being made a voter", d.Now)
		}
	}
}

func (d *decision) mayJoin(p *Pod) verdict {
	// No pause holds this: it restarts nothing, and a quorum that is one voter short is at risk.
	if d.Kafka.Quorum == nil {
		return d.noQuorum()
	}
	if !d.present(p) || !answered(d.Kafka.Controllers, p.ID) || !d.following(p.ID) {
		return wait(roll.ReasonQuorum, "waiting for %s to follow the quorum: %s", p.Name, d.lag(p))
	}
	if d.join != nil {
		return wait(roll.ReasonTurn, "%s joins first", d.join.Name)
	}
	for i := range d.ledger.Restarts {
		if r := &d.ledger.Restarts[i]; ledger.HoldsTurn(r) && d.byName[r.Pod].Controller && r.Pod != p.Name {
			return waitFor(r)
		}
	}
	// A larger quorum needs a larger majority.
	if behind := slices.DeleteFunc(slices.Clone(d.Kafka.Quorum.Voters), func(id int32) bool { return id == p.ID || d.voterUp(id) }); len(behind) > 0 {
		return wait(roll.ReasonQuorum, "waiting for %s to catch up before the quorum grows", d.podNames(behind))
	}
	return verdict{}
}
