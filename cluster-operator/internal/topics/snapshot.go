package topics

import (
	"context"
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

// Read asks Kafka for the settings of the resources' topics.
func Read(ctx context.Context, session *admin.Session, catalog Catalog, resources []*strimzi.KafkaTopic) (*Snapshot, error) {
	s := &Snapshot{topics: map[string]*topic{}}
	for _, r := range resources {
		if t, exists := catalog[Name(r)]; exists {
			s.topics[Name(r)] = &t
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
