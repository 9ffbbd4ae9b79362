package probe

import (
	"context"
	"reflect"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/ballast-kafka/ballast/services/kafka"
)

// Interval is the longest that a good answer is believed, and RetryInterval a bad one.
const (
	Interval      = 15 * time.Second
	RetryInterval = 2 * time.Second
)

// Spread is a random time from three quarters of an interval to all of it, so that clusters which were looked at
// together, as all are after a start, do not stay together.
func Spread(interval time.Duration) time.Duration { return wait.Jitter(interval*3/4, 1.0/3) }

// Prober keeps asking each cluster that it has been told of. A reconcile costs the API server a dozen reads, so it
// causes one only for news.
type Prober struct {
	wake func(cluster types.NamespacedName)
	done <-chan struct{}

	mu       sync.Mutex
	clusters map[types.NamespacedName]*state
}

type state struct {
	ask    func(context.Context) Answer
	answer *Answer
	stop   context.CancelFunc
}

// NewProber returns one that works until ctx ends, and calls wake whenever a cluster's answer has changed.
func NewProber(ctx context.Context, wake func(cluster types.NamespacedName)) *Prober {
	return &Prober{wake: wake, done: ctx.Done(), clusters: map[types.NamespacedName]*state{}}
}

// Latest returns the last answer, or nil before the first, and says whom to ask from now on. Members are the ensemble's
// that are ready, and nil under KRaft.
func (p *Prober) Latest(ctx context.Context, dialer *kafka.Dialer, brokers []string, members []int32) *Answer {
	return p.follow(ctx, types.NamespacedName{Namespace: dialer.Namespace, Name: dialer.Cluster}, func(ctx context.Context) Answer {
		if members == nil {
			return ask(ctx, dialer, brokers, askBroker)
		}
		return askUnderZooKeeper(ctx, dialer, brokers, members)
	})
}

func (p *Prober) follow(ctx context.Context, cluster types.NamespacedName, ask func(context.Context) Answer) *Answer {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.clusters[cluster]
	if s == nil {
		ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
		s = &state{stop: stop}
		p.clusters[cluster] = s
		go p.keepAsking(ctx, cluster, s)
	}
	s.ask = ask
	return s.answer
}

func (p *Prober) keepAsking(ctx context.Context, cluster types.NamespacedName, s *state) {
	for {
		p.mu.Lock()
		ask, last := s.ask, s.answer
		p.mu.Unlock()
		answer, pause := ask(ctx), Interval
		if !reflect.DeepEqual(last, &answer) && ctx.Err() == nil {
			p.mu.Lock()
			s.answer = &answer
			p.mu.Unlock()
			p.wake(cluster)
		}
		if answer.Err != nil {
			pause = RetryInterval
		}
		select {
		case <-time.After(Spread(pause)):
		case <-ctx.Done():
			return
		case <-p.done:
			return
		}
	}
}

// Forget drops a cluster's answer, and stops asking it.
func (p *Prober) Forget(cluster types.NamespacedName) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if s := p.clusters[cluster]; s != nil {
		s.stop()
		delete(p.clusters, cluster)
	}
}
