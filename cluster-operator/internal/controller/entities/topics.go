package entities

import (
	"strings"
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
	decisions := make([]topicDecision, 0, len(seen.resources))
	var permitted []*strimzi.KafkaTopic
	for _, topic := range seen.resources {
		if d, barred := seen.bar(topic); barred {
			decisions = append(decisions, topicDecision{d, patch{from: topic}})
		} else {
			permitted = append(permitted, topic)
		}
	}
	for _, d := range topics.Decide(permitted, seen.inKafka) {
		prepare := patch{from: d.Resource}
		switch {
		case seen.kafka == nil:
			d.Active, d.RemoveFinalizer = false, d.RemoveFinalizer || seen.gone()
			if d.Reason, d.Message = reasonNoCluster, seen.absent; topics.Relabelled(d.Resource) && !d.Unmanaged {
				d.Status = d.Resource.Status // The label may be a typo, and be put back.
			}
		case d.Active && seen.inKafka != nil && !deleted(d.Resource):
			clusters := append(topics.EarlierClusters(d.Resource), clusterOf(d.Resource))
			prepare = withFinalizer(d.Resource, topicFinalizer, true).annotated(topics.AnnotationClusters, strings.Join(clusters, ","))
		}
		decisions = append(decisions, topicDecision{d, prepare})
	}
	return decisions
}

// bar is the decision for a resource that has no say over any topic. Its status stays, for when it has one again.
func (seen observedTopics) bar(topic *strimzi.KafkaTopic) (d topics.Decision, barred bool) {
	d = topics.Decision{Resource: topic, Status: topic.Status}
	team, ofTeam := seen.teams[topic.Namespace]
	ofTeam = ofTeam && isTeams(topic)
	// Deleting a namespace is not asking for each topic's data to go.
	if ofTeam && team.namespaceDeleted || seen.namespaceDeleted && clusterOf(topic) == seen.name {
		d.RemoveFinalizer, d.KeepStatus = true, true
		return d, true
	}
	if !ofTeam {
		return d, false
	}
	refusal := topics.CheckTeam(topic, team.permit)
	if refusal == nil {
		return d, false
	}
	d.Reason, d.Message, d.Unknown, d.Status.ReplicasChange = reasonNotPermitted, refusal.Error(), topics.UnknownFields(topic), nil
	// A deletion waits for a mistake of the owner's to be corrected. Otherwise the resource goes, and the topic stays.
	waits := team.permit.Closed() != nil && !team.permit.Revoked()
	d.RemoveFinalizer = deleted(topic) && !waits || topics.Unmanaged(topic)
	return d, true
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
			d.KeepStatus = !topics.Relabelled(d.Resource) && stillReady(d.Resource, d.Resource.Status.ObservedGeneration, d.Resource.Status.Conditions)
		case d.Active && d.KeepStatus:
			after = busyInterval
		case d.Reason == reasonKafka:
			after = min(after, retryInterval)
		}
		reports = append(reports, reportTopic(resource, d, seen.routine(d.Reason), now))
	}
	return reports, after
}

func reportTopic(resource client.Object, d topics.Decision, routine bool, now time.Time) report {
	r, topic := report{metadata: patch{from: resource}, deletions: d.Deletions}, d.Resource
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
	warnings := warnOfUnknown(d.Unknown)
	if earlier := topics.EarlierClusters(topic); len(earlier) > 0 {
		warnings = append(warnings, warning("TopicLeftBehind",
			"this resource was relabelled, and its topic is left with its records in %s: delete it there if it is not needed, and remove the annotation %s",
			strings.Join(earlier, " and "), topics.AnnotationClusters))
	}
	status := d.Status
	status.ObservedGeneration = topic.Generation
	status.Conditions = conditions(topic.Status.Conditions, instead, d.Reason, d.Message, routine, warnings, now)
	if !equality.Semantic.DeepEqual(status, topic.Status) {
		r.status = func(next client.Object) { next.(*strimzi.KafkaTopic).Status = status }
	}
	return r
}
