package sim

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/policy"
)

// The checks read the model's truth. Of the ledger they read only what was asked for and what was reported.
var (
	errG1 = errors.New("G1: an acknowledged write is lost")
	errG2 = errors.New("G2: an unsafe stop")
	errG3 = errors.New("G3: restarts overlap")
	errG4 = errors.New("G4: a needless restart")
	errG5 = errors.New("G5: work never ends")
	errG7 = errors.New("G7: a request or a decision is lost")
)

func (w *world) fail(guarantee error, format string, args ...any) {
	if w.breach == nil {
		w.breach = fmt.Errorf("%w: %s", guarantee, fmt.Sprintf(format, args...))
		w.note("BREACH %v", w.breach)
	}
}

func failing(revision string) bool {
	return revision != "first" && !strings.HasPrefix(revision, "good")
}

// stop is a restart of the roller's whose pod is not back yet.
type stop struct {
	uid        types.UID
	at         time.Time
	wasServing bool
	// inTurn says that it was stopped for the drain of its node, by the ordinary rules.
	inTurn bool
	// excused says that the pod has been parked or stuck, so that nobody need wait for it.
	excused bool
}

func (c *cluster) followStops() {
	for _, m := range c.members {
		if m.stop != nil && m.terminating() && c.now.Sub(m.stop.at) > time.Minute {
			m.stop.inTurn = false // A drain that hangs on a pod no longer holds up the others.
		}
		switch p := m.pod; {
		case m.stop == nil:
		case c.inSync(m):
			m.stop = nil
		case p == nil:
			m.stop.excused = m.stop.excused || c.now.Sub(m.stop.at) > 20*time.Second
		case p.unschedulable || p.crashes > 1 || p.node != nil && p.node.dead || c.now.Sub(m.stop.at) > 90*time.Second:
			m.stop.excused = true
		}
	}
}

func (c *cluster) open(m *member) *roll.Restart {
	if i := slices.IndexFunc(c.book.Ledger.Restarts, func(r roll.Restart) bool { return m.pod != nil && r.UID == m.pod.uid }); i >= 0 {
		return &c.book.Ledger.Restarts[i]
	}
	return nil
}

// harm is what stopping the pod now would break, as its requests stand.
func (c *cluster) harm(m *member) error {
	r := c.open(m)
	if r == nil {
		return nil
	}
	action, forced := ledger.Action(r)
	if forced {
		return nil
	}
	if (c.storage == ephemeral || action == roll.ActionWipe) && !c.policy.AllowDataLoss {
		for _, t := range c.partitions {
			copied := slices.ContainsFunc(t.replicas, func(o *member) bool {
				return o != m && t.log[o] >= t.acked && (c.storage != ephemeral || !o.terminating())
			})
			if t.acked > 0 && t.log[m] >= t.acked && !copied {
				return fmt.Errorf("%w: it has the last copy of partition %d", errG1, t.index)
			}
		}
	}
	if c.blind && m.serving() {
		return fmt.Errorf("%w: Kafka cannot be seen", errG4)
	}
	if m.broker && m.alive() && !m.pod.listening && m.stuck && m.working() && c.leader != nil {
		return fmt.Errorf("%w: it is recovering its logs", errG4)
	}
	return errors.Join(c.harmToPartitions(m), c.harmToQuorum(m))
}

func (c *cluster) harmToPartitions(m *member) error {
	for _, t := range c.partitions {
		if !m.serving() || !slices.Contains(t.isr, m) {
			continue
		}
		left, out := 0, 0
		for _, o := range t.replicas {
			switch {
			case o == m:
			case o.serving() && !o.terminating() && slices.Contains(t.isr, o):
				left++
			case o != t.adding:
				out++
			}
		}
		switch {
		case len(t.replicas) <= t.minISR && c.policy.Availability == policy.Strict:
			return fmt.Errorf("%w: partition %d can never be safe, and availability is strict", errG2, t.index)
		case len(t.replicas) <= t.minISR:
		case left < t.minISR:
			return fmt.Errorf("%w: partition %d would have %d in sync, and needs %d", errG2, t.index, left, t.minISR)
		case out > 0 && c.policy.Availability != policy.MinISR:
			return fmt.Errorf("%w: partition %d already lacks a replica", errG2, t.index)
		}
	}
	return nil
}

