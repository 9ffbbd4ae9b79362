// Package plan decides which pods may stop now, and why the others wait. It is pure: a snapshot and a ledger go in, and
// the next ledger comes out. It keeps the queue, the turns, the drains and the halts, and asks a Gate about the rest.
package plan

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

// Outcome is what to record and then do.
type Outcome struct {
	Ledger roll.Ledger
	// Stop are the pods that Ledger newly has as Stopping, each with the grace period that it is to get.
	Stop []Pod
	// Leave is one of them that must first lose its vote, and Join a pod that is to get one. At most one is set.
	Leave, Join *Pod
	// HandBack are the pods that have just returned, and are to get back work that others took over.
	HandBack []Pod
}

// Decide follows the restarts under way, withdraws the requests that have lapsed, and judges the rest.
func Decide(s Snapshot, l *roll.Ledger) Outcome {
	d := newDecision(s, l.DeepCopy())
	d.follow()
	d.choose()
	ledger.Tidy(d.ledger)
	return Outcome{Ledger: *d.ledger, Stop: d.stop, Leave: d.leave, Join: d.join, HandBack: d.handBack}
}

// decision is one run of Decide.
type decision struct {
	*Roster
	gate           Gate
	stop, handBack []Pod
	leave, join    *Pod
}

func newDecision(s Snapshot, l *roll.Ledger) *decision {
	r := NewRoster(s, l)
	return &decision{Roster: r, gate: s.Look.Gate(r)}
}

// candidate is a restart that waits, with its pod.
type candidate struct {
	*roll.Restart
	pod *Pod
}

func (c candidate) evicted() bool { return ledger.Has(c.Restart, roll.CauseEviction) }

func (d *decision) mayStop(c candidate) Verdict {
	action, _ := ledger.Action(c.Restart)
	return d.gate.MayStop(c.pod, Stop{Action: action, Evicted: c.evicted(), Renewal: ledger.Has(c.Restart, roll.CauseCertificates), Replaced: ledger.Replaced(c.Restart)})
}

// choose judges forced restarts first, then drains, because drainers have deadlines, and then everything else.
func (d *decision) choose() {
	var drained, rest, joining, stopping []candidate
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
		case d.State(c.pod).Phase == Leaving:
			d.settle(c, Wait(roll.ReasonTurn, "the pod is already terminating"))
		case c.pod.Orphaned:
			d.settle(c, podSetMissing(c.pod))
		case action == roll.ActionStop:
			stopping = append(stopping, c)
		case forced:
			d.settle(c, d.force(c))
		case d.outwaited(c):
			d.settle(c, FirstOf(d.oneAtATime, func() Verdict {
				return Verdict{Warning: fmt.Sprintf("the eviction has waited %s, and goes ahead although %s", d.EvictionWait, cmp.Or(c.Message, "its turn has not come"))}
			}))
		case c.evicted() && c.pod.KubeNode.Draining:
			drained = append(drained, c)
		default:
			rest = append(rest, c)
		}
	}
	d.stopAll(stopping)
	d.rollOut(rest, d.drain(drained))
	d.admit(joining)
}

// outwaited counts from the eviction, or from the last stop of another pod if that is later.
func (d *decision) outwaited(c candidate) bool {
	i := slices.IndexFunc(c.Requests, func(q roll.Request) bool { return q.Cause == roll.CauseEviction })
	if i < 0 || d.EvictionWait == 0 || c.Reason == roll.ReasonCoolDown {
		return false
	}
	recent := func(at *metav1.MicroTime) bool { return at != nil && d.Now.Sub(at.Time) < d.EvictionWait }
	return !recent(&c.Requests[i].At) && !slices.ContainsFunc(d.ledger.Restarts, func(r roll.Restart) bool { return recent(r.StoppedAt) })
}

func podSetMissing(p *Pod) Verdict {
	return Wait(roll.ReasonPodSetMissing, "the cluster has no pod set that would recreate %s; waiting for the operator to adopt it", p.Name)
}

// force skips the rules, and every turn but that of a pod that is stopping.
func (d *decision) force(c candidate) Verdict {
	if v := d.oneAtATime(); v.Blocks() {
		return v
	}
	v := d.mayStop(c)
	if v.Blocks() {
		return Verdict{Warning: "forced, although " + v.Message}
	}
	return v
}

// settle records a verdict: the pod waits, or is stopped.
func (d *decision) settle(c candidate, v Verdict) {
	if v.Blocks() {
		ledger.Set(c.Restart, roll.Blocked, v.Reason, v.Message, d.Now)
		return
	}
	c.Update = !d.mayUpdate(c).Blocks()
	c.Action, _ = ledger.Action(c.Restart)
	if c.Action == roll.ActionRemove && d.gate.Vote(c.pod) >= StaleVote {
		d.leave = c.pod
	}
	if c.Action.Wipes() {
		c.Claims = slices.DeleteFunc(slices.Clone(c.pod.PVCs), func(pvc roll.Claim) bool {
			return pvc.UID == "" || c.Action == roll.ActionReplaceVolumes && !slices.Contains(ledger.Replaced(c.Restart), pvc.Name)
		})
	}
	c.Unwell = d.gate.Unwell(c.pod)
	c.Revision, c.Warning, c.StoppedAt = c.pod.Revision, ledger.Clip(v.Warning), new(ledger.Stamp(d.Now.Add(d.Took)))
	// A pod that never came back from its last restart is still on that one's trial, and still waits for its node.
	if earlier := d.previous(c.pod); earlier != nil && earlier.State.UnderWay() {
		if !c.pod.Outdated() {
			c.Revision = earlier.Revision
		}
		if earlier.DrainSince != nil {
			c.Node, c.DrainSince = earlier.Node, earlier.DrainSince
		}
	}
	ledger.Set(c.Restart, roll.Stopping, "", "", d.Now)
	stopped := *c.pod
	if stopped.Grace == DefaultGrace {
		stopped.Grace += d.gate.Closing(c.pod)
	}
	d.leaving[c.UID] = true
	d.gate.Changed(c.pod)
	d.stop = append(d.stop, stopped)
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
	r.Action, r.Revision, r.Warning, r.Update, r.Claims, r.Unwell, r.StoppedAt = "", "", "", false, nil, nil, nil
	ledger.Set(r, roll.Queued, "", "", now)
}
