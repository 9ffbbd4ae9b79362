package admin

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/twmb/franz-go/pkg/kmsg"
	"golang.org/x/sync/errgroup"

	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// This file has the calls that each broker answers only for itself.

// atOnce bounds the connections that Each has open.
const atOnce = 16

// Each calls do for some brokers side by side, each over a connection of its own. It returns the first error.
func (s *Session) Each(ctx context.Context, brokers []Broker, do func(Broker, *kafka.Conn) error) error {
	var group errgroup.Group
	group.SetLimit(atOnce)
	for _, broker := range brokers {
		group.Go(func() error {
			conn, err := s.dialer.Dial(ctx, broker.pod, names.ReplicationPort)
			if err == nil {
				defer conn.Close()
				err = do(broker, conn)
			}
			if err != nil {
				return fmt.Errorf("broker %d: %w", broker.ID, err)
			}
			return nil
		})
	}
	return group.Wait()
}

// Partition names one.
type Partition struct {
	Topic string
	Index int32
}

func (p Partition) String() string { return fmt.Sprintf("%s-%d", p.Topic, p.Index) }

// Disk is a log directory that works.
type Disk struct {
	// Name is that of the pod's volume, and Dir the path that Kafka knows it by.
	Name, Dir string
	// Total and Free are -1 where Kafka does not say.
	Total, Free int64
	// Replicas holds the bytes of each, and Arriving those so far of each that is coming from another of the broker's.
	Replicas, Arriving map[Partition]int64
}

// Disks asks a broker about its own. Only has the partitions to list, and is nil for all.
func Disks(ctx context.Context, conn *kafka.Conn, only map[string][]int32) ([]Disk, error) {
	request := kmsg.NewPtrDescribeLogDirsRequest()
	if only != nil {
		request.Topics = []kmsg.DescribeLogDirsRequestTopic{}
	}
	for topic, indexes := range only {
		request.Topics = append(request.Topics, kmsg.DescribeLogDirsRequestTopic{Topic: topic, Partitions: indexes})
	}
	dirs, err := conn.LogDirs(ctx, request)
	return disksOf(dirs), err
}

// Gather is Each with an answer from every broker.
func Gather[T any](ctx context.Context, s *Session, ask func(Broker, *kafka.Conn) (T, error)) (map[int32]T, error) {
	all := map[int32]T{}
	var mu sync.Mutex
	return all, s.Each(ctx, s.Brokers, func(broker Broker, conn *kafka.Conn) error {
		answer, err := ask(broker, conn)
		mu.Lock()
		defer mu.Unlock()
		all[broker.ID] = answer
		return err
	})
}

func disksOf(dirs []kmsg.DescribeLogDirsResponseDir) (disks []Disk) {
	for _, dir := range dirs {
		disk := Disk{
			Name: path.Base(path.Dir(dir.Dir)), Dir: dir.Dir, Total: dir.TotalBytes, Free: dir.UsableBytes,
			Replicas: map[Partition]int64{}, Arriving: map[Partition]int64{},
		}
		for _, topic := range dir.Topics {
			for _, p := range topic.Partitions {
				if p.IsFuture {
					disk.Arriving[Partition{topic.Topic, p.Partition}] = p.Size
				} else {
					disk.Replicas[Partition{topic.Topic, p.Partition}] = p.Size
				}
			}
		}
		if dir.ErrorCode == 0 {
			disks = append(disks, disk)
		}
	}
	slices.SortFunc(disks, func(a, b Disk) int { return strings.Compare(a.Name, b.Name) })
	return disks
}
