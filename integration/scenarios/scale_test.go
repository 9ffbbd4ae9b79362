//go:build lab

package scenarios

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/faults"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/integration/traffic"
)

// Each of these kills the operator, so they run beside each other and nothing else.
func TestScaleControllersAndUpgrade(t *testing.T) {
	t.Run("controllers", scaleControllers)
	t.Run("version", upgradeKafka)
}

func TestScaleBrokers(t *testing.T) {
	c := fresh(t, "scale", kafkaManifest("scale", 3)+
		poolManifest("scale", "broker", "broker", 3, "standard")+poolManifest("scale", "controller", "controller", 1, "standard"))
	run := record(t, c)

	const added, addedPod = 4, "scale-broker-4" // The controller has id 3.
	scale(t, c, "broker", 4)
	must(t, c.CreateTopic(t.Context(), demo.Topic, [][]int32{{added, 0, 1}, {1, added, 2}, {2, 0, 1}}))
	must(t, c.CreateTopic(t.Context(), "single", [][]int32{{added}}))
	must(t, run.Produce(t.Context(), traffic.Target{Bootstrap: c.Bootstrap(9092), Topic: demo.Topic, Partitions: 3}))
	single := traffic.Target{Bootstrap: c.Bootstrap(9092), Topic: "single", Partitions: 1}
	began, producer := time.Now(), traffic.Start(t.Context(), single)
	eventually(t, func() error { return producer.Flowing(began) })

	kubectl(t, "scale", "kafkanodepool", "broker", "-n", c.Namespace, "--replicas=3")
	eventually(t, func() error { return contains(conditions(t, c), "single-0", demo.Topic+"-0") })
	t.Log(conditions(t, c))
	if !slices.Contains(podNames(t, c), addedPod) {
		t.Fatal("the broker was removed with its replicas")
	}

	// At the lowest throttle these six megabytes cannot arrive before the evacuation is called off.
	_, err := login{servers: c.Bootstrap(9092)}.kcat(t, strings.Repeat(strings.Repeat("x", 9999)+"\n", 600), "-P", "-t", "single")
	must(t, err)
	kubectl(t, "annotate", "kafka", c.Name, "-n", c.Namespace, "ballast.io/scale-down=evacuate", "ballast.io/replication-throttle=1Ki")
	placed := func(replicas func([]int32) bool) func(checks.Sample) error {
		return func(now checks.Sample) error {
			if i := slices.IndexFunc(now.Partitions, func(p checks.Partition) bool { return p.Name == "single-0" }); !replicas(now.Partitions[i].Replicas) {
				return fmt.Errorf("single-0 is on %v", now.Partitions[i].Replicas)
			}
			return nil
		}
	}
	unthrottled := func() error {
		for id := range 3 {
			if rate := brokerSettings(t, c, fmt.Sprint("scale-broker-", id), id)["follower.replication.throttled.rate"]; rate != "" && rate != fmt.Sprint(math.MaxInt64) {
				return fmt.Errorf("broker %d is throttled to %s", id, rate)
			}
		}
		return nil
	}
	waitForKafka(t, c, placed(func(replicas []int32) bool { return len(replicas) == 2 }))
	eventually(t, func() error { return contains(conditions(t, c), "Evacuating", "partitions are left") })
	if unthrottled() == nil {
		t.Error("replicas move with no throttle")
	}
	kubectl(t, "scale", "kafkanodepool", "broker", "-n", c.Namespace, "--replicas=4")
	waitForKafka(t, c, placed(func(replicas []int32) bool { return slices.Equal(replicas, []int32{added}) }))
	eventually(t, unthrottled)

	kubectl(t, "annotate", "kafka", c.Name, "-n", c.Namespace, "--overwrite", "ballast.io/replication-throttle=512Ki")
	kubectl(t, "scale", "kafkanodepool", "broker", "-n", c.Namespace, "--replicas=3")
	waitForKafka(t, c, placed(func(replicas []int32) bool { return !slices.Equal(replicas, []int32{added}) }))
	killOperator(t)
	waitForPods(t, c, 4)

	seen := verify(t, c, run, addedPod) // G9 fails if the broker still held a replica.
	expect(t, unthrottled())
	writes := producer.Stop()
	eventually(t, func() (err error) {
		writes.Read, err = traffic.Read(t.Context(), single)
		return err
	})
	expect(t, checks.NoWriteLost(writes))
	for _, p := range seen.Samples[len(seen.Samples)-1].Partitions {
		if want := map[bool]int{true: 1, false: 3}[p.Name == "single-0"]; len(p.Replicas) != want {
			t.Errorf("%s ended on %v; want %d replicas", p.Name, p.Replicas, want)
		}
	}
	eventually(t, func() error {
		registered := kafkaTool(t, "ClusterTool", "list-endpoints", "--include-fenced-brokers", "--bootstrap-server", c.Bootstrap(9092))
		if strings.Contains(registered, addedPod) {
			return fmt.Errorf("the broker is still registered:\n%s", registered)
		}
		return contains(registered, "scale-broker-0")
	})
}

