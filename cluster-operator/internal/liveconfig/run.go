package liveconfig

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	dialTimeout = 2 * time.Second
	syncTimeout = 8 * time.Second
	// driftInterval is how often the dynamic configuration is looked at when nothing has changed.
	driftInterval = time.Minute
)

// Result is that of Run.
type Result = background.Result[Settings, Outcome]

// Run is the background job: it syncs through the brokers that answer.
func Run(ctx context.Context, c background.Cluster, settings Settings, _ Outcome) (Outcome, time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, syncTimeout)
	defer cancel()
	conns, err := dialAll(ctx, c)
	var brokers []Broker
	for i, conn := range conns {
		if conn != nil {
			defer conn.Close()
			id, _ := names.NodeID(c.Brokers[i]) // A broker's pod is named after it.
			brokers = append(brokers, Broker{ID: id, Conn: conn})
		}
	}
	if len(brokers) == 0 {
		return Outcome{}, 0, cmp.Or(err, errors.New("no broker is ready"))
	}
	outcome, err := Sync(ctx, brokers, settings)
	slices.Sort(outcome.Restart)
	switch {
	case err != nil:
		return outcome, 0, err
	case outcome.Wrote:
		return outcome, 500 * time.Millisecond, nil
	case len(outcome.Lagging) > 0:
		return outcome, background.RetryInterval, nil
	}
	return outcome, driftInterval, nil
}

// dialAll returns a connection, or nil, for each broker, and the first error.
func dialAll(ctx context.Context, c background.Cluster) ([]*kafka.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	conns, errs := make([]*kafka.Conn, len(c.Brokers)), make([]error, len(c.Brokers))
	var group sync.WaitGroup
	for i, broker := range c.Brokers {
		group.Go(func() { conns[i], errs[i] = c.Dialer.Dial(ctx, broker, names.ReplicationPort) })
	}
	group.Wait()
	return conns, cmp.Or(errs...)
}
