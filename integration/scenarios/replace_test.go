//go:build lab

package scenarios

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/traffic"
)

// swapNode deletes a Kubernetes node, and has its machine join again under another name.
func swapNode(ctx context.Context, n lab.Node, name string) error {
	if err := kube.Lab.PowerOff(ctx, n); err != nil {
		return err
	}
	_, err := cluster.Kubectl(ctx, "", "delete", "node", kube.Lab.Hostname(n))
	return errors.Join(err, kube.Lab.Rename(n, name), kube.Lab.PowerOn(ctx, n), cluster.Eventually(ctx, func() error {
		_, err := cluster.Kubectl(ctx, "", "wait", "--for=condition=Ready", "node/"+name)
		return err
	}))
}

// evictAll evicts every pod of a node as Karpenter does, Ballast's own too, and waits until they have gone.
func evictAll(ctx context.Context, node string) error {
	return cluster.Eventually(ctx, func() error {
		var left corev1.PodList
		if err := kube.List(ctx, &left, client.MatchingFields{"spec.nodeName": node}); err != nil || len(left.Items) == 0 {
			return err
		}
		ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
		defer cancel()
		return errors.Join(errors.New("pods are left on "+node), drainers[0].evictTogether(ctx, left.Items))
	})
}

func awaitRefusal(t *testing.T, c *cluster.Cluster, pod string, says ...string) {
	t.Helper()
	eventually(t, func() error {
		refusal := c.Evict(t.Context(), pod)
		if !apierrors.IsTooManyRequests(refusal) {
			t.Fatalf("the eviction of %s was answered with %v", pod, refusal)
		}
		return contains(refusal.Error(), says...)
	})
}

func followLocalDisks(t *testing.T, c *cluster.Cluster, heading string) {
	followManual(t, strings.NewReplacer("-n kafka", "-n "+c.Namespace, "my-cluster", c.Name).Replace(sectionCommands(t, "local-disks", heading)[0]))
}

func claimUID(t *testing.T, c *cluster.Cluster, pod string) string {
	return kubectl(t, "get", "pvc/data-"+pod, "-n", c.Namespace, "--ignore-not-found", "-o", "jsonpath={.metadata.uid}")
}

func TestEveryNodeIsReplaced(t *testing.T) {
	must(t, demo.Cluster(kube).Delete(t.Context())) // Its disks would go too.
	undo(t, func(ctx context.Context) (err error) {
		for _, n := range lab.Nodes {
			if kube.Lab.Hostname(n) != n.Name() {
				err = errors.Join(err, swapNode(ctx, n, n.Name()))
			}
			_, untainted := cluster.Kubectl(ctx, "", "patch", "node", n.Name(), "--type=merge", "-p", `{"spec": {"taints": null}}`)
			err = errors.Join(err, untainted)
		}
		return errors.Join(err, kube.Lab.AwaitBallast(ctx))
	})
	// A metadata version below 3.9 gives a new cluster a static quorum.
	c := fresh(t, "local", strings.Replace(kafkaManifest("local", 3), "  kafka:\n", "  kafka:\n    metadataVersion: '3.8'\n", 1)+
		poolManifest("local", "broker", "broker", 3, "local")+poolManifest("local", "controller", "controller", 3, "local"))
	first := podNames(t, c, "node-1")
	must(t, c.CreateTopic(t.Context(), "solo", [][]int32{{0}, {1}, {2}}))
	solo := traffic.Target{Bootstrap: c.Bootstrap(9092), Topic: "solo", Partitions: 3}
	run, lone, racks := recordUnderTraffic(t, c), traffic.Start(t.Context(), solo), brokerRacks(t, c)

	kubectl(t, "taint", "node", "node-1", "karpenter.sh/disrupted:NoSchedule")
	awaitRefusal(t, c, first[0], "DataLoss", "solo-", "ballast.io/local-volumes=replace")
	awaitRefusal(t, c, first[1], "StaticQuorum", "ballast.io/quorum=dynamic")
	followLocalDisks(t, c, "## Let Ballast replace local volumes")
	awaitRefusal(t, c, first[0], "WaitingForNeighbour", "static quorum")
	followLocalDisks(t, c, "## Make the quorum dynamic")
	awaitConditions(t, c, "QuorumChangeHeld", "metadata version 3.9")
	patch(t, c, `{"spec": {"kafka": {"metadataVersion": null}}}`)

	var claims []string
	for _, n := range lab.Nodes {
		began, here := time.Now(), podNames(t, c, n.Name())
		old := []string{claimUID(t, c, here[0]), claimUID(t, c, here[1])}
		kubectl(t, "taint", "node", n.Name(), "karpenter.sh/disrupted:NoSchedule", "--overwrite")
		must(t, evictAll(t.Context(), n.Name()))
		if now := []string{claimUID(t, c, here[0]), claimUID(t, c, here[1])}; !slices.Equal(old, now) {
			t.Error("the drain alone has deleted a PVC")
		}
		t.Logf("%s was drained after %s", n.Name(), time.Since(began).Round(time.Second))
		must(t, swapNode(t.Context(), n, n.Name()+"-new"))
		claims = append(claims, "data-"+here[0], "data-"+here[1])
		if n == lab.Nodes[1] {
			killOperator(t)
		}
	}
	seen := finish(t, c, run)
	waitForVoters(t, c, []int32{3, 4, 5})
	written := lone.Stop()
	var err error
	written.Read, err = traffic.Read(t.Context(), solo)
	expect(t, errors.Join(err, checks.NoWriteLost(written), checks.NoWriteLost(seen.Traffic), checks.SafeStops(seen), checks.NothingRemoved(seen, claims...)))
	t.Logf("%d and %d writes acknowledged, longest pauses %s and %s; %d stops", len(seen.Traffic.Acknowledged), len(written.Acknowledged),
		seen.Traffic.LongestGap, written.LongestGap, len(seen.Stops()))
	if now := brokerRacks(t, c); now != racks {
		t.Errorf("the racks were %s, and are %s", racks, now)
	}
}

