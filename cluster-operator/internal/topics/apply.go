package topics

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
)

// Mover is what the first page needs to move replicas.
type Mover struct {
	// Cluster is any name that is unique to it.
	Cluster        string
	BytesPerSecond int64
}

// Apply makes the decisions' calls. Kafka's refusal for one topic is in the replies; the error is for the cluster as a
// whole, and leaves the replies that came before it. Any page but the first has no mover, and no replicas to move.
func Apply(ctx context.Context, session *admin.Session, mover *Mover, decisions []Decision) (Replies, error) {
	r := Replies{refused: map[string]error{}, created: map[string][16]byte{}, removed: map[string]bool{}, configured: map[string]bool{}}
	var remove, create, grow []*Decision
	changes, factors := map[string]admin.Changes{}, map[string]int{}
	for i := range decisions {
		d := &decisions[i]
		switch {
		case d.calls.remove:
			remove = append(remove, d)
		case d.calls.create:
			create = append(create, d)
		case d.calls.grow:
			grow = append(grow, d)
		}
		if len(d.calls.configure) > 0 {
			changes[d.name] = d.calls.configure
		}
		if d.calls.factor > 0 {
			factors[d.name] = d.calls.factor
		}
	}
	for _, step := range []struct {
		decisions []*Decision
		call      func(context.Context, kmsg.Requestor, []*Decision) error
	}{{remove, r.remove}, {create, r.create}, {grow, r.grow}} {
		for _, batch := range batches(step.decisions) {
			if err := step.call(ctx, session, batch); err != nil {
				return r, err
			}
		}
	}
	refused, err := session.AlterTopicConfigs(ctx, changes)
	for name := range changes {
		r.configured[name] = r.accepted(name, "changing its config", refused[name]) || errors.Is(refused[name], kafkago.RequestTimedOut)
	}
	if err != nil {
		return r, err
	}
	r.complete, r.progress = true, reassign.Progress{Done: true, Left: map[string]int{}}
	if mover != nil {
		goal := reassign.Goal{Job: reassign.ReplicationFactor, Factors: factors, BytesPerSecond: mover.BytesPerSecond}
		r.progress, r.progressErr = reassign.Step(ctx, session, mover.Cluster, goal)
	}
	return r, nil
}

// batches keeps each call well below the 10,000 partitions at which Kafka refuses all of it. A huge topic goes alone.
func batches(decisions []*Decision) (all [][]*Decision) {
	const mostPartitions = 1000
	partitions := 0
	for _, d := range decisions {
		size := max(int(d.Resource.Spec.Partitions), 1)
		if partitions += size; len(all) == 0 || partitions > mostPartitions || len(all[len(all)-1]) == admin.Batch/2 {
			all, partitions = append(all, nil), size
		}
		all[len(all)-1] = append(all[len(all)-1], d)
	}
	return all
}

// accepted keeps the first refusal for each topic.
func (r *Replies) accepted(name, doing string, err error) bool {
	if err != nil && r.refused[name] == nil {
		r.refused[name] = fmt.Errorf("%s: %w", doing, err)
	}
	return err == nil
}

func (r *Replies) create(ctx context.Context, s kmsg.Requestor, decisions []*Decision) error {
	request := kmsg.NewPtrCreateTopicsRequest()
	request.TimeoutMillis = admin.TimeoutMillis
	for _, d := range decisions {
		spec := d.Resource.Spec
		topic := kmsg.CreateTopicsRequestTopic{Topic: d.name, NumPartitions: cmp.Or(spec.Partitions, -1), ReplicationFactor: int16(cmp.Or(spec.Replicas, -1))}
		for _, key := range slices.Sorted(maps.Keys(d.config)) {
			topic.Configs = append(topic.Configs, kmsg.CreateTopicsRequestTopicConfig{Name: key, Value: new(d.config[key])})
		}
		request.Topics = append(request.Topics, topic)
	}
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return err
	}
	for _, topic := range reply.Topics {
		if r.accepted(topic.Topic, "creating the topic", admin.Error(topic.ErrorCode, topic.ErrorMessage)) {
			r.created[topic.Topic] = topic.TopicID
		}
	}
	return nil
}

func (r *Replies) grow(ctx context.Context, s kmsg.Requestor, decisions []*Decision) error {
	request := kmsg.NewPtrCreatePartitionsRequest()
	request.TimeoutMillis = admin.TimeoutMillis
	for _, d := range decisions {
		request.Topics = append(request.Topics, kmsg.CreatePartitionsRequestTopic{Topic: d.name, Count: d.Resource.Spec.Partitions})
	}
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return err
	}
	for _, topic := range reply.Topics {
		r.accepted(topic.Topic, "adding partitions", admin.Error(topic.ErrorCode, topic.ErrorMessage))
	}
	return nil
}

func (r *Replies) remove(ctx context.Context, s kmsg.Requestor, decisions []*Decision) error {
	request := kmsg.NewPtrDeleteTopicsRequest()
	request.TimeoutMillis = admin.TimeoutMillis
	for _, d := range decisions {
		request.Topics = append(request.Topics, kmsg.DeleteTopicsRequestTopic{Topic: &d.name})
	}
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return err
	}
	for _, topic := range reply.Topics {
		const doing = `deleting the topic (to keep it, annotate the resource with strimzi.io/managed: "false")`
		name := ptr.Deref(topic.Topic, "")
		r.removed[name] = r.accepted(name, doing, admin.Error(topic.ErrorCode, topic.ErrorMessage))
	}
	return nil
}
