// Package executor carries out the planner's decisions for one cluster, in an order that is safe to interrupt at any
// point: look, record by compare-and-swap, and only then delete.
package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

// shelfLife is how long after a snapshot a pod may still be deleted on its strength. It stops a roller that was frozen
// before it recorded its decision; the fence stops one that was frozen after.
const shelfLife = 10 * time.Second

// ErrConflict says that the ledger or the pod has changed since it was read. The next step starts from the new state.
var ErrConflict = errors.New("changed since it was read")

// World is one target in Kubernetes, or the simulation of one.
type World interface {
	// Ledger reads the current ledger.
	Ledger(ctx context.Context) (*roll.KafkaRoll, error)
	// Save writes the ledger if nobody else has since it was read, and updates its resource version.
	Save(ctx context.Context, book *roll.KafkaRoll) error
	// Observe takes a fresh snapshot, dated no later than the oldest answer in it. It may leave out what the ledger
	// has no use for.
	Observe(ctx context.Context, l *roll.Ledger) (plan.Snapshot, error)
	// Fence changes a pod's resource version by writing the token to it, and reports whether the pod is still alive.
	Fence(ctx context.Context, pod string, uid types.UID, token string) (alive bool, err error)
	// Delete deletes the pod if it is exactly as observed and the deadline has not passed.
	Delete(ctx context.Context, pod plan.Pod, deadline time.Time) error
	// SetVoter gives the pod a vote or takes it away, if the voters are still as observed and the deadline has not passed.
	SetVoter(ctx context.Context, pod plan.Pod, votes bool, deadline time.Time) error
	// HandBack gives returned pods the work that was observed to be theirs, as a best effort.
	HandBack(ctx context.Context, pods []plan.Pod)
}

// Result is what one step changed, also if it then failed.
type Result struct {
	// Before and After are the ledger as read and as it now stands. Both are nil if it could not be read.
	Before, After *roll.Ledger
	// Deleted are the pods that this step deleted.
	Deleted []types.UID
}

// Step takes a cluster one step on.
func Step(ctx context.Context, w World) (Result, error) {
	book, err := w.Ledger(ctx)
	if err != nil {
		return Result{}, fmt.Errorf("reading the ledger: %w", err)
	}
	before := book.Ledger.DeepCopy()
	result := Result{Before: before, After: before}
	if len(before.Restarts) == 0 && before.Halt == nil {
		return result, nil
	}
	snapshot, err := w.Observe(ctx, before)
	if err != nil {
		return result, fmt.Errorf("looking at the cluster: %w", err)
	}
	reopened, err := reopen(ctx, w, book, snapshot)
	if err != nil {
		return result, err
	}
	var outcome plan.Outcome
	if !reopened {
		outcome = plan.Decide(snapshot, before)
		book.Ledger = outcome.Ledger
	}
	if !reflect.DeepEqual(before, &book.Ledger) {
		if err := w.Save(ctx, book); err != nil {
			return result, fmt.Errorf("writing the ledger: %w", err)
		}
		result.After = &book.Ledger
	}
	deadline := snapshot.Now.Add(shelfLife)
	if pod := cmp.Or(outcome.Leave, outcome.Join); pod != nil {
		if err := w.SetVoter(ctx, *pod, outcome.Join != nil, deadline); err != nil {
			return result, fmt.Errorf("changing the vote of %s: %w", pod.Name, err)
		}
	}
	for _, pod := range outcome.Stop {
		if err := w.Delete(ctx, pod, deadline); err != nil {
			return result, fmt.Errorf("deleting pod %s: %w", pod.Name, err)
		}
		result.Deleted = append(result.Deleted, pod.UID)
	}
	if len(outcome.HandBack) > 0 {
		w.HandBack(ctx, outcome.HandBack)
	}
	return result, nil
}

// reopen takes back the decisions that an earlier step recorded and did not carry out. That step may only be frozen,
// so the pod is touched first, which fails its delete's precondition. The token is the ledger's resource version, which
// is newer than the decision and so cannot have been on the pod when that was made.
func reopen(ctx context.Context, w World, book *roll.KafkaRoll, s plan.Snapshot) (found bool, err error) {
	for i := range book.Ledger.Restarts {
		r := &book.Ledger.Restarts[i]
		untouched := func(p plan.Pod) bool { return p.UID == r.UID && p.DeleteBy.IsZero() }
		if !r.State.UnderWay() || !slices.ContainsFunc(s.Pods, untouched) {
			continue
		}
		found = true
		alive, err := w.Fence(ctx, r.Pod, r.UID, book.ResourceVersion)
		if err != nil {
			return found, fmt.Errorf("touching pod %s: %w", r.Pod, err)
		}
		if alive {
			plan.Reopen(r, s.Now)
		}
	}
	if found {
		ledger.Tidy(&book.Ledger)
	}
	return found, nil
}

// Pause is how soon to look again if Kubernetes reports nothing, and is 0 for never. What a gate waits for has no
// watch, so it must be polled.
func Pause(l *roll.Ledger) time.Duration {
	var pause time.Duration
	if l.Halt != nil {
		pause = 5 * time.Second
	}
	for i := range l.Restarts {
		if p := pauseFor(&l.Restarts[i]); pause == 0 || p < pause {
			pause = p
		}
	}
	return pause
}

func pauseFor(r *roll.Restart) time.Duration {
	switch r.Reason {
	case roll.ReasonPaused, roll.ReasonHalted, roll.ReasonCauseSurvived, roll.ReasonUnschedulable:
		return 10 * time.Second
	case roll.ReasonWindow:
		return 5 * time.Second
	}
	switch {
	case r.State == roll.CatchingUp || r.State == roll.Queued:
		return 200 * time.Millisecond
	case r.State == roll.Blocked && ledger.Has(r, roll.CauseEviction):
		return time.Second
	}
	return 2 * time.Second
}
