//go:build lab

package scenarios

import (
	"errors"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
)

// balanced is the cluster of docs/rebalancing.md. Its controller has the id 3, so a fourth broker gets 4.
type balanced struct{ *cluster.Cluster }

const bulkPartitions = 18

// TestRebalance kills the operator, so it runs alone.
func TestRebalance(t *testing.T) {
	const name, jbod = "my-cluster", "{type: jbod, volumes: [{id: 0, type: persistent-claim, size: 1Gi}, {id: 1, type: persistent-claim, size: 1Gi}]}"
	b := balanced{fresh(t, name, strings.Replace(kafkaManifest(name, 2), "    rack: {topologyKey: topology.kubernetes.io/zone}\n", "", 1)+
		strings.Replace(poolManifest(name, "broker", "broker", 3, "standard"), "{type: persistent-claim, size: 1Gi, class: standard}", jbod, 1)+
		poolManifest(name, "controller", "controller", 1, "standard"))}
	var placement [][]int32
	for i := range int32(bulkPartitions) {
		placement = append(placement, []int32{i % 3, (i + 1) % 3})
	}
	must(t, b.CreateTopic(t.Context(), "bulk", placement))
	for i := range bulkPartitions {
		_, err := login{servers: b.Bootstrap(9092)}.kcat(t, strings.Repeat(strings.Repeat("x", 9999)+"\n", 150), "-P", "-t", "bulk", "-p", fmt.Sprint(i))
		must(t, err)
	}
	finishWrites, run := writeTo(t, b.Cluster, demo.Topic, placement[:3]), record(t, b.Cluster)
	scale(t, b.Cluster, "broker", 4)
	for _, step := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"it is switched on", b.switchOn},
		{"a stop leaves no throttle", b.stopHalfWay},
		{"a fourth broker gets its share, through a drain", b.fill},
		{"a volume is emptied", b.emptyVolume},
		{"brokers are emptied and filled by themselves", b.resize},
	} {
		if !t.Run(step.name, step.run) {
			return
		}
	}
	seen := finish(t, b.Cluster, run)
	expect(t, errors.Join(checks.SafeStops(seen), checks.NothingRemoved(seen), b.unthrottled(t)))
	finishWrites(t)
	bulk, err := login{servers: b.Bootstrap(9092)}.kcat(t, "", "-C", "-t", "bulk", "-e", "-q", "-f", "%S\n")
	if count := strings.Count(bulk, "9999\n"); err != nil || count != 150*bulkPartitions {
		t.Errorf("%d records of the bulk are left (%v)", count, err)
	}
}

func (b balanced) kubectl(t *testing.T, args ...string) string {
	t.Helper()
	return kubectl(t, append(args, "-n", b.Namespace)...)
}

func (b balanced) follow(t *testing.T, heading string) string {
	t.Helper()
	script := strings.Join(sectionCommands(t, "rebalancing", "## "+heading), "")
	return followManual(t, strings.ReplaceAll(script, "-n kafka ", "-n "+b.Namespace+" "))
}

func (b balanced) create(t *testing.T, name, spec string) {
	t.Helper()
	must(t, b.Apply(t.Context(), fmt.Sprintf(`
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaRebalance
metadata: {name: %s, labels: {strimzi.io/cluster: %s}, annotations: {strimzi.io/rebalance-auto-approval: "true"}}
spec: %s`, name, b.Name, spec)))
}

func (b balanced) await(t *testing.T, name string, texts ...string) {
	t.Helper()
	eventually(t, func() error {
		return contains(b.kubectl(t, "get", "kafkarebalance", name, "-o", "jsonpath={.status.conditions}"), texts...)
	})
}

func (b balanced) unthrottled(t *testing.T) (err error) {
	for _, pod := range pods(t, b.Cluster) {
		var id int
		if _, notBroker := fmt.Sscanf(pod.Name, b.Name+"-broker-%d", &id); notBroker != nil {
			continue
		}
		for key, value := range brokerSettings(t, b.Cluster, pod.Name, id) {
			if (strings.HasSuffix(key, ".throttled.rate") || strings.HasSuffix(key, ".io.max.bytes.per.second") && strings.HasPrefix(key, "replica.")) && value != fmt.Sprint(math.MaxInt64) {
				err = errors.Join(err, fmt.Errorf("%s has %s=%s", pod.Name, key, value))
			}
		}
	}
	if topics := kafkaTool(t, "ConfigCommand", "--bootstrap-server", b.Bootstrap(9092), "--describe", "--entity-type", "topics"); strings.Contains(topics, "throttled") {
		err = errors.Join(err, errors.New(topics))
	}
	return err
}

// onDisk counts the bulk's replicas in a broker's volumes, as the files show them.
func (b balanced) onDisk(t *testing.T, broker int, volumes string) (count int) {
	all, err := b.Volumes(t.Context())
	must(t, err)
	for _, v := range all {
		if matches, _ := filepath.Match(fmt.Sprintf("%s-broker-%d %s", b.Name, broker, volumes), v.Pod+" "+v.Name); matches {
			logs, _ := filepath.Glob(filepath.Join(v.Dir, "*", "bulk-*")) // The patterns are well formed.
			count += len(slices.DeleteFunc(logs, func(dir string) bool { return strings.Contains(filepath.Base(dir), ".") }))
		}
	}
	return count
}

