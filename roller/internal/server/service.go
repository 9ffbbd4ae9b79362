package server

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"sigs.k8s.io/controller-runtime/pkg/client"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/roller/internal/executor"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/roller/internal/target"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

type service struct {
	rollerv1.UnimplementedRollerServiceServer
	access  target.Access
	watches func(namespace string) bool
	guard   *guard
	changes *changes
}

// addressed is any request: each names a target.
type addressed interface {
	GetNamespace() string
	GetKind() string
	GetCluster() string
}

// open checks the caller's permissions before it lets on whether the cluster exists.
func (s *service) open(ctx context.Context, request addressed, needed ...permission) (*target.Cluster, error) {
	if err := validAddress(request); err != nil {
		return nil, err
	}
	key := client.ObjectKey{Namespace: request.GetNamespace(), Name: targetOf(request).Ledger()}
	for _, one := range needed {
		if err := s.guard.authorize(ctx, key.Namespace, key.Name, one); err != nil {
			return nil, err
		}
	}
	if !s.watches(key.Namespace) {
		return nil, status.Errorf(codes.FailedPrecondition, "this installation of Ballast does not watch namespace %s", key.Namespace)
	}
	c, err := s.access.Open(ctx, key)
	return c, toStatus(err)
}

func (s *service) RequestRoll(ctx context.Context, request *rollerv1.RequestRollRequest) (*rollerv1.RequestRollResponse, error) {
	asked, err := readRequest(request)
	if err != nil {
		return nil, err
	}
	needed := []permission{mayRequest}
	if asked.Cause == roll.CauseEviction {
		needed = []permission{mayEvict}
	}
	if asked.Force {
		needed = append(needed, mayForce)
	}
	c, err := s.open(ctx, request, needed...)
	if err != nil {
		return nil, err
	}
	pods, err := c.Pods(ctx)
	if err != nil {
		return nil, toStatus(err)
	}
	named, err := selection{pods: request.GetPods(), pool: request.GetPool(), all: request.GetAll()}.resolve(pods, asked.Action)
	if err != nil {
		return nil, err
	}
	asked.Roll, asked.Requester, asked.At = strings.ToLower(rand.Text()[:12]), callerOf(ctx).Username, ledger.Stamp(time.Now())
	var id string
	l, err := c.Change(ctx, func(l *roll.Ledger) (err error) {
		id, err = ledger.Add(l, asked, named)
		return err
	})
	if err != nil {
		return nil, toStatus(err)
	}
	found, err := findRoll(request, l, id)
	return &rollerv1.RequestRollResponse{Roll: found}, err
}

func (s *service) GetRoll(ctx context.Context, request *rollerv1.GetRollRequest) (*rollerv1.GetRollResponse, error) {
	found, err := s.readRoll(ctx, request, request.GetId())
	return &rollerv1.GetRollResponse{Roll: found}, err
}

func (s *service) readLedger(ctx context.Context, request addressed) (*roll.Ledger, error) {
	c, err := s.open(ctx, request, mayRead)
	if err != nil {
		return nil, err
	}
	book, err := c.Ledger(ctx)
	if err != nil {
		return nil, toStatus(err)
	}
	return &book.Ledger, nil
}

func (s *service) readRoll(ctx context.Context, request addressed, id string) (*rollerv1.Roll, error) {
	if err := validID(id); err != nil {
		return nil, err
	}
	l, err := s.readLedger(ctx, request)
	if err != nil {
		return nil, err
	}
	return findRoll(request, l, id)
}

func findRoll(request addressed, l *roll.Ledger, id string) (*rollerv1.Roll, error) {
	found, err := ledger.Find(l, id)
	if err != nil {
		return nil, toStatus(err)
	}
	return toRoll(request, found), nil
}

func (s *service) CancelRoll(ctx context.Context, request *rollerv1.CancelRollRequest) (*rollerv1.CancelRollResponse, error) {
	if err := validID(request.GetId()); err != nil {
		return nil, err
	}
	only, err := readUIDs(request.GetPods())
	if err != nil {
		return nil, err
	}
	c, err := s.open(ctx, request, mayRequest)
	if err != nil {
		return nil, err
	}
	l, err := c.Change(ctx, func(l *roll.Ledger) error {
		return ledger.Cancel(l, request.GetId(), callerOf(ctx).Username, time.Now(), only...)
	})
	if err != nil {
		return nil, toStatus(err)
	}
	found, err := findRoll(request, l, request.GetId())
	return &rollerv1.CancelRollResponse{Roll: found}, err
}

// toStatus gives an error its code. What is not the caller's fault is the API server's, and worth trying again.
func toStatus(err error) error {
	code := codes.Unavailable
	switch {
	case err == nil:
		return nil
	case errors.Is(err, target.ErrNoCluster), errors.Is(err, ledger.ErrNoRoll), errors.Is(err, ledger.ErrGone):
		code = codes.NotFound
	case errors.Is(err, ledger.ErrFull):
		code = codes.ResourceExhausted
	case errors.Is(err, ledger.ErrSpec), errors.Is(err, ledger.ErrStopping), errors.Is(err, ledger.ErrNotQueued), errors.Is(err, target.ErrFormat):
		code = codes.FailedPrecondition
	case errors.Is(err, executor.ErrConflict):
		code = codes.Aborted
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		code = status.FromContextError(err).Code()
	}
	return status.Error(code, err.Error())
}
