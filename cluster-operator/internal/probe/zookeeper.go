package probe

import (
	"context"
	"errors"
	"fmt"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/zookeeper"
)

// askUnderZooKeeper asks the ensemble, and then the brokers.
func askUnderZooKeeper(ctx context.Context, dialer *kafka.Dialer, brokers []string, members []int32) Answer {
	view := zookeeper.Ensemble{Dialer: dialer}.Look(ctx, members)
	if view.Quorum == nil {
		for _, member := range members {
			if failure := view.Members[member]; failure != "" {
				return Answer{Err: fmt.Errorf("no quorum of ZooKeeper can be seen: %s", failure)}
			}
		}
		return Answer{Err: errors.New("ZooKeeper has no quorum")}
	}
	answer := ask(ctx, dialer, brokers, askRegistered)
	answer.Ensemble = view.Quorum
	return answer
}

// askRegistered checks that a broker knows of a controller, and learns the cluster id that ZooKeeper holds.
func askRegistered(ctx context.Context, dialer *kafka.Dialer, broker string) (Answer, error) {
	conn, err := dialer.Dial(ctx, broker, names.ReplicationPort)
	if err != nil {
		return Answer{}, err
	}
	defer conn.Close()
	reply, err := kmsg.NewPtrDescribeClusterRequest().RequestWith(ctx, conn)
	switch {
	case err != nil:
		return Answer{}, fmt.Errorf("asking %s about the cluster: %w", broker, err)
	case reply.ErrorCode != 0 || reply.ControllerID < 0:
		return Answer{}, fmt.Errorf("%s knows of no controller", broker)
	}
	return Answer{ClusterID: reply.ClusterID}, nil
}
