package admin

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// Batch is how many resources go in one call.
const Batch = 200

// Changes are settings by key; nil deletes one.
type Changes map[string]*string

func (c Changes) resource(kind kmsg.ConfigResourceType, name string) kmsg.IncrementalAlterConfigsRequestResource {
	resource := kmsg.IncrementalAlterConfigsRequestResource{ResourceType: kind, ResourceName: name}
	for _, key := range slices.Sorted(maps.Keys(c)) {
		config := kmsg.IncrementalAlterConfigsRequestResourceConfig{Name: key, Value: c[key]}
		if config.Value == nil {
			config.Op = kmsg.IncrementalAlterConfigOpDelete
		}
		resource.Configs = append(resource.Configs, config)
	}
	return resource
}

// DescribeTopicConfigs visits each topic that Kafka can describe, with the values in effect: all, or those of some keys.
func (s *Session) DescribeTopicConfigs(ctx context.Context, topics, keys []string, visit func(string, []kmsg.DescribeConfigsResponseResourceConfig)) error {
	for batch := range slices.Chunk(topics, Batch) {
		request := kmsg.NewPtrDescribeConfigsRequest()
		for _, topic := range batch {
			request.Resources = append(request.Resources, kmsg.DescribeConfigsRequestResource{
				ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: topic, ConfigNames: keys,
			})
		}
		reply, err := request.RequestWith(ctx, s)
		if err != nil {
			return err
		}
		for _, resource := range reply.Resources {
			if resource.ErrorCode == 0 {
				visit(resource.ResourceName, resource.Configs)
			}
		}
	}
	return nil
}

// BrokerConfig returns those of some settings that have a value on the session's own broker.
func (s *Session) BrokerConfig(ctx context.Context, keys []string) (map[string]string, error) {
	id, err := names.NodeID(s.pod)
	if err != nil {
		return nil, err
	}
	return brokerConfig(ctx, s.Conn, id, keys, func(kmsg.ConfigSource) bool { return true })
}

func brokerConfig(ctx context.Context, conn *kafka.Conn, id int32, keys []string, from func(kmsg.ConfigSource) bool) (map[string]string, error) {
	request := kmsg.NewPtrDescribeConfigsRequest()
	request.Resources = []kmsg.DescribeConfigsRequestResource{{ResourceType: kmsg.ConfigResourceTypeBroker, ResourceName: strconv.Itoa(int(id)), ConfigNames: keys}}
	reply, err := request.RequestWith(ctx, conn)
	if err != nil {
		return nil, err
	}
	values := map[string]string{}
	for _, resource := range reply.Resources {
		if err := Error(resource.ErrorCode, resource.ErrorMessage); err != nil {
			return nil, fmt.Errorf("reading the settings of broker %d: %w", id, err)
		}
		for _, config := range resource.Configs {
			if config.Value != nil && from(config.Source) {
				values[config.Name] = *config.Value
			}
		}
	}
	return values, nil
}

// AlterTopicConfigs returns Kafka's refusals by topic.
func (s *Session) AlterTopicConfigs(ctx context.Context, changes map[string]Changes) (map[string]error, error) {
	refused := map[string]error{}
	for batch := range slices.Chunk(slices.Sorted(maps.Keys(changes)), Batch) {
		request := kmsg.NewPtrIncrementalAlterConfigsRequest()
		for _, topic := range batch {
			request.Resources = append(request.Resources, changes[topic].resource(kmsg.ConfigResourceTypeTopic, topic))
		}
		reply, err := request.RequestWith(ctx, s)
		if err != nil {
			return nil, err
		}
		for _, resource := range reply.Resources {
			if err := Error(resource.ErrorCode, resource.ErrorMessage); err != nil {
				refused[resource.ResourceName] = err
			}
		}
	}
	return refused, nil
}

// OwnConfig returns those of some settings that a broker has a dynamic value for, its own or the cluster's.
func OwnConfig(ctx context.Context, broker Broker, conn *kafka.Conn, keys []string) (map[string]string, error) {
	return brokerConfig(ctx, conn, broker.ID, keys, func(source kmsg.ConfigSource) bool {
		return source == kmsg.ConfigSourceDynamicBrokerConfig || source == kmsg.ConfigSourceDynamicDefaultBrokerConfig
	})
}

// AlterOwnConfig must go to the broker itself, since no other takes its settings.
func AlterOwnConfig(ctx context.Context, broker Broker, conn *kafka.Conn, changes Changes) error {
	request := kmsg.NewPtrIncrementalAlterConfigsRequest()
	request.Resources = append(request.Resources, changes.resource(kmsg.ConfigResourceTypeBroker, strconv.Itoa(int(broker.ID))))
	reply, err := request.RequestWith(ctx, conn)
	if err != nil {
		return err
	}
	for _, resource := range reply.Resources {
		err = errors.Join(err, Error(resource.ErrorCode, resource.ErrorMessage))
	}
	return err
}
