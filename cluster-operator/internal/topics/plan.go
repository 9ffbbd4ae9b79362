package topics

import (
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
)

// plan sets the calls that are due.
func (d *Decision) plan(kafka *Snapshot) {
	spec, have := d.Resource.Spec, kafka.topics[d.name]
	switch {
	case d.deleted():
		// By its id, since a topic of the same name may be somebody else's, or another cluster's.
		d.RemoveFinalizer = have == nil || have.internal || have.id != d.Status.TopicID
		d.calls.remove = !d.RemoveFinalizer && !d.holdsDeletion()
	case have == nil && internal(d.name):
		d.fail(reasonNotSupported, "%s is an internal topic, which Kafka makes by itself when it is first needed", d.name)
	case have == nil:
		d.calls.create = !d.holdsChanges(nil, kafka)
	case have.config == nil:
		d.KeepStatus = true
	case have.internal:
		d.planInternal(have)
	case spec.Partitions > 0 && int(spec.Partitions) < have.partitions:
		d.fail(reasonNotSupported, "spec.partitions is %d, but the topic has %d, and Kafka cannot remove partitions", spec.Partitions, have.partitions)
	default:
		due := calls{grow: int(spec.Partitions) > have.partitions, configure: differences(have.config, d.config), factor: int(spec.Replicas)}
		if (due.grow || len(due.configure) > 0 || d.Status.TopicID == "") && d.holdsChanges(due.configure, kafka) {
			if d.Status.ReplicasChange != nil { // Leaving it out would cancel the moves under way.
				d.calls.factor = due.factor
			}
			return
		}
		d.Status.TopicName, d.Status.TopicID = d.name, have.id
		d.calls, d.Deletions = due, deletions(have.retention, kafka.defaults, due.configure)
	}
}

// internal names the topics that Kafka makes for itself, also those that its metadata does not mark.
func internal(name string) bool {
	return slices.Contains([]string{"__consumer_offsets", "__transaction_state", "__share_group_state", "__remote_log_metadata", "__cluster_metadata"}, name)
}

// planInternal allows only more replicas. Coordinators find a group by the number of partitions, and rely on compaction.
func (d *Decision) planInternal(have *topic) {
	spec := d.Resource.Spec
	for _, key := range slices.Sorted(maps.Keys(d.config)) {
		if current, set := have.config[key]; !set || !same(current, d.config[key]) {
			d.fail(reasonNotSupported, "spec.config.%s: %s is an internal topic, which keeps its settings", key, d.name)
		}
	}
	if spec.Partitions > 0 && int(spec.Partitions) != have.partitions {
		d.fail(reasonNotSupported, "spec.partitions: %s is an internal topic, which keeps its %d", d.name, have.partitions)
	}
	if spec.Replicas > 0 && int(spec.Replicas) < have.fewestReplicas {
		d.fail(reasonNotSupported, "spec.replicas: %s is an internal topic, whose replication factor of %d can only be raised", d.name, have.fewestReplicas)
	}
	if d.Reason != "" {
		return
	}
	d.Status.TopicName, d.Status.TopicID = d.name, have.id
	if int(spec.Replicas) >= have.mostReplicas { // A partition that is being moved has more for a while.
		d.calls.factor = int(spec.Replicas)
	}
}

func differences(have, want map[string]string) admin.Changes {
	changes := admin.Changes{}
	for key := range have {
		if _, wanted := want[key]; !wanted && !reassign.IsThrottle(key) {
			changes[key] = nil
		}
	}
	for key, value := range want {
		if current, set := have[key]; !set || !same(current, value) {
			changes[key] = &value
		}
	}
	return changes
}

// same allows for Kafka, which gives back a value as it parsed it: "0.50" as 0.5, "TRUE" as true, and lists without spaces.
func same(a, b string) bool {
	return slices.EqualFunc(strings.Split(a, ","), strings.Split(b, ","), func(a, b string) bool {
		a, b = strings.TrimSpace(a), strings.TrimSpace(b)
		x, _, errA := big.ParseFloat(a, 10, 128, big.ToNearestEven)
		y, _, errB := big.ParseFloat(b, 10, 128, big.ToNearestEven)
		return strings.EqualFold(a, b) || errA == nil && errB == nil && x.Cmp(y) == 0
	})
}
