//go:build lab

package scenarios

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/faults"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/traffic"
)

// unhealthy returns what "kubectl ballast status" says of a cluster that it must find unhealthy.
func unhealthy(t *testing.T, c *cluster.Cluster) string {
	t.Helper()
	status := cluster.Start(t.Context(), "kubectl", "ballast", "status", c.Name, "-n", c.Namespace)
	if _, err := status.Wait(); err == nil {
		t.Errorf("the plugin finds the cluster healthy:\n%s", status.Output())
	}
	return status.Output()
}

// writeTo starts traffic to a new topic. The result ends it, and fails the test if an acknowledged write is lost.
func writeTo(t *testing.T, c *cluster.Cluster, topic string, placement [][]int32) (finish func(*testing.T)) {
	t.Helper()
	must(t, c.CreateTopic(t.Context(), topic, placement))
	target := traffic.Target{Bootstrap: c.Bootstrap(9092), Topic: topic, Partitions: len(placement)}
	began, producer := time.Now(), traffic.Start(t.Context(), target)
	eventually(t, func() error { return producer.Flowing(began) })
	return func(t *testing.T) {
		t.Helper()
		now := time.Now()
		eventually(t, func() error { return producer.Flowing(now) })
		writes := producer.Stop()
		eventually(t, func() (err error) {
			if writes.Read, err = traffic.Read(t.Context(), target); err != nil {
				return err
			}
			return checks.NoWriteLost(writes)
		})
		t.Logf("%s: %d writes acknowledged, none lost", topic, len(writes.Acknowledged))
	}
}

