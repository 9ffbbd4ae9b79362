//go:build lab

package scenarios

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/faults"
)

func zookeeperExample(t *testing.T) string {
	manifest, err := os.ReadFile("../../examples/zookeeper.yaml")
	must(t, err)
	return string(manifest)
}

func awaitConditions(t *testing.T, c *cluster.Cluster, parts ...string) {
	t.Helper()
	eventually(t, func() error {
		kafka, err := c.Kafka(t.Context())
		if err != nil {
			return err
		}
		return contains(fmt.Sprint(kafka.Status.Conditions), parts...)
	})
}

// The slips are those of a real user: a version that is long gone, and a heap in G that was meant in m.
func TestZooKeeperClusterIsRepairedAndDrained(t *testing.T) {
	slipped := strings.NewReplacer("3.9.2", "2.6.0", "{-Xms: 64m, -Xmx: 128m}", "{-Xms: 1024G, -Xmx: 1024G}", "v1beta2", "v1beta1")
	c := create(t, "classic", slipped.Replace(zookeeperExample(t)))
	awaitConditions(t, c, "Kafka 2.6.0 is not supported", "3.4.0")
	if started := podNames(t, c); len(started) > 0 {
		t.Fatalf("a refused spec started %v", started)
	}
	patch(t, c, `{"spec": {"kafka": {"version": "3.9.2"}}}`)
	awaitConditions(t, c, "no node can hold a heap of 1024G", "PodFailing")
	if started := podNames(t, c); len(started) != 3 {
		t.Errorf("without a quorum there are the pods %v; want only ZooKeeper's", started)
	}
	must(t, c.Apply(t.Context(), zookeeperExample(t)))
	must(t, c.WaitSettled(t.Context()))

	drained := podNames(t, c, "node-2")
	if len(drained) != 2 {
		t.Fatalf("node-2 holds %v; want a broker and a member", drained)
	}
	run := recordUnderTraffic(t, c)
	for edit, says := range map[string]string{
		`{"spec": {"kafka": {"version": "4.4.0"}}}`: "cannot run on ZooKeeper",
		`{"spec": {"zookeeper": null}}`:             "keeps its metadata in ZooKeeper",
	} {
		patch(t, c, edit)
		awaitConditions(t, c, "InvalidSpec", says)
		must(t, c.Apply(t.Context(), zookeeperExample(t)))
	}
	must(t, c.WaitSettled(t.Context()))
	command := drain(t, "node-2", "--pod-selector", "strimzi.io/cluster="+c.Name)
	must(t, checks.DrainsFinish(demo.Outcome("node-2", command)))
	took, _ := command.Wait()
	t.Logf("the drain took %s", took.Round(100*time.Millisecond))
	kubectl(t, "uncordon", "node-2")
	verify(t, c, run, drained...)
}

func TestKRaftClusterRefusesZooKeeper(t *testing.T) {
	c := shared(t)
	run := record(t, c)
	const remove = `{"spec": {"zookeeper": null}}`
	undo(t, func(ctx context.Context) error {
		_, err := cluster.Kubectl(ctx, "", "patch", "kafka", c.Name, "-n", c.Namespace, "--type=merge", "-p", remove)
		return err
	})
	patch(t, c, `{"spec": {"zookeeper": {"replicas": 3, "storage": {"type": "ephemeral"}}}}`)
	awaitConditions(t, c, "InvalidSpec", "keeps its metadata in KRaft")
	patch(t, c, remove)
	if seen := verify(t, c, run); len(seen.Pods) != 6 {
		t.Errorf("saw the pods %+v; want only the six that there were", seen.Pods)
	}
}

