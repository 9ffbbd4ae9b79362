// Package chaos keeps a real cluster rolling and draining under traffic, breaks things meanwhile, and judges what it saw
// against the guarantees.
package chaos

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/faults"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/integration/traffic"
)

// stillFor is how long the cluster is watched for writes at the end.
const stillFor = 10 * time.Second

// Options say what a run does, and when it has done enough.
type Options struct {
	// Seed decides the choices of work and faults. Their timing is the machine's.
	Seed uint64
	// The run goes on for Duration if that is set, and otherwise until Faults have landed, at least Each of every kind.
	Duration     time.Duration
	Faults, Each int
}

// game is a run under way.
type game struct {
	*cluster.Cluster
	run *observe.Run
	say func(format string, args ...any)

	mutex   sync.Mutex
	history History
	// draining counts the kubectl drains that are running.
	draining int
}

// Run takes the cluster of package demo. An error means that the run could not be finished; History.Check judges one
// that was. The history is returned either way, once there is one.
func Run(ctx context.Context, c *cluster.Cluster, options Options, say func(format string, args ...any)) (*History, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	run, err := observe.Start(ctx, c)
	if err != nil {
		return nil, err
	}
	if err := run.Produce(ctx, traffic.Target{Bootstrap: c.Bootstrap(9092), Topic: demo.Topic, Partitions: 3}); err != nil {
		return nil, err
	}
	g := &game{Cluster: c, run: run, history: History{Options: options, Began: time.Now()}}
	g.say = func(format string, args ...any) {
		say("%7s  %s", time.Since(g.history.Began).Round(time.Second), fmt.Sprintf(format, args...))
	}
	if err := g.play(ctx); err != nil {
		g.history.Record = run.SoFar()
		return &g.history, err
	}
	return &g.history, g.finish(ctx)
}

func (g *game) play(ctx context.Context) error {
	random := func(stream uint64) *rand.Rand { return rand.New(rand.NewPCG(g.history.Seed, stream)) }
	group, ctx := errgroup.WithContext(ctx)
	faulting, stop := context.WithCancel(ctx)
	group.Go(func() error {
		defer stop()
		lanes, ctx := errgroup.WithContext(ctx)
		lanes.Go(func() error { return g.strikeAgainAndAgain(ctx, random(1), ofBallast, g.pause) })
		lanes.Go(func() error { return g.strikeAgainAndAgain(ctx, random(2), ofTheCluster, g.awaitNextStop) })
		return lanes.Wait()
	})
	group.Go(func() error {
		for sleep(faulting, 2*time.Second); faulting.Err() == nil; sleep(faulting, 2*time.Second) {
			_ = faults.ReplaceCrashed(faulting, g.Kube, 1) // The API server may be down, and the next round will do.
		}
		return nil
	})
	group.Go(func() error { return g.work(ctx, random(3), func() bool { return faulting.Err() == nil }) })
	return group.Wait()
}

func (g *game) finish(ctx context.Context) error {
	g.say("Waiting for the cluster to settle, and reading every write back")
	h := &g.history
	err := errors.Join(faults.ReplaceCrashed(ctx, g.Kube, 0), g.WaitSettled(ctx), g.Kube.Lab.AwaitBallast(ctx))
	var finishErr error
	h.Record, finishErr = g.run.Finish(ctx)
	failedOpen, auditErr := observe.FailedOpen(g.Kube.Lab, h.Began, time.Now())
	h.Record.Outages, h.Bypasses = h.outages, h.Record.MarkBypasses(failedOpen)
	if err := errors.Join(err, finishErr, auditErr); err != nil {
		return err
	}
	still, err := observe.Still(ctx, g.Cluster)
	if err != nil {
		return err
	}
	sleep(ctx, stillFor)
	h.Still, h.StillRecords, err = observe.WritesBetween(ctx, g.Cluster, still, time.Now())
	return err
}

// with runs a function that reads or changes the history.
func (g *game) with(use func(h *History)) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	use(&g.history)
}

// unserved is nil once every pod that was asked for has been stopped, and every change of spec has reached its pods.
func (g *game) unserved() error {
	var causes []checks.Cause
	g.with(func(h *History) { causes = slices.Clone(h.Causes) })
	return checks.EveryCauseIsServed(g.run.SoFar(), causes)
}

// during names the work that is under way, if any is.
func (g *game) during() string {
	draining := false
	g.with(func(*History) { draining = g.draining > 0 })
	switch {
	case draining:
		return duringDrain
	case g.unserved() != nil:
		return duringRoll
	}
	return ""
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }
