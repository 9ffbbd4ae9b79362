package entities

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/topics"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// topicCluster is what is read once for all pages of topics.
type topicCluster struct {
	connection
	catalog topics.Catalog
}

// observedTopics is all that the decisions for one page of topics rest on.
type observedTopics struct {
	connection
	resources []*strimzi.KafkaTopic
	// inKafka is nil if Kafka has not answered.
	inKafka *topics.Snapshot
}

func (r reader) topics(ctx context.Context, key types.NamespacedName, resources []*strimzi.KafkaTopic) (topicCluster, [][]*strimzi.KafkaTopic, error) {
	cluster, err := r.topicCluster(ctx, key, resources)
	var moving map[string]bool
	if cluster.answers() {
		moving, cluster.unreachable = reassign.Moving(ctx, cluster.session)
	}
	return cluster, topics.Pages(resources, cluster.catalog, moving, r.pageSize), err
}

func (r reader) topicResources(ctx context.Context, key types.NamespacedName) ([]*strimzi.KafkaTopic, error) {
	var list strimzi.KafkaTopicList
	err := r.cache.List(ctx, &list, client.InNamespace(key.Namespace), client.UnsafeDisableDeepCopy)
	return picked(list.Items, func(topic *strimzi.KafkaTopic) bool { return clusterOf(topic) == key.Name }), err
}

func (r reader) topicCluster(ctx context.Context, key types.NamespacedName, resources []*strimzi.KafkaTopic) (c topicCluster, err error) {
	c.target, err = r.target(ctx, topicSection, key, slices.ContainsFunc(resources, deleted))
	if err != nil || c.kafka == nil || c.namespaceDeleted {
		return c, err
	}
	if c.session, c.unreachable = r.open(ctx, c.kafka); c.unreachable == nil {
		c.catalog, c.unreachable = topics.ReadCatalog(ctx, c.session)
	}
	return c, nil
}

func (c topicCluster) page(ctx context.Context, resources []*strimzi.KafkaTopic, unreachable error) observedTopics {
	seen := observedTopics{connection: c.connection, resources: resources}
	if seen.unreachable = unreachable; seen.answers() {
		seen.inKafka, seen.unreachable = topics.Read(ctx, c.session, c.catalog, resources)
	}
	return seen
}
