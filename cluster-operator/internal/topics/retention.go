package topics

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
)

const cleanupPolicy = "cleanup.policy"

// retentionKeys are the settings that decide how long records stay, and limitOf the policy under which each limit does.
var (
	retentionKeys = []string{cleanupPolicy, "retention.ms", "retention.bytes", "delete.retention.ms", "min.compaction.lag.ms"}
	limitOf       = map[string]string{"retention.ms": "delete", "retention.bytes": "delete", "delete.retention.ms": "compact", "min.compaction.lag.ms": "compact"}
)

// brokerKeys give the retentionKeys their defaults. Of the units of time, the last that is set counts.
var brokerKeys = []string{
	"log.cleanup.policy", "log.retention.hours", "log.retention.minutes", "log.retention.ms", "log.retention.bytes",
	"log.cleaner.delete.retention.ms", "log.cleaner.min.compaction.lag.ms",
}

func topicDefaults(broker map[string]string) map[string]string {
	defaults := map[string]string{}
	for _, brokerKey := range brokerKeys {
		value, set := broker[brokerKey]
		key := strings.TrimPrefix(strings.TrimPrefix(brokerKey, "log."), "cleaner.")
		if millis := map[string]int64{"retention.hours": 3_600_000, "retention.minutes": 60_000}[key]; millis > 0 {
			n, err := strconv.ParseInt(value, 10, 32)
			key, value, set = "retention.ms", strconv.FormatInt(max(n*millis, -1), 10), err == nil
		}
		if set {
			defaults[key] = value
		}
	}
	return defaults
}

// deletions names the changes after which Kafka deletes records that it would have kept.
func deletions(have, defaults map[string]string, changes admin.Changes) (notes []string) {
	after := func(key string) (value string, known bool) {
		if next, changed := changes[key]; !changed {
			return have[key], true
		} else if next != nil {
			return *next, true
		}
		value, known = defaults[key]
		return value, known
	}
	policy, policyKnown := after(cleanupPolicy)
	for _, key := range retentionKeys {
		next, changed := changes[key]
		if !changed {
			continue
		}
		old := have[key]
		value, known := after(key)
		deletes := !known || less(value, old)
		if key == cleanupPolicy {
			deletes = !known || addsPolicy(value, old)
		} else if policyKnown && !slices.Contains(policies(policy), limitOf[key]) {
			deletes = false
		}
		if next == nil {
			value = strings.TrimSpace(fmt.Sprintf("the brokers' default %.100s", value))
		}
		if deletes {
			notes = append(notes, fmt.Sprintf("%s changed from %.100s to %.200s, so Kafka will delete records that it would have kept", key, cmp.Or(old, `""`), value))
		}
	}
	return notes
}

func addsPolicy(list, old string) bool {
	return slices.ContainsFunc(policies(list), func(p string) bool { return !slices.Contains(policies(old), p) })
}

func policies(list string) []string {
	return strings.FieldsFunc(strings.ToLower(list), func(c rune) bool { return c == ',' || c == ' ' })
}

// less compares two limits, of which a negative one is none.
func less(limit, other string) bool {
	a, errA := strconv.ParseInt(strings.TrimSpace(limit), 10, 64)
	b, errB := strconv.ParseInt(strings.TrimSpace(other), 10, 64)
	return errA != nil || errB != nil || a >= 0 && (b < 0 || a < b)
}
