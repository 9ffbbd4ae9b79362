package topics

import (
	"context"
	"encoding/base64"
	"maps"
	"slices"

	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Snapshot is what Kafka has of the topics that resources name.
type Snapshot struct {
	topics map[string]*topic
	// keys are the settings that Kafka has described, sorted.
	keys []string
	// defaults are a broker's for the retentionKeys. They are read only if one of those is to be removed.
	defaults map[string]string
}

type topic struct {
	id                                       string
	internal                                 bool
	partitions, fewestReplicas, mostReplicas int
	// config is what is set on the topic itself, or nil if Kafka could not describe it.
	config map[string]string
	// retention has the values in effect of the retentionKeys.
	retention map[string]string
}

func topicID(id [16]byte) string { return base64.RawURLEncoding.EncodeToString(id[:]) }

// Read asks Kafka about the resources' topics.
func Read(ctx context.Context, session *admin.Session, resources []*strimzi.KafkaTopic) (*Snapshot, error) {
	all, err := session.Topics(ctx)
	if err != nil {
		return nil, err
	}
	s := &Snapshot{topics: map[string]*topic{}}
	for _, r := range resources {
		if t, exists := all[Name(r)]; exists {
			s.topics[Name(r)] = newTopic(Name(r), t)
		}
	}
	if err := s.readConfigs(ctx, session); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(resources, s.losesRetention) {
		// Not from a topic's synonyms, which leave out a retention that is given in hours, as the default is.
		config, err := session.BrokerConfig(ctx, brokerKeys)
		if err != nil {
			return nil, err
		}
		s.defaults = topicDefaults(config)
	}
	return s, nil
}

func newTopic(name string, metadata kmsg.MetadataResponseTopic) *topic {
	t := &topic{id: topicID(metadata.TopicID), internal: metadata.IsInternal || internal(name), partitions: len(metadata.Partitions)}
	for i, p := range metadata.Partitions {
		if t.mostReplicas = max(t.mostReplicas, len(p.Replicas)); i == 0 || len(p.Replicas) < t.fewestReplicas {
			t.fewestReplicas = len(p.Replicas)
		}
	}
	return t
}

func (s *Snapshot) readConfigs(ctx context.Context, session *admin.Session) error {
	keys := map[string]bool{}
	err := session.DescribeTopicConfigs(ctx, slices.Sorted(maps.Keys(s.topics)), nil, func(name string, configs []kmsg.DescribeConfigsResponseResourceConfig) {
		t := s.topics[name]
		t.config, t.retention = map[string]string{}, map[string]string{}
		for _, config := range configs {
			keys[config.Name] = true
			if config.Source == kmsg.ConfigSourceDynamicTopicConfig {
				t.config[config.Name] = ptr.Deref(config.Value, "")
			}
			if slices.Contains(retentionKeys, config.Name) {
				t.retention[config.Name] = ptr.Deref(config.Value, "")
			}
		}
	})
	s.keys = slices.Sorted(maps.Keys(keys))
	return err
}

// losesRetention reports whether a resource leaves out one of the retentionKeys that its topic has.
func (s *Snapshot) losesRetention(r *strimzi.KafkaTopic) bool {
	t := s.topics[Name(r)]
	return t != nil && slices.ContainsFunc(retentionKeys, func(key string) bool {
		_, set := t.config[key]
		_, wanted := r.Spec.Config[key]
		return set && !wanted
	})
}
