package topics

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

type syncer struct {
	*admin.Session
	claims map[string]*Claim
}

// Sync acts for the active claims. Kafka's refusal of one is recorded in it; the error is for the cluster as a whole.
// While busy is true, call it again soon.
func Sync(ctx context.Context, session *admin.Session, cluster string, throttle int64, claims []*Claim) (busy bool, _ error) {
	claims = slices.DeleteFunc(slices.Clone(claims), func(c *Claim) bool { return !c.Active() })
	s := syncer{session, map[string]*Claim{}}
	topics, err := s.Topics(ctx)
	if err != nil {
		return false, err
	}
	var existing []string
	for _, c := range claims {
		s.claims[c.name] = c
		if _, exists := topics[c.name]; exists {
			existing = append(existing, c.name)
		}
	}
	configs, err := s.TopicConfigs(ctx, existing)
	if err != nil {
		return false, err
	}
	w := plan(claims, topics, configs)
	for _, step := range []struct {
		claims []*Claim
		call   func(context.Context, []*Claim) error
	}{{w.remove, s.remove}, {w.create, s.create}, {w.grow, s.grow}} {
		for _, batch := range batches(step.claims) {
			if err := step.call(ctx, batch); err != nil {
				return false, err
			}
		}
	}
	refused, err := s.AlterTopicConfigs(ctx, w.configure)
	if err != nil {
		return false, err
	}
	for name, err := range refused {
		s.settle(name, "changing its config", err)
	}

	progress, err := reassign.Step(ctx, session, cluster, reassign.Goal{Job: reassign.ReplicationFactor, Factors: w.factors, BytesPerSecond: throttle})
	for _, c := range claims {
		c.noteReplicas(progress, err)
		busy = busy || c.Undecided
	}
	return busy || err != nil || len(progress.Left) > 0 || !progress.Done && len(progress.Refused) == 0, nil
}

func (c *Claim) noteReplicas(progress reassign.Progress, err error) {
	if progress.Left == nil { // Nothing is known, so the status stays.
		if c.Status.ReplicasChange != nil || c.Resource.Status.ObservedGeneration != c.Resource.Generation && c.Resource.Spec.Replicas > 0 {
			c.fail(reasonKafka, "%v", err)
		}
		return
	}
	c.Status.ReplicasChange = nil
	if why, refused := progress.Refused[c.name]; refused {
		c.fail(reasonNotSupported, "spec.replicas: %s", why)
	} else if left := progress.Left[c.name]; left > 0 {
		message := fmt.Sprintf("%d partitions are left", left)
		if err != nil {
			message += ": " + err.Error()
		} else if progress.Waiting != "" {
			message += "; " + progress.Waiting
		}
		c.Status.ReplicasChange = &strimzi.ReplicasChange{TargetReplicas: c.Resource.Spec.Replicas, State: "ongoing", Message: message}
		c.fail("ReplicasChanging", "%s", message)
	}
}

// settle records Kafka's answer for a topic, and returns its claim if that was a success.
func (s syncer) settle(name, doing string, err error) *Claim {
	c := s.claims[name]
	switch {
	case c == nil || err == nil:
		return c
	case errors.Is(err, kafkago.TopicAlreadyExists), errors.Is(err, kafkago.UnknownTopicOrPartition),
		errors.Is(err, kafkago.RequestTimedOut), errors.Is(err, kafkago.NotController):
		c.Undecided = true // The broker's metadata lags, or the controller is still at work.
	default:
		c.fail(reasonKafka, "%s: %v", doing, err)
	}
	return nil
}

func (s syncer) create(ctx context.Context, claims []*Claim) error {
	request := kmsg.NewPtrCreateTopicsRequest()
	request.TimeoutMillis = admin.TimeoutMillis
	for _, c := range claims {
		spec := c.Resource.Spec
		topic := kmsg.CreateTopicsRequestTopic{Topic: c.name, NumPartitions: cmp.Or(spec.Partitions, -1), ReplicationFactor: int16(cmp.Or(spec.Replicas, -1))}
		for _, key := range slices.Sorted(maps.Keys(c.config)) {
			topic.Configs = append(topic.Configs, kmsg.CreateTopicsRequestTopicConfig{Name: key, Value: new(c.config[key])})
		}
		request.Topics = append(request.Topics, topic)
	}
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return err
	}
	for _, topic := range reply.Topics {
		if c := s.settle(topic.Topic, "creating the topic", admin.Error(topic.ErrorCode, topic.ErrorMessage)); c != nil {
			c.Status.TopicName, c.Status.TopicID = c.name, topicID(topic.TopicID)
			// In ZooKeeper mode the reply may lack the id.
			c.Undecided = topic.TopicID == [16]byte{}
		}
	}
	return nil
}

func (s syncer) grow(ctx context.Context, claims []*Claim) error {
	request := kmsg.NewPtrCreatePartitionsRequest()
	request.TimeoutMillis = admin.TimeoutMillis
	for _, c := range claims {
		request.Topics = append(request.Topics, kmsg.CreatePartitionsRequestTopic{Topic: c.name, Count: c.Resource.Spec.Partitions})
	}
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return err
	}
	for _, topic := range reply.Topics {
		s.settle(topic.Topic, "adding partitions", admin.Error(topic.ErrorCode, topic.ErrorMessage))
	}
	return nil
}

func (s syncer) remove(ctx context.Context, claims []*Claim) error {
	request := kmsg.NewPtrDeleteTopicsRequest()
	request.TimeoutMillis = admin.TimeoutMillis
	for _, c := range claims {
		request.Topics = append(request.Topics, kmsg.DeleteTopicsRequestTopic{Topic: &c.name})
	}
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return err
	}
	for _, topic := range reply.Topics {
		const doing = `deleting the topic (to keep it, annotate the resource with strimzi.io/managed: "false")`
		if c := s.settle(ptr.Deref(topic.Topic, ""), doing, admin.Error(topic.ErrorCode, topic.ErrorMessage)); c != nil {
			c.Release = true
		}
	}
	return nil
}
