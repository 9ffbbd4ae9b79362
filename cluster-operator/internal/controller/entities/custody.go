package entities

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/topics"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// custody says whose a cluster's topics and users are.
type custody int

const (
	ours custody = iota
	// unsettled resources get no write at all.
	unsettled
	// strimzis lose Ballast's finalizer and annotations, and get no other write.
	strimzis
	// ownerless have no Kafka, and may be meant for Strimzi. Only those that Ballast has managed before are its own.
	ownerless
)

// custody asks the API server only about a cluster that Ballast has not built.
func (r reader) custody(ctx context.Context, s section, key types.NamespacedName) (custody, error) {
	t, err := r.target(ctx, s, key, false)
	if err != nil {
		return unsettled, err
	}
	if t.kafka != nil {
		return r.custodyOf(ctx, client.ObjectKeyFromObject(t.kafka), true)
	} else if t.ofTeam {
		return ours, nil // Only Ballast knows of a cluster in another namespace.
	}
	return r.custodyOf(ctx, key, false)
}

// custodyOf takes the key of a Kafka, which may not exist.
func (r reader) custodyOf(ctx context.Context, key types.NamespacedName, exists bool) (custody, error) {
	var stored, identity corev1.ConfigMap
	if r.cache.Get(ctx, client.ObjectKey{Namespace: key.Namespace, Name: takeover.Name(key.Name)}, &stored) == nil {
		switch record := takeover.Parse(stored.Data[takeover.Key]); {
		case record.In(takeover.Released):
			return strimzis, nil
		case !record.BallastRuns():
			return unsettled, nil
		}
		return ours, nil
	}
	if r.cache.Get(ctx, client.ObjectKey{Namespace: key.Namespace, Name: observed.IdentityName(key.Name)}, &identity) == nil {
		return ours, nil
	}
	sets := &metav1.PartialObjectMetadataList{}
	sets.SetGroupVersionKind(podset.GroupVersion.WithKind("StrimziPodSetList"))
	switch err := r.live.List(ctx, sets, client.InNamespace(key.Namespace), client.MatchingLabels{names.LabelCluster: key.Name}); {
	case err != nil:
		return unsettled, err
	case slices.ContainsFunc(sets.Items, func(set metav1.PartialObjectMetadata) bool { return takeover.StrimzisSet(&set) }):
		return strimzis, nil
	case !r.besideStrimzi:
		return ours, nil
	case !exists:
		return ownerless, nil
	}
	return unsettled, nil
}

func topicManagedBefore(topic *strimzi.KafkaTopic) bool {
	return topic.Annotations[topics.AnnotationClusters] != ""
}

func userManagedBefore(user *strimzi.KafkaUser) bool {
	return user.Annotations[annotationAccounts] != "" || slices.Contains(user.Finalizers, userFinalizer)
}

// inCustody keeps, of a cluster's resources, those to reconcile. It hands the others back if they are Strimzi's.
func inCustody[P client.Object](ctx context.Context, r reconciler, s section, key types.NamespacedName, resources []P,
	managedBefore func(P) bool, handBack func(P) patch,
) (own []P, later time.Duration, _ error) {
	if len(resources) == 0 {
		return nil, later, nil
	}
	whose, err := r.read.custody(ctx, s, key)
	if whose == ours {
		return resources, later, nil
	}
	later = defaultInterval
	resources = slices.DeleteFunc(resources, func(resource P) bool { return !managedBefore(resource) })
	switch whose {
	case ownerless:
		return resources, later, nil
	case strimzis:
		err = each(len(resources), func(i int) error {
			_, err := r.write.metadata(ctx, handBack(resources[i]))
			return err
		})
	}
	return nil, later, err
}

// handBackTopic leaves the finalizer, which is Strimzi's too.
func handBackTopic(topic *strimzi.KafkaTopic) patch {
	return patch{from: topic}.annotated(topics.AnnotationClusters, "")
}

// handBackUser drops the records of one cluster.
func handBackUser(cluster string) func(*strimzi.KafkaUser) patch {
	return func(user *strimzi.KafkaUser) patch {
		return slices.DeleteFunc(recordsOf(user), func(r record) bool { return r.Cluster == cluster }).storedIn(user)
	}
}