func TestSickDisksAndBrokers(t *testing.T) {
	t.Parallel()
	const pod, metadataPVC, otherPVC = "sick-node-0", "data-0-sick-node-0", "data-1-sick-node-0"
	c := fresh(t, "sick", strings.NewReplacer(
		"{type: persistent-claim, size: 1Gi, class: standard}", "{type: jbod, volumes: [{id: 0, type: persistent-claim, size: 1Gi}, {id: 1, type: persistent-claim, size: 1Gi}]}",
		"periodSeconds: 1", "periodSeconds: 4", // A frozen broker's port accepts only so many probes.
	).Replace(combined("sick", 3, "standard")))
	in := func(args ...string) string { return kubectl(t, append(args, "-n", c.Namespace)...) }
	volumeOf := func(pvc string) string { return in("get", "pvc", pvc, "-o", "jsonpath={.spec.volumeName}") }
	logDir := func(pvc string) string { return kube.Lab.Path("volumes", volumeOf(pvc), "kafka-log0") }
	alerts, finishSingle := startPrometheus(t), writeTo(t, c, "single", [][]int32{{0}})
	_, err := os.Stat(filepath.Join(logDir(metadataPVC), "single-0"))
	must(t, err)

	t.Run("a volume fails and is replaced", func(t *testing.T) {
		run, kept, failed := recordUnderTraffic(t, c), volumeOf(metadataPVC), volumeOf(otherPVC)
		sick := checks.Sickness{From: time.Now(), Reason: "VolumeOffline"}
		must(t, os.Chmod(logDir(otherPVC), 0))
		awaitConditions(t, c, "Stalled True", "VolumeOffline", otherPVC)
		t.Logf("the status named the volume after %s", time.Since(sick.From).Round(time.Second))
		alerts.awaitAlert(t, c, "BallastVolumeOffline", `broker="sick-node-0", volume="data-1"`)
		alerts.awaitAlert(t, c, "BallastKafkaDegraded", "")
		expect(t, contains(unhealthy(t, c), "replace-volume -n "+c.Namespace+" sick "+otherPVC))
		expect(t, contains(in("events", "--for", "kafka/sick"), "VolumeOffline"))

		plugin(t, c, "roll", "--pod", pod) // It starts on its good volume.
		awaitConditions(t, c, "Stalled True", "VolumeOffline")

		// The other volume has the only copy of a topic.
		plugin(t, c, "replace-volume", metadataPVC, "--wait=false")
		awaitConditions(t, c, "RestartBlocked", "single-0")
		plugin(t, c, "cancel")
		_, err := cluster.Kubectl(t.Context(), "", "ballast", "replace-volume", "-n", c.Namespace, c.Name, "data-l-"+pod)
		expect(t, contains(fmt.Sprint(err), "no pod of the cluster has a PVC", otherPVC))

		sick.Until = time.Now()
		t.Log(plugin(t, c, "replace-volume", otherPVC))
		seen := finish(t, c, run)
		expect(t, errors.Join(checks.NoWriteLost(seen.Traffic), checks.TrueHealth(seen, sick), checks.NothingRemoved(seen, otherPVC), checks.OneRestartPerCause(seen, pod, pod)))
		if volumeOf(metadataPVC) != kept || volumeOf(otherPVC) == failed {
			t.Error("the wrong volume was replaced")
		}
		t.Logf("%d writes acknowledged", len(seen.Traffic.Acknowledged))
	})

	t.Run("a PVC is deleted under a live broker", func(t *testing.T) {
		run, old := record(t, c), volumeOf(metadataPVC)
		sick := checks.Sickness{From: time.Now(), Reason: "PVCDeleted", Serves: true}
		in("delete", "pvc", metadataPVC, "--wait=false")
		awaitConditions(t, c, "PVCDeleted", metadataPVC)
		alerts.awaitAlert(t, c, "BallastPVCDeleted", "")
		expect(t, contains(unhealthy(t, c), metadataPVC+" has been deleted"))
		plugin(t, c, "roll", "--pod", pod, "--wait=false")
		awaitConditions(t, c, "RestartBlocked", "DataLoss", "single-0")
		expect(t, contains(fmt.Sprint(c.Evict(t.Context(), pod)), "DataLoss"))

		sick.Until = time.Now()
		kafkaTool(t, "org.apache.kafka.tools.reassign.ReassignPartitionsCommand", "--bootstrap-server", c.Bootstrap(9092), "--execute", "--reassignment-json-file",
			tempFile(t, []byte(`{"version": 1, "partitions": [{"topic": "single", "partition": 0, "replicas": [0, 1, 2]}]}`)))
		eventually(t, func() error {
			if now := in("get", "pvc", metadataPVC, "--ignore-not-found", "-o", "jsonpath={.spec.volumeName}"); now == "" || now == old {
				return fmt.Errorf("%s is on the volume %q: %s", metadataPVC, now, conditions(t, c))
			}
			return nil
		})
		seen := finish(t, c, run)
		expect(t, errors.Join(checks.TrueHealth(seen, sick), checks.SafeStops(seen), checks.OneRestartPerCause(seen, pod)))
		finishSingle(t)
	})

	t.Run("a broker is frozen", func(t *testing.T) {
		must(t, errors.Join(c.CreateTopic(t.Context(), "lonely", [][]int32{{2}}), c.CreateTopic(t.Context(), "pair", [][]int32{{1, 2}})))
		run, frozen, from := record(t, c), pods(t, c)[2], time.Now()
		must(t, faults.Signal(t.Context(), kube, frozen, "STOP"))
		awaitConditions(t, c, "BrokerFenced", "sick-node-2 is fenced", "lonely-0", "pair-0")
		alerts.awaitAlert(t, c, "BallastBrokerFenced", `broker="sick-node-2"`)
		alerts.awaitAlert(t, c, "BallastPartitionsOffline", "")
		alerts.awaitAlert(t, c, "BallastPartitionsUnderMinISR", "")
		expect(t, contains(unhealthy(t, c), "sick-node-2 is fenced", "Offline partitions: lonely-0", "under min ISR: pair-0"))
		until := time.Now()
		must(t, faults.Signal(t.Context(), kube, frozen, "CONT"))
		var sick []checks.Sickness
		for _, reason := range []string{"BrokerFenced", "PartitionsOffline", "UnderMinISR"} {
			sick = append(sick, checks.Sickness{From: from, Until: until, Reason: reason})
		}
		expect(t, checks.TrueHealth(finish(t, c, run), sick...))
	})
}

