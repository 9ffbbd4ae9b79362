package kafkagate

import (
	"slices"

	"github.com/ballast-kafka/ballast/services/kafka"
)

// placement indexes the partitions by broker.
type placement struct {
	// holds lists the partitions of which each broker has a replica.
	holds map[int32][]*kafka.Partition
	// strained includes all of holds that could keep a broker from stopping. It is usually small, and spares the broker
	// rule a walk through all the rest for each broker that waits.
	strained map[int32][]*kafka.Partition
	// late are the partitions that lose has added to strained, where they stay.
	late map[*kafka.Partition]bool
	// up are the brokers whose place in an ISR can be believed.
	up map[int32]bool
}

func newPlacement(partitions []kafka.Partition, up map[int32]bool) placement {
	pl := placement{
		holds: map[int32][]*kafka.Partition{}, strained: map[int32][]*kafka.Partition{}, late: map[*kafka.Partition]bool{}, up: up,
	}
	for i := range partitions {
		t := &partitions[i]
		addTo(pl.holds, t)
		if !pl.canSpareOne(t) {
			addTo(pl.strained, t)
		}
	}
	return pl
}

func addTo(byBroker map[int32][]*kafka.Partition, t *kafka.Partition) {
	for _, id := range t.Replicas {
		byBroker[id] = append(byBroker[id], t)
	}
}

// canSpareOne reports whether a partition has more replicas than it needs, all of them up and in sync.
func (pl placement) canSpareOne(t *kafka.Partition) bool {
	return len(t.Replicas) > t.MinISR && !slices.ContainsFunc(t.Replicas, func(id int32) bool { return !pl.up[id] || !slices.Contains(t.ISR, id) })
}

// lose counts a broker as down from now on.
func (pl placement) lose(broker int32) {
	for _, t := range pl.holds[broker] {
		if pl.canSpareOne(t) && !pl.late[t] {
			pl.late[t] = true
			addTo(pl.strained, t)
		}
	}
	delete(pl.up, broker)
}
