//go:build lab

package scenarios

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
)

func stopCluster(t *testing.T, c *cluster.Cluster) {
	t.Helper()
	kubectl(t, "annotate", "kafka", c.Name, "-n", c.Namespace, "ballast.io/stopped=true")
	kubectl(t, "wait", "kafka", c.Name, "-n", c.Namespace, "--timeout=5m", `--for=jsonpath={.status.conditions[?(@.type=="Ready")].reason}=Stopped`)
	if left := podNames(t, c); len(left) > 0 {
		t.Fatalf("the cluster is said to be stopped, and has %v", left)
	}
}

func startCluster(t *testing.T, c *cluster.Cluster) {
	t.Helper()
	kubectl(t, "annotate", "kafka", c.Name, "-n", c.Namespace, "ballast.io/stopped-")
	kubectl(t, "wait", "kafka", c.Name, "-n", c.Namespace, "--timeout=5m", "--for=condition=Ready")
}

func TestStopAndStart(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		manifest  string
		placement [][]int32
	}{
		"halt":     {kafkaManifest("halt", 2) + poolManifest("halt", "broker", "broker", 2, "standard") + poolManifest("halt", "controller", "controller", 1, "standard"), [][]int32{{0, 1}, {1, 0}}},
		"together": {combined("together", 3, "standard"), [][]int32{{0, 1, 2}, {1, 2, 0}}},
		"ensemble": {strings.ReplaceAll(smallZooKeeper, "Seconds: 5", "Seconds: 30"), [][]int32{{0}}},
	} {
		t.Run(name, func(t *testing.T) {
			c := fresh(t, name, test.manifest)
			all, finishWrites, run, began := podNames(t, c), writeTo(t, c, demo.Topic, test.placement), record(t, c), time.Now()
			stopCluster(t, c)
			stopped := time.Now()
			expect(t, contains(unhealthy(t, c), "The cluster is stopped"))
			startCluster(t, c)
			t.Logf("stopped in %s, and started in %s", stopped.Sub(began).Round(time.Second), time.Since(stopped).Round(time.Second))
			seen := finish(t, c, run)
			expect(t, errors.Join(checks.OneRestartPerCause(seen, all...), checks.TrueHealth(seen), checks.TrueReports(seen), checks.NothingRemoved(seen)))
			for _, broker := range seen.Pods {
				if slices.ContainsFunc(seen.Pods, func(voter checks.Pod) bool {
					apart := broker.Broker && !broker.Controller && !voter.Broker && broker.Stopped.IsZero() == voter.Stopped.IsZero()
					return apart && (voter.Stopped.Before(broker.Gone) || broker.Stopped.IsZero() && broker.Appeared.Before(voter.Ready))
				}) {
					t.Errorf("%s ran without its quorum", broker.Name)
				}
			}
			if name == "halt" { // Undone half-way.
				run := record(t, c)
				kubectl(t, "annotate", "kafka", c.Name, "-n", c.Namespace, "ballast.io/stopped=true")
				awaitStops(t, run, 1)
				startCluster(t, c)
				finish(t, c, run)
			}
			finishWrites(t)
		})
	}
}
