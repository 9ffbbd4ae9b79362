package entities

import (
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// reportUsers also says when to look again.
func reportUsers(seen observedUsers, decisions []userDecision, done userWrites, now time.Time) (reports []report, after time.Duration) {
	after = seen.interval
	for i, d := range decisions {
		resource, user := done.prepared.resources[i], d.user
		if resource == nil {
			continue
		}
		r, left := report{metadata: patch{from: resource}}, d.recordsLeft(seen, done)
		if len(left) == 0 || !slices.Equal(left, d.records) {
			r.metadata = left.storedIn(resource)
		}
		// Of several clusters one writes the status: the label's, or in a deletion the newest that is not done.
		speaks := clusterOf(user) == seen.name
		if deleted(user) {
			speaks = len(left) > 0 && left.newest().Cluster == seen.name
		}
		status := user.Status
		if d.active && d.reason == "" {
			if done.unreachable != nil && d.records.newest().Cluster == seen.name && stillReady(user, status.ObservedGeneration, status.Conditions) {
				speaks = false
			}
			d.fail(reasonUnreachable, done.unreachable)
			d.fail(reasonKafka, d.refusal(done.refused))
			if done.unreachable == nil && d.own.Username != "" {
				status.Username = d.own.Username
			}
			if d.fail(reasonSecret, done.secretErrs[i]); d.reason == "" {
				status.Secret = secretName(seen.kafka, user)
			}
			if errors.Is(d.unconnected, users.ErrNoAddress) {
				d.fail(reasonListenerPending, d.unconnected)
			}
			d.fail(reasonListener, d.unconnected)
		}
		if d.active && d.reason != "" {
			after = min(after, retryInterval)
		}
		if speaks {
			r.status = d.status(status, left, seen.routine(d.reason), now)
		}
		reports = append(reports, r)
	}
	return reports, after
}

// recordsLeft forgets what Kafka has removed, and what there is no cluster to remove from.
func (d *userDecision) recordsLeft(seen observedUsers, done userWrites) (left records) {
	applied := d.active && d.reason == "" && done.unreachable == nil
	for _, r := range d.records {
		switch {
		case deleted(d.user) && seen.namespaceDeleted && r.Cluster == seen.name:
		case r.Cluster != seen.name:
			left = append(left, r)
		case seen.gone():
		case !applied || done.refused[r.Username] != nil:
			left = append(left, r)
		case r.Username == d.own.Username:
			left = append(left, d.own)
		}
	}
	return left
}

func (d *userDecision) status(status strimzi.UserStatus, made records, routine bool, now time.Time) func(client.Object) {
	instead := ""
	if d.paused {
		instead = conditionPaused
	}
	warnings := warnOfUnknown(d.unknown)
	if d.clash != "" {
		warnings = append(warnings, warning("SecretNameClash", "%s", d.clash))
	}
	if i := slices.IndexFunc(made, func(r record) bool { return r.Cluster != clusterOf(d.user) }); i >= 0 {
		warnings = append(warnings, warning("UserLeftBehind",
			"this resource was relabelled, and %s still works in the cluster %s: it is removed there once the new cluster has it, the old one answers, and no field is unknown",
			made[i].Username, made[i].Cluster))
	}
	status.ObservedGeneration = d.user.Generation
	status.Conditions = conditions(d.user.Status.Conditions, instead, d.reason, d.message, routine, warnings, now)
	if equality.Semantic.DeepEqual(status, d.user.Status) {
		return nil
	}
	return func(next client.Object) { next.(*strimzi.KafkaUser).Status = status }
}
