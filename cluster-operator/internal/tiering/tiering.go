// Package tiering keeps tiered storage on while a topic uses it. Kafka itself starts without it, and says nothing of the
// segments that it can then no longer read.
package tiering

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/names"
)

// KeySystem is the nodes' setting that switches it on.
const KeySystem = "remote.log.storage.system.enable"

const keyTopic = "remote.storage.enable"

// Question asks which topics use it. The answer is younger than this generation of the spec.
type Question struct{ Generation int64 }

// Result is that of Ask.
type Result = background.Result[Question, []string]

// Admit says whether tiered storage may go: it may if there is no wait.
func Admit(question Question, reachable bool, result *Result) *wait.Wait {
	const stays = "spec.kafka.tieredStorage stays, since "
	const anyway = ". To give the remote data up, set " + names.AnnotationAllowDataLoss
	switch read := result.For(question); {
	case !reachable:
		return new(wait.For(wait.InvalidSpec, stays+"no broker can be asked which topics use it"+anyway))
	case read == nil:
		return new(wait.Ask("which topics use tiered storage"))
	case read.Err != nil:
		return new(wait.For(wait.InvalidSpec, stays+"Kafka cannot say which topics use it: %v"+anyway, read.Err))
	case len(read.Answer) > 0:
		return new(wait.For(wait.InvalidSpec, stays+"the old records of %s would be out of reach: put it back, or first delete these topics or turn their %s off",
			wait.Some(read.Answer, ", "), keyTopic))
	}
	return nil
}

// Ask is the background job.
func Ask(ctx context.Context, c background.Cluster, _ Question, _ []string) (using []string, _ time.Duration, err error) {
	err = c.Session(ctx, func(ctx context.Context, s *admin.Session) error {
		topics, err := s.Topics(ctx)
		if err != nil {
			return err
		}
		if hidden := s.Hidden(ctx, topics); hidden != "" {
			return errors.New(hidden)
		}
		// A topic that Kafka does not describe stays among them.
		err = s.DescribeTopicConfigs(ctx, slices.Collect(maps.Keys(topics)), []string{keyTopic}, func(topic string, configs []kmsg.DescribeConfigsResponseResourceConfig) {
			if len(configs) == 0 || ptr.Deref(configs[0].Value, "") != "true" {
				delete(topics, topic)
			}
		})
		using = slices.Sorted(maps.Keys(topics))
		return err
	})
	return using, 5 * time.Second, err
}
