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
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/faults"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// TestIdentity is G10 on real Kafka. Four small clusters each go through a chain of cases, and after every case must be
// the cluster that they were, with the data that they had. The last case stops the operator, so it is one for them all.
func TestIdentity(t *testing.T) {
	type step struct {
		name string
		run  func(*survivor, *testing.T)
	}
	chains := []struct {
		*survivor
		steps []step
	}{
		{newSurvivor(t, "objects", smallKRaft("objects", 2), checks.DynamicQuorum, [][]int32{{0, 1}, {1, 0}}), []step{
			{"pod sets deleted with orphans", (*survivor).orphanPods},
			{"a ConfigMap deleted after a live change", (*survivor).deleteConfigMap},
			{"the KafkaRoll deleted in mid-roll", (*survivor).deleteKafkaRoll},
			{"pod sets deleted", (*survivor).deletePodSets},
			{"restored from a backup", (*survivor).restore},
			{"then rolled and evicted", (*survivor).rollAndEvict},
		}},
		{newSurvivor(t, "volumes", smallKRaft("volumes", 1), checks.DynamicQuorum, [][]int32{{0}}), []step{
			{"broker 10 is added", (*survivor).addBroker10},
			{"the volume of another node", (*survivor).swapInAnotherNodesVolume},
			{"applied again", (*survivor).applyAgain},
			{"the volume of another cluster", (*survivor).bindAnotherClustersVolume},
			{"hand-made PVCs", (*survivor).applyOverHandMadePVCs},
		}},
		{newSurvivor(t, "static", strings.Replace(smallKRaft("static", 1), kafkaSection, kafkaSection+oldMetadata, 1), checks.StaticQuorum, [][]int32{{0}}), []step{
			{"the metadata is upgraded", (*survivor).upgradeMetadata},
			{"hand-made PVCs", (*survivor).applyOverHandMadePVCs},
			{"Strimzi's recipe", (*survivor).followStrimzisRecipe},
		}},
		{newSurvivor(t, "ensemble", smallZooKeeper, checks.ZooKeeperQuorum, [][]int32{{0}}), []step{
			{"pod sets deleted with orphans", (*survivor).orphanPods},
			{"pod sets deleted", (*survivor).deletePodSets},
		}},
	}
	// Parallel subtests would run only as many at a time as there are cores, and these mostly wait.
	var running sync.WaitGroup
	intact := make([]*survivor, len(chains))
	for i, chain := range chains {
		running.Go(func() {
			t.Run(chain.Name, func(t *testing.T) {
				for _, step := range slices.Concat([]step{{"created", (*survivor).begin}}, chain.steps) {
					passed := t.Run(step.name, func(t *testing.T) {
						undo(t, func(context.Context) error { return nil })
						step.run(chain.survivor, t)
					})
					if !passed {
						return
					}
				}
				intact[i] = chain.survivor
			})
		})
	}
	running.Wait()
	t.Run("everything deleted with the operator stopped", func(t *testing.T) {
		deleteEverything(t, slices.DeleteFunc(intact, func(s *survivor) bool { return s == nil }))
	})
}

const (
	kafkaSection = "  kafka:\n"
	// oldMetadata is too old for a dynamic quorum, so a cluster that is created with it has a static one.
	oldMetadata = "    metadataVersion: 3.8-IV0\n"
)

// smallKRaft has brokers from 0 up and then one controller. Its CAs outlive the Kafka. Its grace period is short, since a
// broker that stops together with its quorum uses all of it.
func smallKRaft(name string, brokers int) string {
	return strings.NewReplacer(
		kafkaSection, "  clusterCa: {generateSecretOwnerReference: false}\n  clientsCa: {generateSecretOwnerReference: false}\n"+kafkaSection+"    version: 4.4.0\n",
		"    pod:\n", "    pod:\n      terminationGracePeriodSeconds: 5\n",
	).Replace(kafkaManifest(name, brokers) + poolManifest(name, "broker", "broker", brokers, "standard") + poolManifest(name, "controller", "controller", 1, "standard"))
}