// smallDisks makes a storage class with one volume of 64 MiB on each node. Unlike the lab's folders, these do fill.
func smallDisks(t *testing.T, class string) {
	t.Helper()
	manifest := fmt.Sprintf(`{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: %s},
 provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer, allowVolumeExpansion: true}`, class)
	for _, n := range lab.Nodes {
		dir := kube.Lab.Path("volumes", class+"-"+n.Name())
		must(t, os.MkdirAll(dir, 0o755))
		_, err := output(kube.Lab.OnNode(t.Context(), n, "mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", dir), "")
		must(t, err)
		undo(t, func(ctx context.Context) error { return kube.Lab.OnNode(ctx, n, "umount", "--lazy", dir).Run() })
		manifest += fmt.Sprintf(`
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: %s-%s}, spec: {storageClassName: %[1]s, capacity: {storage: 64Mi}, accessModes: [ReadWriteOnce], local: {path: %[3]q},
 nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [%[2]s]}]}]}}}}`, class, n.Name(), dir)
	}
	file := tempFile(t, []byte("---\n"+manifest))
	kubectl(t, "apply", "-f", file)
	undo(t, func(ctx context.Context) error {
		_, err := cluster.Kubectl(ctx, "", "delete", "--wait=false", "-f", file)
		return err
	})
}

func TestFullDisksRecoverOnceTheyAreGrown(t *testing.T) {
	t.Parallel()
	const class = "small"
	smallDisks(t, class)
	c := fresh(t, "full", strings.Replace(combined("full", 3, class), "size: 1Gi", "size: 64Mi", 1))
	in := func(args ...string) string { return kubectl(t, append(args, "-n", c.Namespace)...) }
	alerts, finishWrites := startPrometheus(t), writeTo(t, c, demo.Topic, [][]int32{{0, 1, 2}, {1, 2, 0}, {2, 0, 1}})
	must(t, c.CreateTopic(t.Context(), "bulk", [][]int32{{0, 1, 2}}))
	// kcat times each record from when it was read, so with all of them at once a busy machine would pass for a full disk.
	fill := func(mebibytes int) (err error) {
		piece := strings.Repeat(strings.Repeat("x", 1<<16-1)+"\n", 2*16)
		for sent := 0; sent < mebibytes && err == nil; sent += 2 {
			_, err = login{servers: c.Bootstrap(9092)}.kcat(t, piece, "-P", "-t", "bulk", "-X", "message.timeout.ms=30000")
		}
		return err
	}
	must(t, fill(56))
	awaitConditions(t, c, "DiskNearlyFull", "data-full-node-0", "Ready True")
	alerts.awaitAlert(t, c, "BallastDiskNearlyFull", `broker="full-node-0", volume="data"`)
	expect(t, contains(plugin(t, c, "status"), "of full-node-0 is 8", "% full"))
	if fill(16) == nil {
		t.Fatal("the disks took more than they hold")
	}
	awaitConditions(t, c, "Stalled True", "PodFailing")
	t.Log(conditions(t, c))

	// The test plays a driver that grows a file system only while no pod has it mounted.
	old, began := pods(t, c), time.Now()
	in("patch", "kafkanodepool/node", "--type=merge", "-p", "spec: {storage: {size: 256Mi}}")
	eventually(t, func() error {
		return contains(in("get", "pvc", "-o", "jsonpath={.items[*].spec.resources.requests.storage}"), "256Mi 256Mi 256Mi")
	})
	setStatus := func(pod corev1.Pod, status string) {
		in("patch", "pvc", "data-"+pod.Name, "--subresource=status", "--type=merge", "-p", `{"status": `+status+`}`)
	}
	for _, pod := range old {
		setStatus(pod, `{"conditions": [{"type": "FileSystemResizePending", "status": "True", "lastTransitionTime": "`+time.Now().UTC().Format(time.RFC3339)+`"}]}`)
	}
	grown := map[types.UID]bool{}
	eventually(t, func() error {
		now := pods(t, c)
		for _, pod := range old {
			if grown[pod.UID] || slices.ContainsFunc(now, func(p corev1.Pod) bool { return p.UID == pod.UID }) {
				continue
			}
			n := lab.Nodes[slices.IndexFunc(lab.Nodes, func(n lab.Node) bool { return n.Name() == pod.Spec.NodeName })]
			must(t, kube.Lab.OnNode(t.Context(), n, "mount", "-o", "remount,size=256m", kube.Lab.Path("volumes", class+"-"+n.Name())).Run())
			setStatus(pod, `{"conditions": null, "capacity": {"storage": "256Mi"}}`)
			grown[pod.UID] = true
		}
		if len(grown) < len(old) {
			return fmt.Errorf("%d pods have been restarted: %s", len(grown), conditions(t, c))
		}
		return nil
	})
	must(t, c.WaitSettled(t.Context()))
	t.Logf("the cluster was settled %s after its size was raised", time.Since(began).Round(time.Second))
	finishWrites(t)
}
