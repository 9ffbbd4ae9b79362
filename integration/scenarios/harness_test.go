//go:build lab

package scenarios

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/integration/traffic"
)

// shared returns examples/my-cluster.yaml, settled, with the topic demo.Topic. Leave it healthy for the next test.
func shared(t *testing.T) *cluster.Cluster {
	t.Helper()
	c := demo.Cluster(kube)
	undo(t, func(context.Context) error { return nil })
	if _, err := c.Kafka(t.Context()); apierrors.IsNotFound(err) {
		must(t, demo.Create(t.Context(), c))
	}
	must(t, c.WaitSettled(t.Context()))
	return c
}

// reserve gives a Kafka of this name a namespace, which is deleted when the test ends.
func reserve(t *testing.T, name string) *cluster.Cluster {
	c := &cluster.Cluster{Kube: kube, Namespace: name + "-" + strings.ToLower(rand.Text()[:4]), Name: name}
	undo(t, func(ctx context.Context) error {
		if keep {
			return nil
		}
		return c.Delete(ctx)
	})
	return c
}

// create applies a manifest, whose Kafka has this name, in a namespace that lasts as long as the test. It does not wait.
func create(t *testing.T, name, manifest string) *cluster.Cluster {
	t.Helper()
	c := reserve(t, name)
	must(t, c.Apply(t.Context(), manifest))
	return c
}

// fresh is create, and then waits until the cluster has settled.
func fresh(t *testing.T, name, manifest string) *cluster.Cluster {
	t.Helper()
	c := create(t, name, manifest)
	must(t, c.WaitSettled(t.Context()))
	return c
}

// record starts to observe a cluster.
func record(t *testing.T, c *cluster.Cluster) *observe.Run {
	t.Helper()
	run, err := observe.Start(t.Context(), c)
	must(t, err)
	return run
}

// recordUnderTraffic also writes, through port 9092, to demo.Topic: three partitions, which it puts on brokers 0 to 2.
func recordUnderTraffic(t *testing.T, c *cluster.Cluster) *observe.Run {
	t.Helper()
	must(t, c.CreateTopic(t.Context(), demo.Topic, [][]int32{{0, 1, 2}, {1, 2, 0}, {2, 0, 1}}))
	run := record(t, c)
	must(t, run.Produce(t.Context(), traffic.Target{Bootstrap: c.Bootstrap(9092), Topic: demo.Topic, Partitions: 3}))
	return run
}

// finish waits until the cluster has settled, and returns the record without judging it.
func finish(t *testing.T, c *cluster.Cluster, run *observe.Run) *checks.Record {
	t.Helper()
	must(t, c.WaitSettled(t.Context()))
	seen, err := run.Finish(t.Context())
	must(t, err)
	keepIfFailed(t, seen)
	logNotJudged(t, seen)
	return seen
}

// logNotJudged says how much of a run the checks could not judge, for gaps in the evidence.
func logNotJudged(t *testing.T, seen *checks.Record) {
	t.Helper()
	if stops, open := len(seen.Stops()), checks.NotJudged(seen); stops+len(seen.Waits) > 0 {
		t.Logf("%d stops and %d reasons for waiting; %d not judged %q", stops, len(seen.Waits), len(open), open)
	}
}

// keepIfFailed adds what was observed to a failed test's evidence.
func keepIfFailed[T any](t *testing.T, seen *T) {
	undo(t, func(context.Context) error {
		if !t.Failed() {
			return nil
		}
		content, err := json.MarshalIndent(seen, "", " ")
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(keepEvidence(t), "record.json"), content, 0o644)
	})
}

// verify is finish, and then holds the run to the guarantees. Each pod is named once for each restart that it should have had.
func verify(t *testing.T, c *cluster.Cluster, run *observe.Run, restarted ...string) *checks.Record {
	t.Helper()
	seen := finish(t, c, run)
	expect(t, checks.Always(seen))
	expect(t, checks.OneRestartPerCause(seen, restarted...))
	if writes := seen.Traffic; len(writes.Acknowledged) > 0 { // Traffic does not start without an acknowledgement.
		expect(t, checks.NoWriteLost(writes))
		t.Logf("%d writes acknowledged, %d attempts failed, longest pause %s", len(writes.Acknowledged), writes.Failed, writes.LongestGap)
	}
	return seen
}

// evidence holds the folder of each failed test.
var evidence sync.Map