const smallZooKeeper = `
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {name: ensemble}
spec:
  kafka:
    version: 3.9.2
    replicas: 1
    storage: {type: persistent-claim, size: 1Gi}
    listeners: [{name: plain, port: 9092, type: internal, tls: false}]
    jvmOptions: {-Xms: 128m, -Xmx: 256m}
    config: {offsets.topic.replication.factor: 1, log.cleaner.dedupe.buffer.size: 8388608}
    template: {pod: {terminationGracePeriodSeconds: 5}}
  zookeeper:
    replicas: 1
    storage: {type: persistent-claim, size: 1Gi}
    jvmOptions: {-Xms: 64m, -Xmx: 128m}
    template: {pod: {terminationGracePeriodSeconds: 5}}
`

func (s *survivor) orphanPods(t *testing.T) {
	run := record(t, s.Cluster)
	s.kubectl(t, "delete", "strimzipodsets", "--all", "--cascade=orphan")
	s.expectSame(t)
	verify(t, s.Cluster, run)
}

func (s *survivor) deletePodSets(t *testing.T) {
	s.kubectl(t, "delete", "strimzipodsets", "--all")
	s.expectSame(t)
}

func (s *survivor) deleteConfigMap(t *testing.T) {
	run, pod := record(t, s.Cluster), s.Name+"-broker-0"
	changeLive := func(retention string) {
		patch(t, s.Cluster, `{"spec": {"kafka": {"config": {"log.retention.ms": `+retention+`}}}}`)
		must(t, s.WaitSettled(t.Context()))
		eventually(t, func() error { return contains(brokerSettings(t, s.Cluster, pod, 0)["log.retention.ms"], retention) })
	}
	changeLive("86400001")
	s.kubectl(t, "delete", "configmap", pod)
	eventually(t, func() error { return kube.Get(t.Context(), s.Key(pod), &corev1.ConfigMap{}) })
	changeLive("86400002") // By then the operator has asked for any restart that it wants.
	verify(t, s.Cluster, run)
	s.expectSame(t)
}

func (s *survivor) deleteKafkaRoll(t *testing.T) {
	run, change := record(t, s.Cluster), checks.Cause{Pool: "broker", Mark: 1}
	must(t, s.MarkPool(t.Context(), change.Pool, change.Mark))
	awaitStops(t, run, 1)
	must(t, kube.Delete(t.Context(), &roll.KafkaRoll{ObjectMeta: metav1.ObjectMeta{Namespace: s.Namespace, Name: s.Name}}))
	eventually(t, func() error { return checks.EveryCauseIsServed(run.SoFar(), []checks.Cause{change}) })
	verify(t, s.Cluster, run, s.Name+"-broker-0", s.Name+"-broker-1")
	s.expectSame(t)
}

func (s *survivor) restore(t *testing.T) {
	backup := s.backUp(t)
	s.deleteKafka(t)
	s.releaseVolumes(t, s.pvcs()...)
	s.kubectl(t, "delete", strings.Join(backedUp, ","), "--all")
	for _, object := range backup {
		must(t, client.IgnoreAlreadyExists(kube.Create(t.Context(), &object)))
	}
	s.expectSame(t)
}

func (s *survivor) rollAndEvict(t *testing.T) {
	run, evicted := record(t, s.Cluster), s.Name+"-broker-0"
	plugin(t, s.Cluster, "roll")
	must(t, s.WaitSettled(t.Context()))
	eventually(t, func() error {
		if len(run.SoFar().Stops()) > len(s.pods) {
			return nil
		}
		return errors.Join(errors.New(evicted+" has not been stopped"), s.Evict(t.Context(), evicted))
	})
	seen := verify(t, s.Cluster, run, slices.Concat(s.pods, []string{evicted})...)
	if !slices.ContainsFunc(seen.Reported, func(r roll.Restart) bool { return r.StoppedAt != nil && r.Requests[0].Cause == roll.CauseEviction }) {
		t.Errorf("the eviction did not pass the roller, which reports %+v", seen.Reported)
	}
	s.expectSame(t)
}