func scaleControllers(t *testing.T) {
	t.Parallel()
	c := fresh(t, "voters", kafkaManifest("voters", 1)+
		poolManifest("voters", "broker", "broker", 1, "standard")+poolManifest("voters", "controller", "controller", 3, "standard"))
	must(t, c.CreateTopic(t.Context(), demo.Topic, [][]int32{{0}}))
	run := record(t, c)
	must(t, run.Produce(t.Context(), traffic.Target{Bootstrap: c.Bootstrap(9092), Topic: demo.Topic, Partitions: 1}))
	pod := func(id int32) string { return fmt.Sprint("voters-controller-", id) }

	scale(t, c, "controller", 5)
	quorum := waitForVoters(t, c, []int32{1, 2, 3, 4, 5})

	others := slices.DeleteFunc(slices.Sorted(slices.Values(quorum.Voters)), func(id int32) bool { return id == quorum.Leader })
	leaving, staying := []int32{quorum.Leader, others[0]}, others[1:]
	kubectl(t, "annotate", "kafkanodepool", "controller", "-n", c.Namespace, fmt.Sprintf("strimzi.io/remove-node-ids=[%d, %d]", leaving[0], leaving[1]))
	kubectl(t, "scale", "kafkanodepool", "controller", "-n", c.Namespace, "--replicas=3")
	waitForRestartUnderWay(t, c)
	killOperator(t)
	waitForPods(t, c, 4)
	waitForVoters(t, c, staying)

	wiped := pod(staying[0])
	claim := "data-" + wiped
	volume := func() string {
		return kubectl(t, "get", "pvc", claim, "-n", c.Namespace, "--ignore-not-found", "-o", "jsonpath={.spec.volumeName}")
	}
	old := volume()
	kubectl(t, "annotate", "pod", wiped, "-n", c.Namespace, "strimzi.io/delete-pod-and-pvc=true")
	eventually(t, func() error {
		if now := volume(); now == "" || now == old {
			return fmt.Errorf("%s is on the volume %q", claim, now)
		}
		return nil
	})
	must(t, c.WaitSettled(t.Context()))
	waitForVoters(t, c, staying)

	seen := finish(t, c, run)
	expect(t, errors.Join(checks.NoWriteLost(seen.Traffic), checks.SafeStops(seen), checks.Serial(seen), checks.TrueReports(seen),
		checks.NothingRemoved(seen, claim), checks.OneRestartPerCause(seen, pod(leaving[0]), pod(leaving[1]), wiped)))
}

func upgradeKafka(t *testing.T) {
	t.Parallel()
	c := fresh(t, "upgrade", strings.Replace(combined("upgrade", 3, "standard"), "  kafka:\n", "  kafka:\n    version: 4.3.1\n", 1))
	versions := func() string {
		return kubectl(t, "get", "kafka", c.Name, "-n", c.Namespace, "-o", "jsonpath={.status.kafkaVersion} {.status.kafkaMetadataVersion}")
	}
	must(t, contains(versions(), "4.3.1 4.3-"))
	all := podNames(t, c)
	run := recordUnderTraffic(t, c)

	patch(t, c, `{"spec": {"kafka": {"version": "4.4.0"}}}`)
	waitForRestartUnderWay(t, c)
	killOperator(t)
	eventually(t, func() error { return contains(versions(), "4.4.0 4.4-") })
	expect(t, contains(kafkaTool(t, "FeatureCommand", "--bootstrap-server", c.Bootstrap(9092), "describe"), "FinalizedVersionLevel: 4.4-"))

	// The metadata now forbids the way back, which is refused with no restart.
	patch(t, c, `{"spec": {"kafka": {"version": "4.3.1"}}}`)
	eventually(t, func() error { return contains(conditions(t, c), "4.3.1", "4.4-") })
	t.Log(conditions(t, c))
	patch(t, c, `{"spec": {"kafka": {"version": "4.4.0"}}}`)

	verify(t, c, run, all...)
}

