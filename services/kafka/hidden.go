package kafka

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/metadata"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// This file finds the topics that an authorizer hides. Asked for all topics, Kafka leaves out in silence those that we may
// not describe. Asked for one by name, it refuses, whether or not the topic exists. A broker's list of its logs needs
// only a permission on the cluster, and is not filtered.

// HiddenAdvice ends each message about hidden topics.
const HiddenAdvice = "let User:CN=cluster-operator,O=io.strimzi describe the cluster and every topic"

// absentTopic is a name that no rule is likely to mention, so the answer about it is the authorizer's default.
const absentTopic = "ballast-probe-of-the-authorizer"

// MayHide reports false only if this broker, whose id is given, says that it has no authorizer.
func (c *Conn) MayHide(ctx context.Context, id int32) bool {
	const setting = "authorizer.class.name"
	request := kmsg.NewPtrDescribeConfigsRequest()
	request.Resources = []kmsg.DescribeConfigsRequestResource{{
		ResourceType: kmsg.ConfigResourceTypeBroker, ResourceName: strconv.Itoa(int(id)), ConfigNames: []string{setting},
	}}
	reply, err := request.RequestWith(ctx, c)
	return err != nil || len(reply.Resources) != 1 || !slices.ContainsFunc(reply.Resources[0].Configs, func(config kmsg.DescribeConfigsResponseResourceConfig) bool {
		return config.Name == setting && config.Value != nil && *config.Value == ""
	})
}

// UnseenLogs lists, sorted, the topics of which this broker has a log and that are not among those seen. They are hidden, or
// were just created or deleted, or are strays. Partial says that a log directory is offline, and may hold others.
func (c *Conn) UnseenLogs(ctx context.Context, seen map[string]bool) (topics []string, partial bool, _ error) {
	dirs, err := c.LogDirs(ctx, kmsg.NewPtrDescribeLogDirsRequest())
	for _, dir := range dirs {
		partial = partial || dir.ErrorCode != 0
		for _, topic := range dir.Topics {
			if !seen[topic.Topic] {
				topics = append(topics, topic.Topic)
			}
		}
	}
	slices.Sort(topics)
	return slices.Compact(topics), partial, err
}

// byName returns the metadata of the topics that exist and may be described, and the names that are refused. It creates none.
func (c *Conn) byName(ctx context.Context, topics []string) (_ *metadata.Response, refused []string, _ error) {
	if len(topics) == 0 {
		return &metadata.Response{}, nil, nil
	}
	reply, err := call[*metadata.Response](ctx, c, &metadata.Request{TopicNames: topics, AllowAutoTopicCreation: false})
	if err != nil {
		return nil, nil, fmt.Errorf("reading metadata: %w", err)
	}
	reply.Topics = slices.DeleteFunc(reply.Topics, func(topic metadata.ResponseTopic) bool {
		code := kafkago.Error(topic.ErrorCode)
		if code == kafkago.TopicAuthorizationFailed {
			refused = append(refused, topic.Name)
		}
		return code == kafkago.TopicAuthorizationFailed || code == kafkago.UnknownTopicOrPartition
	})
	slices.Sort(refused)
	return reply, refused, nil
}

// Doubt says why the topics seen may not be all, and is empty if nothing shows that. It tries the suspects, and then looks
// for what no broker that answers has a log of: from Kafka 4.1 by the list of all topics' names, which is not filtered either,
// and before that by whether the authorizer refuses by default.
func (c *Conn) Doubt(ctx context.Context, seen map[string]bool, suspects []string) string {
	all, listed := c.topicNames(ctx)
	if !listed {
		all = []string{absentTopic}
	}
	suspects = slices.Concat(suspects, slices.DeleteFunc(all, func(topic string) bool { return seen[topic] }))
	slices.Sort(suspects)
	_, refused, err := c.byName(ctx, slices.Compact(suspects))
	switch hidden := slices.DeleteFunc(slices.Clone(refused), func(topic string) bool { return topic == absentTopic }); {
	case err != nil:
		return "the check for hidden topics failed: " + Describe(err)
	case len(hidden) > 0:
		return "an authorizer hides " + SomeTopics(hidden) + " from Ballast"
	case len(refused) > 0:
		return "an authorizer lets Ballast describe only some topics"
	}
	return ""
}

func (c *Conn) topicNames(ctx context.Context) (topics []string, listed bool) {
	request := kmsg.NewPtrListConfigResourcesRequest()
	// Version 0 lists something else.
	if version, err := c.version(request.Key(), request.MaxVersion()); err != nil || version < 1 {
		return nil, false
	}
	request.ResourceTypes = []int8{int8(kmsg.ConfigResourceTypeTopic)}
	reply, err := request.RequestWith(ctx, c)
	if err != nil || reply.ErrorCode != 0 {
		return nil, false
	}
	for _, resource := range reply.ConfigResources {
		topics = append(topics, resource.Name)
	}
	return topics, true
}

// SomeTopics names the first few, and counts the rest.
func SomeTopics(topics []string) string {
	const most = 5
	switch {
	case len(topics) == 1:
		return "the topic " + topics[0]
	case len(topics) > most:
		return fmt.Sprintf("the topics %s and %d more", strings.Join(topics[:most], ", "), len(topics)-most)
	}
	return "the topics " + strings.Join(topics, ", ")
}

// Denied reports whether an error is the refusal of a call about the cluster.
func Denied(err error) bool { return errors.Is(err, kafkago.ClusterAuthorizationFailed) }
