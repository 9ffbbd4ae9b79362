//go:build lab

package scenarios

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/integration/traffic"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// survivor is a cluster whose objects are taken from it, with what it must still be and hold afterwards.
type survivor struct {
	*cluster.Cluster
	manifest string
	quorum   checks.QuorumKind
	// placement is that of its first topic.
	placement [][]int32

	identity checks.Identity
	pods     []string
	data     []writtenTopic
}

type writtenTopic struct {
	traffic.Target
	checks.Traffic
}

// newSurvivor applies the manifest, and does not wait.
func newSurvivor(t *testing.T, name, manifest string, quorum checks.QuorumKind, placement [][]int32) *survivor {
	t.Helper()
	return &survivor{Cluster: create(t, name, manifest), manifest: manifest, quorum: quorum, placement: placement}
}

func (s *survivor) kubectl(t *testing.T, args ...string) string {
	t.Helper()
	return kubectl(t, append(args, "-n", s.Namespace)...)
}

func (s *survivor) begin(t *testing.T) {
	s.remember(t, demo.Topic, s.placement)
	if s.identity.Quorum != s.quorum {
		t.Fatalf("the quorum is %s; want %s", s.identity.Quorum, s.quorum)
	}
}

// remember writes to a new topic, and notes what the cluster is now.
func (s *survivor) remember(t *testing.T, topic string, placement [][]int32) {
	t.Helper()
	must(t, s.WaitSettled(t.Context()))
	must(t, s.CreateTopic(t.Context(), topic, placement))
	target := traffic.Target{Bootstrap: s.Bootstrap(9092), Topic: topic, Partitions: len(placement)}
	began, producer := time.Now(), traffic.Start(t.Context(), target)
	eventually(t, func() error { return producer.Flowing(began) })
	s.data = append(s.data, writtenTopic{target, producer.Stop()})
	s.identity, s.pods = s.identityNow(t), podNames(t, s.Cluster)
}

func (s *survivor) identityNow(t *testing.T) (identity checks.Identity) {
	t.Helper()
	eventually(t, func() (err error) {
		identity, err = observe.Identity(t.Context(), s.Cluster)
		return err
	})
	return identity
}

// expectSame waits until the cluster is back, and holds it to G10 and G1.
func (s *survivor) expectSame(t *testing.T) {
	t.Helper()
	eventually(t, func() error {
		if err := s.podsOwned(t.Context()); err != nil {
			return fmt.Errorf("%w: %s", err, conditions(t, s.Cluster))
		}
		return nil
	})
	must(t, s.WaitSettled(t.Context()))
	must(t, checks.SameCluster(s.identity, s.identityNow(t)))
	for _, topic := range s.data {
		s.expectData(t, topic)
	}
	eventually(t, func() error { return s.statusAgrees(t.Context()) })
}

// expectData waits, since a new leader shows what it holds only once its followers have fetched.
func (s *survivor) expectData(t *testing.T, topic writtenTopic) {
	t.Helper()
	eventually(t, func() (err error) {
		if topic.Read, err = traffic.Read(t.Context(), topic.Target); err != nil {
			return err
		}
		return checks.NoWriteLost(topic.Traffic)
	})
}

func (s *survivor) statusAgrees(ctx context.Context) error {
	var pools strimzi.KafkaNodePoolList
	kafka, err := s.Kafka(ctx)
	if err := errors.Join(err, kube.List(ctx, &pools, client.InNamespace(s.Namespace))); err != nil {
		return err
	}
	if kafka.Status.ClusterID != s.identity.ClusterID {
		return fmt.Errorf("the status has the cluster id %q; want %q", kafka.Status.ClusterID, s.identity.ClusterID)
	}
	for _, pool := range pools.Items {
		if want := s.identity.NodeIDs[pool.Name]; !slices.Equal(pool.Status.NodeIDs, want) {
			return fmt.Errorf("the status of the pool %s has the nodes %v; want %v", pool.Name, pool.Status.NodeIDs, want)
		}
	}
	return nil
}

// podsOwned is nil once the namespace has just the pods that it had, and each belongs to a pod set that exists. Until
// then a cluster can seem settled, by a status and pods from before its pod sets went.
func (s *survivor) podsOwned(ctx context.Context) error {
	var sets podset.StrimziPodSetList
	var all corev1.PodList
	if err := errors.Join(kube.List(ctx, &sets, client.InNamespace(s.Namespace)), kube.List(ctx, &all, client.InNamespace(s.Namespace))); err != nil {
		return err
	}
	var found []string
	for _, pod := range all.Items {
		if !slices.ContainsFunc(sets.Items, func(set podset.StrimziPodSet) bool { return metav1.IsControlledBy(&pod, &set) }) {
			return fmt.Errorf("%s belongs to no pod set", pod.Name)
		}
		found = append(found, pod.Name)
	}
	if !slices.Equal(found, s.pods) {
		return fmt.Errorf("the pods were %v, and are %v", s.pods, found)
	}
	return nil
}

