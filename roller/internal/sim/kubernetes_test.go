package sim

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

// pace is the chance that something under way gets one stage further in a tick.
const pace = 0.6

func (c *cluster) create(m *member, revision string) {
	m.pod = &pod{uid: types.UID(fmt.Sprint("uid-", c.next())), revision: revision, since: c.now}
}

func (c *cluster) terminate(m *member) {
	if m.pod != nil && !m.terminating() {
		m.pod.deleteBy = c.now.Add(30 * time.Second)
		m.pod.version++
	}
}

func (c *cluster) kill(m *member) {
	if m.pod != nil && m.pod.running {
		m.pod.running, m.pod.listening, m.caughtUp = false, false, false
		m.pod.version++
	}
}

func (c *cluster) wipe(m *member) {
	for _, t := range c.partitions {
		delete(t.log, m)
	}
}

// kubelet plays the scheduler too.
func (c *cluster) kubelet(m *member) {
	p := m.pod
	if p == nil || p.node != nil && p.node.dead || !c.chance(pace) {
		return
	}
	before := *p
	switch {
	case m.terminating() && m.stuck:
	case m.terminating():
		m.pod, m.caughtUp = nil, false
		if c.storage == ephemeral {
			c.wipe(m)
		}
		c.note("%s is gone", m.name)
	case p.node == nil:
		c.schedule(m)
	case (m.crashing || strings.HasPrefix(p.revision, "bad")) && p.running:
		c.kill(m)
		p.crashes++
	case !p.running:
		p.running, p.hasRun = true, true
	case p.listening || strings.HasPrefix(p.revision, "hang"):
	case !m.broker || c.leader != nil && !m.stuck && !c.registered(m):
		p.listening, p.hasListened, p.crashes = true, true, 0
		c.note("%s listens", m.name)
	}
	if *p != before {
		p.version++
	}
}

func (c *cluster) schedule(m *member) {
	fit := slices.DeleteFunc(slices.Clone(c.nodes), func(n *node) bool {
		return n.cordoned || n.dead || c.storage == local && n != m.home || strings.HasPrefix(m.pod.revision, "huge")
	})
	if m.pod.unschedulable = len(fit) == 0; !m.pod.unschedulable {
		m.pod.node, m.pod.since = pick(c.world, fit), c.now
		c.note("%s is scheduled on %s", m.name, m.pod.node.name)
	} else if m.stop == nil || !m.stop.inTurn {
		c.outOfTurn(m)
	}
}

// operate does what the operator does: it recreates pods, and asks for the restarts that it sees a cause for.
func (c *cluster) operate() {
	if c.operatorDown {
		return
	}
	c.scale()
	var outdated []*member
	for _, m := range c.members {
		switch {
		case m.pod == nil:
			c.recreate(m)
		case m.pod.revision != c.wanted && !m.retired:
			outdated = append(outdated, m)
		}
		if c.inSync(m) && c.underWay(m) == nil {
			m.good = m.pod.revision
		}
	}
	c.established = c.established || len(c.filter(c.inSync)) == len(c.members)
	c.ask(roll.Request{Cause: roll.CauseSpec}, c.wanted, outdated...)
	if c.sticky != nil {
		c.ask(roll.Request{Cause: roll.CauseCertificates}, "sticky", c.sticky)
	}
}

func (c *cluster) recreate(m *member) {
	revision := m.good
	if revision == "" || c.book.Ledger.Updates(m.name) {
		revision = c.wanted
	}
	if r := c.underWay(m); r != nil && r.Action == roll.ActionWipe {
		c.wipe(m)
	}
	c.checkSpread(m, revision)
	c.create(m, revision)
	c.note("%s is created on revision %s", m.name, revision)
}

func (c *cluster) underWay(m *member) *roll.Restart {
	for r := range ledger.All(&c.book.Ledger) {
		if r.Pod == m.name && r.State.UnderWay() {
			return r
		}
	}
	return nil
}

// accepted is a request that the API has said yes to.
type accepted struct {
	id    string
	cause roll.Cause
	uid   types.UID
}

// ask is RequestRoll.
func (c *cluster) ask(request roll.Request, key string, members ...*member) {
	var targets []ledger.Pod
	for _, m := range members {
		if m.pod != nil {
			target := ledger.Pod{Name: m.name, UID: m.pod.uid, Key: key}
			if m.pod.node != nil {
				target.Node = m.pod.node.name
			}
			targets = append(targets, target)
		}
	}
	if len(targets) == 0 {
		return
	}
	if request.Action == "" {
		request.Action = roll.ActionRestart
	}
	request.Roll, request.At = fmt.Sprint("roll-", c.next()), ledger.Stamp(c.now)
	c.edit(func(l *roll.Ledger) error {
		id, err := ledger.Add(l, request, targets)
		if id == request.Roll {
			c.note("%s: %s %s (force %t) is asked for %v", c.name, request.Cause, request.Action, request.Force, targets)
			for _, target := range targets {
				c.accepted = append(c.accepted, accepted{id, request.Cause, target.UID})
			}
		}
		return err
	})
}

// drain is one run of kubectl drain, and the uncordon after it.
type drain struct {
	node *node
	// serial says that it evicts one pod at a time, and waits for that to go.
	serial bool
	// pause is the time between its tries: kubectl's, the autoscaler's or Cluster API's.
	pause   time.Duration
	retryAt time.Time
	// giveUpAt is set once the node has lost a pod out of turn: to a fault, to force, or because it was crash-looping.
	// That pod cannot heal while it waits for its node, so its user must uncordon, as with any failed drain.
	giveUpAt time.Time
}

func (w *world) outOfTurn(m *member) {
	for _, d := range w.drains {
		if d.node == m.home && d.giveUpAt.IsZero() {
			d.giveUpAt = w.now.Add(15 * time.Minute)
		}
	}
}

// uncordon ends a drain. A pod that is still away when its node is cordoned again has not left in that drain's turn.
func (w *world) uncordon(n *node) {
	n.cordoned = false
	for _, c := range w.clusters {
		for _, m := range c.members {
			if m.home == n && m.stop != nil {
				m.stop.inTurn = false
			}
		}
	}
}

func (w *world) drainers() {
	w.drains = slices.DeleteFunc(w.drains, func(d *drain) bool {
		left := 0
		retry := !w.now.Before(d.retryAt)
		for _, c := range w.clusters {
			for _, m := range c.members {
				if m.pod == nil || m.pod.node != d.node {
					continue
				}
				if left++; retry && !m.terminating() && (!d.serial || left == 1) {
					c.ask(roll.Request{Cause: roll.CauseEviction, OnBehalfOf: d.node.name}, "", m)
				}
			}
		}
		if retry {
			d.retryAt = w.now.Add(d.pause)
		}
		if !d.giveUpAt.IsZero() && w.now.After(d.giveUpAt) {
			w.note("the drain of %s is given up", d.node.name)
			w.seen["a drain was given up after a fault"]++
			w.uncordon(d.node)
			return true
		}
		if left > 0 || !w.chance(0.2) {
			return false
		}
		w.note("the drain of %s has ended", d.node.name)
		w.seen["a drain ended"]++
		w.uncordon(d.node)
		return true
	})
}
