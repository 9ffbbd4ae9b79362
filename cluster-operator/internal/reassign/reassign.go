// Package reassign moves replicas between brokers, in throttled batches, and owns the throttle settings.
//
// It keeps nothing outside Kafka: a mark in a topic's list of throttled replicas says that the batch is Ballast's, and
// for which job. A cluster has one batch at a time, and none while someone else's reassignment runs.
package reassign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
)

// batchSize is how many partitions move at once.
const batchSize = 50

// Job tells the callers apart, so that one cancels only its own moves.
type Job int

// The jobs. Their numbers are stored in Kafka.
const (
	Evacuation        Job = 1
	ReplicationFactor Job = 2
)

// Goal is where replicas should be. An Evacuation without brokers cancels what is under way, and tidies up.
type Goal struct {
	Job Job
	// Evacuate are the brokers that should hold no replica.
	Evacuate []int32
	// Factors are the wanted replication factors, by topic.
	Factors map[string]int
	// BytesPerSecond limits what each broker sends, and what it receives, for the moves.
	BytesPerSecond int64
}

// Progress is how far a goal has come.
type Progress struct {
	// Done says that nothing is left to move, and that no throttle is left behind. Until then, call Step every few seconds.
	Done bool
	// Left counts, by topic, the partitions that are moving or still to move.
	Left map[string]int
	// Refused says, by topic, why it cannot be moved. An evacuation then moves nothing at all.
	Refused map[string]string
	// Waiting says what the next batch waits for.
	Waiting string
}

// clusters holds a *sync.Mutex for each cluster, since the jobs run in different controllers.
var clusters sync.Map

// Step does what is due now, and never waits for Kafka. The cluster is any name that is unique to it.
func Step(ctx context.Context, s *admin.Session, cluster string, goal Goal) (Progress, error) {
	lock, _ := clusters.LoadOrStore(cluster, &sync.Mutex{})
	mutex, _ := lock.(*sync.Mutex)
	mutex.Lock()
	defer mutex.Unlock()

	seen, err := look(ctx, s)
	if err != nil {
		return Progress{}, fmt.Errorf("looking at the replicas: %w", err)
	}
	next := decide(goal, s.Brokers, seen)
	switch {
	case len(next.cancel) > 0:
		err = alter(ctx, s, next.cancel)
	case len(next.unthrottle) > 0:
		err = unthrottle(ctx, s, next.unthrottle)
	case len(next.start) > 0:
		if err = throttle(ctx, s, goal, next.start); err == nil {
			err = alter(ctx, s, next.start)
		}
	}
	return next.Progress, err
}

// snapshot is the cluster as Step finds it.
type snapshot struct {
	// still are the partitions that are not being reassigned, and moving those that are: from replicas, and to.
	still  []partition
	moving []move
	// marked are the topics of Ballast's last batch.
	marked map[string]Job
}

type step struct {
	Progress
	start, cancel []move
	unthrottle    []string
}

func decide(goal Goal, brokers []admin.Broker, seen snapshot) step {
	moves, refused := place(goal, brokers, seen.still)
	next := step{Progress: Progress{Left: map[string]int{}, Refused: refused}}
	for _, m := range moves {
		next.Left[m.topic]++
	}
	leaves := func(id int32) bool { return slices.Contains(goal.Evacuate, id) }
	ours := false
	for _, m := range seen.moving {
		factor, wanted := goal.Factors[m.topic]
		needed := wanted && factor == len(m.to) || slices.ContainsFunc(m.replicas, leaves)
		if seen.marked[m.topic] == goal.Job {
			ours = true
			if !needed || slices.ContainsFunc(m.to, leaves) {
				next.cancel = append(next.cancel, move{partition: m.partition})
			}
		}
		if wanted && (factor != len(m.to) || factor != len(m.replicas)) || slices.ContainsFunc(slices.Concat(m.replicas, m.to), leaves) {
			next.Left[m.topic]++
		}
	}
	switch {
	case len(seen.moving) > 0:
		next.Waiting = fmt.Sprintf("%d partitions are being reassigned, %s among them", len(seen.moving), seen.moving[0].partition)
		next.Done = !ours && len(next.Left)+len(refused) == 0 && !slices.Contains(slices.Collect(maps.Values(seen.marked)), goal.Job)
	case len(seen.marked) > 0:
		// No new batch yet: only once this broker shows the marks gone does it surely show the last batch's result.
		next.unthrottle = slices.Sorted(maps.Keys(seen.marked))
	case len(refused) > 0 && goal.Job == Evacuation:
	default:
		next.Done = len(moves)+len(refused) == 0
		for _, m := range moves {
			if !slices.ContainsFunc(brokers, func(b admin.Broker) bool { return slices.Contains(m.isr, b.ID) }) {
				next.Waiting = cmp.Or(next.Waiting, fmt.Sprintf("%s has no live replica to copy from", m.partition))
			} else if len(next.start) < batchSize {
				next.start = append(next.start, m)
			}
		}
	}
	return next
}

