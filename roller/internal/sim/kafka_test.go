package sim

import (
	"slices"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/services/kafka"
)

// sessionTimeout is how long a dead broker stays in its ISRs.
const sessionTimeout = 9 * time.Second

// registered reports whether Kafka still counts an earlier process as this broker, which keeps a new one out.
func (c *cluster) registered(m *member) bool {
	return slices.ContainsFunc(c.partitions, func(t *partition) bool { return slices.Contains(t.isr, m) })
}

// working reports whether the process takes part in the quorum, which it does before a broker's port opens.
func (m *member) working() bool {
	return m.alive() && !m.crashing && !strings.HasPrefix(m.pod.revision, "bad") && !strings.HasPrefix(m.pod.revision, "hang") &&
		(m.broker || m.pod.listening)
}

func (c *cluster) runKafka() {
	for _, m := range c.members {
		if m.serving() {
			m.aliveAt = c.now
		}
	}
	c.leader, c.keeperLeader = c.runQuorum(c.voters(), c.leader), c.runQuorum(c.keepers(), c.keeperLeader)
	for _, t := range c.partitions {
		if c.leader != nil {
			c.runController(t)
		}
		if t.leader != nil && len(t.isr) >= min(t.minISR, len(t.replicas)) && !slices.ContainsFunc(t.isr, func(m *member) bool { return !m.serving() }) {
			t.acked = t.log[t.leader] + 1
			for _, m := range t.isr {
				t.log[m] = t.acked
			}
		}
	}
}

// runQuorum returns the next leader, or nil.
func (c *cluster) runQuorum(voters []*member, leader *member) *member {
	able := slices.DeleteFunc(slices.Clone(voters), func(m *member) bool {
		return !m.serving() && !m.working() || m.lagging && m != leader
	})
	for _, m := range voters {
		m.caughtUp = slices.Contains(able, m) && (m.caughtUp || c.chance(pace))
	}
	able = slices.DeleteFunc(able, func(m *member) bool { return !m.caughtUp })
	switch {
	case len(able) <= len(voters)/2:
		return nil
	case !slices.Contains(able, leader):
		return pick(c.world, able)
	}
	return leader
}

// runController makes the changes to a partition that only a live quorum can.
func (c *cluster) runController(t *partition) {
	before := t.isr
	t.isr = slices.DeleteFunc(slices.Clone(t.isr), func(m *member) bool {
		return !m.serving() && c.now.Sub(m.aliveAt) > sessionTimeout ||
			m.terminating() && m.serving() && c.chance(pace) || m.lagging && m != t.leader
	})
	if !slices.Contains(t.isr, t.leader) {
		if t.leader != nil {
			t.last = t.leader
		}
		t.leader = nil
		if len(t.isr) == 0 && t.last.serving() && !t.last.terminating() {
			// If a fault has emptied its disk, Kafka cuts the other replicas back to that.
			t.isr, t.acked = []*member{t.last}, t.log[t.last]
			clear(t.log)
			t.log[t.last] = t.acked
		}
		if len(t.isr) > 0 {
			t.leader = t.isr[0]
		}
	}
	for _, m := range t.replicas {
		if t.leader != nil && t.leader.serving() && m.serving() && !m.terminating() && !m.lagging && !slices.Contains(t.isr, m) && c.chance(pace) {
			t.isr, t.log[m] = append(t.isr, m), t.log[t.leader]
			if t.adding == m {
				t.adding = nil
			}
		}
	}
	if t.staleISR = nil; !c.calm && !slices.Equal(before, t.isr) && c.chance(0.5) {
		t.staleISR = before
	}
}

// view is what Kafka would tell the roller: recent deaths have not been noticed, and one broker's metadata may be old.
func (c *cluster) view() kafka.View {
	view := kafka.View{At: c.now, Brokers: map[int32]string{}, Controllers: map[int32]string{}, PartitionsError: "connection refused"}
	answer := func(m *member, answers bool) string {
		switch {
		case c.blind || !m.alive():
			return "i/o timeout"
		case !answers:
			return "connection refused"
		}
		return ""
	}
	for _, m := range c.members {
		if m.broker {
			if view.Brokers[m.id] = answer(m, m.serving()); view.Brokers[m.id] == "" {
				view.PartitionsError = ""
			}
		}
		if m.controller || m.keeper {
			view.Controllers[m.id] = answer(m, m.serving() || m.working())
		}
	}
	if c.leader != nil && view.Controllers[c.leader.id] == "" {
		view.Quorum = &kafka.Quorum{Leader: c.leader.id}
		for _, m := range c.members {
			justDied := !m.alive() && c.now.Sub(m.aliveAt) < 2*time.Second
			if m.controller && !m.outsider {
				view.Quorum.Voters = append(view.Quorum.Voters, m.id)
			}
			if m.controller && !m.outsider && (m.caughtUp || justDied) {
				view.Quorum.CaughtUp = append(view.Quorum.CaughtUp, m.id)
			}
			if !m.keeper && (m.serving() || m.working() || justDied) {
				view.Quorum.Following = append(view.Quorum.Following, m.id)
			}
		}
	}
	if view.PartitionsError == "" {
		for _, t := range c.partitions {
			if !t.hidden {
				view.Partitions = append(view.Partitions, t.view())
			}
		}
		view.Audit = c.audit()
	}
	return view
}

// audit is that of a Kafka which lists the names of all topics, as it does from 4.1.
func (c *cluster) audit() kafka.Audit {
	if !c.authorized {
		return kafka.Audit{Unfiltered: true}
	}
	audit := kafka.Audit{Logs: map[int32]kafka.Logs{}}
	for _, m := range c.filter(func(m *member) bool { return m.broker && m.serving() }) {
		var logs kafka.Logs
		if c.logsDenied {
			logs = kafka.Logs{Error: "denied", Denied: true}
		}
		for _, t := range c.partitions {
			if t.hidden && !c.logsDenied {
				if audit.Doubt = "a topic is hidden"; slices.Contains(t.replicas, m) {
					logs.Hidden = []string{"t"}
				}
			}
		}
		audit.Logs[m.id] = logs
	}
	return audit
}

// ensemble is ZooKeeper's quorum as the roller would see it. Each member speaks for itself, so none is known from hearsay.
func (c *cluster) ensemble() *kafka.Quorum {
	if c.keeperLeader == nil || !c.keeperLeader.serving() || c.blind {
		return nil
	}
	q := &kafka.Quorum{Leader: c.keeperLeader.id}
	for _, m := range c.keepers() {
		if q.Voters = append(q.Voters, m.id); m.caughtUp && m.serving() {
			q.CaughtUp, q.Following = append(q.CaughtUp, m.id), append(q.Following, m.id)
		}
	}
	return q
}

func (t *partition) view() kafka.Partition {
	p := kafka.Partition{Topic: "t", Index: t.index, Leader: -1, MinISR: t.minISR}
	if t.leader != nil {
		p.Leader = t.leader.id
	}
	for _, m := range t.replicas {
		p.Replicas = append(p.Replicas, m.id)
		switch now := slices.Contains(t.isr, m); {
		case t.staleISR != nil && now != slices.Contains(t.staleISR, m):
			p.Disputed = append(p.Disputed, m.id)
		case now:
			p.ISR = append(p.ISR, m.id)
		}
		if m == t.adding {
			p.Adding = []int32{m.id}
		}
	}
	return p
}
