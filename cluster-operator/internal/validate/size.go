package validate

import (
	"encoding/json"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const (
	maxNodes = 1000
	// maxRendered bounds the nodes times what each gets a copy of, since all of them are in memory at once.
	maxRendered = 8 << 20
)

// size refuses a cluster whose resources are each within their limits, and together too much.
func (r *Report) size(kafka *strimzi.Kafka, pools []strimzi.KafkaNodePool) {
	bytes := func(parts ...any) int {
		text, _ := json.Marshal(parts) // They have been read from JSON.
		return len(text)
	}
	shared := kafka.Spec.Kafka
	shared.Listeners = nil // A node gets only its own part of them.
	each, nodes, total := bytes(kafka.Labels, shared), 0, 0
	add := func(replicas int32, size int) {
		nodes, total = nodes+int(max(replicas, 0)), total+int(max(replicas, 0))*size
	}
	for i := range pools {
		add(pools[i].Spec.Replicas, each+bytes(pools[i].Labels, pools[i].Spec))
	}
	if !UsesPools(kafka, pools) && shared.Replicas != nil {
		add(*shared.Replicas, each)
	}
	switch {
	case nodes > maxNodes:
		r.refuse("KafkaNodePool spec.replicas", "the cluster would have %d nodes, and the limit is %d", nodes, maxNodes)
	case total > maxRendered:
		r.refuse("spec.kafka", "%d nodes would each get a copy of the settings and templates, %d MiB in all, and the limit is %d MiB: move large values to a ConfigMap",
			nodes, total>>20, maxRendered>>20)
	}
}
