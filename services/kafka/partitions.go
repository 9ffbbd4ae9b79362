package kafka

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/describeconfigs"
	"github.com/segmentio/kafka-go/protocol/electleaders"
	"github.com/segmentio/kafka-go/protocol/listpartitionreassignments"
	"github.com/segmentio/kafka-go/protocol/metadata"
)

// controllerTimeoutMs is how long the controller may work on a call that a broker forwards for us.
const controllerTimeoutMs = 5000

// Partition is one partition's placement and health.
type Partition struct {
	Topic string
	Index int32
	// Leader is -1 when there is none.
	Leader      int32
	LeaderEpoch int32
	// Replicas starts with the preferred leader. In a reassignment it is the old replicas and the new.
	Replicas []int32
	// ISR holds the replicas that every broker asked has in sync, and Disputed those that only some have.
	ISR      []int32
	Disputed []int32
	// Offline are the replicas whose broker is fenced, or whose volume has failed.
	Offline []int32
	// Adding are the replicas that a reassignment is adding, and Removing those that it will drop.
	Adding, Removing []int32
	// MinISR is the topic's min.insync.replicas, which may exceed the number of replicas.
	MinISR int
}

// String is the name by which Kafka's tools know the partition.
func (p *Partition) String() string { return p.Topic + "-" + strconv.Itoa(int(p.Index)) }

func comparePartitions(a, b Partition) int {
	return cmp.Or(cmp.Compare(a.Topic, b.Topic), cmp.Compare(a.Index, b.Index))
}

// partitions is this broker's copy of every partition, internal ones too, in order.
func (c *Conn) partitions(ctx context.Context) ([]Partition, Registry, error) {
	reply, err := call[*metadata.Response](ctx, c, &metadata.Request{})
	if err != nil {
		return nil, Registry{}, fmt.Errorf("reading metadata: %w", err)
	}
	return c.withMinISR(ctx, reply)
}

func (c *Conn) withMinISR(ctx context.Context, reply *metadata.Response) ([]Partition, Registry, error) {
	minISR, err := c.minISR(ctx, reply.Topics)
	if err != nil {
		return nil, Registry{}, fmt.Errorf("reading min.insync.replicas: %w", err)
	}
	var all []Partition
	for _, topic := range reply.Topics {
		if err := Error(topic.ErrorCode, ""); err != nil {
			return nil, Registry{}, fmt.Errorf("reading metadata of topic %s: %w", topic.Name, err)
		}
		if minISR[topic.Name] == 0 {
			continue // deleted between the two calls
		}
		for _, p := range topic.Partitions {
			all = append(all, Partition{
				Topic: topic.Name, Index: p.PartitionIndex, Leader: p.LeaderID, LeaderEpoch: p.LeaderEpoch,
				Replicas: p.ReplicaNodes, Offline: p.OfflineReplicas, MinISR: minISR[topic.Name],
				ISR: slices.DeleteFunc(p.IsrNodes, func(id int32) bool { return slices.Contains(p.OfflineReplicas, id) }),
			})
		}
	}
	slices.SortFunc(all, comparePartitions)
	registry := Registry{ClusterID: reply.ClusterID, Controller: reply.ControllerID}
	for _, broker := range reply.Brokers {
		registry.Alive = append(registry.Alive, broker.NodeID)
	}
	return all, registry, nil
}

func (c *Conn) minISR(ctx context.Context, topics []metadata.ResponseTopic) (map[string]int, error) {
	values := make(map[string]int, len(topics))
	for batch := range slices.Chunk(topics, 2000) {
		request := &describeconfigs.Request{}
		for _, topic := range batch {
			request.Resources = append(request.Resources, describeconfigs.RequestResource{
				ResourceType: int8(kafkago.ResourceTypeTopic), ResourceName: topic.Name,
				ConfigNames: []string{"min.insync.replicas"},
			})
		}
		reply, err := call[*describeconfigs.Response](ctx, c, request)
		if err != nil {
			return nil, err
		}
		if len(reply.Resources) != len(batch) {
			return nil, fmt.Errorf("asked about %d topics and was told about %d", len(batch), len(reply.Resources))
		}
		for _, topic := range reply.Resources {
			err := Error(topic.ErrorCode, topic.ErrorMessage)
			if errors.Is(err, kafkago.UnknownTopicOrPartition) {
				continue
			}
			if err != nil {
				return nil, fmt.Errorf("topic %s: %w", topic.ResourceName, err)
			}
			if len(topic.ConfigEntries) != 1 {
				return nil, fmt.Errorf("topic %s has no value", topic.ResourceName)
			}
			if values[topic.ResourceName], err = strconv.Atoi(topic.ConfigEntries[0].ConfigValue); err != nil {
				return nil, fmt.Errorf("topic %s: %w", topic.ResourceName, err)
			}
		}
	}
	return values, nil
}

