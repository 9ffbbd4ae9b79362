package reassign

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/balance"
	"github.com/ballast-kafka/ballast/services/kafka"
)

type partition struct {
	admin.Partition
	replicas, isr []int32
	leader        int32
}

// move has no target if it is to be cancelled.
type move struct {
	partition
	to []int32
}

func (m move) added() []int32 { return without(m.to, m.replicas) }

func without(ids, others []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(ids), func(id int32) bool { return slices.Contains(others, id) })
}

func inOrder(a, b admin.Partition) int {
	return cmp.Or(cmp.Compare(a.Topic, b.Topic), cmp.Compare(a.Index, b.Index))
}

// snapshot is the cluster as Step finds it.
type snapshot struct {
	brokers []admin.Broker
	// still are the partitions that are not being reassigned, and moving those that are: from replicas, and to.
	still  []partition
	moving []move
	// settling are the others: those that are still marked. The broker may show them as they were during the move, and
	// surely shows its result only once it shows the mark gone.
	settling  []admin.Partition
	throttles throttles
	// nodes are the brokers' own answers, and are nil if there was nothing to ask them for.
	nodes map[int32]node
}

type node struct {
	disks []admin.Disk
	// rates are the dynamic values of rateKeys.
	rates map[string]string
}

// look reads the marks before the placement. It asks for the reassignments on both sides of that, since a partition that
// is moving lists its old replicas and its new, which would pass for its replication factor.
func look(ctx context.Context, s *admin.Session) (seen snapshot, _ error) {
	topics, err := s.Topics(ctx)
	if err != nil {
		return seen, err
	}
	if seen.throttles, err = readThrottles(ctx, s, slices.Sorted(maps.Keys(topics))); err != nil {
		return seen, err
	}
	earlier, err := reassignments(ctx, s)
	if err != nil {
		return seen, err
	}
	if topics, err = s.Topics(ctx); err != nil {
		return seen, err
	}
	later, err := reassignments(ctx, s)
	if err != nil {
		return seen, err
	}
	var all []partition
	for name, topic := range topics {
		for _, p := range topic.Partitions {
			all = append(all, partition{admin.Partition{Topic: name, Index: p.Partition}, p.Replicas, p.ISR, p.Leader})
		}
	}
	seen.brokers = s.Brokers
	seen.sort(all, append(earlier, later...))
	return seen, nil
}

func (seen *snapshot) sort(all []partition, moves []move) {
	moving := map[admin.Partition]move{}
	for _, m := range moves {
		moving[m.Partition] = m
	}
	slices.SortFunc(all, func(a, b partition) int { return inOrder(a.Partition, b.Partition) })
	for _, p := range all {
		switch m, moves := moving[p.Partition]; {
		case moves:
			m.isr, m.leader = p.isr, p.leader
			seen.moving = append(seen.moving, m)
		case seen.throttles.marks[p.Partition] != 0:
			seen.settling = append(seen.settling, p.Partition)
		default:
			seen.still = append(seen.still, p)
		}
	}
}

// considered is how many of the wanted moves one step looks at.
const considered = 2000

func lookAtBrokers(ctx context.Context, s *admin.Session, goal Goal, seen *snapshot, wanted []move) (map[int32]node, error) {
	some := map[string][]int32{}
	for _, m := range slices.Concat(seen.moving, wanted[:min(len(wanted), considered)]) {
		some[m.Topic] = append(some[m.Topic], m.Index)
	}
	return admin.Gather(ctx, s, func(broker admin.Broker, conn *kafka.Conn) (n node, err error) {
		if n.rates, err = admin.OwnConfig(ctx, broker, conn, rateKeys); err != nil {
			return n, err
		}
		only := some
		if len(goal.Empty[broker.ID]) > 0 || signedBy(n.rates[diskRate]) != 0 ||
			slices.ContainsFunc(goal.Queue, func(m balance.Move) bool { return m.Volume != "" && m.Broker == broker.ID }) {
			only = nil
		}
		n.disks, err = admin.Disks(ctx, conn, only)
		return n, err
	})
}

// Moving returns the topics that have a partition which is being reassigned, by anyone.
func Moving(ctx context.Context, s *admin.Session) (map[string]bool, error) {
	moves, err := reassignments(ctx, s)
	if err != nil {
		return nil, fmt.Errorf("listing the reassignments: %w", err)
	}
	topics := map[string]bool{}
	for _, m := range moves {
		topics[m.Topic] = true
	}
	return topics, nil
}

func reassignments(ctx context.Context, s *admin.Session) (moves []move, _ error) {
	request := kmsg.NewPtrListPartitionReassignmentsRequest()
	request.TimeoutMillis = admin.TimeoutMillis
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return nil, err
	}
	for _, topic := range reply.Topics {
		for _, p := range topic.Partitions {
			from := partition{Partition: admin.Partition{Topic: topic.Topic, Index: p.Partition}, replicas: without(p.Replicas, p.AddingReplicas)}
			moves = append(moves, move{from, without(p.Replicas, p.RemovingReplicas)})
		}
	}
	return moves, admin.Error(reply.ErrorCode, reply.ErrorMessage)
}
