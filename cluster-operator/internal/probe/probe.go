// Package probe asks Kafka whether it works, in the background, so that no reconcile waits for a silent node.
package probe

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	timeout = 5 * time.Second
	// Interval is how long a good answer is believed, and RetryInterval a bad one.
	Interval      = 15 * time.Second
	RetryInterval = 2 * time.Second
)

// Answer is what a broker said.
type Answer struct {
	// Err says why no broker knew of a quorum with a leader.
	Err error
	// Broker is the pod that answered.
	Broker        string
	MetadataLevel int16
}

// Prober keeps each cluster's latest Answer.
type Prober struct {
	// Wake is called when a probe has ended.
	Wake func(cluster types.NamespacedName)

	mu       sync.Mutex
	clusters map[types.NamespacedName]*state
}

type state struct {
	answer *Answer
	at     time.Time
	busy   bool
}

// Latest returns the last answer, or nil before the first, and starts a probe of the brokers if that is old.
func (p *Prober) Latest(ctx context.Context, dialer *kafka.Dialer, brokers []string) *Answer {
	cluster := types.NamespacedName{Namespace: dialer.Namespace, Name: dialer.Cluster}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.clusters == nil {
		p.clusters = map[types.NamespacedName]*state{}
	}
	s := p.clusters[cluster]
	if s == nil {
		s = &state{}
		p.clusters[cluster] = s
	}
	age := time.Since(s.at)
	if !s.busy && (s.answer == nil || age >= Interval || s.answer.Err != nil && age >= RetryInterval) {
		s.busy = true
		go func() {
			answer := ask(context.WithoutCancel(ctx), dialer, brokers)
			p.mu.Lock()
			*s = state{answer: &answer, at: time.Now()}
			p.mu.Unlock()
			p.Wake(cluster)
		}()
	}
	return s.answer
}

// Forget drops a cluster's answer.
func (p *Prober) Forget(cluster types.NamespacedName) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.clusters, cluster)
}

// ask tries a few brokers, and reports the first one's error so that the message holds still.
func ask(ctx context.Context, dialer *kafka.Dialer, brokers []string) Answer {
	var first error
	for _, broker := range brokers[:min(3, len(brokers))] {
		level, err := askBroker(ctx, dialer, broker)
		if err == nil {
			return Answer{Broker: broker, MetadataLevel: level}
		}
		if first == nil {
			first = Steady(err)
		}
	}
	return Answer{Err: first}
}

// Steady drops our own end of the connection from an error. It differs each time, and would keep a status changing.
func Steady(err error) error { return errors.New(sourcePort.ReplaceAllString(err.Error(), "")) }

var sourcePort = regexp.MustCompile(`\S+:\d+->`)

func askBroker(ctx context.Context, dialer *kafka.Dialer, broker string) (level int16, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	conn, err := dialer.Dial(ctx, broker, names.ReplicationPort)
	if err != nil {
		return 0, err
	}
	defer func() { _ = conn.Close() }()
	if _, err := conn.Quorum(ctx); err != nil {
		return 0, fmt.Errorf("%s finds no controller quorum: %w", broker, err)
	}
	request := kmsg.NewPtrApiVersionsRequest()
	request.ClientSoftwareName, request.ClientSoftwareVersion = "ballast", "1"
	versions, err := request.RequestWith(ctx, conn)
	if err != nil {
		return 0, fmt.Errorf("asking %s for its features: %w", broker, err)
	}
	for _, feature := range versions.FinalizedFeatures {
		if feature.Name == "metadata.version" {
			level = feature.MaxVersionLevel
		}
	}
	return level, nil
}
