package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/services/names"
)

// restarts takes turns at a roll by Ballast, a drain, and a roll by the script.
func (b *bench) restarts(ctx context.Context) (Table, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	run, err := observe.Start(ctx, b.Cluster)
	if err != nil {
		return nil, err
	}
	var reactions, rolls, scripted, evictions []float64
	var ours, theirs phases
	for round := range b.options.Rounds {
		if err := idle(ctx); err != nil {
			return nil, err
		}
		began := time.Now()
		reaction, roll, err := b.roll(ctx, run, "controller", "broker")
		if err := errors.Join(err, idle(ctx)); err != nil {
			return nil, err
		}
		ours.add(run.SoFar(), began, roll)
		eviction, err := b.drain(ctx, run, lab.Nodes[round%len(lab.Nodes)].Name())
		if err := errors.Join(err, idle(ctx)); err != nil {
			return nil, err
		}
		script, err := b.rollByScript(ctx, run)
		began = time.Now().Add(-script)
		if err := errors.Join(err, b.WaitSettled(ctx)); err != nil {
			return nil, err
		}
		theirs.add(run.SoFar(), began, script)
		reactions, rolls, scripted = append(reactions, reaction.Seconds()), append(rolls, roll.Seconds()), append(scripted, script.Seconds())
		evictions = append(evictions, eviction.Seconds())
	}
	return Table{
		plain("Eviction to pod terminating", "s", 0.5, evictions...),
		plain("Spec change to first pod terminating", "s", 2, reactions...),
		ratio("Full roll, against a script", 1.05, rolls, scripted),
		lost("Of that, lost while pods stop", ours.stopping, theirs.stopping),
		lost("While their successors start, until Ready", ours.starting, theirs.starting),
		lost("Before the first, between them and after the last", ours.rest, theirs.rest),
	}, nil
}

// roll counts from the change of spec until the roller has nothing left to do.
func (b *bench) roll(ctx context.Context, run *observe.Run, pools ...string) (reaction, took time.Duration, _ error) {
	before, began := len(run.SoFar().Stops()), time.Now()
	var causes []checks.Cause
	for _, pool := range pools {
		causes = append(causes, checks.Cause{Pool: pool, Mark: began.UnixMilli()})
		if err := b.MarkPool(ctx, pool, began.UnixMilli()); err != nil {
			return 0, 0, err
		}
	}
	err := cluster.Poll(ctx, 100*time.Millisecond, func() error {
		if err := checks.EveryCauseIsServed(run.SoFar(), causes); err != nil {
			return err
		}
		ledger, err := b.Ledger(ctx)
		if len(ledger.Restarts) > 0 {
			return errors.New(ledger.Summary)
		}
		return err
	})
	if took = time.Since(began); err != nil {
		return 0, 0, err
	}
	return run.SoFar().Stops()[before].Stopped.Sub(began), took, b.WaitSettled(ctx)
}

// drain returns how long the node's broker took to be terminating, from before its eviction was sent.
func (b *bench) drain(ctx context.Context, run *observe.Run, node string) (time.Duration, error) {
	pods, err := b.Pods(ctx)
	i := slices.IndexFunc(pods, func(p corev1.Pod) bool { return p.Spec.NodeName == node && cluster.IsBroker(p) })
	if i < 0 {
		return 0, errors.Join(fmt.Errorf("%s holds no broker", node), err)
	}
	if _, err := cluster.Kubectl(ctx, "", "cordon", node); err != nil {
		return 0, err
	}
	before, began := len(run.SoFar().Stops()), time.Now()
	if err := b.Evict(ctx, pods[i].Name); err != nil {
		return 0, err
	}
	// Ballast's own pods stay, so that their peak memory is that of the whole run.
	_, err = cluster.StartDrain(ctx, node, "--pod-selector", names.LabelCluster).Wait()
	_, uncordonErr := cluster.Kubectl(ctx, "", "uncordon", node)
	if err := errors.Join(err, uncordonErr); err != nil {
		return 0, err
	}
	return run.SoFar().Stops()[before].Stopped.Sub(began), b.WaitSettled(ctx)
}
