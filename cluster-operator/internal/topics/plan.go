package topics

import (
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
		d.calls.remove = have != nil && !have.internal && have.id == d.Status.TopicID
		d.RemoveFinalizer = !d.calls.remove
	case have == nil:
		d.calls.create = true
	case have.config == nil:
		d.KeepStatus = true
	case spec.Partitions > 0 && int(spec.Partitions) < have.partitions:
		d.fail(reasonNotSupported, "spec.partitions is %d, but the topic has %d, and Kafka cannot remove partitions", spec.Partitions, have.partitions)
	default:
		d.Status.TopicName, d.Status.TopicID = d.name, have.id
		d.calls = calls{grow: int(spec.Partitions) > have.partitions, configure: differences(have.config, d.config), factor: int(spec.Replicas)}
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