func (b balanced) switchOn(t *testing.T) {
	out, err := cluster.Kubectl(t.Context(), "", "ballast", "rebalance", b.Name, "-n", b.Namespace)
	expect(t, contains(fmt.Sprint(out, err), "exit status 3", "spec.cruiseControl"))
	b.follow(t, "Switch it on")
	must(t, b.WaitSettled(t.Context()))
	expect(t, contains(b.follow(t, "Rebalance with the plugin"), "#### 1", "moves copy", "Nothing has been moved"))
	out, err = output(exec.CommandContext(t.Context(), "kubectl", "ballast", "rebalance", b.Name, "-n", b.Namespace), "n\n")
	expect(t, contains(fmt.Sprint(out, err), "exit status 4", "Move them?"))
	if left := b.kubectl(t, "get", "kafkarebalances", "-o", "name"); left != "" || b.onDisk(t, 4, "*") > 0 {
		t.Errorf("replicas have moved, or %q is left", left)
	}
}

func (b balanced) stopHalfWay(t *testing.T) {
	for _, end := range [][]string{{"annotate", "kafkarebalance", "crawl", "strimzi.io/rebalance=stop"}, {"delete", "kafkarebalance", "crawl"}} {
		b.create(t, "crawl", "{mode: add-brokers, brokers: [4], replicationThrottle: 1024}")
		eventually(t, func() error {
			if b.onDisk(t, 4, "*") == 0 {
				return errors.New("no copy has begun")
			}
			return nil
		})
		if b.unthrottled(t) == nil {
			t.Error("replicas move with no throttle")
		}
		if b.kubectl(t, end...); end[0] == "annotate" {
			b.await(t, "crawl", `"type":"Stopped"`)
			expect(t, b.unthrottled(t))
			b.kubectl(t, "delete", "kafkarebalance", "crawl")
		}
		eventually(t, func() error { return b.unthrottled(t) })
		waitForKafka(t, b.Cluster, func(now checks.Sample) error {
			if i := slices.IndexFunc(now.Partitions, func(p checks.Partition) bool { return len(p.Replicas) != 2 }); i >= 0 {
				return fmt.Errorf("%s is on %v", now.Partitions[i].Name, now.Partitions[i].Replicas)
			}
			return nil
		})
	}
}

func (b balanced) fill(t *testing.T) {
	b.create(t, "fill", "{replicationThrottle: 262144, concurrentPartitionMovementsPerBroker: 2, goals: [DiskUsageDistributionGoal, LeaderReplicaDistributionGoal, CpuCapacityGoal]}")
	b.await(t, "fill", "moves have been made, with", "does not have CpuCapacityGoal")
	killOperator(t)
	controller := b.kubectl(t, "get", "pod", b.Name+"-controller-3", "-o", "jsonpath={.spec.nodeName}")
	node := slices.DeleteFunc([]string{"node-1", "node-2", "node-3"}, func(node string) bool {
		return node == controller || len(podNames(t, b.Cluster, node)) != 1
	})[0]
	draining := drain(t, node)
	took, err := draining.Wait()
	must(t, err)
	b.await(t, "fill", `"type":"Rebalancing"`)
	t.Logf("%s was drained in %s", node, took)
	kubectl(t, "uncordon", node)
	b.await(t, "fill", `"type":"Ready"`)
	expect(t, b.unthrottled(t))
	if count := b.onDisk(t, 4, "*"); count != 2*bulkPartitions/4 {
		t.Errorf("the new broker has %d of the %d replicas", count, 2*bulkPartitions)
	}
	must(t, b.WaitSettled(t.Context()))
	b.follow(t, "Rebalance with a resource")
	expect(t, contains(plugin(t, b.Cluster, "rebalance", "--yes"), "There is nothing to move"))
}

func (b balanced) emptyVolume(t *testing.T) {
	b.create(t, "disk", "{mode: remove-disks, moveReplicasOffVolumes: [{brokerId: 0, volumeIds: [1]}]}")
	if b.await(t, "disk", `"type":"Ready"`); b.onDisk(t, 0, "data-1") > 0 {
		t.Error("the volume is not empty")
	}
	if plugin(t, b.Cluster, "rebalance", "--disks", "--yes"); b.onDisk(t, 0, "data-1") < 4 {
		t.Errorf("the volume has got back %d of 9 replicas", b.onDisk(t, 0, "data-1"))
	}
	b.kubectl(t, "annotate", "kafka", b.Name, "ballast.io/scale-down=evacuate", "ballast.io/replication-throttle=1Mi")
	b.kubectl(t, "patch", "kafkanodepool", "broker", "--type=json", "-p", `[{"op": "remove", "path": "/spec/storage/volumes/1"}]`)
	eventually(t, func() error { return contains(conditions(t, b.Cluster), "Evacuating", "partitions are left") })
	killOperator(t)
	must(t, b.WaitSettled(t.Context()))
	if claims := b.kubectl(t, "get", "pods", "-o", "jsonpath={..claimName}"); strings.Contains(claims, "data-1-") {
		t.Errorf("the pods have %s", claims)
	}
	b.kubectl(t, "annotate", "kafka", b.Name, "ballast.io/scale-down-", "ballast.io/replication-throttle-")
}

func (b balanced) resize(t *testing.T) {
	state := func(want string) {
		t.Helper()
		eventually(t, func() error {
			return contains(b.kubectl(t, "get", "kafka", b.Name, "-o", "jsonpath={.status.autoRebalance.state}"), want)
		})
	}
	b.follow(t, "Rebalance when the size changes")
	state("Idle")
	b.kubectl(t, "scale", "kafkanodepool", "broker", "--replicas=3")
	state("RebalanceOnScaleDown")
	killOperator(t)
	waitForPods(t, b.Cluster, 4)
	state("Idle")
	must(t, b.WaitSettled(t.Context()))
	b.kubectl(t, "scale", "kafkanodepool", "broker", "--replicas=4")
	state("RebalanceOnScaleUp")
	if state("Idle"); b.onDisk(t, 4, "*") != 2*bulkPartitions/4 {
		t.Errorf("the new broker has %d replicas", b.onDisk(t, 4, "*"))
	}
}
