// Package sim drives the real planner, ledger and executor through seeded random histories. Kubernetes and Kafka are
// models here, so it gives breadth; what the real ones do is shown on the lab.
package sim

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/roller/internal/kafkagate"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/policy"
)

// world is the truth, of which the roller sees only snapshots.
type world struct {
	rng      *rand.Rand
	now      time.Time
	nodes    []*node
	clusters []*cluster
	drains   []*drain
	serial   int
	// calm says that the faults have ended.
	calm bool

	seen   map[string]int
	breach error
	trace  []string
}

type node struct {
	name           string
	cordoned, dead bool
}

type storage int

const (
	local storage = iota
	movable
	ephemeral
)

type cluster struct {
	*world
	name       string
	storage    storage
	members    []*member
	partitions []*partition
	// leader is the active controller, or nil.
	leader *member
	// migrating says that the cluster has a ZooKeeper too, and keeperLeader leads that.
	migrating    bool
	keeperLeader *member

	policy       policy.Policy
	windowClosed bool
	established  bool
	wanted       string
	wantedAt     time.Time
	// sticky is a pod for which the operator keeps finding the same cause, however often it restarts.
	sticky *member

	blind, operatorDown bool
	// authorized says that the brokers have an authorizer, and logsDenied that it refuses the lists of their logs.
	authorized, logsDenied bool
	// orphaned says that the pod sets are gone, until the operator is back.
	orphaned bool

	book     roll.KafkaRoll
	passes   []*pass
	accepted []accepted
	// deletes counts the roller's.
	deletes int
}

type member struct {
	id                 int32
	name               string
	broker, controller bool
	// keeper is a member of ZooKeeper.
	keeper bool
	home   *node
	pod    *pod
	// good is the last revision that it ran well on.
	good string

	// outsider is a controller without a vote, and retired one that its pod set no longer lists.
	outsider, retired bool

	caughtUp bool
	// aliveAt is when its process last ran; Kafka notices a death only some time later.
	aliveAt                  time.Time
	crashing, lagging, stuck bool

	// stop is the roller's last stop of it, until it is back.
	stop *stop
	// stickyRestarts counts the restarts that had only the sticky cause.
	stickyRestarts int
}

type pod struct {
	uid                    types.UID
	version                int
	node                   *node
	revision               string
	since, deleteBy        time.Time
	running, hasRun        bool
	listening, hasListened bool
	unschedulable          bool
	crashes                int
}

type partition struct {
	index    int32
	minISR   int
	replicas []*member
	isr      []*member
	// staleISR is an earlier ISR that one broker still reports.
	staleISR []*member
	adding   *member
	leader   *member
	// hidden says that the authorizer leaves it out of the metadata.
	hidden bool
	// last led it before it went offline.
	last  *member
	acked int
	log   map[*member]int
}

func (w *world) chance(p float64) bool { return w.rng.Float64() < p }

func pick[T any](w *world, from []T) T { return from[w.rng.IntN(len(from))] }

func (w *world) next() int {
	w.serial++
	return w.serial
}

func (w *world) note(format string, args ...any) {
	if w.trace != nil {
		w.trace = append(w.trace, w.now.Format("15:04:05.0 ")+fmt.Sprintf(format, args...))
	}
}

func newWorld(seed uint64, seen map[string]int) *world {
	w := &world{rng: rand.New(rand.NewPCG(seed, 0)), now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), seen: seen}
	for i := range 3 + w.rng.IntN(4) {
		w.nodes = append(w.nodes, &node{name: fmt.Sprint("node-", i)})
	}
	for i := range 1 + w.rng.IntN(2) {
		w.clusters = append(w.clusters, w.newCluster(fmt.Sprint("c", i)))
	}
	return w
}

