// Package survey asks each node of a cluster that Strimzi runs for the settings that are in effect there.
package survey

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"
	"golang.org/x/sync/errgroup"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	nodeTimeout = 10 * time.Second
	atOnce      = 8
	// interval is how often a cluster that is blocked is asked again, as someone may be clearing a dynamic value.
	interval = 15 * time.Second
)

// Question names the pods. Controllers are those that are no brokers.
type Question struct{ background.Targets }

// Answer is what the nodes said.
type Answer struct {
	ClusterID     string
	MetadataLevel int16
	// Leader is the id of the quorum's, and ActiveBroker that of Kafka's controller under ZooKeeper, or else -1.
	Leader, ActiveBroker int32
	// Settings are by pod.
	Settings map[string]map[string]liveconfig.Value
}

// Result is that of Run.
type Result = background.Result[Question, Answer]

// Run is the background job. It changes nothing.
func Run(ctx context.Context, c background.Cluster, q Question, _ Answer) (Answer, time.Duration, error) {
	c.Targets = q.Targets
	probed, _, err := probe.Ask(ctx, c, probe.Question{Ensemble: len(q.Members) > 0, Identify: true}, probe.Answer{})
	if err != nil {
		return Answer{}, 0, err
	}
	quorum := probed.Quorum
	if len(q.Members) > 0 {
		quorum = probed.Ensemble
	}
	if quorum == nil {
		return Answer{}, 0, errors.New("the quorum has no leader")
	}
	answer := Answer{
		ClusterID: probed.ClusterID, MetadataLevel: probed.MetadataLevel, Leader: quorum.Leader, ActiveBroker: -1,
		Settings: map[string]map[string]liveconfig.Value{},
	}
	pods := slices.Concat(q.Brokers, q.Controllers)
	settings := make([]map[string]liveconfig.Value, len(pods))
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i, pod := range pods {
		port := names.ReplicationPort
		if i >= len(q.Brokers) {
			port = names.ControlPlanePort
		}
		group.Go(func() error {
			return ask(ctx, c.Dialer, pod, port, func(ctx context.Context, node liveconfig.Broker) (err error) {
				if i == 0 && len(q.Members) > 0 {
					about, err := kmsg.NewPtrDescribeClusterRequest().RequestWith(ctx, node.Conn)
					if err != nil {
						return err
					}
					answer.ActiveBroker = about.ControllerID
				}
				settings[i], err = liveconfig.Effective(ctx, node)
				return err
			})
		})
	}
	if err := group.Wait(); err != nil {
		return Answer{}, 0, err
	}
	for i, pod := range pods {
		answer.Settings[pod] = settings[i]
	}
	return answer, interval, nil
}

func ask(ctx context.Context, dialer *kafka.Dialer, pod string, port int, do func(context.Context, liveconfig.Broker) error) error {
	ctx, cancel := context.WithTimeout(ctx, nodeTimeout)
	defer cancel()
	conn, err := dialer.Dial(ctx, pod, port)
	if err != nil {
		return err
	}
	defer conn.Close()
	id, _ := names.NodeID(pod) // A node's pod is named after it.
	if err := do(ctx, liveconfig.Broker{ID: id, Conn: conn}); err != nil {
		return fmt.Errorf("asking %s: %w", pod, err)
	}
	return nil
}
