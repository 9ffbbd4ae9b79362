//go:build lab

package scenarios

import (
	"errors"
	"fmt"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

func TestDrainEachNode(t *testing.T) {
	report, err := demo.DrainAll(t.Context(), shared(t), t.Logf)
	must(t, err)
	t.Logf("\n%s", report)
	keepIfFailed(t, report.Record)
	logNotJudged(t, report.Record)
	expect(t, report.Check())
}

// The problem that Ballast solves: the first pod evicted waits for its disk, and the PodDisruptionBudget then holds the second.
func TestDrainHangsWithoutTheWebhook(t *testing.T) {
	c := shared(t)
	reinstall(t, "--set", "drainCleaner.enabled=false")
	run := record(t, c)

	hung := drain(t, "node-1", "--timeout=20s", "--pod-selector", names.LabelCluster)
	if err := checks.DrainsFinish(demo.Outcome("node-1", hung)); !errors.Is(err, checks.ErrDrainFailed) {
		t.Fatalf("the drain finished:\n%s", hung.Output())
	}
	expect(t, contains(hung.Output(), "disruption budget"))
	if left := podNames(t, c, "node-1"); len(left) != 1 {
		t.Errorf("node-1 still holds %v; want one of its two pods", left)
	}

	kubectl(t, "uncordon", "node-1")
	if stops := finish(t, c, run).Stops(); len(stops) != 1 || stops[0].Node != "node-1" {
		t.Errorf("stopped %+v; want one pod of node-1", stops)
	}
}

func TestSecondDrainWaitsForTheFirstNode(t *testing.T) {
	c := shared(t)
	onFirst, onSecond := podNames(t, c, "node-1"), podNames(t, c, "node-2")
	run := recordUnderTraffic(t, c)
	must(t, checks.DrainsFinish(demo.Outcome("node-1", drain(t, "node-1"))))

	second := drain(t, "node-2")
	eventually(t, func() error { return contains(second.Output(), demo.Topic+"-") })
	err := c.Evict(t.Context(), onSecond[0])
	if !apierrors.IsTooManyRequests(err) {
		t.Fatalf("evicting %s: got %v; want 429", onSecond[0], err)
	}
	t.Log(err)
	expect(t, contains(err.Error(), demo.Topic+"-0", onFirst[0]))
	if left := podNames(t, c, "node-2"); len(left) != len(onSecond) {
		t.Errorf("node-2 holds only %v while node-1 is away", left)
	}

	kubectl(t, "uncordon", "node-1")
	must(t, checks.DrainsFinish(demo.Outcome("node-2", second)))
	kubectl(t, "uncordon", "node-2")
	verify(t, c, run, append(onFirst, onSecond...)...)
}

func TestSimultaneousDrainsDoNotDeadlock(t *testing.T) {
	c := shared(t)
	restarted := podNames(t, c, "node-2", "node-3")
	run := recordUnderTraffic(t, c)

	outcomes := make(chan checks.Drain, 2)
	for _, node := range []string{"node-2", "node-3"} {
		command := drain(t, node)
		go func() { outcomes <- demo.Outcome(node, command) }()
	}
	for range 2 {
		outcome := <-outcomes
		must(t, checks.DrainsFinish(outcome))
		t.Logf("%s was drained after %s", outcome.Node, outcome.Took)
		kubectl(t, "uncordon", outcome.Node)
	}
	verify(t, c, run, restarted...)
}

func TestDryRunDrainRestartsNothing(t *testing.T) {
	c := shared(t)
	onNode := podNames(t, c, "node-1")
	run := record(t, c)

	dry := drain(t, "node-1", "--dry-run=server", "--pod-selector", names.LabelCluster)
	must(t, checks.DrainsFinish(demo.Outcome("node-1", dry)))
	t.Log(dry.Output())
	expect(t, contains(dry.Output(), append(onNode, "Warning")...))

	if seen := verify(t, c, run); len(seen.Reported) > 0 {
		t.Errorf("the dry run left restarts in the ledger: %+v", seen.Reported)
	}
}

// kubectl retries by name, so its next eviction is aimed at the replacement on another node.
func TestDrainLeavesAMovedPodAlone(t *testing.T) {
	c := fresh(t, "movable", combined("movable", 3, "shared"))
	onNode := podNames(t, c, "node-1")
	if len(onNode) != 1 {
		t.Fatalf("node-1 holds %v; want one pod", onNode)
	}
	run := recordUnderTraffic(t, c)

	must(t, checks.DrainsFinish(demo.Outcome("node-1", drain(t, "node-1", "--pod-selector", names.LabelCluster+"="+c.Name))))

	verify(t, c, run, onNode...)
	if left := podNames(t, c, "node-1"); len(left) > 0 {
		t.Errorf("%v did not move", left)
	}
}

// The ledger says that the stop was forced, and the checks take that only from the scenario.
func TestChecksExcuseOnlyWhatTheScenarioForced(t *testing.T) {
	c := shared(t)
	brokers := pods(t, c)[:2]
	parked, forced := brokers[0], brokers[1]
	run := recordUnderTraffic(t, c)
	must(t, checks.DrainsFinish(demo.Outcome(parked.Spec.NodeName,
		drain(t, parked.Spec.NodeName, "--pod-selector", names.LabelCluster+"="+c.Name+","+names.LabelPool+"=broker"))))
	plugin(t, c, "roll", "--pod", forced.Name, "--wait=false")
	eventually(t, func() error {
		ledger, err := c.Ledger(t.Context())
		return errors.Join(err, contains(fmt.Sprint(ledger.Restarts), string(roll.ReasonUnschedulable), string(roll.ReasonMinISR)))
	})

	plugin(t, c, "roll", "--pod", forced.Name, "--force", "--wait=false")
	awaitStops(t, run, 2)
	kubectl(t, "uncordon", parked.Spec.NodeName)

	seen := finish(t, c, run)
	expect(t, contains(fmt.Sprint(checks.SafeStops(seen)), "G2", "stopping "+forced.Name, "min ISR is 2"))
	seen.Forced = []string{string(forced.UID)}
	expect(t, errors.Join(checks.Always(seen), checks.NoWriteLost(seen.Traffic), checks.OneRestartPerCause(seen, parked.Name, forced.Name)))
	expect(t, contains(fmt.Sprint(seen.Waits), string(roll.ReasonUnschedulable), string(roll.ReasonMinISR)))
}

func TestChecksCatchAnUnsafeRestart(t *testing.T) {
	c := shared(t)
	run := recordUnderTraffic(t, c)

	kubectl(t, "delete", "pod", "-n", c.Namespace, "--wait=false", "--grace-period=5",
		"my-cluster-broker-0", "my-cluster-broker-1", "my-cluster-controller-3", "my-cluster-controller-4")

	seen := finish(t, c, run)
	expect(t, contains(fmt.Sprint(checks.SafeStops(seen)), "G2", "min ISR is 2", "of 3 voters"))
	expect(t, contains(fmt.Sprint(checks.Serial(seen)), "G3"))
	expect(t, contains(fmt.Sprint(checks.OneRestartPerCause(seen)), "G4"))
}
