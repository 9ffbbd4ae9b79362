package plan

import (
	"slices"

	"github.com/ballast-kafka/ballast/services/api/roll"
)

// stopAll stops a whole target: first, together, the pods that need the others in order to stop cleanly, and once those
// have gone, the rest. If the gate holds one pod, it holds all, since half a cluster is of no use to anyone.
func (d *decision) stopAll(candidates []candidate) {
	var held Verdict
	for _, c := range candidates {
		if v := d.mayStop(c); v.Blocks() && !held.Blocks() {
			held = v
		}
	}
	// This is judged before any is settled, which would change it.
	first := d.firstToLeave()
	for _, c := range candidates {
		switch {
		case held.Blocks():
			d.settle(c, held)
		case first != nil && !d.gate.Place(c.pod).LeavesFirst:
			d.settle(c, Wait(roll.ReasonTurn, "%s stops first", first.Name))
		default:
			d.settle(c, d.mayStop(c))
		}
	}
}

// firstToLeave is a pod that has yet to go before the rest may, or nil. One that cannot finish terminating is not waited for.
func (d *decision) firstToLeave() *Pod {
	for i := range d.Pods {
		p := &d.Pods[i]
		stuck := slices.ContainsFunc(d.ledger.Restarts, func(r roll.Restart) bool { return r.UID == p.UID && r.State == roll.Stuck })
		if p.exists() && d.gate.Place(p).LeavesFirst && !stuck && (!p.terminating() || !p.KubeNode.Down) {
			return p
		}
	}
	return nil
}
