// Package demo drains every node in turn under a Kafka cluster that is taking writes, and reports what it measured.
package demo

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/integration/traffic"
)

// Topic has three partitions, each on all three brokers.
const Topic = "writes"

// Cluster is the one in examples/my-cluster.yaml.
func Cluster(kube *cluster.Kube) *cluster.Cluster {
	return &cluster.Cluster{Kube: kube, Namespace: "kafka", Name: "my-cluster"}
}

// Create makes the example cluster and its Topic, and waits until they are ready.
func Create(ctx context.Context, c *cluster.Cluster) error {
	manifest, err := os.ReadFile(filepath.Join(c.Kube.Lab.Source, "examples", "my-cluster.yaml"))
	if err != nil {
		return err
	}
	if err := c.Apply(ctx, string(manifest)); err != nil {
		return err
	}
	if err := c.WaitSettled(ctx); err != nil {
		return err
	}
	return c.CreateTopic(ctx, Topic, [][]int32{{0, 1, 2}, {1, 2, 0}, {2, 0, 1}})
}

// Report is what DrainAll measured.
type Report struct {
	Drains []checks.Drain
	// Recoveries are the times from each uncordon until everything was in sync.
	Recoveries []time.Duration
	Record     *checks.Record
}

// DrainAll drains and uncordons each node, and says what it is doing as it goes.
func DrainAll(ctx context.Context, c *cluster.Cluster, say func(format string, args ...any)) (*Report, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	say("Starting a producer with acks=all")
	run, err := observe.Start(ctx, c)
	if err != nil {
		return nil, err
	}
	if err := run.Produce(ctx, traffic.Target{Bootstrap: c.Bootstrap(9092), Topic: Topic, Partitions: 3}); err != nil {
		return nil, err
	}
	report := &Report{}
	for _, node := range lab.Nodes {
		var pods corev1.PodList
		if err := c.Kube.List(ctx, &pods, client.MatchingFields{"spec.nodeName": node.Name()}); err != nil {
			return nil, err
		}
		say("kubectl drain %s, which holds:", node.Name())
		for _, pod := range pods.Items {
			say("    %s/%s", pod.Namespace, pod.Name)
		}
		drain := Outcome(node.Name(), cluster.StartDrain(ctx, node.Name()))
		_, err := cluster.Kubectl(context.WithoutCancel(ctx), "", "uncordon", node.Name())
		if err := errors.Join(checks.DrainsFinish(drain), err); err != nil {
			return nil, err
		}
		say("  drained in %s; uncordoned", seconds(drain.Took))
		uncordoned := time.Now()
		if err := c.WaitSettled(ctx); err != nil {
			return nil, err
		}
		report.Drains, report.Recoveries = append(report.Drains, drain), append(report.Recoveries, time.Since(uncordoned))
		say("  back in sync after %s", seconds(time.Since(uncordoned)))
	}
	say("Reading every write back")
	report.Record, err = run.Finish(ctx)
	return report, err
}

// Outcome waits for a drain to end.
func Outcome(node string, command *cluster.Command) checks.Drain {
	took, err := command.Wait()
	if err != nil {
		return checks.Drain{Node: node, Took: took, Failure: err.Error()}
	}
	return checks.Drain{Node: node, Took: took}
}

// Check holds the run to the guarantees: among them, every drain exited 0, each pod restarted once, no write was lost.
func (r *Report) Check() error {
	everyPod := slices.Collect(maps.Keys(r.Record.Restarts()))
	return errors.Join(checks.DrainsFinish(r.Drains...), checks.OneRestartPerCause(r.Record, everyPod...),
		checks.NoWriteLost(r.Record.Traffic), checks.Always(r.Record))
}

func (r *Report) String() string {
	lines := []string{fmt.Sprintf("%-26s %8s %24s", "Node", "Drain", "In sync after uncordon")}
	for i, drain := range r.Drains {
		lines = append(lines, fmt.Sprintf("%-26s %8s %24s", drain.Node, seconds(drain.Took), seconds(r.Recoveries[i])))
	}
	row := func(label string, value any) { lines = append(lines, fmt.Sprintf("%-26s %8v", label, value)) }
	lines = append(lines, "")
	row("Pod", "Restarts")
	restarts := r.Record.Restarts()
	for _, pod := range slices.Sorted(maps.Keys(restarts)) {
		row(pod, restarts[pod])
	}
	writes := r.Record.Traffic
	lines = append(lines, "")
	row("Writes acknowledged", len(writes.Acknowledged))
	row("Of those, read back", len(writes.Acknowledged)-len(writes.Lost()))
	row("Attempts not acknowledged", writes.Failed)
	row("Longest pause in writes", seconds(writes.LongestGap))
	row("Stops, reasons not judged", len(checks.NotJudged(r.Record)))
	return strings.Join(lines, "\n")
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.1fs", d.Seconds()) }
