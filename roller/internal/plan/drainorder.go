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
	// since is when its first eviction was seen.
	since time.Time
	// live says that a drainer is at work on it. A node can be cordoned for weeks without one.
	live bool
	// shared says that it involves other clusters, which must then agree on its turn.
	shared bool
	// awaited says that a pod has left it and has found no other node, and begun that the pod is one of ours. Such a pod
	// may be able to return only once the whole node has been drained.
	awaited, begun bool
}

func (d *decision) drainOf(node KubeNode) nodeDrain {
	drain := nodeDrain{since: d.Now, shared: node.Shared}
	for _, l := range append([]*roll.Ledger{d.ledger}, d.Others...) {
		drain.live = drain.live || d.justCancelled(l, node) || d.justLeft(l, node)
		for i := range l.Restarts {
			r := &l.Restarts[i]
			if r.Node != node.Name || r.DrainSince == nil || r.State.Finished() {
				continue
			}
			if r.DrainSince.Time.Before(drain.since) {
				drain.since = r.DrainSince.Time
			}
			drain.live = drain.live || d.showsLife(r)
			drain.shared = drain.shared || l != d.ledger
			drain.awaited = drain.awaited || r.State.UnderWay()
			drain.begun = drain.begun || r.State.UnderWay() && l == d.ledger
		}
	}
	return drain
}

// justCancelled reports whether someone has cancelled an eviction from the node that its drainer may yet retry.
func (d *decision) justCancelled(l *roll.Ledger, node KubeNode) bool {
	for i := range l.History {
		r := &l.History[i]
		if r.Node == node.Name && r.Reason == roll.ReasonWithdrawn && ledger.Has(r, roll.CauseEviction) && d.Now.Sub(r.Since.Time) < retryWithin {
			return true
		}
	}
	return false
}

// justLeft reports whether a pod has lately been evicted from the node, wherever it is by now. A drainer that takes one
// pod at a time may be about to ask for the next.
func (d *decision) justLeft(l *roll.Ledger, node KubeNode) bool {
	for r := range ledger.All(l) {
		if r.Node == node.Name && r.StoppedAt != nil && ledger.Has(r, roll.CauseEviction) && d.Now.Sub(r.StoppedAt.Time) < liveFor {
			return true
		}
	}
	return false
}

func (d *decision) showsLife(r *roll.Restart) bool {
	if r.State.UnderWay() {
		return r.State == roll.Stopping || d.Now.Sub(r.StoppedAt.Time) < liveFor
	}
	return slices.ContainsFunc(r.Requests, func(q roll.Request) bool {
		return q.Cause == roll.CauseEviction && d.Now.Sub(ledger.LastAsked(q)) < liveFor
	})
}

// rank orders drains before their age does.
func (n nodeDrain) rank() int {
	switch {
	case !n.live:
		return 3
	case n.begun:
		return 0
	case n.awaited:
		return 1
	}
	return 2
}