func (c *cluster) harmToQuorum(m *member) error {
	voters := c.voters()
	if m.keeper {
		voters = c.keepers()
	}
	if m.broker && m.serving() && c.migrating && c.keeperLeader == nil {
		return fmt.Errorf("%w: it could not register again, as ZooKeeper has no leader", errG2)
	}
	if m.outsider || !m.caughtUp || !m.alive() || c.lacksLeader(m) {
		return nil
	}
	left := len(c.filter(func(o *member) bool {
		return o != m && o.keeper == m.keeper && o.caughtUp && o.alive() && !o.terminating()
	}))
	switch {
	case len(voters) <= 2 && c.policy.Availability == policy.Strict:
		return fmt.Errorf("%w: the quorum can never be safe, and availability is strict", errG2)
	case len(voters) > 2 && left == len(voters)/2: // With fewer, the majority is already gone.
		return fmt.Errorf("%w: %d of %d voters would be left", errG2, left, len(voters))
	}
	return nil
}

// checkDelete judges a delete that has reached the API server. No look can foresee a fault that lands just after it, so
// harm is excused if there was none at the look, the look was recent, and the roller has stopped nothing since.
func (p *pass) checkDelete(m *member, age time.Duration) {
	r := p.open(m)
	if r == nil || !r.State.UnderWay() {
		p.fail(errG7, "%s is deleted with no decision in the ledger", m.name)
		return
	}
	if p.orphaned {
		p.fail(errG2, "%s is deleted, and nothing would recreate it", m.name)
	}
	if age > 10*time.Second {
		p.fail(errG2, "%s is deleted on a look that is %s old", m.name, age)
	}
	if harm := p.harm(m); harm != nil && (p.harmThen[m] != nil || p.deletes != p.deletesThen) {
		p.fail(harm, "%s was stopped", m.name)
	}
	if m.serving() && m.controller && !m.outsider && len(p.voters()) <= 2 && p.leader == m && r.Warning == "" && age == 0 {
		p.fail(errG2, "%s takes the quorum with it, and there is no warning", m.name)
	}
	if causes := ledger.Causes(r); len(causes) == 1 && causes[0] == roll.CauseCertificates {
		if m.stop != nil && m.stickyRestarts > 0 || m.stickyRestarts > 2 {
			p.fail(errG4, "%s is restarted again for a cause that its last restart did not cure", m.name)
		}
		m.stickyRestarts++
	} else {
		m.stickyRestarts = 0
	}
	_, forced := ledger.Action(r)
	// A cluster that has never worked has no one to take turns for.
	if !forced && p.established && m.serving() && p.now.Equal(p.lookedAt) {
		p.checkSerial(m)
		p.checkNodeCanFinish(m, r)
	}
	earlier := m.stop
	m.stop = &stop{uid: m.pod.uid, at: p.now, wasServing: m.serving(), excused: m.pod.node != nil && m.pod.node.dead}
	m.stop.inTurn = !forced && m.pod.crashes < 2 && (m.pod.hasListened || p.now.Sub(m.pod.since) < 5*time.Minute) && r.DrainSince != nil
	if m.pod.node == nil {
		m.stop.inTurn = earlier != nil && earlier.inTurn
	}
	p.seen["restarts"]++
	if p.migrating {
		p.seen["restarts with two quorums"]++
	}
}

