//go:build lab

package scenarios

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/faults"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/integration/traffic"
	"github.com/ballast-kafka/ballast/services/names"
)

func TestFullRoll(t *testing.T) {
	c := shared(t)
	all := podNames(t, c)
	run := recordUnderTraffic(t, c)

	began := time.Now()
	t.Log(plugin(t, c, "roll"))
	t.Logf("the roll took %s", time.Since(began))

	seen := verify(t, c, run, all...)
	expect(t, checks.TrueHealth(seen))
	for i, stop := range seen.Stops() {
		if stop.Controller != (i < 3) {
			t.Errorf("stop %d was of %s; want the controllers first", i+1, stop.Name)
		}
		if active := seen.ActiveController(stop.Stopped); stop.Controller && (active == stop.ID) != (i == 2) {
			t.Errorf("stop %d was of %s, while node %d was active; want the active controller third", i+1, stop.Name, active)
		}
	}
	logged := seen.Log.Partitions(seen.Ended)
	for _, p := range seen.Samples[len(seen.Samples)-1].Partitions {
		same := func(q checks.Partition) bool {
			return q.Name == p.Name && q.Leader == p.Leader && slices.Equal(q.ISR, p.ISR)
		}
		if !slices.ContainsFunc(logged, same) {
			t.Errorf("Kafka says %+v, and the checks read %+v from its metadata log", p, logged)
		}
		if p.Leader != p.Replicas[0] {
			t.Errorf("%s is led by %d, and prefers %d", p.Name, p.Leader, p.Replicas[0])
		}
	}
	expect(t, contains(plugin(t, c, "history"), all...))
}

func TestABrokerWaitsForClientsToForgetItsAddress(t *testing.T) {
	c := shared(t)
	undoWithKubectl(t, "annotate", "kafka", c.Name, "-n", c.Namespace, names.AnnotationClientDNS+"-")
	kubectl(t, "annotate", "kafka", c.Name, "-n", c.Namespace, names.AnnotationClientDNS+"=half a minute")
	eventually(t, func() error {
		return contains(conditions(t, c), names.AnnotationClientDNS, "a whole number from 0 to 120")
	})
	kubectl(t, "annotate", "kafka", c.Name, "-n", c.Namespace, names.AnnotationClientDNS+"-")
	followManual(t, sectionCommands(t, "rolls", "### Waiting for clients' DNS")[0])

	run := recordUnderTraffic(t, c)
	plugin(t, c, "roll", "--pool", "broker")
	stops := verify(t, c, run, "my-cluster-broker-0", "my-cluster-broker-1", "my-cluster-broker-2").Stops()
	for i, next := range stops[1:] {
		if waited := next.Stopped.Sub(stops[i].Gone); waited < 29*time.Second { // The watch may have been late.
			t.Errorf("%s was stopped %s after %s had gone", next.Name, waited, stops[i].Name)
		}
	}
}

func TestSettledClusterCausesNoWrites(t *testing.T) {
	c := shared(t)
	// Otherwise Kafka might move leaders by itself while it is being watched.
	kafkaTool(t, "LeaderElectionCommand", "--bootstrap-server", c.Bootstrap(9092), "--election-type", "preferred", "--all-topic-partitions")
	run := record(t, c)

	// Each touch makes the operator and the roller look at the cluster again.
	for i := range 10 {
		kubectl(t, "annotate", "--overwrite", "-n", c.Namespace, "kafka/"+c.Name, "pod/my-cluster-broker-0", fmt.Sprint("example.com/touch=", i))
		time.Sleep(time.Second)
	}
	kubectl(t, "annotate", "-n", c.Namespace, "kafka/"+c.Name, "pod/my-cluster-broker-0", "example.com/touch-")

	seen := verify(t, c, run)
	records, err := observe.MetadataRecords(t.Context(), c, seen.Began, seen.Ended)
	must(t, err)
	expect(t, checks.Quiet(seen, records))
}

