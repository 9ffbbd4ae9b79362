package topics

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

const offsetsRetention = "offsets.retention.minutes"

// kafkaDefaults are the same from Kafka 3.9 to 4.4.
var kafkaDefaults = map[string]string{
	"log.cleanup.policy": "delete", "log.retention.hours": "168", "log.retention.bytes": "-1",
	"log.cleaner.delete.retention.ms": "86400000", "log.cleaner.min.compaction.lag.ms": "0", offsetsRetention: "10080",
}

// BrokerDeletions names the changes of the brokers' settings after which Kafka deletes records that it would have kept.
// Each limit counts whatever the brokers' policy is, since a topic may have its own.
func BrokerDeletions(from, to map[string]string) (notes []string) {
	inEffect := func(config map[string]string) map[string]string {
		all := maps.Clone(kafkaDefaults)
		maps.Copy(all, config)
		values := topicDefaults(all)
		values[offsetsRetention] = all[offsetsRetention]
		return values
	}
	before, after := inEffect(from), inEffect(to)
	for _, key := range append(slices.Clone(retentionKeys), offsetsRetention) {
		deletes := less(after[key], before[key])
		if key == cleanupPolicy {
			deletes = addsPolicy(after[key], before[key])
		}
		if !deletes || before[key] == after[key] {
			continue
		}
		what := fmt.Sprintf("records that it would have kept, in topics that have no %s of their own", key)
		if key == offsetsRetention {
			what = "the offsets of idle consumer groups sooner"
		}
		notes = append(notes, fmt.Sprintf("spec.kafka.config: %s becomes %s, so Kafka will delete %s", source(from, key), source(to, key), what))
	}
	return notes
}

// source is the brokers' setting, with its value, that decides one of a topic's.
func source(config map[string]string, key string) (text string) {
	for _, brokerKey := range append(slices.Clone(brokerKeys), offsetsRetention) {
		own := strings.TrimPrefix(strings.TrimPrefix(brokerKey, "log."), "cleaner.")
		if own != key && (key != "retention.ms" || own != "retention.hours" && own != "retention.minutes") {
			continue
		}
		if value, set := config[brokerKey]; set {
			text = fmt.Sprintf("%s=%.100s", brokerKey, value)
		} else if value, known := kafkaDefaults[brokerKey]; known {
			text = fmt.Sprintf("%s=%s (the default)", brokerKey, value)
		}
	}
	return text
}
