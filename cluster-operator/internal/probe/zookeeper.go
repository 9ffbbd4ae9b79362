package probe

import (
	"context"
	"errors"
	"fmt"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/services/zookeeper"
)

// askUnderZooKeeper asks the ensemble, and then the brokers.
func askUnderZooKeeper(ctx context.Context, c background.Cluster) (Answer, error) {
	view := zookeeper.Ensemble{Dialer: c.Dialer}.Look(ctx, c.Members)
	if view.Quorum == nil {
		for _, member := range c.Members {
			if failure := view.Members[member]; failure != "" {
				return Answer{}, fmt.Errorf("no quorum of ZooKeeper can be seen: %s", failure)
			}
		}
		return Answer{}, errors.New("ZooKeeper has no quorum")
	}
	answer, err := askBrokers(ctx, c, describeCluster)
	answer.Ensemble = view.Quorum
	return answer, err
}