// markAdding fills in Adding. The partitions must be in order.
func (c *Conn) markAdding(ctx context.Context, all []Partition) error {
	reply, err := call[*listpartitionreassignments.Response](ctx, c, &listpartitionreassignments.Request{TimeoutMs: controllerTimeoutMs})
	if err == nil {
		err = Error(reply.ErrorCode, reply.ErrorMessage)
	}
	if err != nil {
		return fmt.Errorf("listing reassignments: %w", err)
	}
	for _, topic := range reply.Topics {
		for _, p := range topic.Partitions {
			if i, found := slices.BinarySearchFunc(all, Partition{Topic: topic.Name, Index: p.PartitionIndex}, comparePartitions); found {
				all[i].Adding, all[i].Removing = p.AddingReplicas, p.RemovingReplicas
			}
		}
	}
	return nil
}

// merge joins two brokers' ordered copies, of which either may be the older, into the more cautious one.
func merge(a, b []Partition) []Partition {
	all := make([]Partition, 0, max(len(a), len(b)))
	for len(a) > 0 && len(b) > 0 {
		switch order := comparePartitions(a[0], b[0]); {
		case order < 0:
			all, a = append(all, a[0]), a[1:]
		case order > 0:
			all, b = append(all, b[0]), b[1:]
		default:
			all, a, b = append(all, mergeOne(a[0], b[0])), a[1:], b[1:]
		}
	}
	return append(append(all, a...), b...)
}

func mergeOne(a, b Partition) Partition {
	if b.LeaderEpoch > a.LeaderEpoch {
		a, b = b, a
	}
	a.MinISR = max(a.MinISR, b.MinISR)
	if !slices.Equal(a.Replicas, b.Replicas) {
		a.Replicas = slices.Concat(a.Replicas, without(b.Replicas, a.Replicas))
	}
	if !slices.Equal(a.ISR, b.ISR) || len(b.Disputed) > 0 {
		disputed := slices.Concat(a.Disputed, b.Disputed, without(a.ISR, b.ISR), without(b.ISR, a.ISR))
		slices.Sort(disputed)
		a.Disputed = slices.Compact(disputed)
		a.ISR = without(a.ISR, a.Disputed)
	}
	return a
}

func without(ids, drop []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(ids), func(id int32) bool { return slices.Contains(drop, id) })
}

// ElectPreferred makes the first replica of each partition its leader. Partitions of one topic must be adjacent.
func (c *Conn) ElectPreferred(ctx context.Context, partitions []Partition) error {
	if len(partitions) == 0 {
		return nil
	}
	request := &electleaders.Request{TimeoutMs: controllerTimeoutMs}
	for i, p := range partitions {
		if i == 0 || partitions[i-1].Topic != p.Topic {
			request.TopicPartitions = append(request.TopicPartitions, electleaders.RequestTopicPartitions{Topic: p.Topic})
		}
		last := &request.TopicPartitions[len(request.TopicPartitions)-1]
		last.PartitionIDs = append(last.PartitionIDs, p.Index)
	}
	reply, err := call[*electleaders.Response](ctx, c, request)
	if err != nil {
		return err
	}
	for _, topic := range reply.ReplicaElectionResults {
		for _, p := range topic.PartitionResults {
			if err := Error(p.ErrorCode, p.ErrorMessage); err != nil && !errors.Is(err, kafkago.ElectionNotNeeded) {
				return fmt.Errorf("partition %s-%d: %w", topic.Topic, p.PartitionID, err)
			}
		}
	}
	return Error(reply.ErrorCode, "")
}
