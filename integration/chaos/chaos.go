// Package chaos keeps a real cluster rolling and draining under traffic, breaks things meanwhile, and judges what it saw
// against the guarantees.
package chaos

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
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
	// Story names one of the stories. With none, the example cluster is only rolled and drained.
	Story string
}

// game is a run under way.
type game struct {
	*cluster.Cluster
	story story
	run   *observe.Run
	say   func(format string, args ...any)
	// faulting is shared by the faults under way, and held alone by what no other fault may overlap.
	faulting sync.RWMutex

	mutex   sync.Mutex
	history History
	// draining counts the kubectl drains that are running.
	draining int
	// step is the one of the story that is under way.
	step string
}

// Run takes the cluster from Stage. An error means that the run could not be finished; History.Check judges one
// that was. The history is returned either way, once there is one.
func Run(ctx context.Context, c *cluster.Cluster, options Options, say func(format string, args ...any)) (*History, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	before, identityErr := observe.Identity(ctx, c)
	run, err := observe.Start(ctx, c)
	if err := errors.Join(identityErr, err); err != nil {
		return nil, err
	}
	if err := run.Produce(ctx, traffic.Target{Bootstrap: c.Bootstrap(9092), Topic: demo.Topic, Partitions: 3}); err != nil {
		return nil, err
	}
	g := &game{Cluster: c, story: stories[options.Story], run: run, history: History{Options: options, Began: time.Now(), Before: before}}
	g.history.untold = len(g.story.steps) > 0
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
		lanes.Go(func() error {
			return g.strikeAgainAndAgain(ctx, random(2), slices.Concat(ofTheCluster, g.story.accidents), g.awaitNextStop)
		})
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
	if err == nil && g.story.settled != nil {
		err = g.story.settled(g, ctx)
	}
	var finishErr error
	h.Record, finishErr = g.run.Finish(ctx)
	failedOpen, auditErr := observe.FailedOpen(g.Kube.Lab, h.Began, time.Now())
	h.Record.Outages, h.Bypasses = h.outages, h.Record.MarkBypasses(failedOpen)
	h.markRetired()
	if err := errors.Join(err, finishErr, auditErr); err != nil {
		return err
	}
	if h.After, err = observe.Identity(ctx, g.Cluster); err != nil {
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
	var draining, changing bool
	g.with(func(*History) { draining, changing = g.draining > 0, g.step != "" })
	switch {
	case draining:
		return duringDrain
	case g.unserved() != nil:
		return duringRoll
	case changing:
		return duringChange
	}
	return ""
}

// until is cluster.Eventually, for what faults may hold up again and again.
func until(ctx context.Context, try func() error) error {
	return cluster.Within(ctx, actLimit, 300*time.Millisecond, try)
}

// kubectl runs a command in the cluster's namespace until it succeeds, and its output holds a text.
func (g *game) kubectl(ctx context.Context, says string, args ...string) error {
	return until(ctx, func() error {
		out, err := cluster.Kubectl(ctx, "", append(args, "-n", g.Namespace)...)
		if err == nil && !strings.Contains(out, says) {
			return fmt.Errorf("kubectl %s does not say %q, but %q", strings.Join(args, " "), says, out)
		}
		return err
	})
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }
