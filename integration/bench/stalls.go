package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/services/names"
)

// tallies are one for each turn.
type tallies []tally

func (all tallies) of(figure func(tally) float64, scale float64) (samples []float64) {
	for _, t := range all {
		samples = append(samples, figure(t)*scale)
	}
	return samples
}

func (all tallies) slowShare(measure string) Row {
	slow, sent := all.of(func(t tally) float64 { return t.slow }, 1), all.of(func(t tally) float64 { return t.acknowledged }, 1)
	return Row{Measure: measure, Unit: "%", Value: 100 * sum(slow) / sum(sent), Samples: all.of(func(t tally) float64 { return t.slow / t.acknowledged }, 100)}
}

func sum(samples []float64) (total float64) {
	for _, sample := range samples {
		total += sample
	}
	return total
}

func (b *bench) tellClientDNS(ctx context.Context, seconds int) error {
	_, err := cluster.Kubectl(ctx, "", "annotate", "--overwrite", "-n", b.Namespace, "kafka", b.Name, fmt.Sprint(names.AnnotationClientDNS, "=", seconds))
	return err
}

// stalls restarts brokers under the Java clients, in turns of four: by Ballast, a roll and a drain, and then as many by the script.
func (b *bench) stalls(ctx context.Context) (_ Table, err error) {
	const perTurn = 4
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	java, err := b.startClients(ctx, strings.Fields(b.options.ClientFlags)...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, java.stop()) }()
	run, err := observe.Start(ctx, b.Cluster)
	if err := errors.Join(err, idle(ctx)); err != nil {
		return nil, err
	}
	_, err = java.tally() // That of their start.
	if err := errors.Join(err, idle(ctx)); err != nil {
		return nil, err
	}
	calm, err := java.tally()
	if err := errors.Join(err, b.tellClientDNS(ctx, b.options.ClientDNS)); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, b.tellClientDNS(ctx, 0)) }()
	var ours, theirs tallies
	var rolls []float64
	feel := func(into *tallies, by string, restart func() error) error {
		if err := errors.Join(restart(), b.WaitSettled(ctx)); err != nil {
			return err
		}
		felt, err := java.tally()
		b.say("%s    %s: %+v", time.Now().Format(time.TimeOnly), by, felt)
		*into = append(*into, felt)
		return err
	}
	for turn := 0; turn*perTurn < b.options.Restarts && err == nil; turn++ {
		err = feel(&ours, "Ballast", func() error {
			_, took, err := b.roll(ctx, run, "broker")
			if rolls = append(rolls, took.Seconds()); err == nil {
				_, err = b.drain(ctx, run, lab.Nodes[turn%len(lab.Nodes)].Name())
			}
			return err
		})
		if err == nil {
			err = feel(&theirs, "the script", func() error { return b.restartBrokersByScript(ctx, run, perTurn) })
		}
	}
	if err != nil {
		return nil, err
	}
	reported := func(measure string, samples []float64) Row {
		return Row{Measure: measure, Unit: "s", Value: slices.Max(samples), Samples: samples}
	}
	stall, slow := func(t tally) float64 { return t.stall }, func(t tally) float64 { return t.slow }
	slowTime := ratio("Its time above 100 ms of latency, against the script", 0.5, ours.of(slow, 1e-3), theirs.of(slow, 1e-3))
	slowTime.Value = sum(slowTime.Samples) / sum(slowTime.Baseline)
	return Table{
		worst(fmt.Sprintf("Errors of the Java producer in %d broker restarts", len(ours)*perTurn), "", 0, ours.of(func(t tally) float64 { return t.failed }, 1)...),
		worst("Its worst stall", "s", 0.5, ours.of(stall, 1e-3)...),
		reported("The same under the script", theirs.of(stall, 1e-3)),
		slowTime,
		tallies{calm}.slowShare("The share of its records that took that long, with no restart"),
		ours.slowShare("The same under Ballast"),
		theirs.slowShare("The same under the script"),
		{Measure: fmt.Sprintf("A roll of those three brokers, with client-dns-seconds at %d", b.options.ClientDNS), Unit: "s", Value: median(rolls), Samples: rolls},
		worst("Records that the consumer group missed", "", 0, ours.of(func(t tally) float64 { return t.missed }, 1)...),
		reported("Its worst stall", ours.of(func(t tally) float64 { return t.readStall }, 1e-3)),
		worst("Transactions broken", "", 0, ours.of(func(t tally) float64 { return t.broken }, 1)...),
		reported("The longest", ours.of(func(t tally) float64 { return t.commitStall }, 1e-3)),
	}, nil
}
