package entities

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/topics"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// topicCluster is what is read once for all pages of topics.
type topicCluster struct {
	connection
	catalog topics.Catalog
	// teams are those of the resources, by namespace.
	teams map[string]topicTeam
}

// observedTopics is all that the decisions for one page of topics rest on.
type observedTopics struct {
	connection
	teams     map[string]topicTeam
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

// topicResources are a request's and, unless that is a team's, those of its cluster's teams.
func (r reader) topicResources(ctx context.Context, key types.NamespacedName) ([]*strimzi.KafkaTopic, error) {
	var list strimzi.KafkaTopicList
	if err := r.cache.List(ctx, &list, client.InNamespace(key.Namespace), client.UnsafeDisableDeepCopy); err != nil {
		return nil, err
	}
	own := picked(list.Items, func(topic *strimzi.KafkaTopic) bool { return clusterOf(topic) == key.Name })
	t, err := r.target(ctx, topicSection, key, false)
	if t.kafka == nil || t.ofTeam {
		return own, err
	}
	others, err := r.teamsTopics(ctx, t.kafka)
	return append(own, others...), err
}

func (r reader) topicCluster(ctx context.Context, key types.NamespacedName, resources []*strimzi.KafkaTopic) (c topicCluster, err error) {
	c.target, err = r.target(ctx, topicSection, key, slices.ContainsFunc(resources, deleted))
	if err != nil || c.kafka == nil || c.ofTeam {
		return c, err
	}
	if slices.ContainsFunc(resources, func(t *strimzi.KafkaTopic) bool { return isTeams(t) && clusterOf(t) != teams.Reference(c.kafka) }) {
		return c, fmt.Errorf("another Kafka has come to watch the namespace %s while its topics were read", key.Namespace)
	}
	if c.teams, err = r.topicTeams(ctx, r.cache, c.kafka, resources); err != nil || c.namespaceDeleted && len(c.teams) == 0 {
		return c, err
	}
	if c.session, c.unreachable = r.open(ctx, c.kafka); c.unreachable == nil {
		c.catalog, c.unreachable = topics.ReadCatalog(ctx, c.session)
	}
	return c, nil
}

func (c topicCluster) page(ctx context.Context, resources []*strimzi.KafkaTopic, unreachable error) observedTopics {
	seen := observedTopics{connection: c.connection, teams: c.teams, resources: resources}
	if seen.unreachable = unreachable; seen.answers() {
		seen.inKafka, seen.unreachable = topics.Read(ctx, c.session, c.catalog, resources)
	}
	return seen
}
