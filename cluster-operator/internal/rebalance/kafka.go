package rebalance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/balance"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// sampleFor is the time between the two looks whose difference is the write rate.
const sampleFor = 3 * time.Second

// Question asks for a proposal.
type Question struct {
	// Attempt differs each time that one is asked for.
	Attempt string
	Order
	// Brokers must all answer, so that none is planned around.
	Brokers []int32
}

// ProposalResult is that of Propose.
type ProposalResult = background.Result[Question, Proposal]

// sample is the cluster at one moment.
type sample struct {
	at      time.Time
	brokers []admin.Broker
	topics  map[string]*kmsg.MetadataResponseTopic
	disks   map[int32][]admin.Disk
}

// Propose is a background job. It changes nothing.
func Propose(ctx context.Context, c background.Cluster, q Question, _ Proposal) (Proposal, time.Duration, error) {
	first, err := takeSample(ctx, c, q.Brokers)
	if err != nil {
		return Proposal{}, 0, err
	}
	select {
	case <-ctx.Done():
	case <-time.After(sampleFor):
	}
	second, err := takeSample(ctx, c, q.Brokers)
	if err != nil {
		return Proposal{}, 0, err
	}
	return propose(modelOf(first, second, q.Excluded), q.Order), 0, nil
}

func takeSample(ctx context.Context, c background.Cluster, expected []int32) (seen sample, _ error) {
	err := c.Session(ctx, func(ctx context.Context, s *admin.Session) error {
		for _, id := range expected {
			if !slices.ContainsFunc(s.Brokers, func(b admin.Broker) bool { return b.ID == id }) {
				return fmt.Errorf("broker %d is not up", id)
			}
		}
		moving, err := reassign.Moving(ctx, s)
		if err != nil {
			return err
		}
		if len(moving) > 0 {
			return fmt.Errorf("partitions of %d topics are being moved", len(moving))
		}
		if seen.topics, err = allTopics(ctx, s); err != nil {
			return err
		}
		seen.at, seen.brokers = time.Now(), s.Brokers
		seen.disks, err = admin.Gather(ctx, s, func(_ admin.Broker, conn *kafka.Conn) ([]admin.Disk, error) { return admin.Disks(ctx, conn, nil) })
		return err
	})
	return seen, err
}

// allTopics fails while an authorizer hides any, since a broker or a volume could then pass for empty.
func allTopics(ctx context.Context, s *admin.Session) (map[string]*kmsg.MetadataResponseTopic, error) {
	topics, err := s.Topics(ctx)
	if err != nil {
		return nil, err
	}
	if hidden := s.Hidden(ctx, topics); hidden != "" {
		return nil, errors.New(hidden)
	}
	return topics, nil
}

// find returns the size of a partition's largest replica, and the volume of each.
func (s sample) find(key admin.Partition, replicas []int32) (bytes int64, volumes []string) {
	volumes = make([]string, len(replicas))
	for i, id := range replicas {
		for _, disk := range s.disks[id] {
			if size, has := disk.Replicas[key]; has {
				bytes, volumes[i] = max(bytes, size), disk.Name
			}
		}
	}
	return bytes, volumes
}

// modelOf takes a partition that has shrunk between the samples to get no writes.
func modelOf(first, second sample, excludedTopics string) *balance.Cluster {
	excluded, _ := whole(excludedTopics) // It has been checked. The empty one matches no topic.
	c := &balance.Cluster{}
	for _, b := range second.brokers {
		broker := balance.Broker{ID: b.ID, Rack: b.Rack}
		for _, disk := range second.disks[b.ID] {
			broker.Volumes = append(broker.Volumes, balance.Volume{Name: disk.Name, Total: disk.Total, Free: disk.Free})
		}
		c.Brokers = append(c.Brokers, broker)
	}
	for name, topic := range second.topics {
		stays := excluded.MatchString(name)
		for _, p := range topic.Partitions {
			key := admin.Partition{Topic: name, Index: p.Partition}
			before, _ := first.find(key, p.Replicas)
			bytes, volumes := second.find(key, p.Replicas)
			c.Partitions = append(c.Partitions, balance.Partition{
				Topic: name, Index: p.Partition, Replicas: p.Replicas, Volumes: volumes, Excluded: stays,
				Bytes: bytes, Rate: int64(float64(max(bytes-before, 0)) / second.at.Sub(first.at).Seconds()),
			})
		}
	}
	slices.SortFunc(c.Partitions, func(a, b balance.Partition) int {
		return cmp.Or(cmp.Compare(a.Topic, b.Topic), cmp.Compare(a.Index, b.Index))
	})
	return c
}

// Task is a queue of moves to make. With none, it cancels those under way and removes their throttle.
type Task struct {
	Cluster types.UID
	Packed  []byte
	// Goal lacks the queue.
	Goal reassign.Goal
}

// TaskResult is that of Move.
type TaskResult = background.Result[Task, reassign.Progress]

// Move is a background job.
func Move(ctx context.Context, c background.Cluster, task Task, _ reassign.Progress) (progress reassign.Progress, _ time.Duration, err error) {
	goal := task.Goal
	if goal.Queue, err = unpack(task.Packed); err != nil {
		return progress, 0, err
	}
	err = c.Session(ctx, func(ctx context.Context, s *admin.Session) (err error) {
		if progress, err = reassign.Step(ctx, s, string(task.Cluster), goal); err != nil || !progress.Done || progress.Skipped == 0 {
			return err
		}
		// The mover skips a topic that has been hidden since the proposal, as it does a deleted one.
		_, err = allTopics(ctx, s)
		return err
	})
	// Each step asks every broker.
	return progress, time.Second + time.Duration(len(c.Brokers))*20*time.Millisecond, err
}
