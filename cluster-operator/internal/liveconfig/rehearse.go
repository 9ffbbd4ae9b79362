package liveconfig

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/services/names"
)

// Rehearse is Run with nothing changed: a broker only says what it would take live, and what not at all.
func Rehearse(ctx context.Context, c background.Cluster, settings Settings, _ Outcome) (Outcome, time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, syncTimeout)
	defer cancel()
	conns, err := dialAll(ctx, c)
	var brokers []Broker
	for i, conn := range conns {
		if conn != nil {
			defer conn.Close()
			id, _ := names.NodeID(c.Brokers[i]) // A broker's pod is named after it.
			brokers = append(brokers, Broker{ID: id, Conn: validating{conn}})
		}
	}
	if len(brokers) == 0 {
		return Outcome{}, 0, cmp.Or(err, errors.New("no broker is ready"))
	}
	outcome, err := Sync(ctx, brokers[:1], settings)
	slices.Sort(outcome.Restart)
	outcome.Wrote, outcome.Lagging = false, nil
	return outcome, 0, err
}

// validating lets through only what changes nothing.
type validating struct{ conn kmsg.Requestor }

func (v validating) Request(ctx context.Context, request kmsg.Request) (kmsg.Response, error) {
	switch request := request.(type) {
	case *kmsg.DescribeConfigsRequest:
	case *kmsg.IncrementalAlterConfigsRequest:
		request.ValidateOnly = true
	default:
		return nil, fmt.Errorf("a rehearsal does not send %s", kmsg.NameForKey(request.Key()))
	}
	return v.conn.Request(ctx, request)
}