// checkNodeCanFinish judges the first pod that a drain takes from a node: no other there may be unable to follow.
func (p *pass) checkNodeCanFinish(m *member, r *roll.Restart) {
	begun := slices.ContainsFunc(p.book.Ledger.Restarts, func(o roll.Restart) bool {
		return o.UID != r.UID && o.Node == r.Node && o.DrainSince != nil && o.State.UnderWay()
	})
	if r.DrainSince == nil || begun {
		return
	}
	for _, o := range p.members {
		if o != m && o.serving() && !o.terminating() && o.pod.node == m.pod.node && p.harmThen[o] != nil {
			p.fail(errG5, "%s has left a node that %s cannot leave", m.name, o.name)
		}
	}
}

func (c *cluster) checkSerial(m *member) {
	ahead := c.filter(func(o *member) bool {
		return o != m && o.stop != nil && !o.stop.excused && (o.pod != nil && o.pod.uid == o.stop.uid || o.broker && m.broker || o.controller && m.controller || o.keeper && m.keeper)
	})
	for _, o := range ahead {
		shares := slices.ContainsFunc(c.partitions, func(t *partition) bool { return slices.Contains(t.replicas, o) && slices.Contains(t.replicas, m) })
		if len(ahead) >= c.policy.MaxParallel || !m.broker || !o.broker || m.controller || o.controller || shares {
			c.fail(errG3, "%s is stopped while %s is not back", m.name, o.name)
		}
		c.seen["a batch"]++
	}
}

// checkSpread judges a pod's creation: a revision that fails must cost one healthy pod and no more.
func (c *cluster) checkSpread(m *member, revision string) {
	if !failing(revision) || !c.established || m.stop == nil || !m.stop.wasServing || !c.wantedAt.Before(m.stop.at.Add(-10*time.Second)) {
		return
	}
	for _, o := range c.members {
		if o.good != "" && o.pod != nil && o.pod.revision == revision && o.pod.since.Before(m.stop.at.Add(-10*time.Second)) {
			c.fail(errG4, "%s was stopped for revision %s, on which %s had already failed", m.name, revision, o.name)
		}
	}
}

// checkStore judges a write to the ledger, and notes what it has reached.
func (c *cluster) checkStore(next *roll.Ledger) {
	for i := range c.book.Ledger.Restarts {
		old := &c.book.Ledger.Restarts[i]
		var now *roll.Restart
		for r := range ledger.All(next) {
			if now == nil && r.UID == old.UID {
				now = r
			}
		}
		switch {
		case now == nil:
			c.fail(errG7, "the restart of %s has vanished from the ledger", old.Pod)
		case now.State == roll.Done && now.Reason != roll.ReasonJoined && c.holder(now.UID) != nil:
			c.fail(errG7, "the restart of %s is called done, and the pod is still there", old.Pod)
		case now.State != old.State || now.Reason != old.Reason:
			c.note("  %s: %s %s %s", now.Pod, now.State, now.Reason, now.Message)
			c.seen[string(now.State)]++
			c.seen[string(now.Reason)]++
		}
	}
}

// settled reports whether all work has ended, with every pod in sync on the wanted revision.
func (w *world) settled() bool {
	return len(w.drains) == 0 && !slices.ContainsFunc(w.clusters, func(c *cluster) bool {
		return len(c.book.Ledger.Restarts) > 0 || c.book.Ledger.Halt != nil || len(c.passes) > 0 ||
			slices.ContainsFunc(c.members, func(m *member) bool { return !c.inSync(m) || m.pod.revision != c.wanted || m.outsider || m.retired })
	})
}

// checkServed judges the end of a history: a request whose pod is still there must have been cancelled in the open.
func (c *cluster) checkServed() {
	for _, a := range c.accepted {
		cancelled := slices.ContainsFunc(c.book.Ledger.History, func(r roll.Restart) bool {
			return r.UID == a.uid && (r.State == roll.Cancelled || r.Reason == roll.ReasonJoined)
		})
		if c.holder(a.uid) != nil && !cancelled {
			c.fail(errG7, "%s was accepted for %s and never served", a.id, c.holder(a.uid).name)
		}
	}
}
