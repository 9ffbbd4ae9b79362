package topics

import (
	"encoding/base64"
	"math/big"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
)

// work is the calls that are due.
type work struct {
	create, grow, remove []*Claim
	configure            map[string]admin.Changes
	factors              map[string]int
}

func topicID(id [16]byte) string { return base64.RawURLEncoding.EncodeToString(id[:]) }

func plan(claims []*Claim, topics map[string]kmsg.MetadataResponseTopic, configs map[string]map[string]string) work {
	w := work{configure: map[string]admin.Changes{}, factors: map[string]int{}}
	for _, c := range claims {
		spec := c.Resource.Spec
		topic, exists := topics[c.name]
		config, described := configs[c.name]
		switch {
		case c.deleted():
			// By its id, since a topic of the same name may be somebody else's, or another cluster's.
			if c.Release = !exists || topic.IsInternal || topicID(topic.TopicID) != c.Status.TopicID; !c.Release {
				w.remove = append(w.remove, c)
			}
		case !exists:
			w.create = append(w.create, c)
		case !described:
			c.Undecided = true
		case spec.Partitions > 0 && int(spec.Partitions) < len(topic.Partitions):
			c.fail(reasonNotSupported, "spec.partitions is %d, but the topic has %d, and Kafka cannot remove partitions", spec.Partitions, len(topic.Partitions))
		default:
			c.Status.TopicName, c.Status.TopicID = c.name, topicID(topic.TopicID)
			if changes := differences(config, c.config); len(changes) > 0 {
				w.configure[c.name] = changes
			}
			if int(spec.Partitions) > len(topic.Partitions) {
				w.grow = append(w.grow, c)
			}
			if spec.Replicas > 0 {
				w.factors[c.name] = int(spec.Replicas)
			}
		}
	}
	return w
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

// batches keeps each call well below the 10,000 partitions at which Kafka refuses all of it. A huge topic goes alone.
func batches(claims []*Claim) (all [][]*Claim) {
	const mostPartitions = 1000
	partitions := 0
	for _, c := range claims {
		size := max(int(c.Resource.Spec.Partitions), 1)
		if partitions += size; len(all) == 0 || partitions > mostPartitions || len(all[len(all)-1]) == admin.Batch/2 {
			all, partitions = append(all, nil), size
		}
		all[len(all)-1] = append(all[len(all)-1], c)
	}
	return all
}
