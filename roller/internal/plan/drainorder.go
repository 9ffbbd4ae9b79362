package plan

import (
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

// liveFor is how long after its last sign of life a drain still makes others wait.
const liveFor = time.Minute

// nodeDrain is a node's drain as all ledgers together show it, and so the same for every cluster.
type nodeDrain struct {
	// since is its first eviction.
	since time.Time
	// live says that a drainer is at work on it. A node can be cordoned for weeks without one.
	live bool
	// shared says that it involves other clusters, which must then agree on its turn.
	shared bool
}

func (d *decision) drainOf(node Node) nodeDrain {
	drain := nodeDrain{since: d.Now, shared: node.Shared}
	var finished []*roll.Restart
	for _, l := range append([]*roll.Ledger{d.ledger}, d.Others...) {
		for r := range ledger.All(l) {
			switch {
			case r.Node != node.Name || !ledger.Has(r, roll.CauseEviction):
			case r.State.Finished():
				finished = append(finished, r)
			default:
				drain.since = earlier(drain.since, firstEviction(r))
				drain.live = drain.live || d.showsLife(r)
				drain.shared = drain.shared || l != d.ledger
			}
		}
	}
	// A pod that has already moved still dates the drain, or the order would change under those who follow it.
	slices.SortFunc(finished, func(a, b *roll.Restart) int { return b.FinishedAt.Compare(a.FinishedAt.Time) })
	for _, r := range finished {
		if r.FinishedAt.After(drain.since) {
			drain.since = earlier(drain.since, firstEviction(r))
		}
	}
	return drain
}

func (d *decision) showsLife(r *roll.Restart) bool {
	if r.State.UnderWay() {
		return r.State == roll.Stopping || d.Now.Sub(r.StoppedAt.Time) < liveFor
	}
	return slices.ContainsFunc(r.Requests, func(q roll.Request) bool {
		return q.Cause == roll.CauseEviction && d.Now.Sub(ledger.LastAsked(q)) < liveFor
	})
}

// firstEviction is when a restart, which must have one, got its first eviction.
func firstEviction(r *roll.Restart) time.Time {
	return r.Requests[slices.IndexFunc(r.Requests, func(q roll.Request) bool { return q.Cause == roll.CauseEviction })].At.Time
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}
