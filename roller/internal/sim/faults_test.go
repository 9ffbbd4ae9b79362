package sim

import (
	"fmt"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/policy"
)

// event is something that a user or bad luck does to a cluster, and to one of its members if it needs one.
type event struct {
	name   string
	weight int
	do     func(*cluster, *member)
}

var events = []event{
	{"nothing", 150, func(*cluster, *member) {}},
	{"drain", 10, func(c *cluster, _ *member) { c.startDrain() }},
	{"two drains", 4, func(c *cluster, _ *member) { c.startDrain(); c.startDrain() }},
	{"drain abandoned", 1, func(c *cluster, _ *member) {
		if len(c.drains) > 0 {
			c.uncordon(c.drains[0].node)
			c.drains = c.drains[1:]
		}
	}},
	{"descheduler", 3, func(c *cluster, m *member) { c.ask(roll.Request{Cause: roll.CauseEviction}, "", m) }},
	{"roll all", 4, func(c *cluster, _ *member) { c.ask(roll.Request{Cause: roll.CauseAPI}, "", c.members...) }},
	{"roll one", 3, func(c *cluster, m *member) { c.ask(roll.Request{Cause: roll.CauseManual}, "", m) }},
	{"force", 1, func(c *cluster, m *member) { c.ask(roll.Request{Cause: roll.CauseAPI, Force: true}, "", m) }},
	{"wipe", 2, func(c *cluster, m *member) {
		c.ask(roll.Request{Cause: roll.CauseManual, Action: roll.ActionWipe}, "", m)
	}},
	{"cancel", 2, func(c *cluster, _ *member) {
		if len(c.accepted) > 0 {
			c.edit(func(l *roll.Ledger) error { return ledger.Cancel(l, pick(c.world, c.accepted).id, "user", c.now) })
		}
	}},
	{"cancel an eviction", 4, func(c *cluster, m *member) {
		if r := c.open(m); r != nil {
			if i := slices.IndexFunc(r.Requests, func(q roll.Request) bool { return q.Cause == roll.CauseEviction }); i >= 0 {
				c.edit(func(l *roll.Ledger) error { return ledger.Cancel(l, r.Requests[i].Roll, "user", c.now) })
			}
		}
	}},
	{"new spec", 3, func(c *cluster, _ *member) { c.respec(fmt.Sprint("good-", c.next())) }},
	{"bad spec", 2, func(c *cluster, _ *member) {
		// With a ZooKeeper, a broker that hangs cannot be told from one that recovers its logs, and a person must force it.
		if kind := pick(c.world, []string{"bad-", "hang-", "huge-"}); kind != "hang-" || !c.migrating {
			c.respec(fmt.Sprint(kind, c.next()))
		}
	}},
	{"revert", 2, func(c *cluster, _ *member) { c.respec("first") }},
	{"sticky cause", 1, func(c *cluster, m *member) { c.sticky = m }},
	{"one more voter", 2, func(c *cluster, _ *member) { c.grow() }},
	{"one voter fewer", 2, func(c *cluster, m *member) { c.shrink(m) }},
	{"pause", 1, func(c *cluster, _ *member) { c.policy.Rolls = policy.Paused }},
	{"window", 1, func(c *cluster, _ *member) { c.policy.Rolls, c.windowClosed = policy.InWindow, true }},
	{"resume", 5, func(c *cluster, _ *member) { c.policy.Rolls = policy.Always }},

	{"crash", 6, func(c *cluster, m *member) { c.kill(m) }},
	{"crash loop", 1, func(c *cluster, m *member) { m.crashing = true; c.kill(m) }},
	{"lag", 4, func(_ *cluster, m *member) { m.lagging = true }},
	{"slow to stop and to recover", 1, func(_ *cluster, m *member) { m.stuck = true }},
	{"deleted by someone else", 3, func(c *cluster, m *member) { c.terminate(m) }},
	{"node dies", 1, func(c *cluster, _ *member) { pick(c.world, c.nodes).dead = true }},
	{"Kafka cannot be seen", 2, func(c *cluster, _ *member) { c.blind = true }},
	{"a topic is hidden", 3, func(c *cluster, _ *member) {
		if c.authorized && len(c.partitions) > 0 {
			pick(c.world, c.partitions).hidden, c.logsDenied = true, c.chance(0.2)
		}
	}},
	{"operator down", 1, func(c *cluster, _ *member) { c.operatorDown = true }},
	{"pod sets orphaned", 1, func(c *cluster, _ *member) {
		c.operatorDown, c.orphaned = true, true
		for _, m := range c.filter(func(m *member) bool { return m.pod != nil }) {
			m.pod.version++
		}
	}},
	{"reassignment", 2, func(c *cluster, m *member) {
		if len(c.partitions) > 0 && m.broker {
			if t := pick(c.world, c.partitions); t.adding == nil && !slices.Contains(t.replicas, m) {
				t.replicas, t.adding = append(slices.Clone(t.replicas), m), m
			}
		}
	}},
	{"faults pass", 14, func(c *cluster, _ *member) { c.mend() }},
}

