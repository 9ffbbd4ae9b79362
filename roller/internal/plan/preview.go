package plan

import (
	"slices"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

// Step is one restart in a preview.
type Step struct {
	Restart roll.Restart
	// Wave counts from 1, and is 0 for a restart that is blocked.
	Wave int
}

// Preview plays the queue forward. It takes each pod that it stops to come back in sync, and the rest of the target to stay
// as it is, so a blocked step says what blocks it now.
func Preview(s Snapshot, l *roll.Ledger) []Step {
	d := newDecision(s, l.DeepCopy())
	d.follow()
	d.handBack = nil
	// The short waits for other evictions to arrive are not worth showing.
	d.Now = d.Now.Add(max(neighbourWait, rivalWait, retryWithin))
	d.ledger.Restarts = slices.DeleteFunc(d.ledger.Restarts, func(r roll.Restart) bool { return ledger.HoldsTurn(&r) })
	var steps []Step
	for wave := 1; ; wave++ {
		d.stop = nil
		d.choose()
		if len(d.stop) == 0 {
			break
		}
		for i := range d.ledger.Restarts {
			if r := &d.ledger.Restarts[i]; r.State == roll.Stopping {
				steps = append(steps, Step{Restart: *r, Wave: wave})
				ledger.Set(r, roll.Done, "", "", d.Now)
				delete(d.leaving, r.UID)
				p := d.byName[r.Pod]
				d.gate.Changed(p)
				if r.Update {
					p.Revision = p.Wanted
				}
			}
		}
	}
	for _, r := range d.ledger.Restarts {
		if r.State.Waiting() {
			steps = append(steps, Step{Restart: r})
		}
	}
	return steps
}
