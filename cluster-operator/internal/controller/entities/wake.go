package entities

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// These functions map a changed object to the requests that it concerns. They read only the cache, whose errors they
// can do nothing about: each request also comes by itself, at its interval.

func requestFor(namespace, cluster string) ctrl.Request {
	return ctrl.Request{NamespacedName: types.NamespacedName{Namespace: namespace, Name: cluster}}
}

func ofResource(_ context.Context, object client.Object) []ctrl.Request {
	requests := []ctrl.Request{requestFor(object.GetNamespace(), clusterOf(object))}
	if user, ok := object.(*strimzi.KafkaUser); ok {
		for _, r := range recordsOf(user) {
			requests = append(requests, requestFor(user.Namespace, r.Cluster))
		}
	}
	return requests
}

// ofTopic gives a team's topic to the request of its cluster's own, if there is a cluster.
func (r reader) ofTopic(ctx context.Context, topic client.Object) []ctrl.Request {
	requests := ofResource(ctx, topic)
	if isTeams(topic) {
		if t, _ := r.target(ctx, topicSection, requests[0].NamespacedName, false); t.kafka != nil {
			return []ctrl.Request{topicSection.home(t.kafka)}
		}
	}
	return requests
}

// ofOwnersTopic wakes the teams' users, which are denied the owner's topics.
func (r reader) ofOwnersTopic(ctx context.Context, topic client.Object) []ctrl.Request {
	if isTeams(topic) {
		return nil
	}
	t, _ := r.target(ctx, topicSection, requestFor(topic.GetNamespace(), clusterOf(topic)).NamespacedName, false)
	if t.kafka == nil || t.kafka.Annotations[names.AnnotationTeams] == "" {
		return nil
	}
	return r.ofRosters(ctx, t.kafka)
}

// home is the request of a Kafka's own resources.
func (s section) home(k *strimzi.Kafka) ctrl.Request {
	return requestFor(cmp.Or(s.watched(k), k.Namespace), k.Name)
}

// ofKafka wakes its own resources, and those of every namespace that names it, listed or not.
func (r reader) ofKafka(s section) func(context.Context, client.Object) []ctrl.Request {
	return func(ctx context.Context, object client.Object) []ctrl.Request {
		k := object.(*strimzi.Kafka)
		requests, list := []ctrl.Request{s.home(k)}, client.ObjectList(&strimzi.KafkaTopicList{})
		if s == userSection {
			requests, list = append(requests, r.ofRosters(ctx, k)...), &strimzi.KafkaUserList{}
		}
		_ = r.cache.List(ctx, list, client.MatchingLabels{names.LabelCluster: k.Name}, client.UnsafeDisableDeepCopy)
		_ = meta.EachListItem(list, func(item runtime.Object) error {
			resource := item.(client.Object)
			if request := requestFor(resource.GetNamespace(), teams.Reference(k)); clusterOf(resource) == request.Name && !slices.Contains(requests, request) {
				requests = append(requests, request)
			}
			return nil
		})
		return requests
	}
}

func (r reader) ofRosters(ctx context.Context, k *strimzi.Kafka) (requests []ctrl.Request) {
	stored, _ := r.rosterMaps(ctx, k)
	for _, roster := range stored {
		requests = append(requests, requestFor(roster.Labels[labelTeam], teams.Reference(k)))
	}
	return requests
}

// ofConfigMap wakes a cluster's resources when it comes to Ballast or leaves, and for a new list of teams. It also wakes
// users for a newly accepted spec, which has their listeners, and a team for its roster.
func (r reader) ofConfigMap(s section) func(context.Context, client.Object) []ctrl.Request {
	return func(ctx context.Context, configMap client.Object) []ctrl.Request {
		cluster, name := cmp.Or(configMap.GetLabels()[labelTeamsOf], clusterOf(configMap)), configMap.GetName()
		if team := configMap.GetLabels()[labelTeam]; team != "" && s == userSection {
			return []ctrl.Request{requestFor(team, configMap.GetNamespace()+"/"+cluster)}
		}
		concerns := name == takeover.Name(cluster) || name == listName(cluster) || s == userSection && name == observed.IdentityName(cluster)
		var kafka strimzi.Kafka
		if !concerns || r.cache.Get(ctx, client.ObjectKey{Namespace: configMap.GetNamespace(), Name: cluster}, &kafka) != nil {
			return nil
		}
		return r.ofKafka(s)(ctx, &kafka)
	}
}

// ofSecret wakes the users for a change of one of their own Secrets, or of their cluster's.
func (r reader) ofSecret(ctx context.Context, secret client.Object) []ctrl.Request {
	requests := ofResource(ctx, secret)
	var kafka strimzi.Kafka
	if r.cache.Get(ctx, requests[0].NamespacedName, &kafka) != nil {
		return requests
	}
	if requests = append(requests, userSection.home(&kafka)); secret.GetLabels()[names.LabelKind] != "KafkaUser" {
		requests = append(requests, r.ofRosters(ctx, &kafka)...)
	}
	return requests
}

// ofListsConfigMap wakes the keeper of a Kafka's list when that is edited, and when the cluster becomes Ballast's.
func ofListsConfigMap(_ context.Context, configMap client.Object) []ctrl.Request {
	cluster, name := cmp.Or(configMap.GetLabels()[labelTeamsOf], clusterOf(configMap)), configMap.GetName()
	if name != listName(cluster) && name != takeover.Name(cluster) && name != observed.IdentityName(cluster) {
		return nil
	}
	return []ctrl.Request{requestFor(configMap.GetNamespace(), cluster)}
}
