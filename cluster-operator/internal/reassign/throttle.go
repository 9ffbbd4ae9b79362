package reassign

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/services/quantity"
)

const (
	leaderReplicas   = "leader.replication.throttled.replicas"
	followerReplicas = "follower.replication.throttled.replicas"
	leaderRate       = "leader.replication.throttled.rate"
	followerRate     = "follower.replication.throttled.rate"
	diskRate         = "replica.alter.log.dirs.io.max.bytes.per.second"

	// AnnotationThrottle sets, on a Kafka, the rate at which replicas move.
	AnnotationThrottle = "ballast.io/replication-throttle"
	defaultRate        = 50 << 20
	// LeastRate refuses "50m", which is a twentieth of a byte.
	LeastRate = 1 << 10
)

// IsThrottle reports whether a topic's setting is one that nothing else in Ballast may change.
func IsThrottle(key string) bool { return key == leaderReplicas || key == followerReplicas }

// Rate reads Goal.BytesPerSecond from a Kafka's annotations. With an error it returns the default.
func Rate(annotations map[string]string) (int64, error) {
	text := strings.TrimSpace(annotations[AnnotationThrottle])
	if text == "" {
		return defaultRate, nil
	}
	rate, err := quantity.Parse(text)
	if err != nil || rate.Value() < LeastRate {
		return defaultRate, fmt.Errorf("%s is %q: write bytes a second, such as 50Mi, and at least 1Ki", AnnotationThrottle, text)
	}
	return rate.Value(), nil
}

// Ballast signs what it writes, so that it changes nothing of another tool's, and needs no record outside Kafka.
const (
	// A rate's last byte is signature and twice the job's number.
	signature = 0xb1
	// An entry PARTITION:BROKER in a topic's list begins with two zeros more.
	ownEntry = "00"
	// A mark has that form too: this less the job's number, which no partition can have, and the partition that moves.
	// With no job taken off, it is an earlier version's, which had the topic's whole lists and every rate for one batch.
	markBase = math.MaxInt32
)

var rateKeys = []string{leaderRate, followerRate, diskRate}

func sign(rate int64, job Job) string {
	return strconv.FormatInt(rate&^0xff|(signature+2*int64(job)), 10)
}

// signedBy is 0 for a rate that is not Ballast's.
func signedBy(text string) Job {
	rate, _ := strconv.ParseInt(text, 10, 64)
	for job := Evacuation; job <= Rebalance; job++ {
		if sign(rate, job) == text {
			return job
		}
	}
	return 0
}

// throttles are the topics' lists of throttled replicas.
type throttles struct {
	// lists has those that are not empty, by topic and key.
	lists map[string]map[string][]string
	marks map[admin.Partition]Job
	// all are the topics with a *, which can take no mark, and batched those with an earlier version's.
	all, batched map[string]bool
}

func readThrottles(ctx context.Context, s *admin.Session, topics []string) (throttles, error) {
	lists := map[string]map[string][]string{}
	err := s.DescribeTopicConfigs(ctx, topics, []string{leaderReplicas, followerReplicas}, func(topic string, configs []kmsg.DescribeConfigsResponseResourceConfig) {
		for _, config := range configs {
			if text := ptr.Deref(config.Value, ""); text != "" && IsThrottle(config.Name) {
				if lists[topic] == nil {
					lists[topic] = map[string][]string{}
				}
				lists[topic][config.Name] = strings.Split(text, ",")
			}
		}
	})
	return throttlesOf(lists), err
}

func readEntry(entry string) (first, second int32) {
	a, b, _ := strings.Cut(entry, ":")
	x, _ := strconv.ParseInt(a, 10, 32) // Kafka has checked the form.
	y, _ := strconv.ParseInt(b, 10, 32)
	return int32(x), int32(y)
}

func throttlesOf(lists map[string]map[string][]string) throttles {
	t := throttles{lists: lists, marks: map[admin.Partition]Job{}, all: map[string]bool{}, batched: map[string]bool{}}
	for topic, own := range lists {
		t.all[topic] = slices.Contains(own[leaderReplicas], "*") || slices.Contains(own[followerReplicas], "*")
		for _, entry := range own[leaderReplicas] {
			switch first, second := readEntry(entry); {
			case first == markBase:
				t.batched[topic] = true
				for _, entry := range own[leaderReplicas] {
					if index, _ := readEntry(entry); index != markBase {
						t.marks[admin.Partition{Topic: topic, Index: index}] = Job(second)
					}
				}
			case first >= markBase-int32(Rebalance):
				t.marks[admin.Partition{Topic: topic, Index: second}] = Job(markBase - first)
			}
		}
	}
	return t
}

func (t throttles) has(job Job) bool {
	return slices.Contains(slices.Collect(maps.Values(t.marks)), job)
}

// changes leaves in the lists the other tools' entries, and Ballast's for the moves that go on or start. It reports whether
// any mark remains.
func (t throttles) changes(moving, starting []move, job Job) (changes map[string]admin.Changes, marked bool) {
	wanted, untouched := map[string]map[string][]string{}, map[string]bool{}
	for key := range t.marks {
		wanted[key.Topic] = map[string][]string{}
	}
	for i, m := range slices.Concat(moving, starting) {
		owner := t.marks[m.Partition]
		if i >= len(moving) {
			owner = job
		}
		// A move with no mark may be one whose mark this broker does not show yet.
		if untouched[m.Topic] = untouched[m.Topic] || owner == 0 || t.batched[m.Topic]; owner == 0 {
			continue
		}
		if marked = true; wanted[m.Topic] == nil {
			wanted[m.Topic] = map[string][]string{}
		}
		lists := wanted[m.Topic]
		lists[leaderReplicas] = append(lists[leaderReplicas], fmt.Sprintf("%d:%d", markBase-int32(owner), m.Index))
		for key, ids := range map[string][]int32{leaderReplicas: m.replicas, followerReplicas: m.added()} {
			for _, id := range ids {
				lists[key] = append(lists[key], fmt.Sprintf("%s%d:%d", ownEntry, m.Index, id))
			}
		}
	}
	changes = map[string]admin.Changes{}
	for topic, lists := range wanted {
		for _, key := range []string{leaderReplicas, followerReplicas} {
			others := slices.DeleteFunc(slices.Clone(t.lists[topic][key]), func(entry string) bool {
				first, _ := readEntry(entry)
				return t.batched[topic] || strings.HasPrefix(entry, ownEntry) || first >= markBase-int32(Rebalance)
			})
			list := slices.Concat(others, slices.Sorted(slices.Values(lists[key])))
			if untouched[topic] || slices.Equal(list, t.lists[topic][key]) {
				continue
			}
			if changes[topic] == nil {
				changes[topic] = admin.Changes{}
			}
			if changes[topic][key] = nil; len(list) > 0 {
				changes[topic][key] = new(strings.Join(list, ","))
			}
		}
	}
	return changes, marked
}