func TestZooKeeperScalesAndRenews(t *testing.T) {
	c := fresh(t, "classic", zookeeperExample(t))
	run := recordUnderTraffic(t, c)
	probe := c.Probe()
	defer probe.Close()
	awaitVoters := func(n int) {
		t.Helper()
		eventually(t, func() error {
			sample, err := probe.Now(t.Context())
			if err == nil && len(sample.Quorum.Voters) != n {
				err = fmt.Errorf("the voters are %v", sample.Quorum.Voters)
			}
			return err
		})
	}
	for _, size := range []int{5, 3} {
		began := time.Now()
		patch(t, c, fmt.Sprintf(`{"spec": {"zookeeper": {"replicas": %d}}}`, size))
		if size == 5 {
			awaitVoters(4)
			must(t, faults.Kill(t.Context(), kube, "cluster-operator"))
		}
		awaitVoters(size)
		must(t, c.WaitSettled(t.Context()))
		t.Logf("%d members after %s", size, time.Since(began).Round(time.Second))
	}
	seen := finish(t, c, run)
	expect(t, checks.NoWriteLost(seen.Traffic))
	var sizes []int
	for _, sample := range seen.Samples {
		if q := sample.Quorum; q != nil {
			sizes = append(sizes, len(q.Voters))
			if len(q.CaughtUp) <= len(q.Voters)/2 {
				t.Errorf("at %s only %v of %v were serving", sample.At, q.CaughtUp, q.Voters)
			}
		}
	}
	var stopped []string
	for _, pod := range seen.Stops() {
		stopped = append(stopped, pod.Name)
	}
	if sizes = slices.Compact(sizes); !slices.Equal(sizes, []int{3, 4, 5, 4, 3}) || !slices.Equal(stopped, []string{"classic-zookeeper-4", "classic-zookeeper-3"}) {
		t.Errorf("the quorum had %v voters in turn, and %v were stopped", sizes, stopped)
	}
	t.Logf("%d writes acknowledged, %d attempts failed", len(seen.Traffic.Acknowledged), seen.Traffic.Failed)
	eventually(t, func() error {
		if claims := kubectl(t, "get", "pvc", "-n", c.Namespace, "-o", "name"); strings.Count(claims, "zookeeper") != 3 {
			return fmt.Errorf("the claims are %s", claims)
		}
		return nil
	})

	run = record(t, c)
	kubectl(t, "annotate", "secret", "-n", c.Namespace, "classic-cluster-ca-cert", "strimzi.io/force-renew=true")
	awaitConditions(t, c, "Rolling")
	stops := verify(t, c, run, podNames(t, c)...)
	order := stops.Stops()
	if leader := stops.ActiveController(order[0].Stopped); len(order) != 6 || order[2].ID != leader || !order[0].Controller || !order[1].Controller {
		t.Errorf("the leader was %d, and the order %+v", leader, order)
	}
}

// This runs alone, since other scenarios would show in the operator's memory.
func TestZooKeeperUnreachableForFiveMinutes(t *testing.T) {
	small := strings.NewReplacer("replicas: 3\n    storage: {type: persistent-claim, size: 1Gi}", "replicas: 1\n    storage: {type: persistent-claim, size: 1Gi}")
	c := fresh(t, "classic", small.Replace(zookeeperExample(t)))
	run := record(t, c)
	heal, err := faults.CutOffZooKeeper(t.Context(), c)
	must(t, err)
	undo(t, heal)
	// A pending restart keeps the roller trying too.
	kubectl(t, "annotate", "pod", "-n", c.Namespace, "classic-kafka-0", "strimzi.io/manual-rolling-update=true")
	awaitConditions(t, c, "ZooKeeperUnreachable", "timeout", "no ZooKeeper node can be reached")

	// Attempts come and go, and so does garbage, so each minute is judged by its quietest moment.
	var goroutines, heap [5]float64
	address := leader(t, "cluster-operator")
	ticks := time.NewTicker(2 * time.Second)
	defer ticks.Stop()
	for minute := range goroutines {
		var g, h []float64
		for range 30 {
			<-ticks.C
			metrics := scrape(t, address)
			g, h = append(g, gauge(t, metrics, "go_goroutines")), append(h, gauge(t, metrics, "go_memstats_heap_alloc_bytes")/(1<<20))
		}
		goroutines[minute], heap[minute] = slices.Min(g), slices.Min(h)
	}
	t.Logf("by minute, the operator had %.0f goroutines and %.1f MiB of heap", goroutines, heap)
	// One goroutine lost on each attempt would be well over a hundred.
	if goroutines[4] > goroutines[0]+25 || heap[4] > heap[0]+8 {
		t.Error("the operator has grown")
	}
	if stopped := podNames(t, c); slices.ContainsFunc(pods(t, c), func(p corev1.Pod) bool { return time.Since(p.CreationTimestamp.Time) < 5*time.Minute }) {
		t.Errorf("one of %v was restarted unseen", stopped)
	}
	must(t, heal(t.Context()))
	verify(t, c, run, "classic-kafka-0")
}

// leader is the address of the metrics of a service's elected replica.
func leader(t *testing.T, component string) string {
	var pod corev1.Pod
	eventually(t, func() (err error) {
		pod, err = faults.Leader(t.Context(), kube, component)
		return err
	})
	return pod.Status.PodIP + ":8080"
}

func scrape(t *testing.T, address string) string {
	response, err := http.Get("http://" + address + "/metrics")
	must(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(t, err)
	return string(text)
}

func gauge(t *testing.T, metrics, name string) float64 {
	match := regexp.MustCompile(`(?m)^` + name + ` (\S+)$`).FindStringSubmatch(metrics)
	if match == nil {
		t.Fatalf("there is no metric %s", name)
	}
	value, err := strconv.ParseFloat(match[1], 64)
	must(t, err)
	return value
}
