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

// Preview plays the queue forward. It takes each pod that it stops to come back in sync, and the rest of Kafka to stay
// as it is, so a blocked step says what blocks it now.
func Preview(s Snapshot, l *roll.Ledger) []Step {
	d := newDecision(s, l.DeepCopy())
	d.follow()
	d.elect = nil
	// The short waits for other evictions to arrive are not worth showing.
	d.Now = d.Now.Add(max(neighbourWait, rivalWait))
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
				d.up[p.ID] = d.brokerUp(p.ID)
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

// Member is a pod with its part in Kafka.
type Member struct {
	Pod
	Active                            bool
	Leaders, Replicas, InSyncReplicas int
	// Lag says why it is not in sync, and is empty if it is.
	Lag string
}

// Members describes each pod in order of node id, and says why Kafka cannot be seen, if it cannot.
func Members(s Snapshot, l *roll.Ledger) (members []Member, unseen string) {
	h := newHealth(s, l)
	for i := range h.Pods {
		p := &h.Pods[i]
		m := Member{Pod: *p, Active: h.active(p), Replicas: len(h.holds[p.ID]), Lag: h.lag(p)}
		for _, t := range h.holds[p.ID] {
			if t.Leader == p.ID {
				m.Leaders++
			}
			if slices.Contains(t.ISR, p.ID) {
				m.InSyncReplicas++
			}
		}
		members = append(members, m)
	}
	if s.Kafka.Quorum == nil {
		return members, h.noQuorum().message
	}
	return members, s.Kafka.PartitionsError
}
