package topics

import (
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// AnnotationClusters lists, with commas, the clusters in which a resource has managed its topic: the newest last.
const AnnotationClusters = "ballast.io/clusters"

func clusters(r *strimzi.KafkaTopic) []string {
	return strings.FieldsFunc(r.Annotations[AnnotationClusters], func(c rune) bool { return c == ',' })
}

// EarlierClusters are those where a resource has left its topic behind.
func EarlierClusters(r *strimzi.KafkaTopic) []string {
	return slices.DeleteFunc(clusters(r), func(cluster string) bool { return cluster == teams.ClusterOf(r) })
}

// Relabelled reports whether a resource's status is still of another cluster than it names.
func Relabelled(r *strimzi.KafkaTopic) bool {
	all := clusters(r)
	return len(all) > 0 && all[len(all)-1] != teams.ClusterOf(r)
}

// ownStatus leaves out another cluster's, which would let a newcomer take a topic from the resource that manages it here.
func ownStatus(r *strimzi.KafkaTopic) strimzi.TopicStatus {
	if Relabelled(r) {
		return strimzi.TopicStatus{}
	}
	return r.Status
}
