package fleet

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const manifest = `{apiVersion: kafka.strimzi.io/v1, kind: Kafka, metadata: {name: k}, spec: {kafka: {listeners: [{name: tls, port: 9093, type: internal, tls: true}]}}}
{apiVersion: kafka.strimzi.io/v1, kind: KafkaNodePool, metadata: {name: broker, labels: {strimzi.io/cluster: k}}, spec: {replicas: 3, roles: [broker], storage: {type: persistent-claim, size: 1Gi}}}
{apiVersion: kafka.strimzi.io/v1, kind: KafkaNodePool, metadata: {name: controller, labels: {strimzi.io/cluster: k}}, spec: {replicas: 3, roles: [controller], storage: {type: persistent-claim, size: 1Gi}}}`

// reactions is how many clusters' reaction times each median is taken from.
const reactions = 5

func runBallast(ctx context.Context, l *lab.Lab, dir string, result *Result) (err error) {
	s, err := startServer(ctx, l, dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.env.Stop()) }()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	sim, err := s.simulate(ctx)
	if err != nil {
		return err
	}
	operator, roller, err := s.startServices(ctx, l)
	if err != nil {
		return err
	}

	began, profiled := time.Now(), make(chan error, 1)
	go func() { profiled <- saveProfile(l, "profile?seconds=30", "fleet-operator-cpu.pprof") }()
	if err := errors.Join(eachCluster(ctx, s.createCluster), s.awaitReady(ctx)); err != nil {
		return err
	}
	result.Ready = time.Since(began)
	if err := <-profiled; err != nil {
		return err
	}

	if result.Reaction, err = s.react(ctx, sim, 0); err != nil {
		return err
	}
	if err := s.silence(ctx, sim); err != nil {
		return err
	}
	if result.ReactionBeside, err = s.react(ctx, sim, reactions); err != nil {
		return err
	}
	var rollerErr error
	result.OperatorMiB, err = lab.PeakMiB(fmt.Sprint("/proc/", operator.Process.Pid))
	result.RollerMiB, rollerErr = lab.PeakMiB(fmt.Sprint("/proc/", roller.Process.Pid))
	return errors.Join(err, rollerErr, saveProfile(l, "heap", "fleet-operator-heap.pprof"))
}

func (s *server) cluster(i int) *cluster.Cluster {
	return &cluster.Cluster{Kube: &cluster.Kube{WithWatch: s.WithWatch}, Namespace: namespace(i), Name: name}
}

func (s *server) createCluster(ctx context.Context, namespace string) error {
	for line := range strings.Lines(manifest) {
		object := &unstructured.Unstructured{}
		if err := yaml.Unmarshal([]byte(line), object); err != nil {
			return err
		}
		object.SetNamespace(namespace)
		if err := s.Create(ctx, object); err != nil {
			return err
		}
	}
	return nil
}

// awaitReady watches, as lists of all would take a share of what is being measured.
func (s *server) awaitReady(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 2*cluster.Patience)
	defer cancel()
	events, err := s.Watch(ctx, &strimzi.KafkaList{}, cluster.FromCache())
	if err != nil {
		return err
	}
	defer events.Stop()
	ready, last := map[string]bool{}, &strimzi.Kafka{}
	for event := range events.ResultChan() {
		kafka, ok := event.Object.(*strimzi.Kafka)
		if ok && len(kafka.Status.Conditions) > 0 && kafka.Status.Conditions[0].Status == "True" {
			ready[kafka.Namespace] = true
		} else if ok {
			last = kafka
		}
		if len(ready) == clusters {
			return nil
		}
	}
	return fmt.Errorf("only %d clusters became ready; one has the conditions %v", len(ready), last.Status.Conditions)
}

// react changes some clusters one after another, lets each finish its roll, and returns the median reaction.
func (s *server) react(ctx context.Context, sim *simulation, first int) (time.Duration, error) {
	var took []time.Duration
	for i := first; i < first+reactions; i++ {
		began := time.Now()
		if err := s.cluster(i).MarkPool(ctx, "broker", 1); err != nil {
			return 0, err
		}
		if err := s.awaitLedger(ctx, i, func(l roll.Ledger) bool { return len(l.History) == 3 }); err != nil {
			return 0, err
		}
		stopped, _ := sim.stopped.Load(namespace(i))
		took = append(took, stopped.(time.Time).Sub(began))
	}
	slices.Sort(took)
	return took[len(took)/2], nil
}

// silence makes the last clusters unreachable, each with a change pending so that both services keep trying.
func (s *server) silence(ctx context.Context, sim *simulation) (err error) {
	for i := clusters - unreachable; i < clusters; i++ {
		sim.silent.Store(namespace(i), true)
		err = errors.Join(err, s.cluster(i).MarkPool(ctx, "broker", 1))
	}
	for i := clusters - unreachable; i < clusters && err == nil; i++ {
		err = s.awaitLedger(ctx, i, func(l roll.Ledger) bool { return len(l.Restarts) > 0 && l.Restarts[0].Reason == roll.ReasonUnreachable })
	}
	return err
}

func (s *server) awaitLedger(ctx context.Context, i int, wanted func(roll.Ledger) bool) error {
	return cluster.Eventually(ctx, func() error {
		if ledger, err := s.cluster(i).Ledger(ctx); !wanted(ledger) {
			return errors.Join(fmt.Errorf("in %s the roller says: %s", namespace(i), ledger.Summary), err)
		}
		return nil
	})
}
