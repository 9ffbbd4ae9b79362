package target

import (
	"context"
	"time"

	"github.com/ballast-kafka/ballast/roller/internal/kafkagate"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/zookeeper"
)

// addEnsemble adds ZooKeeper's answers to a look.
func addEnsemble(view *kafkagate.Look, ensemble zookeeper.View) {
	for member, failure := range ensemble.Members {
		view.Controllers[member+kafkagate.ZooKeeperID] = failure
	}
	if ensemble.Quorum != nil {
		view.Ensemble = renumber(ensemble.Quorum, kafkagate.ZooKeeperID)
	}
}

func renumber(q *kafka.Quorum, by int32) *kafka.Quorum {
	shift := func(ids []int32) []int32 {
		shifted := make([]int32, len(ids))
		for i, id := range ids {
			shifted[i] = id + by
		}
		return shifted
	}
	return &kafka.Quorum{Leader: q.Leader + by, Voters: shift(q.Voters), CaughtUp: shift(q.CaughtUp), Following: shift(q.Following)}
}

// SetVoter implements executor.World.
func (c *Cluster) SetVoter(ctx context.Context, pod plan.Pod, votes bool, deadline time.Time) error {
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	dialer, err := c.dialer(ctx)
	if err != nil {
		return err
	}
	if !pod.Is(kafkagate.ZooKeeper) {
		return c.setKRaftVoter(ctx, dialer, c.Look.Quorum, pod, votes)
	}
	change := zookeeper.Ensemble{Dialer: dialer}.Remove
	if votes {
		change = zookeeper.Ensemble{Dialer: dialer}.Add
	}
	return change(ctx, renumber(c.Look.Ensemble, -kafkagate.ZooKeeperID), pod.ID-kafkagate.ZooKeeperID)
}

func (c *Cluster) setKRaftVoter(ctx context.Context, dialer *kafka.Dialer, seen *kafka.Quorum, pod plan.Pod, votes bool) error {
	leader, err := dialer.Dial(ctx, c.leader, names.ControlPlanePort)
	if err != nil {
		return err
	}
	defer leader.Close()
	if votes {
		return leader.AddVoter(ctx, seen, c.Kafka.Status.ClusterID, pod.ID, names.PodHost(c.Kafka.Namespace, c.Kafka.Name, pod.Name))
	}
	return leader.RemoveVoter(ctx, seen, c.Kafka.Status.ClusterID, pod.ID)
}
