package probe

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/services/kafka"
)

// The clock here is synctest's, so no real time passes.
func TestOnlyNewsWakesACluster(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var wakes, asked atomic.Int64
		p := NewProber(t.Context(), func(types.NamespacedName) { wakes.Add(1) })
		cluster := types.NamespacedName{Name: "k"}
		silent := func() Answer { return Answer{Err: errors.New("no answer")} }
		ledBy := func(leader int32) func() Answer {
			return func() Answer { return Answer{Quorum: &kafka.Quorum{Leader: leader}} }
		}
		for _, stage := range []struct {
			name   string
			answer func() Answer
			every  time.Duration
		}{
			{"well", ledBy(1), Interval}, {"silent", silent, RetryInterval}, {"back", ledBy(1), Interval}, {"with a new leader", ledBy(2), Interval},
		} {
			ask := func(context.Context) Answer { asked.Add(1); return stage.answer() }
			p.follow(t.Context(), cluster, ask)
			time.Sleep(time.Hour)
			if woken, n := wakes.Swap(0), asked.Swap(0); woken != 1 || n < int64((time.Hour-Interval)/stage.every) {
				t.Errorf("in an hour %s, Kafka was asked %d times and the cluster woken %d times", stage.name, n, woken)
			}
			if got := p.follow(t.Context(), cluster, ask); (got.Err == nil) != (stage.answer().Err == nil) {
				t.Errorf("%s, the answer is %+v", stage.name, got)
			}
		}
		synctest.Wait()
		p.Forget(cluster)
		asked.Store(0)
		if time.Sleep(time.Hour); asked.Load() != 0 {
			t.Errorf("a forgotten cluster was asked %d times", asked.Load())
		}
	})
}
