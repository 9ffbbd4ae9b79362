package kafkatest

import (
	"cmp"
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
	authorizer := s.Authorizers[id]
	switch request := request.(type) {
	case *kmsg.ApiVersionsRequest:
		return s.versions(controller)
	case *kmsg.DescribeQuorumRequest:
		return s.quorum(!controller || id == s.Leader)
	case *kmsg.MetadataRequest:
		return s.metadata(request, partitions, authorizer)
	case *kmsg.DescribeLogDirsRequest:
		if authorizer.DeniesCluster { // Versions below 3 have no place for the code.
			return &kmsg.DescribeLogDirsResponse{ErrorCode: int16(kafkago.ClusterAuthorizationFailed)}
		}
		return logDirs(s.volumes(id), request.Topics == nil)
	case *kmsg.ListConfigResourcesRequest:
		return configResources(request, partitions, authorizer)
	case *kmsg.DescribeConfigsRequest:
		return s.configs(request, partitions, id)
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
		keys = append(keys, kmsg.Metadata, kmsg.DescribeLogDirs, kmsg.DescribeConfigs, kmsg.ListPartitionReassignments, kmsg.ElectLeaders, kmsg.ListConfigResources)
	}
	reply := kmsg.NewPtrApiVersionsResponse()
	reply.FinalizedFeatures = []kmsg.ApiVersionsResponseFinalizedFeature{{Name: "metadata.version", MaxVersionLevel: s.MetadataLevel}}
	for _, key := range keys {
		version, old := s.MaxVersions[key]
		if !old {
			version = key.Request().MaxVersion()
		}
		reply.ApiKeys = append(reply.ApiKeys, kmsg.ApiVersionsResponseApiKey{ApiKey: key.Int16(), MaxVersion: version})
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

func (s *State) volumes(id int32) []kafka.Volume {
	if volumes, listed := s.Volumes[id]; listed {
		return volumes
	}
	only := kafka.Volume{Name: "data"}
	for _, p := range s.Partitions {
		if slices.Contains(p.Replicas, id) {
			only.Partitions = append(only.Partitions, p.String())
		}
	}
	return []kafka.Volume{only}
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
				if len(dir.Topics) == 0 || dir.Topics[len(dir.Topics)-1].Topic != name[:at] {
					dir.Topics = append(dir.Topics, kmsg.DescribeLogDirsResponseDirTopic{Topic: name[:at]})
				}
				topic := &dir.Topics[len(dir.Topics)-1]
				topic.Partitions = append(topic.Partitions, kmsg.DescribeLogDirsResponseDirTopicPartition{Partition: int32(index)})
			}
		}
		reply.Dirs = append(reply.Dirs, dir)
	}
	return reply
}

// metadata names the brokers as the pods of a cluster "c".
func (s *State) metadata(request *kmsg.MetadataRequest, partitions []kafka.Partition, authorizer Authorizer) kmsg.Response {
	reply := kmsg.NewPtrMetadataResponse()
	for _, id := range s.Brokers {
		if !s.Down[id] {
			reply.Brokers = append(reply.Brokers, kmsg.MetadataResponseBroker{NodeID: id, Host: "c-" + strconv.Itoa(int(id))})
		}
	}
	named := map[string]bool{}
	for _, topic := range request.Topics {
		named[*topic.Topic] = true
		code := kafkago.UnknownTopicOrPartition
		switch {
		case authorizer.hides(*topic.Topic): // Kafka does not tell whether it exists.
			code = kafkago.TopicAuthorizationFailed
		case slices.ContainsFunc(partitions, func(p kafka.Partition) bool { return p.Topic == *topic.Topic }):
			continue
		case request.AllowAutoTopicCreation:
			s.AutoCreated = append(s.AutoCreated, *topic.Topic)
		}
		reply.Topics = append(reply.Topics, kmsg.MetadataResponseTopic{Topic: topic.Topic, ErrorCode: int16(code)})
	}
	for i, p := range partitions {
		if request.Topics != nil && !named[p.Topic] || authorizer.hides(p.Topic) {
			continue
		}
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

func (s *State) configs(request *kmsg.DescribeConfigsRequest, partitions []kafka.Partition, id int32) kmsg.Response {
	minISR := map[string]int{}
	for _, p := range partitions {
		minISR[p.Topic] = cmp.Or(minISR[p.Topic], p.MinISR)
	}
	authorizer, hasOne := s.Authorizers[id]
	reply := kmsg.NewPtrDescribeConfigsResponse()
	for _, asked := range request.Resources {
		resource := kmsg.DescribeConfigsResponseResource{ResourceName: asked.ResourceName}
		set := func(name, value string) {
			resource.Configs = []kmsg.DescribeConfigsResponseResourceConfig{{Name: name, Value: &value}}
		}
		const class = "authorizer.class.name"
		switch broker := asked.ResourceType == kmsg.ConfigResourceTypeBroker; {
		case broker && authorizer.DeniesCluster:
			resource.ErrorCode = int16(kafkago.ClusterAuthorizationFailed)
		case broker && asked.ResourceName != "" && asked.ResourceName != strconv.Itoa(int(id)):
			resource.ErrorCode = int16(kafkago.InvalidRequest)
		case broker && !slices.Contains(asked.ConfigNames, class): // It has no other settings.
		case broker && hasOne:
			set(class, "example.Authorizer")
		case broker:
			set(class, "")
		case authorizer.hides(asked.ResourceName):
			resource.ErrorCode = int16(kafkago.TopicAuthorizationFailed)
		case minISR[asked.ResourceName] == 0:
			resource.ErrorCode = int16(kafkago.UnknownTopicOrPartition)
		default:
			set("min.insync.replicas", strconv.Itoa(minISR[asked.ResourceName]))
		}
		reply.Resources = append(reply.Resources, resource)
	}
	return reply
}

// configResources names hidden topics too, as Kafka does.
func configResources(request *kmsg.ListConfigResourcesRequest, partitions []kafka.Partition, authorizer Authorizer) kmsg.Response {
	reply := kmsg.NewPtrListConfigResourcesResponse()
	if authorizer.DeniesCluster {
		reply.ErrorCode = int16(kafkago.ClusterAuthorizationFailed)
		return reply
	}
	const topics = int8(kmsg.ConfigResourceTypeTopic)
	for i, p := range partitions {
		if slices.Contains(request.ResourceTypes, topics) && (i == 0 || partitions[i-1].Topic != p.Topic) {
			reply.ConfigResources = append(reply.ConfigResources, kmsg.ListConfigResourcesResponseConfigResource{Name: p.Topic, Type: topics})
		}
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
