package decide_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/identity"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/services/api/podset"
)

const (
	broker0, broker1 = "events-broker-0", "events-broker-1"
	identityMap      = "events-kafka-identity"
)

func (w *world) nodeIDs() string {
	var pools []string
	for _, pool := range w.pools {
		pools = append(pools, fmt.Sprint(pool.Name, pool.Status.NodeIDs))
	}
	return strings.Join(pools, " ")
}

func TestANewClusterGetsItsIDsPoolByPool(t *testing.T) {
	w := settled(t, small(t, "name: broker,", `name: kafka, annotations: {strimzi.io/next-node-ids: "[0-99]"},`, "replicas: 2", "replicas:  3"))
	if got, want := w.nodeIDs(), "kafka[3 4 5] controller[0 1 2]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheIDOfAPVCIsNotGivenToAnotherPool(t *testing.T) {
	w := settled(t, small(t))
	w.apply(small(t, "replicas: 2", "replicas: 1"))
	w.settle()
	w.remove(all[*corev1.Pod](w)[broker1], false) // As the roller would.
	w.settle()
	more := "\n---\n" + `{metadata: {name: another}, spec: {replicas: 1, roles: [broker], storage: {type: persistent-claim, size: 1Gi}}}`
	manifest := small(t, "replicas: 2", "replicas: 1") + more
	const want = "broker[0] controller[2 3 4] another[5]"
	for range 2 {
		w.apply(manifest)
		if w.settle(); w.nodeIDs() != want {
			t.Errorf("got %s, want %s", w.nodeIDs(), want)
		}
		w.deleteResources(false)
	}
}

func TestEvidenceThatDisagrees(t *testing.T) {
	controllers := []string{"events-controller-2", "events-controller-3", "events-controller-4"}
	ofCluster := func(id string, pods ...string) func(*world) {
		return func(w *world) {
			for _, pod := range pods {
				disk := w.disks["data-"+pod]
				disk.ClusterID = id
				w.disks["data-"+pod] = disk
			}
		}
	}
	for name, test := range map[string]struct {
		mistake func(*world)
		edits   []string
		message string
		running []string
	}{
		"another cluster's volume": {mistake: ofCluster("theirs", broker0), message: "data-events-broker-0 belongs to the cluster theirs", running: append([]string{broker1}, controllers...)},
		"two volumes swapped": {message: "belongs to node 1, and this is node 0", running: controllers, mistake: func(w *world) {
			w.disks["data-"+broker0], w.disks["data-"+broker1] = w.disks["data-"+broker1], w.disks["data-"+broker0]
		}},
		"no majority": {message: "the volumes are of several clusters", mistake: func(w *world) {
			ofCluster("a", broker0, broker1)(w)
			ofCluster("b", controllers[0])(w)
		}},
		"a wrong id in the status": {message: "status.clusterId is mistyped", mistake: func(w *world) { w.kafka.Status.ClusterID = "mistyped" }},
		"most controllers are empty": {message: "only 1 of the 3 nodes", mistake: func(w *world) {
			delete(w.disks, "data-"+controllers[0])
			delete(w.disks, "data-"+controllers[1])
		}},
		"other storage": {edits: []string{"{type: persistent-claim, size: 1Gi}", "{type: jbod, volumes: [{id: 0, type: persistent-claim, size: 1Gi}]}"}, message: "whose storage has no such volume"},
	} {
		t.Run(name, func(t *testing.T) {
			w := settled(t, small(t))
			w.deleteResources(false)
			for _, pvc := range w.pvcs() {
				w.unmark(pvc)
			}
			w.apply(small(t, test.edits...))
			if test.mistake != nil {
				test.mistake(w)
			}
			disks := w.json(w.disks)
			w.settle()
			w.expect("IdentityConflict", test.message)
			if !slices.Equal(w.pods(), test.running) || w.json(w.disks) != disks {
				t.Errorf("the pods are %v, and the volumes %s", w.pods(), w.json(w.disks))
			}
		})
	}
}