// Kafka 4.3 cannot unregister a controller, and then refuses the metadata version of 4.4 for ever.
func TestControllersThatLeftBeforeKafkaCouldForgetThem(t *testing.T) {
	t.Parallel()
	c := fresh(t, "stale", strings.Replace(kafkaManifest("stale", 1), kafkaSection, kafkaSection+"    version: 4.3.1\n", 1)+
		poolManifest("stale", "broker", "broker", 1, "standard")+poolManifest("stale", "controller", "controller", 3, "standard"))
	in := func(args ...string) string { return kubectl(t, append(args, "-n", c.Namespace)...) }
	in("scale", "kafkanodepool", "controller", "--replicas=2")
	awaitConditions(t, c, "Stalled True", "keeps controller 3", "allow-stale-controllers")
	in("annotate", "kafka", c.Name, "ballast.io/allow-stale-controllers=true")
	awaitConditions(t, c, "StaleControllers", "[3]")

	patch(t, c, `{"spec": {"kafka": {"version": "4.4.0"}}}`)
	awaitConditions(t, c, "MetadataUpdateFailed", "Controller 3 only supports")
	in("scale", "kafkanodepool", "controller", "--replicas=1") // This one knows the new metadata version.
	awaitConditions(t, c, "StaleControllers", "[2 3]")

	in("annotate", "kafkanodepool", "controller", "strimzi.io/next-node-ids=[3]")
	in("scale", "kafkanodepool", "controller", "--replicas=2")
	eventually(t, func() error {
		return contains(in("get", "kafka", c.Name, "-o", "jsonpath={.status.kafkaMetadataVersion}"), "4.4-")
	})
	waitForVoters(t, c, []int32{1, 3})
	in("annotate", "kafka", c.Name, "ballast.io/allow-stale-controllers-")
	in("scale", "kafkanodepool", "controller", "--replicas=1")
	waitForPods(t, c, 2)
	must(t, c.WaitSettled(t.Context()))
	eventually(t, func() error {
		records, err := observe.MetadataRecords(t.Context(), c, time.Time{}, time.Now())
		if forgotten := strings.Count(strings.Join(records, " "), "UNREGISTER_CONTROLLER"); forgotten != 2 || strings.Contains(conditions(t, c), "StaleControllers") {
			return errors.Join(err, fmt.Errorf("Kafka has forgotten %d controllers: %s", forgotten, conditions(t, c)))
		}
		return nil
	})
}

// scale grows a pool, and waits for its new pods.
func scale(t *testing.T, c *cluster.Cluster, pool string, replicas int) {
	t.Helper()
	kubectl(t, "scale", "kafkanodepool", pool, "-n", c.Namespace, fmt.Sprint("--replicas=", replicas))
	waitForPods(t, c, replicas+1) // The other pool has one pod.
	must(t, c.WaitSettled(t.Context()))
}

func waitForPods(t *testing.T, c *cluster.Cluster, count int) {
	t.Helper()
	eventually(t, func() error {
		if now := podNames(t, c); len(now) != count {
			return fmt.Errorf("the pods are %v; want %d: %s", now, count, conditions(t, c))
		}
		return nil
	})
}

func waitForKafka(t *testing.T, c *cluster.Cluster, wanted func(checks.Sample) error) {
	t.Helper()
	probe := c.Probe()
	defer probe.Close()
	eventually(t, func() error {
		now, err := probe.Now(t.Context())
		if err != nil {
			return err
		}
		return wanted(now)
	})
}

func waitForVoters(t *testing.T, c *cluster.Cluster, ids []int32) (quorum *checks.Quorum) {
	t.Helper()
	waitForKafka(t, c, func(now checks.Sample) error {
		if quorum = now.Quorum; len(quorum.Voters) != len(ids) || !slices.Equal(slices.Sorted(slices.Values(quorum.CaughtUp)), ids) {
			return fmt.Errorf("the quorum is %+v; want %v", quorum, ids)
		}
		return nil
	})
	return quorum
}

var operatorKills sync.Mutex

// killOperator also replaces the killed pods, which spares the next test the kubelet's growing back-off.
func killOperator(t *testing.T) {
	t.Helper()
	operatorKills.Lock()
	defer operatorKills.Unlock()
	must(t, faults.Kill(t.Context(), kube, "cluster-operator"))
	kubectl(t, "delete", "pods", "-n", lab.Namespace, "-l", "app.kubernetes.io/component=cluster-operator")
	kubectl(t, "rollout", "status", "-n", lab.Namespace, "deployment/ballast-cluster-operator")
}
