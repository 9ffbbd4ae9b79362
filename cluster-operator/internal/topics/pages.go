package topics

import (
	"cmp"
	"slices"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// urgency puts the resources of one topic on an earlier page. Most have none.
type urgency int

const (
	// deleting comes early, so that the id which was compared is still fresh when the topic is deleted by its name.
	deleting urgency = iota + 1
	movingReplicas
)

// Pages splits a cluster's resources into pages of about a size, each of which can be decided and applied alone. All that
// name one topic share a page. The first page has every topic with replicas that move, or are to, however many those are:
// a move that is missing from the goal would be cancelled.
func Pages(resources []*strimzi.KafkaTopic, catalog Catalog, moving map[string]bool, size int) (pages [][]*strimzi.KafkaTopic) {
	type entry struct {
		resource *strimzi.KafkaTopic
		name     string
	}
	entries, urgent := make([]entry, len(resources)), map[string]urgency{}
	for i, r := range resources {
		name := Name(r)
		entries[i] = entry{r, name}
		if have, exists := catalog[name]; moving[name] || r.Status.ReplicasChange != nil || exists && have.hasOtherFactor(int(r.Spec.Replicas)) {
			urgent[name] = movingReplicas
		} else if r.DeletionTimestamp != nil {
			urgent[name] = max(urgent[name], deleting)
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(urgent[b.name], urgent[a.name]), cmp.Compare(a.name, b.name))
	})
	for i, e := range entries {
		if i == 0 || len(pages[len(pages)-1]) >= size && e.name != entries[i-1].name && urgent[e.name] != movingReplicas {
			pages = append(pages, nil)
		}
		pages[len(pages)-1] = append(pages[len(pages)-1], e.resource)
	}
	return pages
}
