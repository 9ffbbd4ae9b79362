package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/peer"
	"github.com/ballast-kafka/ballast/services/names"
)

// compare has Strimzi and then Ballast run the example cluster, each alone in the lab, on Strimzi's default Kafka.
func (b *bench) compare(ctx context.Context) (Table, error) {
	if b.options.Strimzi == "" {
		b.say("    NOT RUN: STRIMZI names no folder")
		return nil, nil
	}
	release, err := peer.Open(b.options.Strimzi)
	example, readErr := os.ReadFile(filepath.Join(b.Kube.Lab.Source, "examples", "my-cluster.yaml"))
	if err := errors.Join(err, readErr); err != nil {
		return nil, err
	}
	on := func(version string) string {
		return regexp.MustCompile(`version: \S+`).ReplaceAllString(string(example), "version: "+version)
	}
	if err := errors.Join(b.Kube.Lab.Uninstall(ctx), release.Install(ctx, b.Kube)); err != nil {
		return nil, err
	}
	if _, err := cluster.Kubectl(ctx, "", "rollout", "status", "deployment", "-n", peer.Namespace, "--timeout", cluster.Patience.String()); err != nil {
		return nil, err
	}
	theirs := &trial{bench: b, operator: "Strimzi", namespaces: []string{peer.Namespace, peer.Cleaner}}
	if err := theirs.run(ctx, on("null")); err != nil {
		return nil, err
	}
	if err := errors.Join(release.Remove(ctx), b.Kube.Lab.Install(ctx)); err != nil {
		return theirs.table(), err
	}
	ours := &trial{bench: b, operator: "Ballast", namespaces: []string{lab.Namespace}}
	if err := ours.run(ctx, on(theirs.version)); err != nil {
		return theirs.table(), err
	}
	return append(theirs.table(), ours.table()...), nil
}

// trial measures one operator. It asks only Kubernetes and Kafka, and so treats both alike.
type trial struct {
	*bench
	operator string
	// namespaces have the operator's own pods.
	namespaces []string

	version                         string
	ready, memory                   float64
	rolls, evictions, drains, stuck []float64
	felt                            tallies
}

// run ends by deleting the cluster's namespace.
func (t *trial) run(ctx context.Context, manifest string) error {
	began := time.Now()
	if err := t.Apply(ctx, manifest); err != nil {
		return err
	}
	if _, err := cluster.Kubectl(ctx, "", "wait", "-n", t.Namespace, "kafka", t.Name, "--for=condition=Ready", "--timeout=10m"); err != nil {
		return err
	}
	t.ready = time.Since(began).Seconds()
	kafka, err := t.Kafka(ctx)
	if err != nil {
		return err
	}
	t.version = kafka.Status.KafkaVersion
	if err := errors.Join(t.restartUnderClients(ctx), t.weigh(ctx)); err != nil {
		return err
	}
	if err := t.Delete(ctx); err != nil {
		return err
	}
	_, err = cluster.Kubectl(ctx, "", "wait", "--for=delete", "namespace", t.Namespace, "--timeout", cluster.Patience.String())
	return err
}

func (t *trial) restartUnderClients(ctx context.Context) (err error) {
	java, err := t.startClients(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, java.stop()) }()
	for round := range t.options.Rounds {
		if err := idle(ctx); err != nil {
			return err
		}
		if _, err := java.tally(); err != nil { // That of the time before.
			return err
		}
		if err := t.fullRoll(ctx); err != nil {
			return err
		}
		if err := errors.Join(idle(ctx), t.drainNode(ctx, lab.Nodes[round%len(lab.Nodes)].Name())); err != nil {
			return err
		}
		felt, err := java.tally()
		if err != nil {
			return err
		}
		t.say("%s    %s: %+v", time.Now().Format(time.TimeOnly), t.operator, felt)
		t.felt = append(t.felt, felt)
	}
	return nil
}

func (t *trial) fullRoll(ctx context.Context) error {
	began := time.Now()
	mark := began.UnixMilli()
	err := errors.Join(t.MarkPool(ctx, "controller", mark), t.MarkPool(ctx, "broker", mark))
	if err == nil {
		err = t.awaitPods(ctx, func(pod *corev1.Pod) bool { return cluster.Mark(pod) == mark })
	}
	t.rolls = append(t.rolls, time.Since(began).Seconds())
	return err
}

