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

// groupDown comes before every group of a gate's.
const groupDown = 0

// groupOf is a pod's place in a rollout.
func (d *decision) groupOf(p *Pod) int {
	if d.State(p).Phase != Up {
		return groupDown
	}
	return d.gate.Place(p).Group
}

// rollOut judges the restarts that are not part of a drain. A drain that is still waiting is named by drain.
func (d *decision) rollOut(candidates []candidate, drain Verdict) {
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(d.groupOf(a.pod), d.groupOf(b.pod)), cmp.Compare(a.pod.ID, b.pod.ID))
	})
	// The pods that wait, and so hold up the later groups of their rollout.
	var ahead []candidate
	for _, c := range candidates {
		if v := d.held(c); v.Blocks() {
			d.settle(c, v)
			continue
		}
		rules := func() Verdict { return d.mayStop(c) }
		group := d.groupOf(c.pod)
		var v Verdict
		switch {
		case d.wipesPodThatIsDown(c):
			// A drain may be waiting for this very pod to return.
			v = FirstOf(d.oneAtATime, d.wipeTurn, rules)
		case d.repairs(c):
			v = FirstOf(d.oneAtATime, rules)
		case d.ails(c.pod):
			// A drain, or the pods ahead of it in a rollout, may be waiting for the cure that this restart brings.
			v = FirstOf(func() Verdict { return d.rolloutTurn(c) }, rules, d.handBackFirst)
		case c.evicted():
			// Its sender wants to hear from the gate more than about the queue.
			v = FirstOf(rules, func() Verdict { return drain }, func() Verdict { return d.rolloutTurn(c) })
		default:
			v = FirstOf(
				func() Verdict { return drain },
				func() Verdict { return d.rolloutTurn(c) },
				func() Verdict { return d.groupTurn(c, ahead) },
				rules,
				d.handBackFirst,
			)
		}
		if v.Blocks() && group != groupDown {
			ahead = append(ahead, c)
		}
		d.settle(c, v)
	}
}

func (d *decision) wipesPodThatIsDown(c candidate) bool {
	action, _ := ledger.Action(c.Restart)
	return action.Wipes() && d.State(c.pod).Phase == NotRunning
}

// repairs reports whether the restart replaces a pod that serves nothing, which need not wait for others to return.
func (d *decision) repairs(c candidate) bool {
	phase := d.State(c.pod).Phase
	if phase == NotRunning && (c.evicted() || c.pod.Failing != "" && !c.pod.Outdated()) {
		return true
	}
	servesNothing := phase == NotRunning || phase == Starting || d.gate.NeedsRepair(c.pod)
	return servesNothing && c.pod.Outdated() && !d.mayUpdate(c).Blocks()
}

// ails reports whether a pod that is up has a lasting fault.
func (d *decision) ails(p *Pod) bool {
	earlier := d.UnderWay(p)
	return d.State(p).Phase == Up && (d.gate.Impaired(p) || earlier != nil && earlier.State == roll.Stuck)
}

func (d *decision) groupTurn(c candidate, ahead []candidate) Verdict {
	for _, other := range ahead {
		if d.groupOf(other.pod) < d.groupOf(c.pod) && sameRollout(c, other) {
			// An outage says more about the wait than the name of the pod that is first in line.
			if v := d.gate.Outage(c.pod); v.Blocks() {
				return v
			}
			return Wait(roll.ReasonTurn, "%s goes first", other.Pod)
		}
	}
	return Verdict{}
}

func sameRollout(a, b candidate) bool {
	return slices.ContainsFunc(a.Requests, func(x roll.Request) bool {
		return slices.ContainsFunc(b.Requests, func(y roll.Request) bool {
			return x.Roll == y.Roll || x.Cause == y.Cause && x.Cause != roll.CauseAPI && x.Cause != roll.CauseEviction
		})
	})
}

// handBackFirst leaves one pass to the handing back of work, so that the next pod is judged on a look from after it.
func (d *decision) handBackFirst() Verdict {
	if len(d.handBack) > 0 {
		return Wait(roll.ReasonTurn, "%s", d.gate.HandBack(&d.handBack[0]))
	}
	return Verdict{}
}

// held says why none of a restart's requests may be served now, whatever the gate says.
func (d *decision) held(c candidate) Verdict {
	var first Verdict
	for _, q := range c.Requests {
		if q.Action == roll.ActionJoin {
			continue
		}
		v := d.requestHeld(c, q)
		if !v.Blocks() {
			return v
		}
		first = cmp.Or(first, v)
	}
	return first
}

