// Package plan decides which pods may stop now, and why the others wait. It is pure: a snapshot and a ledger go in, and
// the next ledger comes out.
package plan

import (
	"fmt"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// Outcome is what to record and then do.
type Outcome struct {
	Ledger roll.Ledger
	// Stop are the pods that Ledger newly has as Stopping.
	Stop []Pod
	// Leave is one of them that must first lose its vote, and Join a pod that is to get one. At most one is set.
	Leave, Join *Pod
	// Elect are the partitions to hand back to a broker that has just returned.
	Elect []kafka.Partition
}

// Decide follows the restarts under way, withdraws the requests that have lapsed, and judges the rest.
func Decide(s Snapshot, l *roll.Ledger) Outcome {
	d := newDecision(s, l.DeepCopy())
	d.follow()
	d.choose()
	ledger.Tidy(d.ledger)
	return Outcome{Ledger: *d.ledger, Stop: d.stop, Leave: d.leave, Join: d.join, Elect: d.elect}
}

// decision is one run of Decide.
type decision struct {
	*health
	ledger      *roll.Ledger
	stop        []Pod
	elect       []kafka.Partition
	leave, join *Pod
}

func newDecision(s Snapshot, l *roll.Ledger) *decision {
	return &decision{health: newHealth(s, l), ledger: l}
}

// candidate is a restart that waits, with its pod.
type candidate struct {
	*roll.Restart
	pod *Pod
}

func (c candidate) evicted() bool { return ledger.Has(c.Restart, roll.CauseEviction) }

// verdict says why a pod must wait or, with no reason, that it need not.
type verdict struct {
	reason  roll.Reason
	message string
	// warning is what stopping the pod makes unavailable.
	warning string
}

func wait(reason roll.Reason, format string, args ...any) verdict {
	return verdict{reason: reason, message: fmt.Sprintf(format, args...)}
}

func (v verdict) blocks() bool { return v.reason != "" }

// firstOf runs checks until one blocks, and keeps the warnings of those that do not.
func firstOf(checks ...func() verdict) verdict {
	var passed verdict
	for _, check := range checks {
		v := check()
		if v.blocks() {
			return v
		}
		if passed.warning != "" && v.warning != "" {
			passed.warning += "; "
		}
		passed.warning += v.warning
	}
	return passed
}

// choose judges forced restarts first, then drains, because drainers have deadlines, and then everything else.
func (d *decision) choose() {
	var drained, rest, joining []candidate
	for i := range d.ledger.Restarts {
		r := &d.ledger.Restarts[i]
		if !r.State.Waiting() {
			continue
		}
		c := candidate{r, d.byName[r.Pod]}
		if slices.ContainsFunc(r.Requests, joins) {
			joining = append(joining, c)
		}
		switch action, forced := ledger.Action(r); {
		case action == roll.ActionJoin:
		case c.pod.terminating():
			d.settle(c, wait(roll.ReasonTurn, "the pod is already terminating"))
		case c.pod.Orphaned:
			d.settle(c, podSetMissing(c.pod))
		case forced:
			d.settle(c, d.force(c))
		case c.evicted() && c.pod.Node.Draining:
			drained = append(drained, c)
		default:
			rest = append(rest, c)
		}
	}
	d.rollOut(rest, d.drain(drained))
	d.admit(joining)
}

func podSetMissing(p *Pod) verdict {
	return wait(roll.ReasonPodSetMissing, "the cluster has no pod set that would recreate %s; waiting for the operator to adopt it", p.Name)
}

// force skips the rules, and every turn but that of a pod that is stopping.
func (d *decision) force(c candidate) verdict {
	if v := d.oneAtATime(); v.blocks() {
		return v
	}
	v := d.judge(c.pod, wishOf(c))
	if v.blocks() {
		return verdict{warning: "forced, although " + v.message}
	}
	return v
}

// settle records a verdict: the pod waits, or is stopped.
func (d *decision) settle(c candidate, v verdict) {
	if v.blocks() {
		ledger.Set(c.Restart, roll.Blocked, v.reason, v.message, d.Now)
		return
	}
	c.Update = !d.mayUpdate(c).blocks()
	c.Action, _ = ledger.Action(c.Restart)
	if c.Action == roll.ActionRemove && d.votes(c.pod) {
		d.leave = c.pod
	}
	if c.Action == roll.ActionWipe {
		c.Claims = slices.Clone(c.pod.Claims)
	}
	c.Revision, c.Warning, c.StoppedAt = c.pod.Revision, ledger.Clip(v.warning), new(ledger.Stamp(d.Now))
	// A pod that never came back from its last restart is still on that one's trial, and still waits for its node.
	if earlier := d.previous(c.pod); earlier != nil && earlier.State.UnderWay() {
		if !c.pod.outdated() {
			c.Revision = earlier.Revision
		}
		if earlier.DrainSince != nil {
			c.Node, c.DrainSince = earlier.Node, earlier.DrainSince
		}
	}
	ledger.Set(c.Restart, roll.Stopping, "", "", d.Now)
	d.leaving[c.UID] = true
	d.lose(c.pod.ID)
	d.stop = append(d.stop, *c.pod)
}

// previous is the restart that the pod came from, if the ledger remembers one.
func (d *decision) previous(p *Pod) *roll.Restart {
	for r := range ledger.All(d.ledger) {
		if r.Replacement == p.UID {
			return r
		}
	}
	return nil
}

// Reopen takes back a decision that was never carried out, so that it is judged afresh. The pod must have been touched
// since the decision, or whoever made it could still delete the pod.
func Reopen(r *roll.Restart, now time.Time) {
	r.Action, r.Revision, r.Warning, r.Update, r.Claims, r.StoppedAt = "", "", "", false, nil, nil
	ledger.Set(r, roll.Queued, "", "", now)
}
