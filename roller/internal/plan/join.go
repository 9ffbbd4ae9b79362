package plan

import (
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

func joins(q roll.Request) bool { return q.Action == roll.ActionJoin }

// admit gives one pod its vote, in a moment when nothing else is happening to the quorum. The change is atomic and
// follow sees its result, so the ledger needs no state for it.
func (d *decision) admit(joining []candidate) {
	for _, c := range joining {
		if !c.State.Waiting() {
			continue // it has just been stopped for another of its requests
		}
		v := d.mayJoin(c.pod)
		if !v.Blocks() {
			d.join = c.pod
		}
		switch action, _ := ledger.Action(c.Restart); {
		case action != roll.ActionJoin:
		case v.Blocks():
			ledger.Set(c.Restart, roll.Blocked, v.Reason, v.Message, d.Now)
		default:
			ledger.Set(c.Restart, roll.Queued, "", "it is being made a voter", d.Now)
		}
	}
}

// mayJoin heeds no pause: joining restarts nothing, and a quorum that is one voter short is at risk.
func (d *decision) mayJoin(p *Pod) Verdict {
	if d.join != nil {
		return Wait(roll.ReasonTurn, "%s joins first", d.join.Name)
	}
	for i := range d.ledger.Restarts {
		if r := &d.ledger.Restarts[i]; ledger.HoldsTurn(r) && d.gate.Vote(d.byName[r.Pod]) != NeverVotes && r.Pod != p.Name {
			return waitFor(r)
		}
	}
	return d.gate.MayJoin(p)
}
