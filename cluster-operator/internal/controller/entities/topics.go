package entities

import (
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/topics"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const topicFinalizer = "strimzi.io/topic-operator"

type topicDecision struct {
	topics.Decision
	// prepare must be written before anything is done in Kafka.
	prepare patch
}

func decideTopics(seen observedTopics) []topicDecision {
	decisions := make([]topicDecision, len(seen.resources))
	for i, d := range topics.Decide(seen.resources, seen.inKafka) {
		prepare := patch{from: d.Resource}
		switch {
		case seen.namespaceDeleted: // Deleting a namespace is not asking for each topic's data to go.
			d.Active, d.RemoveFinalizer, d.KeepStatus = false, true, true
		case seen.kafka == nil:
			d.Active, d.RemoveFinalizer = false, d.RemoveFinalizer || seen.gone()
			d.Reason, d.Message = reasonNoCluster, seen.absent
		case d.Active:
			prepare = withFinalizer(d.Resource, topicFinalizer, true)
		}
		decisions[i] = topicDecision{d, prepare}
	}
	return decisions
}

// reportTopics also says when to look again.
func reportTopics(seen observedTopics, decisions []topicDecision, done topicWrites, now time.Time) (reports []report, after time.Duration) {
	after = seen.interval
	if done.replies.Moving() {
		after = busyInterval
	} else if done.unreachable != nil {
		after = min(after, retryInterval)
	}
	for i, decided := range decisions {
		resource := done.prepared.resources[i]
		if resource == nil {
			continue
		}
		d := decided.After(done.replies)
		switch {
		case done.unreachable != nil && d.Active && d.Reason == "" && !d.RemoveFinalizer:
			d.Reason, d.Message = reasonUnreachable, done.unreachable.Error()
			d.KeepStatus = stillReady(d.Resource, d.Resource.Status.ObservedGeneration, d.Resource.Status.Conditions)
		case d.Active && d.KeepStatus:
			after = busyInterval
		case d.Reason == reasonKafka:
			after = min(after, retryInterval)
		}
		reports = append(reports, reportTopic(resource, d, now))
	}
	return reports, after
}

func reportTopic(resource client.Object, d topics.Decision, now time.Time) report {
	r, topic := report{metadata: patch{from: resource}}, d.Resource
	if d.RemoveFinalizer {
		r.metadata = withFinalizer(resource, topicFinalizer, false)
	}
	if d.KeepStatus || d.RemoveFinalizer && deleted(topic) {
		return r
	}
	instead := ""
	if d.Unmanaged {
		instead = "Unmanaged"
	} else if d.Paused && !deleted(topic) {
		instead = conditionPaused
	}
	status := d.Status
	status.ObservedGeneration = topic.Generation
	status.Conditions = conditions(topic.Status.Conditions, instead, d.Reason, d.Message, topic.Spec.Unread, now)
	if !equality.Semantic.DeepEqual(status, topic.Status) {
		r.status = func(next client.Object) { next.(*strimzi.KafkaTopic).Status = status }
	}
	return r
}