// addBroker10 leaves a manifest from which a new cluster would get the brokers 10 and 11.
func (s *survivor) addBroker10(t *testing.T) {
	s.manifest = strings.NewReplacer(
		"{name: broker,", `{name: broker, annotations: {strimzi.io/next-node-ids: "[10-19]"},`,
		"[broker]\n  replicas: 1", "[broker]\n  replicas: 2",
	).Replace(s.manifest)
	must(t, s.Apply(t.Context(), s.manifest))
	waitForPods(t, s.Cluster, 3)
	s.remember(t, "single", [][]int32{{10}})
	if ids := fmt.Sprint(s.identity.NodeIDs); ids != "map[broker:[0 10] controller:[1]]" {
		t.Fatalf("the nodes are %s", ids)
	}
}

func (s *survivor) applyAgain(t *testing.T) {
	s.deleteKafka(t)
	must(t, s.Apply(t.Context(), s.manifest))
	s.expectSame(t)
}

// swapInAnotherNodesVolume changes what is behind a PVC that the operator knows, while the broker's process is dead.
func (s *survivor) swapInAnotherNodesVolume(t *testing.T) {
	var pod corev1.Pod
	held := s.Name + "-broker-10"
	must(t, kube.Get(t.Context(), s.Key(held), &pod))
	own, other := filepath.Join(s.volumeDir(held), "kafka-log10"), filepath.Join(s.volumeDir(held), "kafka-log4711")
	must(t, faults.Signal(t.Context(), kube, pod, "STOP"))
	must(t, os.Rename(own, other))
	editMeta(t, other, "node.id=10", "node.id=4711")
	must(t, faults.Signal(t.Context(), kube, pod, "KILL"))

	s.expectHeld(t, held, "PodFailing", "4711")

	editMeta(t, other, "node.id=4711", "node.id=10")
	must(t, os.Rename(other, own))
	s.kubectl(t, "delete", "pod", held) // A new pod has no crash back-off to wait out.
	s.expectSame(t)
}

// bindAnotherClustersVolume leaves the broker held, with its volume as it was before.
func (s *survivor) bindAnotherClustersVolume(t *testing.T) {
	const otherID = "AnotherClustersIdXXXXA"
	held := s.Name + "-broker-10"
	logDir := filepath.Join(s.volumeDir(held), "kafka-log10")
	s.deleteKafka(t)
	editMeta(t, logDir, s.identity.ClusterID, otherID)
	s.makePVCsByHand(t, s.identity.Volumes[held+"/data"])
	must(t, s.Apply(t.Context(), s.manifest))

	s.expectHeld(t, held, "IdentityConflict", s.identity.ClusterID, otherID)

	editMeta(t, logDir, otherID, s.identity.ClusterID)
}

// expectHeld waits until the status says why a broker does not start, and the others serve. Its volume must not change.
func (s *survivor) expectHeld(t *testing.T, held, reason string, says ...string) {
	t.Helper()
	before, err := observe.Format(s.volumeDir(held))
	must(t, err)
	eventually(t, func() error {
		serving := slices.DeleteFunc(pods(t, s.Cluster), func(p corev1.Pod) bool { return !cluster.Serving(&p) })
		if len(serving) != len(s.pods)-1 || slices.ContainsFunc(serving, func(p corev1.Pod) bool { return p.Name == held }) {
			return fmt.Errorf("%d pods serve; want all but %s: %s", len(serving), held, conditions(t, s.Cluster))
		}
		ready := s.kubectl(t, "get", "kafka", s.Name, "-o", `jsonpath={range .status.conditions[?(@.type=="Ready")]}{.status} {.reason} {.message}{end}`)
		return contains(ready, append(says, "False "+reason, held)...)
	})
	t.Log(conditions(t, s.Cluster))
	s.expectData(t, s.data[0])
	if after, err := observe.Format(s.volumeDir(held)); err != nil || after != before {
		t.Errorf("the volume held %q, and holds %q (%v)", before, after, err)
	}
}