func TestRollSurvivesAKilledRoller(t *testing.T) {
	c := shared(t)
	brokers := slices.DeleteFunc(pods(t, c), func(p corev1.Pod) bool { return !cluster.IsBroker(p) })
	var accepted, restarted []string
	for _, pod := range brokers {
		accepted, restarted = append(accepted, string(pod.UID)), append(restarted, pod.Name)
	}
	run := recordUnderTraffic(t, c)

	plugin(t, c, "roll", "--pool", "broker", "--wait=false")
	waitForRestartUnderWay(t, c)
	must(t, faults.Kill(t.Context(), kube, "roller"))

	expect(t, checks.RequestsSurvive(verify(t, c, run, restarted...), accepted...))
}

func TestBatchesShareNoPartition(t *testing.T) {
	t.Parallel()
	c := fresh(t, "batch", kafkaManifest("batch", 3)+
		poolManifest("batch", "broker", "broker", 6, "standard")+poolManifest("batch", "controller", "controller", 1, "standard"))
	kubectl(t, "annotate", "kafka", c.Name, "-n", c.Namespace, names.AnnotationMaxParallel+"=2")
	var brokers []string
	var racks [][]int32 // In the order of their lowest brokers.
	var nodes []string
	for _, pod := range pods(t, c)[:6] {
		id, err := names.NodeID(pod.Name)
		must(t, err)
		if !slices.Contains(nodes, pod.Spec.NodeName) {
			nodes, racks = append(nodes, pod.Spec.NodeName), append(racks, nil)
		}
		rack := slices.Index(nodes, pod.Spec.NodeName)
		brokers, racks[rack] = append(brokers, pod.Name), append(racks[rack], id)
	}
	if len(racks) != 3 || len(racks[0]) != 2 || len(racks[1]) != 2 {
		t.Fatalf("the racks hold %v; want two brokers in each of three", racks)
	}
	// Any two brokers of different racks share a partition. So do those of the last rack, against what its label suggests.
	a, b, twice := racks[0], racks[1], racks[2]
	placement := [][]int32{
		{a[0], b[0], twice[0]}, {b[1], twice[1], a[0]}, {twice[1], a[1], b[0]}, {a[1], b[1], twice[0]}, {twice[0], twice[1], a[0]},
	}
	must(t, c.CreateTopic(t.Context(), demo.Topic, placement))
	run := record(t, c)
	must(t, run.Produce(t.Context(), traffic.Target{Bootstrap: c.Bootstrap(9092), Topic: demo.Topic, Partitions: len(placement)}))

	t.Log(plugin(t, c, "roll", "--pool", "broker"))

	seen := verify(t, c, run, brokers...) // G3 fails if two that share a partition were down together.
	together := 0
	for i, stop := range seen.Stops() {
		for _, other := range seen.Down(stop) {
			t.Logf("%s and %s were down together", other.Name, stop.Name)
			together++
			if i == 1 {
				t.Error("the first broker did not go alone")
			}
		}
	}
	if together == 0 {
		t.Error("no two brokers were down together")
	}
}

func TestABrokerWithManyPartitionsOutlastsTheDefaultGracePeriod(t *testing.T) {
	t.Parallel()
	c := fresh(t, "slow", combined("slow", 1, "standard"))
	must(t, c.CreateTopic(t.Context(), "many", slices.Repeat([][]int32{{0}}, 300)))
	must(t, c.WaitSettled(t.Context()))
	// Java serves on, and hears of the stop only once its parent is woken.
	run, pod := record(t, c), pods(t, c)[0]
	must(t, faults.SignalFirst(t.Context(), kube, pod, "STOP"))
	plugin(t, c, "roll", "--pod", pod.Name, "--wait=false")
	awaitStops(t, run, 1)
	<-time.After(35 * time.Second)
	must(t, faults.SignalFirst(t.Context(), kube, pod, "CONT"))
	verify(t, c, run, pod.Name)
	if log := kubectl(t, "logs", "-n", c.Namespace, "-c", "kafka", pod.Name); strings.Contains(log, "no clean shutdown file") || contains(log, "clean shutdown file was found") != nil {
		t.Errorf("the broker did not stop cleanly:\n%s", log)
	}
}
