package reassign

import (
	"context"
	"errors"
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

	// AnnotationThrottle sets, on a Kafka, the rate at which replicas move.
	AnnotationThrottle = "ballast.io/replication-throttle"
	defaultRate        = 50 << 20
	// leastRate refuses "50m", which is a twentieth of a byte.
	leastRate = 1 << 10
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
	if err != nil || rate.Value() < leastRate {
		return defaultRate, fmt.Errorf("%s is %q: write bytes a second, such as 50Mi, and at least 1Ki", AnnotationThrottle, text)
	}
	return rate.Value(), nil
}

// mark has the form PARTITION:BROKER, with a partition that cannot exist.
func mark(job Job) string { return fmt.Sprintf("%d:%d", math.MaxInt32, job) }

func marks(ctx context.Context, s *admin.Session, topics []string) (map[string]Job, error) {
	marked := map[string]Job{}
	err := s.DescribeTopicConfigs(ctx, topics, []string{leaderReplicas}, func(topic string, configs []kmsg.DescribeConfigsResponseResourceConfig) {
		for _, config := range configs {
			for _, job := range []Job{Evacuation, ReplicationFactor} {
				if slices.Contains(strings.Split(ptr.Deref(config.Value, ""), ","), mark(job)) {
					marked[topic] = job
				}
			}
		}
	})
	return marked, err
}

// throttle sets the marks first and unthrottle removes them last, so a rate is never left without one.
func throttle(ctx context.Context, s *admin.Session, goal Goal, moves []move) error {
	sources, sinks := map[string]string{}, map[string][]string{}
	for _, m := range moves {
		for _, id := range m.replicas {
			sources[m.topic] += fmt.Sprintf("%d:%d,", m.index, id)
		}
		for _, id := range without(m.to, m.replicas) {
			sinks[m.topic] = append(sinks[m.topic], fmt.Sprintf("%d:%d", m.index, id))
		}
	}
	changes := map[string]admin.Changes{}
	for topic := range sources {
		changes[topic] = admin.Changes{leaderReplicas: new(sources[topic] + mark(goal.Job)), followerReplicas: nil}
		if len(sinks[topic]) > 0 {
			changes[topic][followerReplicas] = new(strings.Join(sinks[topic], ","))
		}
	}
	if err := alterTopics(ctx, s, changes); err != nil {
		return err
	}
	return setRates(ctx, s, new(strconv.FormatInt(goal.BytesPerSecond, 10)))
}

func unthrottle(ctx context.Context, s *admin.Session, topics []string) error {
	if err := setRates(ctx, s, nil); err != nil {
		return err
	}
	changes := map[string]admin.Changes{}
	for _, topic := range topics {
		changes[topic] = admin.Changes{leaderReplicas: nil, followerReplicas: nil}
	}
	return alterTopics(ctx, s, changes)
}

func setRates(ctx context.Context, s *admin.Session, rate *string) error {
	for _, broker := range s.Brokers {
		if err := s.AlterBrokerConfig(ctx, broker, admin.Changes{leaderRate: rate, followerRate: rate}); err != nil {
			return err
		}
	}
	return nil
}

func alterTopics(ctx context.Context, s *admin.Session, changes map[string]admin.Changes) error {
	refused, err := s.AlterTopicConfigs(ctx, changes)
	for _, topic := range slices.Sorted(maps.Keys(refused)) {
		err = errors.Join(err, fmt.Errorf("changing the throttle of topic %s: %w", topic, refused[topic]))
	}
	return err
}