// newCluster puts at most one broker and one controller on a node, so that every node can be drained.
func (w *world) newCluster(name string) *cluster {
	c := &cluster{
		world: w, name: name, storage: pick(w, []storage{local, local, movable, ephemeral}), established: true, wanted: "first", authorized: w.chance(0.5),
		policy: policy.Policy{
			Availability: pick(w, []policy.Availability{policy.InSync, policy.InSync, policy.MinISR, policy.Strict}),
			Rolls:        policy.Always, MaxParallel: pick(w, []int{1, 1, 2, 3}), AllowDataLoss: w.chance(0.1),
			ClientDNS: pick(w, []time.Duration{0, 0, 0, 30 * time.Second}),
		},
	}
	voters, brokers := min(pick(w, []int{1, 2, 3, 3, 3, 3, 5}), len(w.nodes)), 1+w.rng.IntN(len(w.nodes))
	if w.chance(0.7) {
		brokers = len(w.nodes)
	}
	combined := w.chance(0.3)
	homes := w.rng.Perm(len(w.nodes))
	add := func(home int, broker, controller bool) {
		id := int32(len(c.members))
		c.members = append(c.members, &member{id: id, name: fmt.Sprint(name, "-", id), home: w.nodes[homes[home]], broker: broker, controller: controller})
	}
	for i := range max(voters, brokers) {
		if combined || i >= voters {
			add(i, combined || i < brokers, i < voters)
			continue
		}
		add(i, false, true)
		if i < brokers {
			add(i, true, false)
		}
	}
	unborn := w.chance(0.05)
	if c.migrating = !unborn && !combined && w.chance(0.3); c.migrating {
		for i, home := range w.rng.Perm(len(w.nodes))[:3] {
			c.members = append(c.members, &member{id: kafkagate.ZooKeeperID + int32(i), name: fmt.Sprint(name, "-zookeeper-", i), home: w.nodes[home], keeper: true})
		}
		c.keeperLeader = pick(w, c.keepers())
	}
	if unborn {
		c.established, c.wanted = false, pick(w, []string{"bad-first", "hang-first"})
	}
	for _, m := range c.members {
		c.create(m, c.wanted)
		if m.pod.node = m.home; !unborn {
			m.pod.running, m.pod.hasRun, m.pod.listening, m.pod.hasListened = true, true, true, true
			m.good, m.caughtUp, m.aliveAt = c.wanted, m.controller || m.keeper, w.now
		}
	}
	if !unborn {
		c.leader = pick(w, c.voters())
		for i := range w.rng.IntN(7) {
			c.partitions = append(c.partitions, c.newPartition(int32(i)))
		}
	}
	return c
}

func (c *cluster) newPartition(index int32) *partition {
	brokers := c.filter(func(m *member) bool { return m.broker })
	c.rng.Shuffle(len(brokers), func(i, j int) { brokers[i], brokers[j] = brokers[j], brokers[i] })
	shape := pick(c.world, [][2]int{{3, 2}, {3, 2}, {3, 2}, {3, 2}, {3, 1}, {2, 1}, {2, 1}, {4, 2}, {2, 2}, {1, 1}})
	t := &partition{index: index, replicas: brokers[:min(shape[0], len(brokers))], minISR: shape[1], log: map[*member]int{}}
	t.isr, t.leader = slices.Clone(t.replicas), t.replicas[0]
	return t
}

func (c *cluster) filter(keep func(*member) bool) []*member {
	return slices.DeleteFunc(slices.Clone(c.members), func(m *member) bool { return !keep(m) })
}

func (c *cluster) voters() []*member {
	return c.filter(func(m *member) bool { return m.controller && !m.outsider })
}

func (c *cluster) keepers() []*member { return c.filter(func(m *member) bool { return m.keeper }) }

// lacksLeader reports whether a quorum that the member votes in, or depends on as a broker, has none.
func (c *cluster) lacksLeader(m *member) bool {
	return !m.keeper && c.leader == nil || (m.keeper || m.broker) && c.migrating && c.keeperLeader == nil
}

func (m *member) alive() bool       { return m.pod != nil && m.pod.running && !m.pod.node.dead }
func (m *member) terminating() bool { return m.pod != nil && !m.pod.deleteBy.IsZero() }
func (m *member) serving() bool     { return m.alive() && m.pod.listening }

// inSync is the truth behind the planner's word of the same name.
func (c *cluster) inSync(m *member) bool {
	if !m.serving() || m.terminating() || c.lacksLeader(m) || (m.controller || m.keeper) && !m.outsider && !m.caughtUp {
		return false
	}
	return !slices.ContainsFunc(c.partitions, func(t *partition) bool {
		return t.leader != nil && t.adding != m && slices.Contains(t.replicas, m) && !slices.Contains(t.isr, m)
	})
}