func noneLeft(objects string) error {
	if objects != "" {
		return fmt.Errorf("these are still there:\n%s", objects)
	}
	return nil
}

func (s *survivor) awaitNoPods(t *testing.T) {
	t.Helper()
	eventually(t, func() error { return noneLeft(s.kubectl(t, "get", "strimzipodsets,pods", "-o", "name")) })
}

// deleteKafka deletes the pools too, and waits until the pods have gone.
func (s *survivor) deleteKafka(t *testing.T) {
	t.Helper()
	s.kubectl(t, "delete", "kafkas,kafkanodepools", "--all")
	s.awaitNoPods(t)
}

// deleteWhatBallastMade spares the PVCs and the CAs, and does not wait. It goes by no label, so that it misses nothing:
// what else is in the namespace is Kubernetes' own, and returns by itself.
func (s *survivor) deleteWhatBallastMade(t *testing.T) {
	t.Helper()
	s.kubectl(t, "delete", "strimzipodsets,pods,kafkarolls,configmaps,secrets,services,serviceaccounts,poddisruptionbudgets,networkpolicies",
		"--wait=false", "--field-selector", "metadata.name!="+strings.Join(observe.CASecrets(s.Cluster), ",metadata.name!="))
}

func (s *survivor) pvcs() []checks.Volume { return slices.Collect(maps.Values(s.identity.Volumes)) }

func (s *survivor) volumeDir(pod string) string {
	return kube.Lab.Path("volumes", s.identity.Volumes[pod+"/data"].PersistentVolume)
}

// releaseVolumes deletes PVCs, and keeps each one's volume for the next PVC of its name.
func (s *survivor) releaseVolumes(t *testing.T, volumes ...checks.Volume) {
	t.Helper()
	for _, volume := range volumes {
		change := func(ctx context.Context, spec string) error {
			_, err := cluster.Kubectl(ctx, "", "patch", "pv", volume.PersistentVolume, "--type=merge", "-p", `{"spec": `+spec+`}`)
			return err
		}
		must(t, change(t.Context(), `{"persistentVolumeReclaimPolicy": "Retain"}`))
		undo(t, func(ctx context.Context) error { return change(ctx, `{"persistentVolumeReclaimPolicy": "Delete"}`) })
		s.kubectl(t, "delete", "pvc", volume.PVC, "--wait=false")
		// Before it is Released, Kubernetes may still bind the volume to the PVC that is going.
		eventually(t, func() error {
			return contains(kubectl(t, "get", "pv", volume.PersistentVolume, "-o", "jsonpath={.status.phase}"), "Released")
		})
		must(t, change(t.Context(), `{"claimRef": {"uid": null, "resourceVersion": null}}`))
	}
}

// makePVCsByHand puts volumes behind new PVCs that have the right names, and no labels or annotations.
func (s *survivor) makePVCsByHand(t *testing.T, volumes ...checks.Volume) {
	t.Helper()
	s.releaseVolumes(t, volumes...)
	for _, volume := range volumes {
		_, err := cluster.Kubectl(t.Context(), fmt.Sprintf(`
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: %s}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: standard, volumeName: %s}
`, volume.PVC, volume.PersistentVolume), "create", "-n", s.Namespace, "-f", "-")
		must(t, err)
	}
}

// backedUp are the resources of a backup, in the order in which Velero restores them.
var backedUp = []string{
	"persistentvolumeclaims", "serviceaccounts", "secrets", "configmaps", "pods", "services",
	"kafkanodepools", "kafkarolls", "kafkas", "networkpolicies", "poddisruptionbudgets", "strimzipodsets",
}

// backUp returns the namespace's objects as a restore creates them: with no UIDs, owners or status, and with none of what
// bound them to a node, an address or a volume's earlier PVC.
func (s *survivor) backUp(t *testing.T) []unstructured.Unstructured {
	t.Helper()
	var backup unstructured.UnstructuredList
	must(t, backup.UnmarshalJSON([]byte(s.kubectl(t, "get", strings.Join(backedUp, ","), "-o", "json"))))
	for _, object := range backup.Items {
		for _, field := range [][]string{
			{"status"}, {"metadata", "uid"}, {"metadata", "resourceVersion"}, {"metadata", "ownerReferences"}, {"metadata", "generation"},
			{"metadata", "creationTimestamp"}, {"spec", "nodeName"},
			{"metadata", "annotations", "pv.kubernetes.io/bind-completed"}, {"metadata", "annotations", "pv.kubernetes.io/bound-by-controller"},
		} {
			unstructured.RemoveNestedField(object.Object, field...)
		}
		if object.GetKind() == "Service" && object.GetName() != names.BrokersService(s.Name) { // That one is headless.
			unstructured.RemoveNestedField(object.Object, "spec", "clusterIP")
			unstructured.RemoveNestedField(object.Object, "spec", "clusterIPs")
		}
	}
	if !slices.ContainsFunc(backup.Items, func(object unstructured.Unstructured) bool { return object.GetKind() == "KafkaRoll" }) {
		t.Fatal("the backup has no KafkaRoll")
	}
	return backup.Items
}
