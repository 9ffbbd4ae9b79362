// Package probe asks Kafka whether it works, and which cluster it is.
package probe

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/upgrade"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	// Interval is the longest that a good answer is believed.
	Interval = 15 * time.Second
	timeout  = 5 * time.Second
)

// Question is asked again at once when it changes.
type Question struct {
	// Ensemble says that the cluster has a ZooKeeper to ask.
	Ensemble bool
	// Identify also asks a KRaft cluster for its id and its kind of quorum.
	Identify bool
	// SeenLevel is a metadata level that has been seen by other means, so that an older answer does not linger.
	SeenLevel int16
	// Brokers changes whenever one becomes ready or ceases to be, so that each is asked as soon as it is back.
	Brokers string
}

// Answer is what a broker said.
type Answer struct {
	MetadataLevel int16
	Quorum        *kafka.Quorum
	// Ensemble is ZooKeeper's quorum, which may be there although no broker answers.
	Ensemble *kafka.Quorum
	// ClusterID is always known under ZooKeeper. Under KRaft it and Dynamic are known only with Identify.
	ClusterID string
	Dynamic   bool
	Health    Health
}

// Result has an error if no broker knew of a quorum with a leader.
type Result = background.Result[Question, Answer]

// Ask is the background job.
func Ask(ctx context.Context, c background.Cluster, question Question, last Answer) (answer Answer, _ time.Duration, err error) {
	if question.Ensemble {
		answer, err = askUnderZooKeeper(ctx, c)
	} else {
		answer, err = askBrokers(ctx, c, question.askKRaft)
	}
	if err != nil {
		return answer, 0, err
	}
	answer.Health.askVolumes(ctx, c)
	if answer.Health.Sick() {
		answer.Health.Confirmed = last.Health.Sick()
		return answer, background.RetryInterval, nil
	}
	return answer, Interval, nil
}

type askOne func(ctx context.Context, conn *kafka.Conn, broker string) (Answer, error)

// askBrokers tries a few, and reports the first one's error so that the message holds still.
func askBrokers(ctx context.Context, c background.Cluster, ask askOne) (Answer, error) {
	first := errors.New("no broker is ready")
	for i, broker := range c.Brokers[:min(3, len(c.Brokers))] {
		answer, err := askBroker(ctx, c, broker, ask)
		if err == nil {
			return answer, nil
		}
		if i == 0 {
			first = err
		}
	}
	return Answer{}, first
}

func askBroker(ctx context.Context, c background.Cluster, broker string, ask askOne) (Answer, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	conn, err := c.Dialer.Dial(ctx, broker, names.ReplicationPort)
	if err != nil {
		return Answer{}, err
	}
	defer conn.Close()
	answer, err := ask(ctx, conn, broker)
	if err == nil {
		answer.Health, err = askHealth(ctx, conn, c.Brokers)
	}
	return answer, err
}

func (q Question) askKRaft(ctx context.Context, conn *kafka.Conn, broker string) (answer Answer, err error) {
	if q.Identify {
		if answer, err = describeCluster(ctx, conn, broker); err != nil {
			return answer, err
		}
	}
	if answer.Quorum, err = conn.Quorum(ctx); err != nil {
		return answer, fmt.Errorf("%s finds no controller quorum: %w", broker, err)
	}
	features, err := upgrade.ReadFeatures(ctx, conn)
	if err != nil {
		return answer, fmt.Errorf("asking %s for its features: %w", broker, err)
	}
	answer.MetadataLevel, answer.Dynamic = features.MetadataLevel, q.Identify && features.DynamicQuorum
	return answer, nil
}

// describeCluster checks that a broker knows of a controller, and learns the cluster's id.
func describeCluster(ctx context.Context, conn *kafka.Conn, broker string) (Answer, error) {
	reply, err := kmsg.NewPtrDescribeClusterRequest().RequestWith(ctx, conn)
	switch {
	case err != nil:
		return Answer{}, fmt.Errorf("asking %s about the cluster: %w", broker, err)
	case reply.ErrorCode != 0 || reply.ControllerID < 0:
		return Answer{}, fmt.Errorf("%s knows of no controller", broker)
	}
	return Answer{ClusterID: reply.ClusterID}, nil
}
