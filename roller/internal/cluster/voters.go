package cluster

import (
	"context"
	"time"

	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/zookeeper"
)

// addEnsemble makes ZooKeeper's members the controllers of a view.
func addEnsemble(view *kafka.View, ensemble zookeeper.View) {
	for member, failure := range ensemble.Members {
		view.Controllers[member+plan.ZooKeeperID] = failure
	}
	if ensemble.Quorum != nil {
		view.Quorum = renumber(ensemble.Quorum, plan.ZooKeeperID)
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
func (c *Cluster) SetVoter(ctx context.Context, seen *kafka.Quorum, pod plan.Pod, votes bool, deadline time.Time) error {
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	dialer, err := c.dialer(ctx)
	if err != nil {
		return err
	}
	if !pod.ZooKeeper {
		return c.setKRaftVoter(ctx, dialer, seen, pod, votes)
	}
	change := zookeeper.Ensemble{Dialer: dialer}.Remove
	if votes {
		change = zookeeper.Ensemble{Dialer: dialer}.Add
	}
	return change(ctx, renumber(seen, -plan.ZooKeeperID), pod.ID-plan.ZooKeeperID)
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
