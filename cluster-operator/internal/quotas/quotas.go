// Package quotas keeps Kafka's default quotas, those of each user who has none of their own, as spec.kafka.quotas says.
// Defaults that someone has set by hand stay, in a cluster whose spec has never had any.
package quotas

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Defaults are by Kafka's names.
type Defaults map[string]float64

// Result is that of Run. Its answer says that Kafka had these defaults already.
type Result = background.Result[Defaults, bool]

// State is what Next depends on.
type State struct {
	Spec *strimzi.Quotas
	// Noted says that Kubernetes has the note that the defaults are Ballast's.
	Noted bool
	// Reachable says that a broker answers.
	Reachable bool
	Result    *Result
}

// Step is what is due now.
type Step struct {
	// Note says whether the note is to be there. It is written before the task begins.
	Note  bool
	Task  *Defaults
	Waits []wait.Wait
}

// Next says what to do about the defaults.
func Next(s State) Step {
	wanted, asked := Defaults{}, s.Spec != nil && s.Spec.Type == strimzi.QuotasKafka
	if asked {
		for name, text := range map[string]strimzi.Text{
			"producer_byte_rate": s.Spec.ProducerByteRate, "consumer_byte_rate": s.Spec.ConsumerByteRate,
			"request_percentage": s.Spec.RequestPercentage, "controller_mutation_rate": s.Spec.ControllerMutationRate,
		} {
			if limit, err := settings.Number(text); err == nil {
				wanted[name] = limit
			}
		}
	}
	step := Step{Note: asked || s.Noted}
	if !step.Note || !s.Reachable {
		return step
	}
	step.Task = &wanted
	switch result := s.Result.For(wanted); {
	case result != nil && result.Err != nil:
		step.Waits = append(step.Waits, wait.Warn("ConfigRejected", "spec.kafka.quotas: the default quotas cannot be set: %v", result.Err))
	case result == nil || !result.Answer:
		step.Waits = append(step.Waits, wait.Ask("about the default quotas"))
	case !asked:
		return Step{}
	}
	return step
}

// Run is the background job.
func Run(ctx context.Context, c background.Cluster, wanted Defaults, _ bool) (had bool, pause time.Duration, err error) {
	err = c.Session(ctx, func(ctx context.Context, s *admin.Session) error {
		have, err := read(ctx, s)
		if had = err == nil && maps.Equal(have, wanted); had || err != nil {
			return err
		}
		return write(ctx, s, have, wanted)
	})
	if had {
		return true, time.Minute, err
	}
	return false, 500 * time.Millisecond, err
}

func read(ctx context.Context, kafka kmsg.Requestor) (Defaults, error) {
	request := kmsg.NewPtrDescribeClientQuotasRequest()
	request.Strict, request.Components = true, []kmsg.DescribeClientQuotasRequestComponent{{EntityType: "user", MatchType: kmsg.QuotasMatchTypeDefault}}
	reply, err := request.RequestWith(ctx, kafka)
	if err != nil {
		return nil, err
	}
	have := Defaults{}
	for _, entry := range reply.Entries {
		for _, value := range entry.Values {
			have[value.Key] = value.Value
		}
	}
	return have, admin.Error(reply.ErrorCode, reply.ErrorMessage)
}

func write(ctx context.Context, kafka kmsg.Requestor, have, wanted Defaults) error {
	entry := kmsg.AlterClientQuotasRequestEntry{Entity: []kmsg.AlterClientQuotasRequestEntryEntity{{Type: "user"}}}
	either := maps.Clone(have)
	maps.Copy(either, wanted)
	for _, key := range slices.Sorted(maps.Keys(either)) {
		limit, stays := wanted[key]
		entry.Ops = append(entry.Ops, kmsg.AlterClientQuotasRequestEntryOp{Key: key, Value: limit, Remove: !stays})
	}
	request := kmsg.NewPtrAlterClientQuotasRequest()
	request.Entries = append(request.Entries, entry)
	reply, err := request.RequestWith(ctx, kafka)
	if err != nil {
		return err
	}
	for _, result := range reply.Entries {
		err = errors.Join(err, admin.Error(result.ErrorCode, result.ErrorMessage))
	}
	return err
}