// drainNode ends with the node uncordoned and its pods back.
func (t *trial) drainNode(ctx context.Context, node string) error {
	before, err := t.Pods(ctx)
	if err != nil {
		return err
	}
	began := time.Now()
	var drain errgroup.Group
	drain.Go(func() error { return t.drainUntilDone(ctx, node) })
	err = cluster.Poll(ctx, 50*time.Millisecond, func() error {
		pods, err := t.Pods(ctx)
		if err == nil && slices.EqualFunc(pods, before, func(now, then corev1.Pod) bool { return now.UID == then.UID && now.DeletionTimestamp == nil }) {
			return errors.New("no pod is terminating")
		}
		return err
	})
	t.evictions = append(t.evictions, time.Since(began).Seconds())
	if drainErr := drain.Wait(); drainErr != nil {
		return drainErr
	}
	if _, uncordonErr := cluster.Kubectl(ctx, "", "uncordon", node); err != nil || uncordonErr != nil {
		return errors.Join(err, uncordonErr)
	}
	// Strimzi's Drain Cleaner leaves this on the pods that its operator has yet to restart.
	return t.awaitPods(ctx, func(pod *corev1.Pod) bool { return pod.Annotations["strimzi.io/manual-rolling-update"] == "" })
}

// drainUntilDone counts a drain that does not end as stuck, and gives it up. It runs kubectl again only for Strimzi's Drain
// Cleaner, which refuses an eviction with a 500 that kubectl does not retry.
func (t *trial) drainUntilDone(ctx context.Context, node string) error {
	began := time.Now()
	var failure error
	refusal := cluster.Poll(ctx, 5*time.Second, func() error {
		_, failure = cluster.StartDrain(ctx, node, "--pod-selector", names.LabelCluster).Wait()
		if failure != nil && strings.Contains(failure.Error(), peer.Cleaner) {
			return failure
		}
		return nil
	})
	took, err := time.Since(began), cmp.Or(refusal, failure)
	if t.drains = append(t.drains, took.Seconds()); err != nil && took >= cluster.Patience {
		t.stuck = append(t.stuck, 1)
		return nil
	}
	return err
}

// awaitPods waits until the example's six pods are done, Ready and in sync.
func (t *trial) awaitPods(ctx context.Context, done func(*corev1.Pod) bool) error {
	probe := t.Probe()
	defer probe.Close()
	return cluster.Within(ctx, 15*time.Minute, 200*time.Millisecond, func() error {
		pods, err := t.Pods(ctx)
		if pods = slices.DeleteFunc(pods, func(pod corev1.Pod) bool { return !cluster.Serving(&pod) || !done(&pod) }); len(pods) < 6 {
			return errors.Join(fmt.Errorf("only %d pods are back", len(pods)), err)
		}
		return probe.InSync(ctx)
	})
}

// weigh adds up the peaks of every process in the operator's own pods.
func (t *trial) weigh(ctx context.Context) error {
	var pods corev1.PodList
	if err := t.Kube.List(ctx, &pods); err != nil {
		return err
	}
	for _, pod := range pods.Items {
		if !slices.Contains(t.namespaces, pod.Namespace) || cluster.PoolOf(pod) != "" {
			continue
		}
		processes := t.Kube.Lab.ProcessesOf(pod.Name)
		if len(processes) == 0 {
			return fmt.Errorf("pod %s has no process", pod.Name)
		}
		for _, process := range processes {
			peak, err := lab.PeakMiB(process)
			if err != nil {
				return err
			}
			t.memory += peak
		}
	}
	return nil
}

func (t *trial) table() Table {
	row := func(measure, unit string, of func([]float64) float64, samples ...float64) Row {
		return Row{Measure: t.operator + ": " + measure, Unit: unit, Value: of(samples), Samples: samples}
	}
	return Table{
		row("a new cluster Ready, on Kafka "+t.version, "s", median, t.ready),
		row("a full roll under the clients", "s", median, t.rolls...),
		row("kubectl drain to first pod terminating", "s", median, t.evictions...),
		row("a drain", "s", median, t.drains...),
		row("drains given up after "+cluster.Patience.String(), "", sum, t.stuck...),
		row("errors of the producer", "", sum, t.felt.of(func(t tally) float64 { return t.failed }, 1)...),
		row("its worst stall", "s", slices.Max, t.felt.of(func(t tally) float64 { return t.stall }, 1e-3)...),
		row("its time above 100 ms, in a roll and a drain", "s", median, t.felt.of(func(t tally) float64 { return t.slow }, 1e-3)...),
		row("peak RSS of its own pods together", "MiB", median, t.memory),
	}
}
