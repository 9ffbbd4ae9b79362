package plan

import (
	"cmp"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

const (
	// neighbourWait is how long a pod waits for the eviction of one beside it that must leave first.
	neighbourWait = 5 * time.Second
	// rivalWait is how long the first eviction of a drain that began at the same moment may take to arrive.
	rivalWait = 2 * time.Second
)

// site is a draining node that still holds pods of this cluster.
type site struct {
	nodeDrain
	node KubeNode
	pods []*Pod
	// evictions are those of its pods whose eviction was asked for.
	evictions []candidate
}

// drain judges the evictions from draining nodes, one node at a time: if two drains each took one pod, both would wait
// for ever. It returns what a rollout should wait for, if anything.
func (d *decision) drain(evictions []candidate) Verdict {
	if len(evictions) == 0 {
		return Verdict{}
	}
	sites, patience := d.sites(evictions)
	// The node that has this cluster's turn, and the first that all clusters must take before any other shared one.
	var current, common *site
	for _, s := range sites {
		before := current
		if before == nil && s.shared {
			before = common
		}
		if before == nil && !s.live && sites[0].live {
			before = sites[0]
		}
		if d.drainSite(s, before, patience) {
			current = s
		}
		if common == nil && s.shared && s.live {
			common = s
		}
	}
	for _, s := range sites {
		if s.live && slices.ContainsFunc(s.evictions, func(c candidate) bool { return c.State.Waiting() }) {
			return Wait(roll.ReasonDrain, "the drain of node %s goes first", s.node.Name)
		}
	}
	return Verdict{}
}

// sites lists the nodes being drained in the order in which to take them, and says how long a new drain waits for
// the evictions of another cordoned node, which may have to go first.
func (d *decision) sites(evictions []candidate) (sites []*site, patience time.Duration) {
	for i := range d.Pods {
		p := &d.Pods[i]
		if !p.KubeNode.Draining || !d.State(p).Staying() {
			continue
		}
		at := slices.IndexFunc(sites, func(s *site) bool { return s.node.Name == p.KubeNode.Name })
		if at < 0 {
			at, sites = len(sites), append(sites, &site{node: p.KubeNode, nodeDrain: d.drainOf(p.KubeNode)})
		}
		s := sites[at]
		s.pods = append(s.pods, p)
		if j := slices.IndexFunc(evictions, func(c candidate) bool { return c.pod == p }); j >= 0 {
			s.evictions = append(s.evictions, evictions[j])
		}
	}
	quiet := func(s *site) bool { return !s.live && len(s.evictions) == 0 }
	switch {
	case slices.ContainsFunc(sites, func(s *site) bool { return quiet(s) && s.awaited && !s.begun }):
		// Another cluster has left it. Our evictions from it may have gone with a deleted ledger, and be about to be retried.
		patience = retryWithin
	case len(sites) > 1:
		patience = rivalWait
	}
	sites = slices.DeleteFunc(sites, quiet)
	slices.SortFunc(sites, func(a, b *site) int {
		return cmp.Or(a.rank()-b.rank(), a.since.Compare(b.since), cmp.Compare(a.node.Name, b.node.Name))
	})
	return sites, patience
}

// drainSite judges one node's evictions, and reports whether later nodes must wait for it.
func (d *decision) drainSite(s, before *site, patience time.Duration) bool {
	var hold Verdict
	switch {
	case before != nil:
		hold = Wait(roll.ReasonDrain, "the drain of node %s goes first", before.node.Name)
	case !s.begun:
		hold = d.allCanLeave(s)
	}
	open := !hold.Blocks()
	if open && !s.awaited && s.shared && patience > 0 && d.Now.Sub(s.since) < patience {
		hold = Wait(roll.ReasonDrain, "another node is cordoned too, and its drain may have begun first")
	}
	order := func(c candidate) int {
		if d.gate.Place(c.pod).LeavesFirst {
			return -1
		}
		return d.groupOf(c.pod)
	}
	slices.SortStableFunc(s.evictions, func(a, b candidate) int { return order(a) - order(b) })
	for _, c := range s.evictions {
		rules := func() Verdict { return d.mayStop(c) }
		turn := func() Verdict { return d.drainTurn(c.pod) }
		// A pod that is down for good skips the line, since its eviction may be what cures it. One that is only between
		// two starts does not: its neighbours may need it back before they can leave.
		if d.State(c.pod).Broken {
			d.settle(c, FirstOf(rules, d.oneAtATime))
			continue
		}
		// The rules come first, so that the drainer is told what the gate is waiting for.
		d.settle(c, FirstOf(rules, func() Verdict { return hold }, func() Verdict { return d.neighboursFirst(s, c) }, turn))
	}
	return open && (s.live || slices.ContainsFunc(s.evictions, func(c candidate) bool { return c.State.UnderWay() }))
}

// allCanLeave judges each pod alone and not all together, since pods whose volumes can move leave one after another.
func (d *decision) allCanLeave(s *site) Verdict {
	for _, p := range s.pods {
		stop := Stop{Action: roll.ActionRestart, Evicted: true}
		// Its eviction, which may be yet to come, merges with what is queued for it.
		if i := slices.IndexFunc(d.ledger.Restarts, func(r roll.Restart) bool { return r.UID == p.UID }); i >= 0 {
			if action, _ := ledger.Action(&d.ledger.Restarts[i]); action != roll.ActionJoin {
				stop.Action = action
			}
		}
		v := podSetMissing(p)
		if !p.Orphaned {
			v = d.gate.MayStop(p, stop)
		}
		if v.Blocks() {
			return Wait(roll.ReasonNeighbour, "%s on the same node cannot leave yet: %s", p.Name, v.Message)
		}
	}
	return Verdict{}
}

func (d *decision) neighboursFirst(s *site, c candidate) Verdict {
	if d.gate.Place(c.pod).LeavesFirst {
		return Verdict{}
	}
	for _, p := range s.pods {
		if !d.gate.Place(p).LeavesFirst || !d.State(p).Staying() {
			continue
		}
		asked := slices.ContainsFunc(s.evictions, func(c candidate) bool { return c.pod == p })
		switch {
		case !asked && d.wouldStrand(s, c):
			return Wait(roll.ReasonNeighbour, "waiting for the eviction of %s on the same node, which could not leave after %s", p.Name, c.Pod)
		case asked || d.Now.Sub(c.DrainSince.Time) < neighbourWait:
			return Wait(roll.ReasonNeighbour, "%s on the same node leaves first", p.Name)
		}
	}
	return Verdict{}
}

// wouldStrand reports whether a pod must wait for evictions that have not come. If its neighbours need it and it can return
// only to this node, leaving first would hang the drain with the cluster down. Any other may yet find no room elsewhere,
// and so waits for as long as a drainer may take to ask.
func (d *decision) wouldStrand(s *site, c candidate) bool {
	return d.gate.Place(c.pod).Needed && (c.pod.Tied || d.Now.Sub(c.DrainSince.Time) < retryWithin || d.justCancelled(d.ledger, s.node))
}
