// Package probe asks Kafka whether it works, in the background, so that no reconcile waits for a silent node.
package probe

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/upgrade"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

const timeout = 5 * time.Second

// Answer is what a broker said.
type Answer struct {
	// Err says why no broker knew of a quorum with a leader.
	Err error
	// Broker is the pod that answered.
	Broker        string
	MetadataLevel int16
	Quorum        *kafka.Quorum
	// Under ZooKeeper: its quorum, which may be there although Err is set, and the cluster id that it holds.
	Ensemble  *kafka.Quorum
	ClusterID string
}

// ask tries a few brokers, and reports the first one's error so that the message holds still.
func ask(ctx context.Context, dialer *kafka.Dialer, brokers []string, one func(context.Context, *kafka.Dialer, string) (Answer, error)) Answer {
	first := errors.New("no broker is ready")
	for i, broker := range brokers[:min(3, len(brokers))] {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		answer, err := one(ctx, dialer, broker)
		cancel()
		if err == nil {
			answer.Broker = broker
			return answer
		}
		if i == 0 {
			first = Steady(err)
		}
	}
	return Answer{Err: first}
}

// Steady drops our own end of the connection from an error. It differs each time, and would keep a status changing.
func Steady(err error) error { return errors.New(kafka.Describe(err)) }

func askBroker(ctx context.Context, dialer *kafka.Dialer, broker string) (answer Answer, err error) {
	conn, err := dialer.Dial(ctx, broker, names.ReplicationPort)
	if err != nil {
		return answer, err
	}
	defer func() { _ = conn.Close() }()
	if answer.Quorum, err = conn.Quorum(ctx); err != nil {
		return answer, fmt.Errorf("%s finds no controller quorum: %w", broker, err)
	}
	if answer.MetadataLevel, err = upgrade.Level(ctx, conn); err != nil {
		return answer, fmt.Errorf("asking %s for its features: %w", broker, err)
	}
	return answer, nil
}
