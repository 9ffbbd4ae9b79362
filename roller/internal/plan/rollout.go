package plan

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/policy"
)

// coolDown keeps a descheduler from restarting one pod over and over.
const coolDown = 5 * time.Minute

// group is a pod's place in a rollout.
type group int

const (
	groupDown group = iota
	groupController
	groupActiveController
	groupBroker
	// groupActiveBroker is Kafka's controller under ZooKeeper.
	groupActiveBroker
)

func (d *decision) groupOf(p *Pod) group {
	switch {
	case !p.Listening && !d.answers(p):
		return groupDown
	case d.active(p) && !p.Controller:
		return groupActiveBroker
	case d.active(p):
		return groupActiveController
	case p.Controller:
		return groupController
	}
	return groupBroker
}

// rollOut judges the restarts that are not part of a drain. A drain that is still waiting is named by drain.
func (d *decision) rollOut(candidates []candidate, drain verdict) {
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(d.groupOf(a.pod), d.groupOf(b.pod)), cmp.Compare(a.pod.ID, b.pod.ID))
	})
	// The pods that wait, and so hold up the later groups of their rollout.
	var ahead []candidate
	for _, c := range candidates {
		if v := d.held(c); v.blocks() {
			d.settle(c, v)
			continue
		}
		rules := func() verdict { return d.judge(c.pod, wishOf(c)) }
		group := d.groupOf(c.pod)
		var v verdict
		switch {
		case d.repairs(c):
			v = firstOf(d.oneAtATime, rules)
		case c.evicted():
			// Its sender wants to know about Kafka more than about the queue.
			v = firstOf(rules, func() verdict { return drain }, func() verdict { return d.rolloutTurn(c) })
		default:
			v = firstOf(
				func() verdict { return drain },
				func() verdict { return d.rolloutTurn(c) },
				func() verdict { return d.groupTurn(c, ahead) },
				rules,
				d.leadersFirst,
			)
		}
		if v.blocks() && group != groupDown {
			ahead = append(ahead, c)
		}
		d.settle(c, v)
	}
}

// repairs reports whether the restart replaces a pod that serves nothing, which need not wait for others to return.
func (d *decision) repairs(c candidate) bool {
	p := c.pod
	unjoined := d.idle(p) || !p.HasListened && !d.answers(p) || d.stillborn(p)
	return c.evicted() && d.idle(p) || unjoined && p.outdated() && !d.mayUpdate(c).blocks()
}

func (d *decision) groupTurn(c candidate, ahead []candidate) verdict {
	for _, other := range ahead {
		if d.groupOf(other.pod) < d.groupOf(c.pod) && sameRollout(c, other) {
			if d.Kafka.Quorum == nil {
				return d.noQuorum() // what holds the first holds all, and says more
			}
			return wait(roll.ReasonTurn, "%s goes first", other.Pod)
		}
	}
	return verdict{}
}

func sameRollout(a, b candidate) bool {
	return slices.ContainsFunc(a.Requests, func(x roll.Request) bool {
		return slices.ContainsFunc(b.Requests, func(y roll.Request) bool {
			return x.Roll == y.Roll || x.Cause == y.Cause && x.Cause != roll.CauseAPI && x.Cause != roll.CauseEviction
		})
	})
}

// leadersFirst leaves one pass to the election, so that the next broker is judged on what Kafka says after it.
func (d *decision) leadersFirst() verdict {
	if len(d.elect) > 0 {
		return wait(roll.ReasonTurn, "preferred leaders are being restored")
	}
	return verdict{}
}

// held says why none of a restart's requests may be served now, whatever Kafka's state.
func (d *decision) held(c candidate) verdict {
	var first verdict
	for _, q := range c.Requests {
		if q.Action == roll.ActionJoin {
			continue
		}
		v := d.requestHeld(c, q)
		if !v.blocks() {
			return v
		}
		first = cmp.Or(first, v)
	}
	return first
}

