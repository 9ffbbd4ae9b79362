package topics

import (
	"context"
	"encoding/base64"
	"maps"
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Snapshot is what Kafka has of the topics that resources name.
type Snapshot struct {
	topics map[string]*topic
}

type topic struct {
	id         string
	internal   bool
	partitions int
	// config is what is set on the topic itself, or nil if Kafka could not describe it.
	config map[string]string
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
		if t, exists := all[topicName(r)]; exists {
			s.topics[topicName(r)] = &topic{id: topicID(t.TopicID), internal: t.IsInternal, partitions: len(t.Partitions)}
		}
	}
	configs, err := session.TopicConfigs(ctx, slices.Sorted(maps.Keys(s.topics)))
	if err != nil {
		return nil, err
	}
	for name, t := range s.topics {
		t.config = configs[name]
	}
	return s, nil
}
