package topics

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// randomCluster has more resources than topics, so that many have rivals.
func randomCluster(random *rand.Rand) (resources []*strimzi.KafkaTopic, catalog Catalog, moving map[string]bool) {
	catalog, moving = Catalog{}, map[string]bool{}
	for i := range random.IntN(40) {
		name := fmt.Sprint("t", random.IntN(25))
		r := &strimzi.KafkaTopic{Spec: strimzi.TopicSpec{TopicName: name, Replicas: []int32{0, 2, 2, 2, 2, 3}[random.IntN(6)]}}
		r.Name = fmt.Sprint(i)
		if random.IntN(4) > 0 {
			catalog[name] = topic{id: name, partitions: 1, fewestReplicas: 2, mostReplicas: 2 + random.IntN(10)/9, config: map[string]string{}}
		}
		if random.IntN(2) == 0 {
			r.Status.TopicName, r.Status.TopicID = name, name
		}
		switch random.IntN(12) {
		case 0:
			moving[name] = true
		case 1:
			r.Status.ReplicasChange = &strimzi.ReplicasChange{}
		case 2, 3:
			r.DeletionTimestamp = &metav1.Time{}
		}
		resources = append(resources, r)
	}
	return resources, catalog, moving
}

func TestPagesDecideAsTheWholeWould(t *testing.T) {
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 0))
		resources, catalog, moving := randomCluster(random)
		kafka := &Snapshot{topics: map[string]*topic{}}
		for name, have := range catalog {
			kafka.topics[name] = &have
		}
		whole := map[*strimzi.KafkaTopic]Decision{}
		for _, d := range Decide(resources, kafka) {
			whole[d.Resource] = d
		}
		size := 1 + random.IntN(5)
		for i, page := range Pages(resources, catalog, moving, size) {
			for _, d := range Decide(page, kafka) {
				if !reflect.DeepEqual(d, whole[d.Resource]) {
					t.Fatalf("seed %d: %+v on its page, and %+v among all", seed, d, whole[d.Resource])
				}
				delete(whole, d.Resource)
				if i > 0 && (moving[d.name] || d.Status.ReplicasChange != nil || catalog[d.name].hasOtherFactor(d.calls.factor)) {
					t.Fatalf("seed %d: the replicas of %s move, and it is on page %d", seed, d.name, i)
				}
			}
			if i > 0 && len(page) > size && slices.ContainsFunc(page[size:], func(r *strimzi.KafkaTopic) bool { return Name(r) != Name(page[size-1]) }) {
				t.Fatalf("seed %d: page %d has %d resources, for a size of %d", seed, i, len(page), size)
			}
		}
		if len(whole) > 0 {
			t.Fatalf("seed %d: %d resources are on no page", seed, len(whole))
		}
	}
}
