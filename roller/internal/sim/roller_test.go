package sim

import (
	"context"
	"errors"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/roller/internal/executor"
	"github.com/ballast-kafka/ballast/roller/internal/kafkagate"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

var errKilled = errors.New("killed")

// pass is one executor.Step, run as a coroutine that gives way before each call, where it can be killed or frozen.
type pass struct {
	*cluster
	resume      func() (struct{}, bool)
	abort       func()
	yield       func(struct{}) bool
	frozenUntil time.Time
	look        *kafkagate.Look

	// What was true when it looked: the harm that stopping each pod would have done, and the deletes by then.
	lookedAt    time.Time
	harmThen    map[*member]error
	deletesThen int
}

func (c *cluster) startPass() *pass {
	p := &pass{cluster: c}
	p.resume, p.abort = iter.Pull(func(yield func(struct{}) bool) {
		p.yield = yield
		_, _ = executor.Step(context.Background(), p) // A failed step is followed by another, as in the controller.
	})
	c.passes = append(c.passes, p)
	return p
}

// runRoller wakes the frozen passes that are due, and gives the current leader one.
func (c *cluster) runRoller() {
	if executor.Pause(&c.book.Ledger) != 0 {
		c.startPass()
	}
	c.rng.Shuffle(len(c.passes), func(i, j int) { c.passes[i], c.passes[j] = c.passes[j], c.passes[i] })
	c.passes = slices.DeleteFunc(c.passes, func(p *pass) bool {
		for !c.now.Before(p.frozenUntil) {
			if _, more := p.resume(); !more {
				return true
			}
			switch {
			case c.calm:
			case c.chance(0.03):
				c.seen["the roller was killed"]++
				p.abort()
				return true
			case c.chance(0.08):
				c.seen["the roller was frozen"]++
				p.frozenUntil = c.now.Add(pick(c.world, []time.Duration{1, 1, 3 * time.Second, 8 * time.Second, 20 * time.Second}))
			}
		}
		return false
	})
}

func (p *pass) giveWay() error {
	if !p.yield(struct{}{}) {
		return errKilled
	}
	return nil
}

func (p *pass) Ledger(context.Context) (*roll.KafkaRoll, error) { return p.book.DeepCopy(), nil }

func (p *pass) Save(_ context.Context, book *roll.KafkaRoll) error {
	if err := p.giveWay(); err != nil {
		return err
	}
	if book.ResourceVersion != p.book.ResourceVersion {
		return executor.ErrConflict
	}
	p.store(book.Ledger)
	book.ResourceVersion = p.book.ResourceVersion
	return nil
}

func (c *cluster) store(l roll.Ledger) {
	c.checkStore(&l)
	c.book.Ledger, c.book.ResourceVersion = l, strconv.Itoa(c.next())
}

// edit is a change made through the API.
func (c *cluster) edit(change func(*roll.Ledger) error) {
	if l := c.book.Ledger.DeepCopy(); change(l) == nil && !reflect.DeepEqual(l.Restarts, c.book.Ledger.Restarts) {
		c.store(*l)
	}
}

func (p *pass) Observe(context.Context, *roll.Ledger) (plan.Snapshot, error) {
	if err := p.giveWay(); err != nil {
		return plan.Snapshot{}, err
	}
	p.look = &kafkagate.Look{View: p.view(), Ensemble: p.ensemble()}
	s := plan.Snapshot{Now: p.now, Policy: p.policy, Established: p.established, Look: p.look}
	if p.windowClosed {
		s.WindowClosed = "no window is open"
	}
	p.lookedAt, p.harmThen, p.deletesThen = p.now, map[*member]error{}, p.deletes
	for _, m := range p.members {
		if m.pod != nil || !m.retired {
			s.Pods = append(s.Pods, p.describe(m))
		}
		p.harmThen[m] = p.harm(m)
	}
	for _, other := range p.clusters {
		if other != p.cluster {
			s.Others = append(s.Others, &other.book.Ledger)
		}
	}
	return s, nil
}

func (c *cluster) describe(m *member) plan.Pod {
	out := plan.Pod{Name: m.name, ID: m.id, Wanted: c.wanted, Pool: "brokers"}
	if m.broker {
		out.Roles = kafkagate.Broker
	}
	if m.keeper {
		out.Pool, out.Roles = "zookeeper", kafkagate.ZooKeeper
	}
	if m.controller {
		out.Pool, out.Roles = "controllers", out.Roles|kafkagate.Controller
	}
	if out.Orphaned = c.orphaned; m.retired || c.orphaned {
		out.Wanted = ""
	}
	p := m.pod
	if p == nil {
		return out
	}
	out.UID, out.ResourceVersion, out.Revision, out.Since, out.DeleteBy = p.uid, strconv.Itoa(p.version), p.revision, p.since, p.deleteBy
	out.Ephemeral, out.Running, out.HasRun, out.Listening, out.HasListened = c.storage == ephemeral, p.running, p.hasRun, p.listening, p.hasListened
	out.Tied = c.storage == local
	if p.unschedulable {
		out.Unschedulable = "no node fits"
	}
	if p.crashes > 1 && !p.running {
		out.Failing = "crash-looping"
	}
	if p.node != nil {
		out.Ready = p.listening && !p.node.dead
		out.KubeNode = plan.KubeNode{Name: p.node.name, Draining: p.node.cordoned, Down: p.node.dead}
		for _, other := range c.clusters {
			out.KubeNode.Shared = out.KubeNode.Shared || other != c && slices.ContainsFunc(other.members, func(m *member) bool { return m.pod != nil && m.pod.node == p.node })
		}
	}
	return out
}

func (c *cluster) holder(uid types.UID) *member {
	for _, m := range c.members {
		if m.pod != nil && m.pod.uid == uid {
			return m
		}
	}
	return nil
}

func (p *pass) Fence(_ context.Context, _ string, uid types.UID, _ string) (bool, error) {
	if err := p.giveWay(); err != nil {
		return false, err
	}
	m := p.holder(uid)
	if m == nil {
		return false, nil
	}
	p.seen["a decision was inherited"]++
	m.pod.version++
	return !m.terminating(), nil
}

func (p *pass) Delete(_ context.Context, pod plan.Pod, deadline time.Time) error {
	if err := p.giveWay(); err != nil {
		return err
	}
	if p.now.After(deadline) {
		return context.DeadlineExceeded
	}
	age := p.now.Sub(p.lookedAt)
	// The request is on its way now, and nothing that the sender checks can stop it.
	if err := p.giveWay(); err != nil {
		return err
	}
	m := p.holder(pod.UID)
	if m == nil || strconv.Itoa(m.pod.version) != pod.ResourceVersion {
		p.seen["a late delete was refused"]++
		return executor.ErrConflict
	}
	p.note("the roller deletes %s", m.name)
	p.checkDelete(m, age)
	p.terminate(m)
	p.deletes++
	p.deletesThen++
	return nil
}

func (p *pass) HandBack(_ context.Context, pods []plan.Pod) {
	for _, pod := range pods {
		for _, wanted := range p.look.ToElect(pod.ID) {
			if t := p.partitions[wanted.Index]; p.leader != nil && slices.Contains(t.isr, t.replicas[0]) {
				t.leader = t.replicas[0]
			}
		}
	}
}