// look reads the marks before the placement. It asks for the reassignments on both sides of that, since a partition that
// is moving lists its old replicas and its new, which would pass for its replication factor.
func look(ctx context.Context, s *admin.Session) (seen snapshot, _ error) {
	topics, err := s.Topics(ctx)
	if err != nil {
		return seen, err
	}
	if seen.marked, err = marks(ctx, s, slices.Sorted(maps.Keys(topics))); err != nil {
		return seen, err
	}
	if seen.moving, err = reassignments(ctx, s); err != nil {
		return seen, err
	}
	if topics, err = s.Topics(ctx); err != nil {
		return seen, err
	}
	later, err := reassignments(ctx, s)
	if err != nil {
		return seen, err
	}
	moving := map[string]bool{}
	seen.moving = slices.DeleteFunc(append(seen.moving, later...), func(m move) bool {
		again := moving[m.String()]
		moving[m.String()] = true
		return again
	})
	for name, topic := range topics {
		for _, p := range topic.Partitions {
			if part := (partition{name, p.Partition, p.Replicas, p.ISR}); !moving[part.String()] {
				seen.still = append(seen.still, part)
			}
		}
	}
	inOrder := func(a, b partition) int { return cmp.Or(cmp.Compare(a.topic, b.topic), cmp.Compare(a.index, b.index)) }
	slices.SortFunc(seen.still, inOrder)
	slices.SortFunc(seen.moving, func(a, b move) int { return inOrder(a.partition, b.partition) })
	return seen, nil
}

// Moving returns the topics that have a partition which is being reassigned, by anyone.
func Moving(ctx context.Context, s *admin.Session) (map[string]bool, error) {
	moves, err := reassignments(ctx, s)
	if err != nil {
		return nil, fmt.Errorf("listing the reassignments: %w", err)
	}
	topics := map[string]bool{}
	for _, m := range moves {
		topics[m.topic] = true
	}
	return topics, nil
}

func reassignments(ctx context.Context, s *admin.Session) (moves []move, _ error) {
	request := kmsg.NewPtrListPartitionReassignmentsRequest()
	request.TimeoutMillis = admin.TimeoutMillis
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return nil, err
	}
	for _, topic := range reply.Topics {
		for _, p := range topic.Partitions {
			from := partition{topic: topic.Topic, index: p.Partition, replicas: without(p.Replicas, p.AddingReplicas)}
			moves = append(moves, move{from, without(p.Replicas, p.RemovingReplicas)})
		}
	}
	return moves, admin.Error(reply.ErrorCode, reply.ErrorMessage)
}

func without(ids, others []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(ids), func(id int32) bool { return slices.Contains(others, id) })
}

// alter starts moves, and cancels those that have no target. They must be grouped by topic.
func alter(ctx context.Context, s *admin.Session, moves []move) error {
	request := kmsg.NewPtrAlterPartitionAssignmentsRequest()
	request.TimeoutMillis = admin.TimeoutMillis
	for i, m := range moves {
		if i == 0 || moves[i-1].topic != m.topic {
			request.Topics = append(request.Topics, kmsg.AlterPartitionAssignmentsRequestTopic{Topic: m.topic})
		}
		topic := &request.Topics[len(request.Topics)-1]
		topic.Partitions = append(topic.Partitions, kmsg.AlterPartitionAssignmentsRequestTopicPartition{Partition: m.index, Replicas: m.to})
	}
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return err
	}
	err = admin.Error(reply.ErrorCode, reply.ErrorMessage)
	for _, topic := range reply.Topics {
		for _, p := range topic.Partitions {
			const noReassignmentInProgress = 85
			if refusal := admin.Error(p.ErrorCode, p.ErrorMessage); refusal != nil && p.ErrorCode != noReassignmentInProgress {
				err = errors.Join(err, fmt.Errorf("reassigning %s-%d: %w", topic.Topic, p.Partition, refusal))
			}
		}
	}
	return err
}
