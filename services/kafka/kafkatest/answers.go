package kafkatest

import (
	"slices"
	"strconv"
	"strings"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/services/kafka"
)

func (s *State) answer(request kmsg.Request, id int32, controller bool) kmsg.Response {
	partitions, stale := s.Stale[id]
	if !stale {
		partitions = s.Partitions
	}
	switch request := request.(type) {
	case *kmsg.ApiVersionsRequest:
		return s.versions(controller)
	case *kmsg.DescribeQuorumRequest:
		return s.quorum(!controller || id == s.Leader)
	case *kmsg.MetadataRequest:
		return s.metadata(partitions)
	case *kmsg.DescribeLogDirsRequest:
		return logDirs(s.Volumes[id], request.Topics == nil)
	case *kmsg.DescribeConfigsRequest:
		return minISR(request, partitions)
	case *kmsg.ListPartitionReassignmentsRequest:
		return reassignments(partitions)
	case *kmsg.ElectLeadersRequest:
		for i := range s.Partitions {
			p := &s.Partitions[i]
			if slices.ContainsFunc(request.Topics, func(t kmsg.ElectLeadersRequestTopic) bool {
				return t.Topic == p.Topic && slices.Contains(t.Partitions, p.Index)
			}) {
				p.Leader = p.Replicas[0]
			}
		}
		return kmsg.NewPtrElectLeadersResponse()
	}
	return nil
}

func (s *State) versions(controller bool) kmsg.Response {
	keys := []kmsg.Key{kmsg.ApiVersions, kmsg.DescribeQuorum}
	if !controller {
		keys = append(keys, kmsg.Metadata, kmsg.DescribeLogDirs, kmsg.DescribeConfigs, kmsg.ListPartitionReassignments, kmsg.ElectLeaders)
	}
	reply := kmsg.NewPtrApiVersionsResponse()
	reply.FinalizedFeatures = []kmsg.ApiVersionsResponseFinalizedFeature{{Name: "metadata.version", MaxVersionLevel: s.MetadataLevel}}
	for _, key := range keys {
		reply.ApiKeys = append(reply.ApiKeys, kmsg.ApiVersionsResponseApiKey{ApiKey: key.Int16(), MaxVersion: key.Request().MaxVersion()})
	}
	return reply
}

func (s *State) quorum(leads bool) kmsg.Response {
	log := kmsg.DescribeQuorumResponseTopicPartition{LeaderID: s.Leader}
	if !leads {
		log.ErrorCode = int16(kafkago.NotLeaderForPartition)
	}
	// The leader's clock is far from ours, and a node that is down was last heard a minute ago.
	states := func(ids []int32) (all []kmsg.DescribeQuorumResponseTopicPartitionReplicaState) {
		for _, id := range ids {
			at := int64(1_000_000)
			if s.Down[id] {
				at -= 60_000
			}
			all = append(all, kmsg.DescribeQuorumResponseTopicPartitionReplicaState{ReplicaID: id, LastFetchTimestamp: at, LastCaughtUpTimestamp: at})
		}
		return all
	}
	log.CurrentVoters, log.Observers = states(s.Voters), states(s.Brokers)
	return &kmsg.DescribeQuorumResponse{Topics: []kmsg.DescribeQuorumResponseTopic{{Partitions: []kmsg.DescribeQuorumResponseTopicPartition{log}}}}
}

func logDirs(volumes []kafka.Volume, withPartitions bool) kmsg.Response {
	reply := kmsg.NewPtrDescribeLogDirsResponse()
	for _, v := range volumes {
		dir := kmsg.DescribeLogDirsResponseDir{Dir: "/var/lib/kafka/" + v.Name + "/kafka-log", TotalBytes: 100, UsableBytes: int64(100 - v.UsedPercent)}
		if v.Error != "" {
			dir.ErrorCode, dir.TotalBytes, dir.UsableBytes = int16(kafkago.KafkaStorageError), -1, -1
		}
		for _, name := range v.Partitions {
			at := strings.LastIndexByte(name, '-')
			if index, _ := strconv.Atoi(name[at+1:]); withPartitions && v.Error == "" {
				dir.Topics = append(dir.Topics, kmsg.DescribeLogDirsResponseDirTopic{
					Topic: name[:at], Partitions: []kmsg.DescribeLogDirsResponseDirTopicPartition{{Partition: int32(index)}},
				})
			}
		}
		reply.Dirs = append(reply.Dirs, dir)
	}
	return reply
}

func (s *State) metadata(partitions []kafka.Partition) kmsg.Response {
	reply := kmsg.NewPtrMetadataResponse()
	for _, id := range s.Brokers {
		if !s.Down[id] {
			reply.Brokers = append(reply.Brokers, kmsg.MetadataResponseBroker{NodeID: id})
		}
	}
	for i, p := range partitions {
		if i == 0 || partitions[i-1].Topic != p.Topic {
			reply.Topics = append(reply.Topics, kmsg.MetadataResponseTopic{Topic: &p.Topic})
		}
		topic := &reply.Topics[len(reply.Topics)-1]
		topic.Partitions = append(topic.Partitions, kmsg.MetadataResponseTopicPartition{
			Partition: p.Index, Leader: p.Leader, LeaderEpoch: p.LeaderEpoch, Replicas: p.Replicas, ISR: p.ISR, OfflineReplicas: p.Offline,
		})
	}
	return reply
}

func minISR(request *kmsg.DescribeConfigsRequest, partitions []kafka.Partition) kmsg.Response {
	reply := kmsg.NewPtrDescribeConfigsResponse()
	for _, asked := range request.Resources {
		topic := kmsg.DescribeConfigsResponseResource{ResourceName: asked.ResourceName, ErrorCode: int16(kafkago.UnknownTopicOrPartition)}
		if asked.ResourceType == kmsg.ConfigResourceTypeBroker {
			topic.ErrorCode = 0 // It has no settings.
		}
		if i := slices.IndexFunc(partitions, func(p kafka.Partition) bool { return p.Topic == asked.ResourceName && p.MinISR > 0 }); i >= 0 {
			topic.ErrorCode = 0
			topic.Configs = []kmsg.DescribeConfigsResponseResourceConfig{{Name: "min.insync.replicas", Value: new(strconv.Itoa(partitions[i].MinISR))}}
		}
		reply.Resources = append(reply.Resources, topic)
	}
	return reply
}

func reassignments(partitions []kafka.Partition) kmsg.Response {
	reply := kmsg.NewPtrListPartitionReassignmentsResponse()
	for _, p := range partitions {
		if len(p.Adding) > 0 {
			reply.Topics = append(reply.Topics, kmsg.ListPartitionReassignmentsResponseTopic{
				Topic:      p.Topic,
				Partitions: []kmsg.ListPartitionReassignmentsResponseTopicPartition{{Partition: p.Index, Replicas: p.Replicas, AddingReplicas: p.Adding}},
			})
		}
	}
	return reply
}