func brokerRacks(t *testing.T, c *cluster.Cluster) string {
	return kubectl(t, "get", "pods", "-n", c.Namespace, "-l", "strimzi.io/broker-role=true", "-o", `jsonpath={.items[*].metadata.annotations.ballast\.io/rack}`)
}

func TestANodeReturnsWithABlankDisk(t *testing.T) {
	onZooKeeper := strings.NewReplacer("replicas: 1", "replicas: 3", "{offsets.topic.replication.factor: 1", "{min.insync.replicas: 2").Replace(smallZooKeeper)
	for name, manifest := range map[string]string{"blank": combined("blank", 3, "local"), "ensemble": onZooKeeper} {
		t.Run(name, func(t *testing.T) {
			c, node := fresh(t, name, manifest), lab.Nodes[2]
			run, lost := recordUnderTraffic(t, c), podNames(t, c, node.Name())
			old := claimUID(t, c, lost[0])
			must(t, kube.Lab.PowerOff(t.Context(), node))
			var claims []string
			for _, pod := range lost {
				dir := kube.Lab.Path("volumes", "pvc-"+claimUID(t, c, pod))
				must(t, errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o755), os.Chmod(dir, 0o777)))
				claims = append(claims, "data-"+pod)
			}
			must(t, errors.Join(kube.Lab.PowerOn(t.Context(), node), kube.Lab.AwaitBallast(t.Context())))
			awaitConditions(t, c, append([]string{"VolumeBlank"}, lost...)...)
			if written, _ := filepath.Glob(kube.Lab.Path("volumes", "pvc-"+old, "*")); len(written) > 0 || claimUID(t, c, lost[0]) != old {
				t.Fatalf("the blank volume was formatted or replaced unasked: %v", written)
			}

			followLocalDisks(t, c, "## Let Ballast replace local volumes")
			seen := finish(t, c, run)
			expect(t, errors.Join(checks.NoWriteLost(seen.Traffic), checks.SafeStops(seen), checks.NothingRemoved(seen, claims...)))
			if member := lost[len(lost)-1]; name == "ensemble" {
				expect(t, contains(kubectl(t, "logs", "-n", c.Namespace, member), "Unexpected empty data tree, setting zxid to -1"))
			}
		})
	}
}
