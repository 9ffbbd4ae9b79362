// Package observe records what happens to a cluster, for package checks to judge.
package observe

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/traffic"
	"github.com/ballast-kafka/ballast/services/names"
)

const sampleEvery = 250 * time.Millisecond

// Run is a recording under way.
type Run struct {
	cluster  *cluster.Cluster
	stop     func()
	target   traffic.Target
	producer *traffic.Producer

	mutex   sync.Mutex
	record  checks.Record
	current map[string]corev1.Pod
	// restartsBefore are each container's restarts from before it was first seen, by pod UID.
	restartsBefore map[string]int32
	// standing has, for each restart that waits now, the place of its reason in record.Waits.
	standing map[types.UID]int
	failure  error
}

// Start begins to record. It returns once Kafka has been seen.
func Start(ctx context.Context, c *cluster.Cluster) (*Run, error) {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	r := &Run{
		cluster: c, current: map[string]corev1.Pod{}, restartsBefore: map[string]int32{}, standing: map[types.UID]int{},
		record: checks.Record{Began: time.Now(), Namespace: c.Namespace},
		stop:   func() { cancel(); workers.Wait() },
	}
	for _, source := range []source{{r.watchPods, r.seePodEvent}, {r.watchLedger, r.seeLedgerEvent}, {r.watchKafka, r.seeKafkaEvent}} {
		events, err := source.watch(ctx)
		if err != nil {
			r.stop()
			return nil, err
		}
		workers.Go(func() { r.follow(ctx, source, events) })
	}
	workers.Go(func() { r.sample(ctx) })
	if err := r.waitForSample(ctx); err != nil {
		r.stop()
		return nil, err
	}
	return r, nil
}

// Produce starts traffic, and returns once every partition takes writes.
func (r *Run) Produce(ctx context.Context, target traffic.Target) error {
	r.target, r.producer = target, traffic.Start(ctx, target)
	return errors.Join(r.waitForWrites(ctx), r.waitForSample(ctx))
}

func (r *Run) waitForWrites(ctx context.Context) error {
	since := time.Now()
	return cluster.Eventually(ctx, func() error { return r.producer.Flowing(since) })
}

func (r *Run) waitForSample(ctx context.Context) error {
	since := time.Now()
	return cluster.Eventually(ctx, func() error {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		if slices.ContainsFunc(r.record.Samples, func(s checks.Sample) bool { return s.At.After(since) && s.Quorum != nil }) {
			return nil
		}
		return fmt.Errorf("%s does not answer", r.cluster.Name)
	})
}

// Finish stops recording, reads the traffic back, and returns the record. Kafka must be up.
func (r *Run) Finish(ctx context.Context) (*checks.Record, error) {
	err := r.waitForSample(ctx)
	r.stop()
	record := &r.record
	record.Ended = time.Now()
	if r.producer != nil {
		err = errors.Join(err, r.waitForWrites(ctx))
		record.Traffic = r.producer.Stop()
		err = errors.Join(err, cluster.Eventually(ctx, func() (err error) {
			record.Traffic.Read, err = traffic.Read(ctx, r.target)
			return err
		}))
	}
	var writesErr, deletesErr, logErr error
	record.Writes, writesErr = Writes(r.cluster.Kube.Lab, record.Began, record.Ended)
	record.Deletes, deletesErr = podDeletes(r.cluster, record.Began, record.Ended)
	record.Log, logErr = readMetadataLog(ctx, r.cluster)
	ledger, ledgerErr := r.cluster.Ledger(ctx)
	r.remember(slices.Concat(ledger.History, ledger.Restarts))
	kafka, kafkaErr := r.cluster.Kafka(ctx)
	parallel, _ := strconv.Atoi(kafka.Annotations[names.AnnotationMaxParallel])
	record.MaxParallel = max(parallel, 1)
	return record, errors.Join(err, r.failure, writesErr, deletesErr, logErr, ledgerErr, kafkaErr)
}

func (r *Run) sample(ctx context.Context) {
	probe := r.cluster.Probe()
	defer probe.Close()
	for ctx.Err() == nil {
		// While nodes restart, some samples fail. The checks notice if one that they need is missing.
		if sample, _ := probe.Sample(ctx, r.currentPods()); sample.Partitions != nil {
			r.mutex.Lock()
			r.record.Samples = append(r.record.Samples, sample)
			r.mutex.Unlock()
		}
		time.Sleep(sampleEvery)
	}
}

func (r *Run) currentPods() []corev1.Pod {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Collect(maps.Values(r.current))
}

// source is one kind of object to watch, and what to do with its events.
type source struct {
	watch func(context.Context) (watch.Interface, error)
	see   func(watch.Event)
}

// follow outlasts a restart of the API server. An informer would too, but its back-off would falsify the times.
func (r *Run) follow(ctx context.Context, s source, events watch.Interface) {
	for {
		for event := range events.ResultChan() {
			s.see(event)
		}
		events.Stop()
		err := cluster.Eventually(ctx, func() (err error) {
			events, err = s.watch(ctx)
			return err
		})
		if err != nil {
			if ctx.Err() == nil {
				r.mutex.Lock()
				r.failure = err
				r.mutex.Unlock()
			}
			return
		}
	}
}
