package cluster

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	dialTimeout  = 2 * time.Second
	kafkaTimeout = 8 * time.Second
	// driftInterval is how often a cluster and its dynamic configuration are looked at when nothing has changed.
	driftInterval = time.Minute
	// liveKeys is the key of the ConfigMap that lists liveconfig.Wish.Earlier.
	liveKeys = "keys"
)

// reconfiguration is the result of a liveconfig.Sync, which stands until the wish changes or it is due again.
type reconfiguration struct {
	wish    liveconfig.Wish
	outcome liveconfig.Outcome
	err     error
	due     time.Time
}

// choose applies what Kafka can change live, and gives each node the revision that does the rest.
func (p *pass) choose(ctx context.Context, nodes []node) error {
	wish := liveconfig.Wish{Config: settings.Kafka(p.kafka.Spec.Kafka.Config)}
	histories := make([]revision.History, len(nodes))
	for i, n := range nodes {
		trouble, _ := podTrouble(p.running[n.Name], nil)
		histories[i] = revision.LoadHistory(n.store, p.running[n.Name], p.wanted[n.Name])
		histories[i].Failing = trouble == reasonFailing
		for _, record := range histories[i].Records() {
			wish.Compare(record.Plan.Config, n.asked.Plan.Config)
		}
	}
	outcome, err := p.reconfigure(ctx, wish)
	for i := range nodes {
		nodes[i].chosen = revision.Choose(nodes[i].asked, histories[i], outcome)
	}
	return err
}

// reconfigure returns nil if Kafka cannot be asked.
func (p *pass) reconfigure(ctx context.Context, wish liveconfig.Wish) (*liveconfig.Outcome, error) {
	var noted corev1.ConfigMap
	if err := p.live.Get(ctx, p.key(p.kafka.Name+"-kafka-live-config"), &noted); client.IgnoreNotFound(err) != nil {
		return nil, err
	}
	wish.Earlier = strings.Fields(noted.Data[liveKeys])
	brokers := p.readyBrokers()
	if len(brokers) == 0 {
		return nil, nil
	}
	// The keys are noted first, so that a value is still deleted later if the operator dies now.
	if err := p.noteLiveKeys(ctx, wish.Earlier, wish.Touched()); err != nil {
		return nil, err
	}
	wish.Earlier = wish.Touched()

	stored, _ := p.reconfigured.Load(p.key(p.kafka.Name))
	last, _ := stored.(reconfiguration)
	if !reflect.DeepEqual(last.wish, wish) || !time.Now().Before(last.due) {
		last = p.sync(ctx, brokers, wish)
		p.reconfigured.Store(p.key(p.kafka.Name), last)
	}
	p.recheckAfter(time.Until(last.due))
	switch {
	case last.err != nil:
		if len(wish.Earlier) > 0 {
			p.pending = fmt.Sprintf("the settings %s cannot be checked or changed: %v", some(wish.Earlier, ", "), last.err)
		}
		return nil, nil
	case last.outcome.Wrote:
		p.pending = "reading the new settings back from the brokers"
	case len(last.outcome.Lagging) > 0:
		p.warn("ConfigNotInEffect", "spec.kafka.config: "+some(last.outcome.Lagging, "; "))
	}
	keep := slices.Collect(maps.Keys(wish.Changed))
	for _, key := range slices.Sorted(maps.Keys(last.outcome.Rejected)) {
		keep = append(keep, key)
		p.warn("ConfigRejected", fmt.Sprintf("spec.kafka.config.%s: Kafka keeps the old value: %s", key, last.outcome.Rejected[key]))
	}
	if last.outcome.Wrote {
		return &last.outcome, nil
	}
	slices.Sort(keep)
	return &last.outcome, p.noteLiveKeys(ctx, wish.Earlier, slices.Compact(keep))
}

func (p *pass) noteLiveKeys(ctx context.Context, noted, keys []string) error {
	if slices.Equal(noted, keys) {
		return nil
	}
	return p.apply.Object(ctx, &corev1.ConfigMap{
		ObjectMeta: render.Meta(p.kafka, p.kafka.Name+"-kafka-live-config"), Data: map[string]string{liveKeys: strings.Join(keys, "\n")},
	})
}

func (p *pass) sync(ctx context.Context, nodes []render.Node, wish liveconfig.Wish) reconfiguration {
	result := reconfiguration{wish: wish}
	// The probe knows without our waiting that Kafka is silent.
	if answer := p.ask(ctx); answer != nil && answer.Err != nil {
		result.err = answer.Err
		return result
	}
	ctx, cancel := context.WithTimeout(ctx, kafkaTimeout)
	defer cancel()
	conns, err := p.dialAll(ctx, nodes)
	var brokers []liveconfig.Broker
	for i, conn := range conns {
		if conn != nil {
			defer func() { _ = conn.Close() }()
			brokers = append(brokers, liveconfig.Broker{ID: nodes[i].ID, Conn: conn})
		}
	}
	if len(brokers) > 0 {
		result.outcome, err = liveconfig.Sync(ctx, brokers, wish)
	}
	wait := probe.Spread(driftInterval)
	switch {
	case err != nil:
		result.err, wait = probe.Steady(err), probe.RetryInterval
	case result.outcome.Wrote:
		wait = 500 * time.Millisecond
	case len(result.outcome.Lagging) > 0:
		wait = probe.RetryInterval
	}
	result.due = time.Now().Add(wait)
	return result
}

// dialAll returns a connection, or nil, for each broker, and the first error.
func (p *pass) dialAll(ctx context.Context, brokers []render.Node) ([]*kafka.Conn, error) {
	dialer, err := p.dialer(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	conns, errs := make([]*kafka.Conn, len(brokers)), make([]error, len(brokers))
	var group sync.WaitGroup
	for i, broker := range brokers {
		group.Go(func() { conns[i], errs[i] = dialer.Dial(ctx, broker.Name, names.ReplicationPort) })
	}
	group.Wait()
	return conns, cmp.Or(errs...)
}
