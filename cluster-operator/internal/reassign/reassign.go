// Package reassign is the mover: it makes every move of a replica, between brokers or between a broker's volumes, and owns
// their throttles. An evacuation, a new replication factor and a rebalance only say what they want.
//
// What is under way is kept in Kafka itself, in the throttle settings, so a killed operator loses nothing. A job keeps a
// window of moves in flight, and starts none while a more important job or another tool has any.
package reassign

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/balance"
)

// Job tells the callers apart, so that one cancels only its own moves.
type Job int

// The jobs, the most important first. Their numbers are stored in Kafka.
const (
	Evacuation        Job = 1
	ReplicationFactor Job = 2
	Rebalance         Job = 3
)

func (j Job) String() string {
	return map[Job]string{Evacuation: "an evacuation", ReplicationFactor: "a change of replication factor", Rebalance: "a rebalance"}[j]
}

// Goal is what a job wants. One that wants nothing cancels what it has under way, and tidies up.
type Goal struct {
	Job Job
	// Evacuate are the brokers that should hold no replica, and Empty the volumes, by broker.
	Evacuate []int32
	Empty    map[int32][]string
	// Rescue are the brokers that should hold no partition alone, as a drain waits for that. Those moves go before all
	// others. Avoid are those that are given no replica.
	Rescue, Avoid []int32
	// Factors are the wanted replication factors, by topic.
	Factors map[string]int
	// Queue has explicit moves, in their order. One whose partition has been moved by another since is skipped, and
	// with KeepRacks so is one that would now use fewer racks.
	Queue     []balance.Move
	KeepRacks bool

	// BytesPerSecond limits what each broker sends, what it receives, and what it copies between its volumes.
	BytesPerSecond int64
	Window         Window
	// Hold says why no move may start now.
	Hold string
}

// Window is how many moves may be under way. A zero takes the default.
type Window struct {
	// PerBroker counts those into and out of a broker, and WithinBroker those between its volumes.
	PerBroker, WithinBroker int
	// Leaders is how many may change in one step.
	Leaders int
}

// Progress is how far a goal has come.
type Progress struct {
	// Done says that nothing is left to move, and that no throttle is left behind. Until then, call Step every few seconds.
	Done bool
	// Left counts, by topic, the partitions that are moving or still to move.
	Left map[string]int
	// BytesLeft and Skipped are those of the queue.
	BytesLeft int64
	Skipped   int
	// Refused says, by topic, why it cannot be moved. An evacuation then moves nothing at all.
	Refused map[string]string
	// Waiting says what a move waits for, or which does not catch up.
	Waiting string
}

// mover is one cluster's. The jobs run in different controllers, and take turns at it.
type mover struct {
	sync.Mutex
	memory
}

var movers sync.Map

// Step does what is due now, and never waits for Kafka. The cluster is any name that is unique to it.
func Step(ctx context.Context, s *admin.Session, cluster string, goal Goal) (Progress, error) {
	stored, _ := movers.LoadOrStore(cluster, &mover{})
	m, _ := stored.(*mover)
	m.Lock()
	defer m.Unlock()

	seen, err := look(ctx, s)
	if err != nil {
		return Progress{}, fmt.Errorf("looking at the replicas: %w", err)
	}
	now := time.Now()
	wanted := propose(goal, &seen, m.fullBrokers(now))
	// A replication factor is asked about all the time, and mostly has nothing to do.
	if goal.Job != ReplicationFactor || len(wanted.moves)+len(seen.throttles.marks) > 0 {
		if seen.nodes, err = lookAtBrokers(ctx, s, goal, &seen, wanted.moves); err != nil {
			return Progress{}, fmt.Errorf("looking at the volumes: %w", err)
		}
	}
	next := decide(goal, &seen, wanted, &m.memory, now)
	return next.Progress, next.take(ctx, s)
}

// take marks a move before it starts, and removes the last mark after the rates, so nothing is ever left without one.
func (next *step) take(ctx context.Context, s *admin.Session) error {
	setLists := func() error { return alterTopics(ctx, s, next.lists) }
	tellBrokers := func() error { return instruct(ctx, s, next.orders) }
	first, second := setLists, tellBrokers
	if next.unthrottles {
		first, second = second, first
	}
	if err := first(); err != nil {
		return err
	}
	if err := second(); err != nil {
		return err
	}
	return errors.Join(alter(ctx, s, next.alter), elect(ctx, s, next.elect))
}
