//go:build apiserver

package entities

import (
	"crypto/tls"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"net"
	"slices"
	"strings"
	"sync"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// broker stands in for a cluster of one node, on the real protocol. It refuses settings that it does not know.
type broker struct {
	tls  *tls.Config
	host string

	mu        sync.Mutex
	topics    map[string]*fakeTopic
	acls      map[fakeACL]bool
	quotas    map[[2]string]float64
	passwords map[string]string
	// writes counts the calls that ask for a change.
	writes int
	down   bool
}

type fakeTopic struct {
	id         [16]byte
	partitions int32
	config     map[string]string
	// gaining says that partition 0 is being given a second replica.
	gaining bool
}

type fakeACL struct {
	principal, name, host string
	resource              kmsg.ACLResourceType
	pattern               kmsg.ACLResourcePatternType
	operation             kmsg.ACLOperation
	permission            kmsg.ACLPermissionType
}

var topicDefaults = map[string]string{
	"cleanup.policy": "delete", "retention.ms": "604800000", "retention.bytes": "-1", "segment.ms": "604800000",
	"delete.retention.ms": "86400000", "min.compaction.lag.ms": "0", "max.compaction.lag.ms": "9223372036854775807",
	"leader.replication.throttled.replicas": "",
}

var brokerSettings = map[string]string{"log.retention.hours": "168", "log.cleanup.policy": "delete"}

func (b *broker) with(do func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	do()
}

// holds lists all that the broker has, sorted.
func (b *broker) holds() string {
	var all []string
	b.with(func() {
		for name, topic := range b.topics {
			all = append(all, fmt.Sprintf("topic:%s:%d:%v", name, topic.partitions, topic.config))
		}
		for a := range b.acls {
			all = append(all, fmt.Sprintf("acl:%s:%s:%s:%s:%s:%s", strings.TrimPrefix(a.principal, "User:"), a.permission, a.operation, a.pattern, a.name, a.host))
		}
		for key := range b.quotas {
			all = append(all, "quota:"+key[0]+":"+key[1])
		}
		for name := range b.passwords {
			all = append(all, "password:"+name)
		}
	})
	slices.Sort(all)
	return strings.Join(all, " ")
}

func (b *broker) serve(socket net.Conn) {
	defer socket.Close()
	conn := tls.Server(socket, b.tls)
	for {
		var header struct {
			Size         int32
			Key, Version int16
			Correlation  int32
			ClientID     int16
		}
		if binary.Read(conn, binary.BigEndian, &header) != nil {
			return
		}
		body := make([]byte, header.Size-10)
		if _, err := io.ReadFull(conn, body); err != nil {
			return
		}
		request := kmsg.RequestForKey(header.Key)
		request.SetVersion(header.Version)
		frame := binary.BigEndian.AppendUint32(make([]byte, 4), uint32(header.Correlation))
		if body = body[header.ClientID:]; request.IsFlexible() {
			body, frame = body[1:], append(frame, 0)
		}
		if request.ReadFrom(body) != nil {
			return
		}
		reply := request.ResponseKind()
		b.with(func() { b.answer(request, reply) })
		frame = reply.AppendTo(frame)
		binary.BigEndian.PutUint32(frame, uint32(len(frame)-4))
		if _, err := conn.Write(frame); err != nil {
			return
		}
	}
}

func (b *broker) answer(request kmsg.Request, reply kmsg.Response) {
	if name := kmsg.NameForKey(request.Key()); strings.Contains(name, "Alter") || strings.HasPrefix(name, "Create") || strings.HasPrefix(name, "Delete") {
		b.writes++
	}
	if reply, ok := reply.(*kmsg.ApiVersionsResponse); ok {
		for _, key := range []kmsg.Key{
			kmsg.Metadata, kmsg.DescribeConfigs, kmsg.IncrementalAlterConfigs, kmsg.CreateTopics, kmsg.DeleteTopics, kmsg.CreatePartitions,
			kmsg.ListPartitionReassignments, kmsg.AlterPartitionAssignments, kmsg.DescribeACLs, kmsg.CreateACLs, kmsg.DeleteACLs, kmsg.DescribeClientQuotas,
			kmsg.AlterClientQuotas, kmsg.DescribeUserSCRAMCredentials, kmsg.AlterUserSCRAMCredentials, kmsg.DescribeLogDirs,
		} {
			reply.ApiKeys = append(reply.ApiKeys, kmsg.ApiVersionsResponseApiKey{ApiKey: key.Int16(), MaxVersion: key.Request().MaxVersion()})
		}
	}
	b.readTopics(request, reply)
	b.writeTopics(request, reply)
	b.readUsers(reply)
	b.writeUsers(request, reply)
}

func (b *broker) readTopics(request kmsg.Request, response kmsg.Response) {
	switch reply := response.(type) {
	case *kmsg.MetadataResponse:
		reply.Brokers = []kmsg.MetadataResponseBroker{{Host: b.host}}
		reply.ControllerID = -1
		for name, topic := range b.topics {
			listed := kmsg.MetadataResponseTopic{Topic: &name, TopicID: topic.id, IsInternal: name == "__consumer_offsets"}
			for i := range topic.partitions {
				listed.Partitions = append(listed.Partitions, kmsg.MetadataResponseTopicPartition{Partition: i, Replicas: []int32{0}, ISR: []int32{0}})
			}
			if topic.gaining {
				listed.Partitions[0].Replicas = []int32{0, 1}
			}
			reply.Topics = append(reply.Topics, listed)
		}
	case *kmsg.DescribeLogDirsResponse:
		reply.Dirs = []kmsg.DescribeLogDirsResponseDir{{Dir: "/var/lib/kafka/data/kafka-log0", TotalBytes: 1 << 30, UsableBytes: 1 << 30}}
	case *kmsg.ListPartitionReassignmentsResponse:
		for name, topic := range b.topics {
			if topic.gaining {
				reply.Topics = append(reply.Topics, kmsg.ListPartitionReassignmentsResponseTopic{
					Topic: name, Partitions: []kmsg.ListPartitionReassignmentsResponseTopicPartition{{Replicas: []int32{0, 1}, AddingReplicas: []int32{1}}},
				})
			}
		}
	case *kmsg.DescribeConfigsResponse:
		request := request.(*kmsg.DescribeConfigsRequest)
		for _, asked := range request.Resources {
			described := kmsg.DescribeConfigsResponseResource{ResourceName: asked.ResourceName}
			defaults, own := brokerSettings, map[string]string{}
			if asked.ResourceType == kmsg.ConfigResourceTypeTopic {
				defaults, own = topicDefaults, b.topics[asked.ResourceName].config
			}
			for key, fallback := range defaults {
				config := kmsg.DescribeConfigsResponseResourceConfig{Name: key, Value: &fallback, Source: kmsg.ConfigSourceDefaultConfig}
				if value, set := own[key]; set {
					config.Value, config.Source = &value, kmsg.ConfigSourceDynamicTopicConfig
				}
				if asked.ConfigNames == nil || slices.Contains(asked.ConfigNames, key) {
					described.Configs = append(described.Configs, config)
				}
			}
			reply.Resources = append(reply.Resources, described)
		}
	}
}

func checkConfig(config map[string]string) int16 {
	for key := range config {
		if _, known := topicDefaults[key]; !known {
			return int16(kafkago.InvalidConfiguration)
		}
	}
	return 0
}

func (b *broker) writeTopics(request kmsg.Request, response kmsg.Response) {
	switch reply := response.(type) {
	case *kmsg.CreateTopicsResponse:
		for _, asked := range request.(*kmsg.CreateTopicsRequest).Topics {
			topic := &fakeTopic{partitions: max(asked.NumPartitions, 1), config: map[string]string{}}
			copy(topic.id[:], fmt.Sprintf("%p", topic)[4:])
			for _, config := range asked.Configs {
				topic.config[config.Name] = *config.Value
			}
			if checkConfig(topic.config) == 0 {
				b.topics[asked.Topic] = topic
			}
			reply.Topics = append(reply.Topics, kmsg.CreateTopicsResponseTopic{Topic: asked.Topic, TopicID: topic.id, ErrorCode: checkConfig(topic.config)})
		}
	case *kmsg.CreatePartitionsResponse:
		for _, asked := range request.(*kmsg.CreatePartitionsRequest).Topics {
			b.topics[asked.Topic].partitions = asked.Count
			reply.Topics = append(reply.Topics, kmsg.CreatePartitionsResponseTopic{Topic: asked.Topic})
		}
	case *kmsg.AlterPartitionAssignmentsResponse:
		for _, asked := range request.(*kmsg.AlterPartitionAssignmentsRequest).Topics {
			b.topics[asked.Topic].gaining = asked.Partitions[0].Replicas != nil
		}
	case *kmsg.DeleteTopicsResponse:
		for _, asked := range request.(*kmsg.DeleteTopicsRequest).Topics {
			delete(b.topics, *asked.Topic)
			reply.Topics = append(reply.Topics, kmsg.DeleteTopicsResponseTopic{Topic: asked.Topic})
		}
	case *kmsg.IncrementalAlterConfigsResponse:
		for _, asked := range request.(*kmsg.IncrementalAlterConfigsRequest).Resources {
			next := maps.Clone(b.topics[asked.ResourceName].config)
			for _, config := range asked.Configs {
				if delete(next, config.Name); config.Value != nil {
					next[config.Name] = *config.Value
				}
			}
			if checkConfig(next) == 0 {
				b.topics[asked.ResourceName].config = next
			}
			reply.Resources = append(reply.Resources, kmsg.IncrementalAlterConfigsResponseResource{ResourceName: asked.ResourceName, ErrorCode: checkConfig(next)})
		}
	}
}

func (b *broker) readUsers(response kmsg.Response) {
	switch reply := response.(type) {
	case *kmsg.DescribeACLsResponse:
		for a := range b.acls {
			reply.Resources = append(reply.Resources, kmsg.DescribeACLsResponseResource{
				ResourceType: a.resource, ResourceName: a.name, ResourcePatternType: a.pattern,
				ACLs: []kmsg.DescribeACLsResponseResourceACL{{Principal: a.principal, Host: a.host, Operation: a.operation, PermissionType: a.permission}},
			})
		}
	case *kmsg.DescribeClientQuotasResponse:
		for key, value := range b.quotas {
			reply.Entries = append(reply.Entries, kmsg.DescribeClientQuotasResponseEntry{
				Entity: []kmsg.DescribeClientQuotasResponseEntryEntity{{Type: "user", Name: &key[0]}},
				Values: []kmsg.DescribeClientQuotasResponseEntryValue{{Key: key[1], Value: value}},
			})
		}
	case *kmsg.DescribeUserSCRAMCredentialsResponse:
		for name := range b.passwords {
			reply.Results = append(reply.Results, kmsg.DescribeUserSCRAMCredentialsResponseResult{
				User: name, CredentialInfos: []kmsg.DescribeUserSCRAMCredentialsResponseResultCredentialInfo{{Mechanism: 2}},
			})
		}
	}
}

func (b *broker) writeUsers(request kmsg.Request, response kmsg.Response) {
	switch request := request.(type) {
	case *kmsg.CreateACLsRequest:
		for _, a := range request.Creations {
			b.acls[fakeACL{a.Principal, a.ResourceName, a.Host, a.ResourceType, a.ResourcePatternType, a.Operation, a.PermissionType}] = true
		}
		response.(*kmsg.CreateACLsResponse).Results = make([]kmsg.CreateACLsResponseResult, len(request.Creations))
	case *kmsg.DeleteACLsRequest:
		for _, a := range request.Filters {
			delete(b.acls, fakeACL{*a.Principal, *a.ResourceName, *a.Host, a.ResourceType, a.ResourcePatternType, a.Operation, a.PermissionType})
		}
		response.(*kmsg.DeleteACLsResponse).Results = make([]kmsg.DeleteACLsResponseResult, len(request.Filters))
	case *kmsg.AlterClientQuotasRequest:
		for _, entry := range request.Entries {
			for _, op := range entry.Ops {
				key := [2]string{*entry.Entity[0].Name, op.Key}
				if b.quotas[key] = op.Value; op.Remove {
					delete(b.quotas, key)
				}
			}
		}
	case *kmsg.AlterUserSCRAMCredentialsRequest:
		for _, deletion := range request.Deletions {
			delete(b.passwords, deletion.Name)
		}
		for _, upsertion := range request.Upsertions {
			b.passwords[upsertion.Name] = string(upsertion.SaltedPassword)
		}
	}
}