func editMeta(t *testing.T, logDir, old, replacement string) {
	t.Helper()
	file := filepath.Join(logDir, "meta.properties")
	content, err := os.ReadFile(file)
	must(t, errors.Join(err, contains(string(content), old)))
	must(t, os.WriteFile(file, []byte(strings.Replace(string(content), old, replacement, 1)), 0o644))
}

// keepOnlyVolumesAndCAs leaves nothing but the volumes to tell which cluster this was.
func (s *survivor) keepOnlyVolumesAndCAs(t *testing.T) {
	s.deleteKafka(t)
	s.deleteWhatBallastMade(t)
	s.makePVCsByHand(t, s.pvcs()...)
}

func (s *survivor) applyOverHandMadePVCs(t *testing.T) {
	s.keepOnlyVolumesAndCAs(t)
	must(t, s.Apply(t.Context(), s.manifest))
	s.expectSame(t)
}

// upgradeMetadata leaves a manifest from which a new cluster would get a dynamic quorum.
func (s *survivor) upgradeMetadata(t *testing.T) {
	s.manifest = strings.Replace(s.manifest, oldMetadata, "", 1)
	must(t, s.Apply(t.Context(), s.manifest))
	eventually(t, func() error {
		return contains(s.kubectl(t, "get", "kafka", s.Name, "-o", "jsonpath={.status.kafkaMetadataVersion}"), "4.4-")
	})
	s.expectSame(t)
}

func (s *survivor) followStrimzisRecipe(t *testing.T) {
	s.keepOnlyVolumesAndCAs(t)
	paused := fmt.Sprintf(`{name: %s, annotations: {%s: "true"}}`, s.Name, names.AnnotationPauseReconciliation)
	must(t, s.Apply(t.Context(), strings.Replace(s.manifest, "{name: "+s.Name+"}", paused, 1)))
	awaitConditions(t, s.Cluster, "ReconciliationPaused")
	s.kubectl(t, "patch", "kafka", s.Name, "--subresource=status", "--type=merge", "-p", `{"status": {"clusterId": "`+s.identity.ClusterID+`"}}`)
	s.kubectl(t, "annotate", "kafka", s.Name, names.AnnotationPauseReconciliation+"-")
	s.expectSame(t)
}

func deleteEverything(t *testing.T, survivors []*survivor) {
	if len(survivors) == 0 {
		t.Fatal("no cluster has come through the cases before this one")
	}
	scaleOperator := func(ctx context.Context, replicas string) error {
		_, err := cluster.Kubectl(ctx, "", "scale", "-n", lab.Namespace, "deployment/ballast-cluster-operator", "--replicas="+replicas)
		return err
	}
	undo(t, func(ctx context.Context) error {
		return errors.Join(scaleOperator(ctx, "2"), kube.Lab.AwaitBallast(ctx))
	})
	must(t, scaleOperator(t.Context(), "0"))
	eventually(t, func() error {
		return noneLeft(kubectl(t, "get", "pods", "-n", lab.Namespace, "-l", "app.kubernetes.io/component=cluster-operator", "-o", "name"))
	})
	for _, s := range survivors {
		s.deleteWhatBallastMade(t)
	}
	for _, s := range survivors {
		s.awaitNoPods(t)
	}

	began := time.Now()
	must(t, scaleOperator(t.Context(), "2"))
	for _, s := range survivors {
		s.expectSame(t)
	}
	t.Logf("%d clusters were back after %s", len(survivors), time.Since(began).Round(time.Second))
}
