package entities

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/topics"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/validate"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// section is the field of spec.entityOperator that switches a controller on.
type section string

const (
	topicSection section = "topicOperator"
	userSection  section = "userOperator"
)

func (s section) of(k *strimzi.Kafka) *strimzi.EntityScope {
	switch e := k.Spec.EntityOperator; {
	case e != nil && s == topicSection:
		return e.TopicOperator
	case e != nil && e.UserOperator != nil:
		return &e.UserOperator.EntityScope
	}
	return nil
}

// watched is the namespace of a Kafka's resources, or empty if it has none.
func (s section) watched(k *strimzi.Kafka) string {
	if s.of(k) == nil || k.DeletionTimestamp != nil {
		return ""
	}
	return cmp.Or(s.of(k).WatchedNamespace, k.Namespace)
}

// target is the cluster that a request's resources are for.
type target struct {
	name string
	// ofTeam says that the name has the Kafka's namespace in it.
	ofTeam bool
	// kafka is nil if there is none, and absent then says why.
	kafka  *strimzi.Kafka
	absent string
	// unsure says that there may be one after all, so finalizers must hold.
	unsure bool
	// namespaceDeleted says that the resources' namespace is being deleted.
	namespaceDeleted bool
	interval         time.Duration
}

// gone reports whether deleted resources have no cluster left to be removed from.
func (t target) gone() bool { return t.kafka == nil && !t.unsure }

// entityTypos are a Kafka's unknown fields in spec.entityOperator, and those that seem meant for it.
func entityTypos(k *strimzi.Kafka) []typo.Field {
	return slices.DeleteFunc(validate.UnknownInKafka(k), func(f typo.Field) bool {
		return !strings.HasPrefix(f.Path, "spec.entityOperator") && !strings.HasPrefix(f.Meant, "spec.entityOperator")
	})
}

// routine reports whether a resource that is not ready only waits for work that ends by itself, or that was asked for.
func (t target) routine(reason string) bool {
	if reason != reasonUnreachable {
		return reason == topics.ReasonReplicasChanging || reason == reasonListenerPending
	}
	// The Kafka is being created, rolled, stopped or started, unless its own status tells of a failure.
	failed := slices.ContainsFunc(t.kafka.Status.Conditions, func(c strimzi.Condition) bool { return c.Type == "Stalled" })
	ready := slices.ContainsFunc(t.kafka.Status.Conditions, func(c strimzi.Condition) bool { return c.Type == "Ready" && c.Status == "True" })
	return !failed && !ready
}

func unreadable(k *strimzi.Kafka) bool { return k.Spec.Unread.Error != "" || len(entityTypos(k)) > 0 }

// findTarget picks among the Kafkas that have the request's name.
func findTarget(s section, key types.NamespacedName, kafkas []*strimzi.Kafka) target {
	if _, ofTeam := teams.Referred(key.Name); ofTeam {
		return findTeamsTarget(s, key.Name, kafkas)
	}
	t := target{name: key.Name, unsure: slices.ContainsFunc(kafkas, unreadable)}
	found := slices.DeleteFunc(slices.Clone(kafkas), func(k *strimzi.Kafka) bool { return s.watched(k) != key.Namespace })
	// A Kafka elsewhere cannot take resources away from the one beside them.
	if i := slices.IndexFunc(found, func(k *strimzi.Kafka) bool { return k.Namespace == key.Namespace }); i >= 0 {
		found = found[i : i+1]
	}
	switch {
	case key.Name == "":
		t.absent = "set the label " + names.LabelCluster + " to the name of a Kafka"
	case len(found) == 0:
		t.absent = fmt.Sprintf("no Kafka named %s has spec.entityOperator.%s for this namespace", key.Name, s)
		if slices.ContainsFunc(kafkas, func(k *strimzi.Kafka) bool { return k.Annotations[names.AnnotationTeams] != "" }) {
			t.absent += "; for one in another namespace, set the annotation " + names.AnnotationClusterNamespace
		}
	case len(found) > 1:
		t.absent, t.unsure = fmt.Sprintf("several Kafkas named %s watch this namespace", key.Name), true
	default:
		t.kafka, t.interval = found[0], s.interval(found[0])
	}
	return t
}

func (s section) interval(k *strimzi.Kafka) time.Duration {
	return max(busyInterval, cmp.Or(time.Duration(s.of(k).ReconciliationIntervalMs)*time.Millisecond, defaultInterval))
}

func findTeamsTarget(s section, reference string, kafkas []*strimzi.Kafka) target {
	t := target{name: reference, ofTeam: true}
	i := slices.IndexFunc(kafkas, func(k *strimzi.Kafka) bool { return teams.Reference(k) == reference })
	if i < 0 {
		t.absent = fmt.Sprintf("there is no Kafka %.200s in the namespaces that Ballast watches: check the label %s and the annotation %s",
			reference, names.LabelCluster, names.AnnotationClusterNamespace)
		return t
	}
	switch k := kafkas[i]; {
	case s.watched(k) == "":
		t.absent, t.unsure = fmt.Sprintf("the Kafka %s has no spec.entityOperator.%s", reference, s), unreadable(k)
	case findTarget(s, s.home(k).NamespacedName, kafkas).kafka != k:
		t.absent, t.unsure = fmt.Sprintf("another Kafka of its name has the watchedNamespace of the Kafka %s", reference), true
	default:
		t.kafka, t.interval = k, s.interval(k)
	}
	return t
}
