package decide_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/decide"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

var histories = flag.Uint64("histories", 6, "how many seeds the properties try")

// grown makes a cluster whose node ids, under KRaft, are not those that its manifest would give a new one.
func grown(t *testing.T, random *rand.Rand) (w *world, manifest string) {
	if random.IntN(4) == 0 {
		manifest = onZooKeeper(t, "replicas: 1", "replicas: 2")
		return settled(t, manifest), manifest
	}
	version := []string{"4.4.0", "3.9.2"}[random.IntN(2)]
	brokers := func(count int, more ...string) string {
		return small(t, append(more, "4.4.0", version, "replicas: 2", fmt.Sprint("replicas:  ", count))...)
	}
	w = settled(t, brokers(2))
	w.apply(brokers(3, "name: broker,", fmt.Sprintf(`name: broker, annotations: {strimzi.io/next-node-ids: "[%d]"},`, 6+random.IntN(20))))
	w.settle()
	manifest = brokers(3, "hours: 24", "hours: 48") // A live change, so that the pods' files differ from the spec.
	w.apply(manifest)
	w.settle()
	return w, manifest
}

// mishap does one thing that G10 allows, or lets the operator or the pods get a little further.
func (w *world) mishap(random *rand.Rand, manifest string) string {
	keys := slices.DeleteFunc(w.keys(), func(key string) bool { return strings.HasPrefix(key, "PersistentVolumeClaim/") })
	orphan := random.IntN(2) == 0
	deleteAll := func(prefix string) string {
		for _, key := range keys {
			if object := w.objects[key]; object != nil && strings.HasPrefix(key, prefix) {
				w.remove(object, orphan)
			}
		}
		return fmt.Sprintf("delete %s* orphan=%t", prefix, orphan)
	}
	switch n := random.IntN(12); {
	case n < 2 && len(keys) > 0:
		return deleteAll(keys[random.IntN(len(keys))])
	case n < 5:
		return deleteAll([]string{"", "Pod/", "StrimziPodSet/", "ConfigMap/", "ConfigMap/events-kafka-identity"}[random.IntN(5)])
	case n == 5:
		w.deleteResources(orphan)
		w.apply(manifest)
		return fmt.Sprintf("apply the Kafka again orphan=%t", orphan)
	case n == 6:
		w.kafka.Status = strimzi.KafkaStatus{}
		for i := range w.pools {
			w.pools[i].Status = strimzi.PoolStatus{}
		}
		return "drop the statuses"
	case n == 7:
		for _, pvc := range w.pvcs() {
			if orphan || random.IntN(2) == 0 {
				w.unmark(pvc)
			}
		}
		return "make PVCs again by hand"
	case n == 8:
		w.runPods()
		return "run the pods"
	}
	w.now = w.now.Add(3 * time.Second)
	writes := random.IntN(40)
	w.reconcile(writes)
	return fmt.Sprintf("reconcile, and die after %d writes", writes)
}

func (w *world) identity() string {
	text := fmt.Sprint(w.kafka.Status.ClusterID, w.kafka.Status.KafkaMetadataState, w.pods(), w.pvcs(), w.json(w.disks))
	for _, pool := range w.pools {
		text += fmt.Sprint(pool.Name, pool.Status.NodeIDs)
	}
	return text
}

func eachSeed(t *testing.T, seeds uint64, test func(*testing.T, *rand.Rand)) {
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			test(t, rand.New(rand.NewPCG(seed, 0)))
		})
	}
}

func TestNoSequenceOfDeletionsChangesAnID(t *testing.T) {
	eachSeed(t, *histories, func(t *testing.T, random *rand.Rand) {
		w, manifest := grown(t, random)
		before, pods := w.identity(), w.pods()
		for range 4 {
			for range 1 + random.IntN(8) {
				t.Log(w.mishap(random, manifest))
				for name := range w.observe().Listed {
					if !slices.Contains(pods, name) {
						t.Fatalf("%s is a new node", name)
					}
				}
			}
			w.settle()
			if w.expect("Ready True"); w.identity() != before {
				t.Fatalf("the cluster was\n%s\nand is\n%s", before, w.identity())
			}
			if w.wanted() != "" {
				t.Fatalf("the deletions led to %s", w.wanted())
			}
		}
	})
}

func TestDecidingTwiceChangesNothing(t *testing.T) {
	eachSeed(t, *histories/3, func(t *testing.T, random *rand.Rand) {
		w, manifest := grown(t, random)
		for range 12 {
			t.Log(w.mishap(random, manifest))
			o, first := w.decide()
			input := func() string {
				return w.json([]any{o.Kafka, o.Pools, o.PodSets, o.Pods, o.ConfigMaps, o.PVCs, o.Services, o.Ledger, o.Answers})
			}
			before := input()
			if w.json(decide.Decide(o, w.now)) != w.json(first) {
				t.Fatal("the same input gave another decision")
			}
			if input() != before {
				t.Fatal("deciding changed what was observed")
			}
		}
		w.settle()
		before := w.changes
		w.now = w.now.Add(time.Hour)
		if w.reconcile(never); w.changes != before {
			t.Error("a settled cluster was written to")
		}
		for _, write := range writesOf(w.decision) {
			if _, ok := write.Object.(*corev1.Pod); ok || write.Op != decide.Apply {
				t.Errorf("a settled cluster has a write of the kind %d for %s", write.Op, keyOf(write.Object))
			}
		}
	})
}