func (d *decision) requestHeld(c candidate, q roll.Request) Verdict {
	if q.Cause == roll.CauseEviction {
		return d.coolingDown(c.pod)
	}
	return FirstOf(
		func() Verdict {
			if q.Cause == roll.CauseStorage && strings.HasPrefix(q.Key, names.KeyLost) {
				return Verdict{}
			}
			// A certificate does not wait for a window to expire.
			return d.paused(c.pod, q.Cause == roll.CauseCertificates && strings.HasPrefix(q.Key, names.KeyExpiring))
		},
		func() Verdict { return d.survived(c.pod, q) },
		func() Verdict {
			// A node may stay cordoned for longer than a certificate lasts.
			moves := q.Cause == roll.CauseCertificates && strings.HasPrefix(q.Key, names.KeyMovable)
			if c.pod.KubeNode.Draining && !d.State(c.pod).Broken && q.Action != roll.ActionRemove && !moves {
				return Wait(roll.ReasonDrain, "node %s is cordoned or draining, so the pod is left to the drain", c.pod.KubeNode.Name)
			}
			return Verdict{}
		},
		func() Verdict {
			if q.Cause == roll.CauseSpec {
				return d.mayUpdate(c)
			}
			return Verdict{}
		},
	)
}

func (d *decision) coolingDown(p *Pod) Verdict {
	r := d.previous(p)
	if r != nil && r.StoppedAt != nil && ledger.Has(r, roll.CauseEviction) && d.Now.Sub(r.StoppedAt.Time) < coolDown {
		return Wait(roll.ReasonCoolDown, "its node is not draining, and it was last evicted at %s; it may be again from %s",
			r.StoppedAt.UTC().Format(time.RFC3339), r.StoppedAt.Add(coolDown).UTC().Format(time.RFC3339))
	}
	return Verdict{}
}

func (d *decision) paused(p *Pod, urgent bool) Verdict {
	switch {
	case d.Policy.ReconciliationPaused:
		return Wait(roll.ReasonPaused, "rollouts are held by the annotation %s", names.AnnotationPauseReconciliation)
	case d.Policy.Rolls == policy.Paused:
		return Wait(roll.ReasonPaused, "rollouts are held by the annotation %s", names.AnnotationRolls)
	case d.Policy.Rolls == policy.InWindow && d.WindowClosed != "" && !urgent && !d.State(p).Broken:
		return Wait(roll.ReasonWindow, "%s", d.WindowClosed)
	}
	return Verdict{}
}

// survived is the loop breaker.
func (d *decision) survived(p *Pod, q roll.Request) Verdict {
	r := d.previous(p)
	if r == nil || q.Key == "" || q.Cause == roll.CauseSpec && (!r.Update || r.Revision != p.Revision) {
		return Verdict{}
	}
	if slices.ContainsFunc(r.Requests, func(old roll.Request) bool { return old.Cause == q.Cause && old.Key == q.Key }) {
		return Wait(roll.ReasonCauseSurvived, "the pod was restarted for this same cause, and that did not cure it: %s",
			cmp.Or(q.Reason, string(q.Cause)))
	}
	return Verdict{}
}

// mayUpdate says why a pod that stopped now would return on its last good revision, and not on the wanted one.
func (d *decision) mayUpdate(c candidate) Verdict {
	p, halt := c.pod, d.ledger.Halt
	if !p.Outdated() {
		return Verdict{}
	}
	if v := d.paused(p, false); v.Blocks() {
		return v
	}
	switch {
	case !d.Established || d.State(p).Broken || halt != nil && halt.Pod == p.Name:
		return Verdict{}
	case !p.HasListened && d.onTrial(d.previous(p)) && d.previous(p).Revision != p.Revision:
		return Verdict{} // it has no good revision to keep, and two such pods must not wait for each other
	case halt != nil:
		return Wait(roll.ReasonHalted, "%s", halt.Message)
	}
	for i := range d.ledger.Restarts {
		if r := &d.ledger.Restarts[i]; r.Pod != p.Name && d.onTrial(r) && (d.groupOf(p) == groupDown || !d.proven(c)) {
			return waitFor(r)
		}
	}
	return Verdict{}
}

// onTrial reports whether a restart is taking its pod to a revision on which it has not come back yet.
func (d *decision) onTrial(r *roll.Restart) bool {
	if r == nil || !r.State.UnderWay() || !r.Update {
		return false
	}
	p := d.byName[r.Pod]
	return p.Wanted != "" && p.Wanted != r.Revision || p.exists() && p.Revision != r.Revision
}