func TestNothingIsFormattedWhileANodeIsHeld(t *testing.T) {
	w := settled(t, small(t))
	w.deleteResources(false)
	w.unmark("data-" + broker0)
	right := w.disks["data-"+broker0]
	w.disks["data-"+broker0] = launch.Contents{ClusterID: "theirs", NodeID: right.NodeID}
	w.apply(small(t, "replicas: 2", "replicas:  3"))
	w.settle()
	if w.expect("IdentityConflict"); len(w.disks) != 5 {
		t.Fatalf("a volume was formatted: %s", w.json(w.disks))
	}
	w.disks["data-"+broker0] = right
	w.unmark("data-" + broker0)
	w.settle()
	w.expect("Ready True")
}

func TestAPoolThatWasRenamedStartsNothing(t *testing.T) {
	w := settled(t, small(t))
	w.deleteResources(false)
	w.apply(small(t, "name: broker", "name: brokers"))
	w.settle()
	if w.expect("IdentityConflict", "has no pool broker for the PVC data-"+broker0); len(w.pods()) > 0 {
		t.Fatalf("%v were started", w.pods())
	}
	w.apply(small(t))
	w.settle()
	w.expect("Ready True")
}

func TestOnlyEmptyVolumesGetANewIdentity(t *testing.T) {
	w := settled(t, small(t))
	old := w.kafka.Status.ClusterID
	w.deleteResources(false)
	for _, pvc := range w.pvcs() {
		w.unmark(pvc)
	}
	clear(w.disks)
	w.apply(small(t))
	w.settle()
	if w.expect("Ready True"); w.kafka.Status.ClusterID == old {
		t.Error("a new cluster has the old one's id")
	}
}

func TestAStoredIdentityThatCannotBeUsed(t *testing.T) {
	for name, test := range map[string]struct{ old, new, want string }{
		"of a newer Ballast":      {`"format":1`, `"format":4`, "only a newer Ballast can read"},
		"from before a migration": {`"phase":"KRaft"`, `"phase":"KRaftDualWriting"`, "if the ConfigMap is from a backup"},
		"of another cluster":      {`"clusterId":"`, `"clusterId":"other`, "delete the one that does not belong here"},
		"broken":                  {`{`, ``, "Ready True"},
	} {
		t.Run(name, func(t *testing.T) {
			w := settled(t, small(t))
			before := w.json([]any{all[*podset.StrimziPodSet](w), all[*corev1.PersistentVolumeClaim](w)})
			edit(w, identityMap, func(c *corev1.ConfigMap) {
				c.Data[identity.Key] = strings.Replace(c.Data[identity.Key], test.old, test.new, 1)
			})
			w.settle()
			if w.expect(test.want); w.json([]any{all[*podset.StrimziPodSet](w), all[*corev1.PersistentVolumeClaim](w)}) != before {
				t.Error("a pod set or a PVC was changed")
			}
		})
	}
}

func TestARestoredClusterIsNotTakenForANewOne(t *testing.T) {
	for _, keepObjects := range []bool{true, false} {
		w := settled(t, small(t))
		w.deleteResources(keepObjects)
		for _, pod := range all[*corev1.Pod](w) {
			w.remove(pod, false)
		}
		w.apply(small(t))
		w.now = w.now.Add(time.Minute)
		w.reconcile(never) // It makes the ServiceAccount.
		if w.reconcile(never); w.kafka.Status.KafkaVersion != "4.4.0" {
			t.Errorf("before any pod has started, the status is %+v", w.kafka.Status)
		}
	}
}

func TestAnInspectorThatHasLostItsOwnerIsStillDeleted(t *testing.T) {
	w := settled(t, small(t))
	pods := w.pods()
	w.deleteResources(false)
	w.unmark("data-" + broker0)
	w.apply(small(t))
	w.now = w.now.Add(time.Minute)
	if w.reconcile(never); !slices.Contains(w.pods(), broker0+"-inspect") {
		t.Fatalf("the pods are %v", w.pods())
	}
	w.deleteResources(true)
	w.apply(small(t))
	if w.settle(); !slices.Equal(w.pods(), pods) {
		t.Errorf("the pods are %v", w.pods())
	}
}