// keepEvidence saves the lab's state, the first time that a test asks, and returns the folder.
func keepEvidence(t *testing.T) string {
	if dir, kept := evidence.Load(t); kept {
		return dir.(string)
	}
	dir, err := kube.KeepEvidence(context.Background(), t.Name())
	expect(t, err)
	evidence.Store(t, dir)
	t.Logf("events, statuses and logs are in %s", dir)
	return dir
}

// undo reverses something when the test ends. If the test failed, the evidence is kept before anything is reversed.
func undo(t *testing.T, reverse func(context.Context) error) {
	t.Cleanup(func() {
		if t.Failed() {
			keepEvidence(t)
		}
		expect(t, reverse(context.Background()))
	})
}

// reinstall upgrades the chart with these Helm flags until the test ends.
func reinstall(t *testing.T, helmFlags ...string) {
	t.Helper()
	undo(t, func(ctx context.Context) error { return kube.Lab.Install(ctx) })
	must(t, kube.Lab.Install(t.Context(), helmFlags...))
}

// drain starts kubectl drain. The node is uncordoned when the test ends, if not before.
func drain(t *testing.T, node string, flags ...string) *cluster.Command {
	undo(t, func(ctx context.Context) error {
		_, err := cluster.Kubectl(ctx, "", "uncordon", node)
		return err
	})
	return cluster.StartDrain(t.Context(), node, flags...)
}

// kubectl returns the standard output of a command that must succeed.
func kubectl(t *testing.T, args ...string) string {
	t.Helper()
	out, err := cluster.Kubectl(t.Context(), "", args...)
	must(t, err)
	return out
}

// patch merges JSON into the cluster's Kafka resource.
func patch(t *testing.T, c *cluster.Cluster, merge string) {
	t.Helper()
	kubectl(t, "patch", "kafka", c.Name, "-n", c.Namespace, "--type=merge", "-p", merge)
}

func pods(t *testing.T, c *cluster.Cluster) []corev1.Pod {
	t.Helper()
	all, err := c.Pods(t.Context())
	must(t, err)
	return all
}

// podNames are those of the cluster's pods on these nodes, or of all its pods.
func podNames(t *testing.T, c *cluster.Cluster, nodes ...string) []string {
	t.Helper()
	var found []string
	for _, pod := range pods(t, c) {
		if len(nodes) == 0 || slices.Contains(nodes, pod.Spec.NodeName) {
			found = append(found, pod.Name)
		}
	}
	return found
}

// eventually fails the test with try's last error unless it returns nil within cluster.Patience.
func eventually(t *testing.T, try func() error) {
	t.Helper()
	must(t, cluster.Eventually(t.Context(), try))
}

// contains is nil if the text holds every part.
func contains(text string, parts ...string) error {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			return fmt.Errorf("%q is not in:\n%s", part, text)
		}
	}
	return nil
}

// must ends the test on an error.
func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expect fails the test on an error, and lets it go on.
func expect(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

// plugin runs "kubectl ballast COMMAND CLUSTER", which must succeed.
func plugin(t *testing.T, c *cluster.Cluster, command string, flags ...string) string {
	t.Helper()
	return kubectl(t, append([]string{"ballast", command, c.Name, "-n", c.Namespace}, flags...)...)
}

// kafkaTool returns the output of one of Kafka's own tools, which must succeed.
func kafkaTool(t *testing.T, class string, args ...string) string {
	t.Helper()
	tool, err := lab.KafkaTool(t.Context(), "4.4.0", class, args...)
	must(t, err)
	out, err := tool.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", class, err, out)
	}
	return string(out)
}

func waitForRestartUnderWay(t *testing.T, c *cluster.Cluster) {
	t.Helper()
	eventually(t, func() error {
		if ledger, err := c.Ledger(t.Context()); !ledger.UnderWay() {
			return errors.Join(err, fmt.Errorf("no restart is under way: %s", ledger.Summary))
		}
		return nil
	})
}

// awaitStops returns as soon as a run has seen this many pods stopped, so the last is likely still terminating.
func awaitStops(t *testing.T, run *observe.Run, count int) {
	t.Helper()
	must(t, cluster.Poll(t.Context(), 20*time.Millisecond, func() error {
		if stops := run.SoFar().Stops(); len(stops) < count {
			return fmt.Errorf("%d pods have been stopped; want %d", len(stops), count)
		}
		return nil
	}))
}
