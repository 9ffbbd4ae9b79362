package background_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/services/kafka"
)

var one, other = types.NamespacedName{Name: "one"}, types.NamespacedName{Name: "other"}

// rig is a job whose task "silent" gets no answer, and whose others are answered with what answer holds.
type rig struct {
	*background.Job[string, int32]
	answer, runs, wakes atomic.Int32
}

func newRig(t *testing.T) *rig {
	r := &rig{}
	host := background.Host{
		Context: t.Context(), Wake: func(types.NamespacedName) { r.wakes.Add(1) },
		Dialer: func(context.Context, types.NamespacedName) (*kafka.Dialer, error) { return &kafka.Dialer{}, nil },
	}
	r.Job = background.New(host, func(ctx context.Context, _ background.Cluster, task string, _ int32) (int32, time.Duration, error) {
		if r.runs.Add(1); task == "silent" {
			<-ctx.Done()
			return 0, 0, errors.New("no answer")
		}
		return r.answer.Load(), time.Minute, nil
	})
	return r
}

func (r *rig) set(cluster types.NamespacedName, task string) {
	r.Set(cluster, &task, background.Targets{})
	synctest.Wait()
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func TestOnlyNewsWakesTheOperator(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		r.set(one, "ask")
		r.set(one, "ask")
		if r.runs.Load() != 1 {
			t.Errorf("one task was run %d times at once", r.runs.Load())
		}
		if pass(10 * time.Minute); r.runs.Load() < 10 || r.wakes.Load() != 1 {
			t.Errorf("%d runs with one answer led to %d wakes", r.runs.Load(), r.wakes.Load())
		}
		r.answer.Store(7)
		if pass(time.Minute); r.wakes.Load() != 2 || r.Latest(one).Answer != 7 {
			t.Errorf("a new answer gave %d wakes and %+v", r.wakes.Load(), r.Latest(one))
		}
		r.Set(one, nil, background.Targets{})
		runs := r.runs.Load()
		if pass(time.Hour); r.runs.Load() != runs || r.Latest(one) != nil {
			t.Error("a job that was stopped goes on, or keeps its result")
		}
	})
}

func TestASilentClusterHoldsUpNoOtherAndItsRunsNeverOverlap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		r.set(one, "silent")
		if r.set(other, "ask"); r.Latest(other) == nil || r.Latest(one) != nil {
			t.Fatalf("the results are %v and %v", r.Latest(one), r.Latest(other))
		}
		if r.set(one, "ask"); r.runs.Load() != 2 {
			t.Error("a new task began while the last one ran")
		}
		if pass(31 * time.Second); r.Latest(one).For("ask") == nil || r.Latest(one).For("silent") != nil {
			t.Errorf("after the deadline the result is %+v", r.Latest(one))
		}
	})
}
