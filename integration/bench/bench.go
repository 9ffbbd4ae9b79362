package bench

import (
	"context"
	"fmt"
	"regexp"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
)

// Options narrow a run, for tuning.
type Options struct {
	Rounds int
	// Restarts is how many of brokers the clients go through. ClientFlags are further ones for their Java.
	Restarts    int
	ClientFlags string
	// ClientDNS is names.AnnotationClientDNS during those restarts.
	ClientDNS int
	// Strimzi is the folder of a release to compare with, or empty.
	Strimzi string
	// Only matches the names of the parts to run.
	Only *regexp.Regexp
}

type bench struct {
	*cluster.Cluster
	options Options
	say     func(format string, args ...any)
	// stillSince is when the settled minutes began.
	stillSince time.Time
}

// Run leaves thousands of objects in the lab. With an error, it still returns the rows that it has.
func Run(ctx context.Context, kube *cluster.Kube, options Options, say func(format string, args ...any)) (Table, error) {
	b := &bench{Cluster: demo.Cluster(kube), options: options, say: say}
	var table Table
	// The fleet does not touch the lab, and so runs during its settled minutes.
	for _, part := range []struct {
		name    string
		measure func(context.Context) (Table, error)
	}{
		{"planner", b.planner},
		{"proposals", b.proposals},
		{"strimzi", b.compare},
		{"partitions", b.partitions},
		{"the cluster for memory, webhook, rolls, stalls, leaders and settled", b.createCluster},
		{"memory: adding unrelated objects", b.addStrangers},
		{"webhook", b.webhook},
		{"rolls and drains", b.restarts},
		{"stalls", b.stalls},
		{"leaders", b.leaders},
		{"features for memory and settled", b.addFeatures},
		{"memory", b.memory},
		{"settled: beginning", b.beginStillness},
		{"fleet", b.fleet},
		{"settled", b.endStillness},
		{"topics", b.topics},
		{"entities", b.entities},
	} {
		if !options.Only.MatchString(part.name) {
			continue
		}
		say("%s  %s", time.Now().Format(time.TimeOnly), part.name)
		rows, err := part.measure(ctx)
		if table = append(table, rows...); err != nil {
			return table, fmt.Errorf("%s: %w", part.name, err)
		}
	}
	return table, nil
}

func (b *bench) createCluster(ctx context.Context) (Table, error) {
	return nil, demo.Create(ctx, b.Cluster)
}

// idle lets the machine come to rest before a sample. It is longer than the roller keeps its connections.
func idle(ctx context.Context) error {
	select {
	case <-time.After(16 * time.Second):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// inParallel does something for 0 to n-1, a few at a time.
func inParallel(ctx context.Context, n int, do func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for i := range n {
		group.Go(func() error { return do(ctx, i) })
	}
	return group.Wait()
}
