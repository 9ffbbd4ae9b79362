package reassign

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// Kafka's answers that are no failure here.
const (
	// replicaNotAvailable says that a broker has noted the directory for a replica that it does not have yet.
	replicaNotAvailable      = 9
	noReassignmentInProgress = 85
)

// order is what one broker is told.
type order struct {
	rates admin.Changes
	// dirs are the replicas that are to be in each log directory.
	dirs map[string][]admin.Partition
}

func (o *order) put(key admin.Partition, disk *admin.Disk) {
	o.dirs[disk.Dir] = append(o.dirs[disk.Dir], key)
}

func instruct(ctx context.Context, s *admin.Session, orders map[int32]*order) error {
	concerned := slices.DeleteFunc(slices.Clone(s.Brokers), func(b admin.Broker) bool { return orders[b.ID] == nil })
	return s.Each(ctx, concerned, func(broker admin.Broker, conn *kafka.Conn) error {
		o := orders[broker.ID]
		if len(o.rates) > 0 {
			if err := admin.AlterOwnConfig(ctx, broker, conn, o.rates); err != nil {
				return fmt.Errorf("changing the throttle: %w", err)
			}
		}
		return alterDirs(ctx, conn, o.dirs)
	})
}

func alterDirs(ctx context.Context, conn *kafka.Conn, dirs map[string][]admin.Partition) error {
	if len(dirs) == 0 {
		return nil
	}
	request := kmsg.NewPtrAlterReplicaLogDirsRequest()
	for path, keys := range dirs {
		indexes, dir := map[string][]int32{}, kmsg.AlterReplicaLogDirsRequestDir{Dir: path}
		for _, key := range keys {
			indexes[key.Topic] = append(indexes[key.Topic], key.Index)
		}
		for topic := range indexes {
			dir.Topics = append(dir.Topics, kmsg.AlterReplicaLogDirsRequestDirTopic{Topic: topic, Partitions: indexes[topic]})
		}
		request.Dirs = append(request.Dirs, dir)
	}
	reply, err := request.RequestWith(ctx, conn)
	if err != nil {
		return err
	}
	for _, topic := range reply.Topics {
		for _, p := range topic.Partitions {
			if p.ErrorCode != 0 && p.ErrorCode != replicaNotAvailable {
				err = errors.Join(err, fmt.Errorf("choosing the volume of %s-%d: %w", topic.Topic, p.Partition, admin.Error(p.ErrorCode, nil)))
			}
		}
	}
	return err
}

// alter starts moves, and cancels those that have no target.
func alter(ctx context.Context, s *admin.Session, moves []move) error {
	if len(moves) == 0 {
		return nil
	}
	slices.SortFunc(moves, func(a, b move) int { return inOrder(a.Partition, b.Partition) })
	request := kmsg.NewPtrAlterPartitionAssignmentsRequest()
	request.TimeoutMillis = admin.TimeoutMillis
	for i, m := range moves {
		if i == 0 || moves[i-1].Topic != m.Topic {
			request.Topics = append(request.Topics, kmsg.AlterPartitionAssignmentsRequestTopic{Topic: m.Topic})
		}
		topic := &request.Topics[len(request.Topics)-1]
		topic.Partitions = append(topic.Partitions, kmsg.AlterPartitionAssignmentsRequestTopicPartition{Partition: m.Index, Replicas: m.to})
	}
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return err
	}
	err = admin.Error(reply.ErrorCode, reply.ErrorMessage)
	for _, topic := range reply.Topics {
		for _, p := range topic.Partitions {
			if refusal := admin.Error(p.ErrorCode, p.ErrorMessage); refusal != nil && p.ErrorCode != noReassignmentInProgress {
				err = errors.Join(err, fmt.Errorf("reassigning %s-%d: %w", topic.Topic, p.Partition, refusal))
			}
		}
	}
	return err
}

func elect(ctx context.Context, s *admin.Session, keys []admin.Partition) error {
	if len(keys) == 0 {
		return nil
	}
	partitions := make([]kafka.Partition, len(keys))
	for i, key := range slices.SortedFunc(slices.Values(keys), inOrder) {
		partitions[i] = kafka.Partition{Topic: key.Topic, Index: key.Index}
	}
	return s.ElectPreferred(ctx, partitions)
}

func alterTopics(ctx context.Context, s *admin.Session, changes map[string]admin.Changes) error {
	refused, err := s.AlterTopicConfigs(ctx, changes)
	for _, topic := range slices.Sorted(maps.Keys(refused)) {
		err = errors.Join(err, fmt.Errorf("changing the throttle of topic %s: %w", topic, refused[topic]))
	}
	return err
}
