package lag

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// The timestamps that ask for the ends of a log.
const latest, earliest = -1, -2

// Read asks each broker about the partitions that it leads and the groups that it coordinates. With an error it still
// returns what the other brokers said.
func Read(ctx context.Context, s *admin.Session, filter Filter) (*Snapshot, error) {
	reply, err := kmsg.NewPtrMetadataRequest().RequestWith(ctx, s)
	if err != nil {
		return nil, err
	}
	snapshot := &Snapshot{Brokers: reply.Brokers, Newest: map[admin.Partition]int64{}, Oldest: map[admin.Partition]int64{}}
	for _, topic := range reply.Topics {
		if topic.ErrorCode == 0 && filter.topics.has(ptr.Deref(topic.Topic, "")) {
			snapshot.Topics = append(snapshot.Topics, topic)
		}
	}
	var mu sync.Mutex
	// The groups come first, so that no committed offset is beyond the end that is then read.
	groupsErr := s.Each(ctx, s.Brokers, func(_ admin.Broker, conn *kafka.Conn) error {
		groups, err := readGroups(ctx, conn, filter)
		mu.Lock()
		defer mu.Unlock()
		snapshot.Groups = append(snapshot.Groups, groups...)
		return err
	})
	return snapshot, errors.Join(groupsErr, s.Each(ctx, s.Brokers, func(broker admin.Broker, conn *kafka.Conn) error {
		for timestamp, into := range map[int64]map[admin.Partition]int64{latest: snapshot.Newest, earliest: snapshot.Oldest} {
			reply, err := offsetsRequest(snapshot.Topics, broker.ID, timestamp).RequestWith(ctx, conn)
			if err != nil {
				return err
			}
			mu.Lock()
			for _, topic := range reply.Topics {
				for _, p := range topic.Partitions {
					if p.ErrorCode == 0 {
						into[admin.Partition{Topic: topic.Topic, Index: p.Partition}] = p.Offset
					}
				}
			}
			mu.Unlock()
		}
		return nil
	}))
}

func offsetsRequest(topics []kmsg.MetadataResponseTopic, leader int32, timestamp int64) *kmsg.ListOffsetsRequest {
	request := kmsg.NewPtrListOffsetsRequest()
	for _, topic := range topics {
		led := kmsg.ListOffsetsRequestTopic{Topic: *topic.Topic}
		for _, p := range topic.Partitions {
			if p.Leader == leader {
				led.Partitions = append(led.Partitions, kmsg.ListOffsetsRequestTopicPartition{Partition: p.Partition, CurrentLeaderEpoch: -1, Timestamp: timestamp})
			}
		}
		if len(led.Partitions) > 0 {
			request.Topics = append(request.Topics, led)
		}
	}
	return request
}

func readGroups(ctx context.Context, conn *kafka.Conn, filter Filter) (groups []Group, _ error) {
	listed, err := kmsg.NewPtrListGroupsRequest().RequestWith(ctx, conn)
	if err != nil {
		return nil, err
	}
	if err := admin.Error(listed.ErrorCode, nil); err != nil {
		return nil, fmt.Errorf("listing the groups: %w", err)
	}
	wanted := slices.DeleteFunc(listed.Groups, func(g kmsg.ListGroupsResponseGroup) bool {
		return !filter.groups.has(g.Group) || g.GroupType == "share"
	})
	for batch := range slices.Chunk(wanted, admin.Batch) {
		members, err := countMembers(ctx, conn, batch)
		if err != nil {
			return groups, err
		}
		request := kmsg.NewPtrOffsetFetchRequest()
		for _, g := range batch {
			request.Groups = append(request.Groups, kmsg.OffsetFetchRequestGroup{Group: g.Group, MemberEpoch: -1})
		}
		reply, err := request.RequestWith(ctx, conn)
		if err != nil {
			return groups, err
		}
		for _, g := range reply.Groups {
			if g.ErrorCode == 0 {
				groups = append(groups, Group{g.Group, members[g.Group], g.Topics})
			}
		}
	}
	return groups, nil
}

// countMembers asks in the way of each group's protocol.
func countMembers(ctx context.Context, conn *kafka.Conn, groups []kmsg.ListGroupsResponseGroup) (map[string]int, error) {
	members, classic, newer := map[string]int{}, kmsg.NewPtrDescribeGroupsRequest(), kmsg.NewPtrConsumerGroupDescribeRequest()
	for _, g := range groups {
		if g.GroupType == "consumer" {
			newer.Groups = append(newer.Groups, g.Group)
		} else {
			classic.Groups = append(classic.Groups, g.Group)
		}
	}
	described, err := classic.RequestWith(ctx, conn)
	if err != nil {
		return nil, err
	}
	for _, g := range described.Groups {
		members[g.Group] = len(g.Members)
	}
	if len(newer.Groups) == 0 {
		return members, nil
	}
	more, err := newer.RequestWith(ctx, conn)
	if err != nil {
		return nil, err
	}
	for _, g := range more.Groups {
		members[g.Group] = len(g.Members)
	}
	return members, nil
}