func (d *decision) requestHeld(c candidate, q roll.Request) verdict {
	if q.Cause == roll.CauseEviction {
		return d.coolingDown(c.pod)
	}
	return firstOf(
		func() verdict {
			// A certificate does not wait for a window to expire.
			return d.paused(c.pod, q.Cause == roll.CauseCertificates && strings.HasPrefix(q.Key, names.KeyExpiring))
		},
		func() verdict { return d.survived(c.pod, q) },
		func() verdict {
			if c.pod.Node.Draining && !d.broken(c.pod) && q.Action != roll.ActionRemove {
				return wait(roll.ReasonDrain, "node %s is cordoned or draining, so the pod is left to the drain", c.pod.Node.Name)
			}
			return verdict{}
		},
		func() verdict {
			if q.Cause == roll.CauseSpec {
				return d.mayUpdate(c)
			}
			return verdict{}
		},
	)
}

func (d *decision) coolingDown(p *Pod) verdict {
	r := d.previous(p)
	if r != nil && r.StoppedAt != nil && ledger.Has(r, roll.CauseEviction) && d.Now.Sub(r.StoppedAt.Time) < coolDown {
		return wait(roll.ReasonCoolDown, "its node is not draining, and it was last evicted at %s; it may be again from %s",
			r.StoppedAt.UTC().Format(time.RFC3339), r.StoppedAt.Add(coolDown).UTC().Format(time.RFC3339))
	}
	return verdict{}
}

func (d *decision) paused(p *Pod, urgent bool) verdict {
	switch {
	case d.Policy.ReconciliationPaused:
		return wait(roll.ReasonPaused, "rollouts are held by the annotation %s", names.AnnotationPauseReconciliation)
	case d.Policy.Rolls == policy.Paused:
		return wait(roll.ReasonPaused, "rollouts are held by the annotation %s", names.AnnotationRolls)
	case d.Policy.Rolls == policy.InWindow && d.WindowClosed != "" && !urgent && !d.broken(p):
		return wait(roll.ReasonWindow, "%s", d.WindowClosed)
	}
	return verdict{}
}

// survived is the loop breaker.
func (d *decision) survived(p *Pod, q roll.Request) verdict {
	r := d.previous(p)
	if r == nil || q.Key == "" || q.Cause == roll.CauseSpec && (!r.Update || r.Revision != p.Revision) {
		return verdict{}
	}
	if slices.ContainsFunc(r.Requests, func(old roll.Request) bool { return old.Cause == q.Cause && old.Key == q.Key }) {
		return wait(roll.ReasonCauseSurvived, "the pod was restarted for this same cause, and that did not cure it: %s",
			cmp.Or(q.Reason, string(q.Cause)))
	}
	return verdict{}
}

// broken reports whether a pod is down for good on the revision that it has, and so has nothing to lose by another.
func (d *decision) broken(p *Pod) bool {
	if p.Listening || d.answers(p) {
		return false
	}
	if p.Unschedulable != "" {
		return d.drainedFrom(p) == ""
	}
	return p.Failing != "" || !p.HasListened && d.Now.Sub(p.Since) > startDeadline
}

// mayUpdate says why a pod that stopped now would return on its last good revision, and not on the wanted one.
func (d *decision) mayUpdate(c candidate) verdict {
	p, halt := c.pod, d.ledger.Halt
	if !p.outdated() {
		return verdict{}
	}
	if v := d.paused(p, false); v.blocks() {
		return v
	}
	switch {
	case !d.Established || d.broken(p) || halt != nil && halt.Pod == p.Name:
		return verdict{}
	case !p.HasListened && d.onTrial(d.previous(p)) && d.previous(p).Revision != p.Revision:
		return verdict{} // it has no good revision to keep, and two such pods must not wait for each other
	case halt != nil:
		return wait(roll.ReasonHalted, "%s", halt.Message)
	}
	for i := range d.ledger.Restarts {
		if r := &d.ledger.Restarts[i]; r.Pod != p.Name && d.onTrial(r) && (d.groupOf(p) == groupDown || !d.proven(c)) {
			return waitFor(r)
		}
	}
	return verdict{}
}

// onTrial reports whether a restart is taking its pod to a revision on which it has not come back yet.
func (d *decision) onTrial(r *roll.Restart) bool {
	if r == nil || !r.State.UnderWay() || !r.Update {
		return false
	}
	p := d.byName[r.Pod]
	return p.Wanted != "" && p.Wanted != r.Revision || p.exists() && p.Revision != r.Revision
}
