package topics

import (
	"context"
	"encoding/base64"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
)

// Catalog has every topic in Kafka by name, without its settings.
type Catalog map[string]topic

type topic struct {
	id                                       string
	internal                                 bool
	partitions, fewestReplicas, mostReplicas int
	// config is what is set on the topic itself, or nil if Kafka has not described it.
	config map[string]string
	// retention has the values in effect of the retentionKeys.
	retention map[string]string
}

func topicID(id [16]byte) string { return base64.RawURLEncoding.EncodeToString(id[:]) }

// ReadCatalog asks Kafka which topics it has.
func ReadCatalog(ctx context.Context, session *admin.Session) (Catalog, error) {
	all, err := session.Topics(ctx)
	catalog := make(Catalog, len(all))
	for name, metadata := range all {
		catalog[name] = newTopic(name, metadata)
	}
	return catalog, err
}

func newTopic(name string, metadata *kmsg.MetadataResponseTopic) topic {
	t := topic{id: topicID(metadata.TopicID), internal: metadata.IsInternal || internal(name), partitions: len(metadata.Partitions)}
	for i, p := range metadata.Partitions {
		if t.mostReplicas = max(t.mostReplicas, len(p.Replicas)); i == 0 || len(p.Replicas) < t.fewestReplicas {
			t.fewestReplicas = len(p.Replicas)
		}
	}
	return t
}

// hasOtherFactor reports whether a replication factor is asked for that some partition does not have.
func (t topic) hasOtherFactor(factor int) bool {
	return factor > 0 && (factor != t.fewestReplicas || factor != t.mostReplicas)
}
