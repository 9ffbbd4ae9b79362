package server

import (
	"context"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

// maxWatches bounds the open watches of one caller on one replica.
const maxWatches = 200

func (s *service) WatchRoll(request *rollerv1.WatchRollRequest, stream grpc.ServerStreamingServer[rollerv1.WatchRollResponse]) error {
	ctx := stream.Context()
	w, err := s.changes.subscribe(toolscache.NewObjectName(request.GetNamespace(), targetOf(request).Ledger()), callerOf(ctx).Username)
	if err != nil {
		return err
	}
	defer s.changes.unsubscribe(w)
	var sent *rollerv1.Roll
	for {
		// The cache only says when to read. A roll that another replica has just accepted may not be in it yet.
		read, cancel := context.WithTimeout(ctx, callTimeout)
		current, err := s.readRoll(read, request, request.GetId())
		cancel()
		if err != nil {
			return err
		}
		if !proto.Equal(current, sent) {
			if err := stream.Send(&rollerv1.WatchRollResponse{Roll: current}); err != nil {
				return err
			}
			sent = current
		}
		if current.GetFinished() {
			return nil
		}
		select {
		case <-w.changed:
		case <-s.changes.closed:
			return status.Error(codes.Unavailable, "this replica is stopping; watch again")
		case <-ctx.Done():
			return toStatus(ctx.Err())
		}
	}
}

// changes tells watches when their ledger has changed.
type changes struct {
	closed  chan struct{}
	mu      sync.Mutex
	watches map[*watch]bool
}

type watch struct {
	ledger  toolscache.ObjectName
	user    string
	changed chan struct{}
}

func watchLedgers(ctx context.Context, informers cache.Informers) (*changes, error) {
	informer, err := informers.GetInformer(ctx, &roll.KafkaRoll{})
	if err != nil {
		return nil, err
	}
	c := &changes{closed: make(chan struct{}), watches: map[*watch]bool{}}
	_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc: c.notify, DeleteFunc: c.notify, UpdateFunc: func(_, now any) { c.notify(now) },
	})
	return c, err
}

func (c *changes) notify(object any) {
	name, err := toolscache.DeletionHandlingObjectToName(object)
	if err != nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for w := range c.watches {
		if w.ledger == name && len(w.changed) == 0 {
			w.changed <- struct{}{}
		}
	}
}

func (c *changes) subscribe(ledger toolscache.ObjectName, user string) (*watch, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	open := 0
	for w := range c.watches {
		if w.user == user {
			open++
		}
	}
	if open >= maxWatches {
		return nil, status.Errorf(codes.ResourceExhausted, "%s already has %d watches open", user, maxWatches)
	}
	w := &watch{ledger: ledger, user: user, changed: make(chan struct{}, 1)}
	c.watches[w] = true
	return w, nil
}

func (c *changes) unsubscribe(w *watch) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.watches, w)
}

func (c *changes) close() { close(c.closed) }
