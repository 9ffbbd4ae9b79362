package migration

import (
	"context"
	"errors"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/zookeeper"
)

// Task asks how far a migration is.
type Task struct {
	// Phase makes sure that no answer from an earlier one is used.
	Phase layout.Phase
	// Forget first has ZooKeeper forget the controllers.
	Forget bool
}

// Answer is Kafka's word.
type Answer struct {
	// Quorum says that the controllers have a leader, and that all have caught up with it.
	Quorum bool
	// ByBroker, ByKRaft, Begun and Brokers are those of zookeeper.Migration.
	ByBroker, ByKRaft, Begun bool
	Brokers                  int
	// Copied says that the controllers have ZooKeeper's metadata, and InStep that ZooKeeper has all that they had just now.
	Copied, InStep bool
}

// Result has an error if ZooKeeper could not be asked.
type Result = background.Result[Task, Answer]

// Run is the background job.
func Run(ctx context.Context, c background.Cluster, task Task, _ Answer) (Answer, time.Duration, error) {
	quorum, end := askControllers(ctx, c)
	ensemble := zookeeper.Ensemble{Dialer: c.Dialer}
	members := ensemble.Look(ctx, c.Members).Quorum
	if members == nil {
		return Answer{}, 0, errors.New("no quorum of ZooKeeper can be seen")
	}
	if task.Forget {
		if err := ensemble.ForgetMigration(ctx, members.Leader); err != nil {
			return Answer{}, 0, err
		}
	}
	m, err := ensemble.Migration(ctx, members.Leader)
	return Answer{
		Quorum: quorum != nil && len(quorum.CaughtUp) == len(quorum.Voters), ByBroker: m.ByBroker, ByKRaft: m.ByKRaft, Begun: m.Begun, Brokers: m.Brokers,
		Copied: m.Offset > 0, InStep: quorum != nil && m.Offset >= end-1,
	}, time.Second, err
}

// askControllers returns nil unless one leads, and otherwise also where its log ends. A broker on ZooKeeper cannot tell.
func askControllers(ctx context.Context, c background.Cluster) (quorum *kafka.Quorum, end int64) {
	for _, pod := range c.Controllers {
		if quorum, end, err := askController(ctx, c, pod); err == nil {
			return quorum, end
		}
	}
	return nil, 0
}

func askController(ctx context.Context, c background.Cluster, pod string) (*kafka.Quorum, int64, error) {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	conn, err := c.Dialer.Dial(ctx, pod, names.ControlPlanePort)
	if err != nil {
		return nil, 0, err
	}
	defer conn.Close()
	return conn.QuorumAndEnd(ctx)
}