var totalWeight = func() (sum int) {
	for _, e := range events {
		sum += e.weight
	}
	return sum
}()

func (w *world) disturb() {
	n := w.rng.IntN(totalWeight)
	e := events[slices.IndexFunc(events, func(e event) bool { n -= e.weight; return n < 0 })]
	c := pick(w, w.clusters)
	m := pick(w, c.members)
	if e.name != "nothing" {
		w.note("* %s (%s)", e.name, m.name)
	}
	e.do(c, m)
}

// startDrain leaves a node for the pods that can move.
func (w *world) startDrain() {
	if n := pick(w, w.nodes); !n.cordoned && len(w.drains) < min(3, len(w.nodes)-1) {
		n.cordoned = true
		// One pod at a time in no useful order may never get to the broker that must leave before an only controller's disk.
		serial := w.chance(0.2) && !slices.ContainsFunc(w.clusters, func(c *cluster) bool { return len(c.voters()) < 3 && c.storage == local })
		pause := time.Duration(pick(w, []int{5, 5, 5, 10, 20})) * time.Second
		w.drains = append(w.drains, &drain{node: n, serial: serial, pause: pause})
		w.note("%s is cordoned (serial %t, retries after %s)", n.name, serial, pause)
	}
}

func (c *cluster) respec(revision string) {
	if revision != c.wanted {
		c.wanted, c.wantedAt = revision, c.now
	}
}

func (c *cluster) mend() {
	c.blind, c.operatorDown, c.orphaned, c.logsDenied = false, false, false, false
	for _, t := range c.partitions {
		t.hidden = false
	}
	for _, m := range c.members {
		m.crashing, m.lagging, m.stuck = false, false, false
	}
	for _, n := range c.nodes {
		if !n.dead {
			continue
		}
		n.dead = false
		for _, other := range c.clusters {
			for _, m := range other.filter(func(m *member) bool { return m.pod != nil && m.pod.node == n }) {
				other.kill(m)
			}
		}
	}
}

// calmDown ends the faults, and has the users take back whatever they set that blocks a restart for good.
func (w *world) calmDown() {
	w.calm = true
	w.note("* the faults end")
	for _, c := range w.clusters {
		c.mend()
		c.policy.Rolls, c.policy.AllowDataLoss, c.sticky = policy.Always, true, nil
		if c.policy.Availability == policy.Strict {
			c.policy.Availability = policy.InSync
		}
		if failing(c.wanted) {
			c.respec("first")
		}
		for _, a := range c.accepted {
			if a.cause == roll.CauseCertificates {
				c.edit(func(l *roll.Ledger) error { return ledger.Cancel(l, a.id, "operator", c.now) })
			}
		}
	}
}

// tick lets time pass. An event comes between Kafka's turn and the roller's, so that Kafka has not noticed it yet.
func (w *world) tick(elapsed time.Duration) {
	w.now = w.now.Add(elapsed)
	for _, c := range w.clusters {
		for _, m := range c.members {
			c.kubelet(m)
		}
		c.runKafka()
		c.operate()
	}
	if !w.calm {
		w.disturb()
	}
	w.drainers()
	for _, c := range w.clusters {
		c.followStops()
		c.runRoller()
	}
}
