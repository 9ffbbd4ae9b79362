package plan

import (
	"fmt"
	"time"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// Past these, a restart is Stuck and holds nobody's turn. It is still followed, and ends as Done when the pod is back.
const (
	// stopDeadline counts from the end of the pod's grace period.
	stopDeadline = time.Minute
	// recreateDeadline counts from the old pod's end.
	recreateDeadline = 20 * time.Second
	// startDeadline counts from when the replacement was scheduled.
	startDeadline = 5 * time.Minute
)

// abandonAfter is three of kubectl's retries, and more than Karpenter's or the autoscaler's longest pause.
const abandonAfter = 15 * time.Second

// retryWithin is more than any drainer's time between two evictions of a pod. Cluster API's is the longest, at 30 s.
const retryWithin = 35 * time.Second

// follow brings the ledger up to date with what has happened since it was written.
func (d *decision) follow() {
	for i := range d.ledger.Restarts {
		r := &d.ledger.Restarts[i]
		p := d.byName[r.Pod]
		switch {
		case r.State.Waiting():
			d.followWaiting(r, p)
		case p != nil && p.UID == r.UID:
			d.followStopping(r, p)
		case d.leaving[r.Replacement]:
			ledger.Set(r, roll.Done, roll.ReasonSuperseded, "the replacement was stopped before it was in sync", d.Now)
		case p == nil:
			ledger.Set(r, roll.Done, "", "the pod has left the cluster", d.Now)
		// A wipe is over only once the operator has deleted the PVCs, which it does as it creates the pod.
		case !p.exists() && p.Stopped && len(r.Claims) == 0:
			ledger.Set(r, roll.Done, roll.ReasonStopped, "the pod stays away while the cluster is stopped", d.Now)
		case !p.exists():
			d.followMissing(r)
		default:
			d.followReplacement(r, p)
		}
	}
	if halt := d.ledger.Halt; halt != nil {
		if p := d.byName[halt.Pod]; p == nil || p.unlisted() || d.back(p) {
			d.ledger.Halt = nil
		}
	}
}

func (d *decision) back(p *Pod) bool { return p.Ready && d.gate.Lag(p) == "" }

func (d *decision) followWaiting(r *roll.Restart, p *Pod) {
	if p == nil || p.UID != r.UID {
		state := roll.Done
		if action, _ := ledger.Action(r); action.Wipes() || action == roll.ActionJoin {
			state = roll.Cancelled
		}
		ledger.Set(r, state, roll.ReasonGone, "something else removed the pod before its turn", d.Now)
		return
	}
	r.Node = p.KubeNode.Name
	ledger.Withdraw(d.ledger, r, func(q roll.Request) bool { return q.Cause == roll.CauseSpec && p.upToDate() },
		roll.ReasonReverted, "the pod has the wanted revision", d.Now)
	ledger.Withdraw(d.ledger, r, func(q roll.Request) bool { return q.Action == roll.ActionRemove && p.Wanted != "" },
		roll.ReasonReverted, "its pod set lists the pod again", d.Now)
	ledger.Withdraw(d.ledger, r, func(q roll.Request) bool { return q.Action == roll.ActionStop && !p.Stopped },
		roll.ReasonReverted, "the cluster is no longer to stop", d.Now)
	if action, _ := ledger.Action(r); action == roll.ActionStop {
		ledger.Withdraw(d.ledger, r, func(q roll.Request) bool { return q.Action.Wipes() }, roll.ReasonSuperseded, "the cluster is being stopped", d.Now)
	}
	ledger.Withdraw(d.ledger, r, func(q roll.Request) bool { return joins(q) && d.gate.Vote(p) == Votes }, roll.ReasonJoined, "it is a voter", d.Now)
	// An uncordon withdraws a drain's evictions at once, before one can turn safe. A drainer still at work asks again.
	ledger.Withdraw(d.ledger, r, func(q roll.Request) bool {
		return q.Cause == roll.CauseEviction && !p.KubeNode.Draining && (r.DrainSince != nil || d.Now.Sub(ledger.LastAsked(q)) > abandonAfter)
	}, roll.ReasonAbandoned, "the node is schedulable, and the eviction has not been asked for again", d.Now)
	switch {
	case !p.KubeNode.Draining || !ledger.Has(r, roll.CauseEviction):
		r.DrainSince = nil
	case r.DrainSince == nil:
		r.DrainSince = new(ledger.Stamp(d.Now))
	}
}

func (d *decision) followStopping(r *roll.Restart, p *Pod) {
	// A node that is cordoned as its pod leaves awaits that pod's return, as if the drain had taken it.
	if p.KubeNode.Draining && r.DrainSince == nil {
		r.DrainSince = new(ledger.Stamp(d.Now))
	}
	switch {
	case !p.terminating():
	case p.KubeNode.Down:
		ledger.Set(r, roll.Stuck, roll.ReasonNodeDown, "node "+p.KubeNode.Name+" does not report, so the pod cannot finish terminating; "+
			"Ballast never force-deletes, because its process may still be running there", d.Now)
	case d.Now.Sub(p.DeleteBy) > stopDeadline:
		ledger.Set(r, roll.Stuck, roll.ReasonOverdue, "the pod is still terminating after its grace period", d.Now)
	}
}

func (d *decision) followMissing(r *roll.Restart) {
	const message = "waiting for the operator to recreate the pod"
	switch {
	case r.Message != message:
		ledger.Set(r, roll.Starting, "", message, d.Now)
		r.Since = ledger.Stamp(d.Now)
	case r.State == roll.Starting && d.Now.Sub(r.Since.Time) > recreateDeadline:
		ledger.Set(r, roll.Stuck, roll.ReasonOverdue, message, d.Now)
	}
}

func (d *decision) followReplacement(r *roll.Restart, p *Pod) {
	// A crash loop has moments in which the container runs.
	crashing := r.Replacement == p.UID && r.Reason == roll.ReasonFailing && !p.Listening
	r.Replacement = p.UID
	if p.KubeNode.Name != "" {
		r.DrainSince = nil
	}
	if p.upToDate() {
		// The cause is cured, so the same revision may be asked for again later without that being a loop.
		for i := range r.Requests {
			if r.Requests[i].Cause == roll.CauseSpec {
				r.Requests[i].Key = ""
			}
		}
	}
	lag := d.unfinished(p)
	switch {
	case lag == "":
		ledger.Set(r, roll.Done, "", "", d.Now)
		if d.gate.HandBack(p) != "" {
			d.handBack = append(d.handBack, *p)
		}
	case p.Unschedulable != "":
		ledger.Set(r, roll.Parked, roll.ReasonUnschedulable, p.Unschedulable, d.Now)
	case p.Failing != "":
		ledger.Set(r, roll.Stuck, roll.ReasonFailing, p.Failing, d.Now)
	case d.gate.Broke(p) != "":
		ledger.Set(r, roll.Stuck, roll.ReasonTaskFailed, lag, d.Now)
	case crashing:
	case p.KubeNode.Down:
		ledger.Set(r, roll.Stuck, roll.ReasonNodeDown, "node "+p.KubeNode.Name+" does not report", d.Now)
	case d.Now.Sub(p.Since) > startDeadline+p.Patience:
		ledger.Set(r, roll.Stuck, roll.ReasonOverdue, lag, d.Now)
	case p.Listening:
		ledger.Set(r, roll.CatchingUp, "", lag, d.Now)
	case p.Running:
		ledger.Set(r, roll.Starting, "", d.gate.Progress(p), d.Now)
	default:
		ledger.Set(r, roll.Starting, "", lag, d.Now)
	}
	d.haltOn(r, p)
}

// unfinished says what the restart from which the pod has come still waits for, and is empty if nothing.
func (d *decision) unfinished(p *Pod) string {
	if lag := d.gate.Lag(p); lag != "" {
		return lag
	}
	if !p.Ready {
		return "it is in sync, and the pod is not Ready yet"
	}
	// The next stop waits too, since it would hand work to this pod. The old address had left DNS before the pod was
	// scheduled, and Kubernetes rounds that time down to a second.
	if remembered := d.Policy.ClientDNS; remembered > 0 && d.Now.Sub(p.Since) < remembered+time.Second && d.gate.HandBack(p) != "" {
		return fmt.Sprintf("it is in sync, and waits for clients to forget its old address, which takes %s (%s)", remembered, names.AnnotationClientDNS)
	}
	return ""
}

// haltOn stops the rollout when a pod has not come back on a new revision.
func (d *decision) haltOn(r *roll.Restart, p *Pod) {
	halt := d.ledger.Halt
	if p.Revision == r.Revision || !r.Update || !d.Established || halt != nil && halt.Pod != p.Name {
		return
	}
	// A pod that waits for a drained node, or was already unschedulable, says nothing about its revision.
	parked := r.State == roll.Parked && (halt != nil || r.Node != "" && r.DrainSince == nil)
	if r.State != roll.Stuck && !parked {
		return
	}
	if halt == nil || halt.Revision != p.Revision {
		halt = &roll.Halt{Pod: p.Name, Revision: p.Revision, At: ledger.Stamp(d.Now)}
	}
	halt.Message = fmt.Sprintf("%s has not come back on revision %s: %s", p.Name, p.Revision, r.Message)
	d.ledger.Halt = halt
}
