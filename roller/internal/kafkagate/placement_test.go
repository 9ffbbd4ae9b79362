package kafkagate

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ballast-kafka/ballast/services/kafka"
)

func TestStrainedHoldsEveryPartitionThatCannotSpareAReplica(t *testing.T) {
	const brokers = 8
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		up := map[int32]bool{}
		for id := range int32(brokers) {
			up[id] = random.IntN(10) > 0
		}
		partitions := make([]kafka.Partition, 30)
		for i := range partitions {
			p := &partitions[i]
			p.Index, p.MinISR = int32(i), 1+random.IntN(2)
			for _, id := range random.Perm(brokers)[:1+random.IntN(4)] {
				if p.Replicas = append(p.Replicas, int32(id)); random.IntN(10) > 0 {
					p.ISR = append(p.ISR, int32(id))
				}
			}
		}
		pl := newPlacement(partitions, maps.Clone(up))
		for range random.IntN(4) {
			lost := random.Int32N(brokers)
			up[lost] = false
			pl.lose(lost)
		}
		for id := range int32(brokers) {
			var got, want []int32
			for _, p := range partitions {
				serving := slices.DeleteFunc(slices.Clone(p.ISR), func(id int32) bool { return !up[id] })
				if slices.Contains(p.Replicas, id) && (len(serving) < len(p.Replicas) || len(serving)-1 < p.MinISR) {
					want = append(want, p.Index)
				}
			}
			for _, p := range pl.strained[id] {
				got = append(got, p.Index)
			}
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("seed %d: broker %d has the strained partitions %v, want %v", seed, id, got, want)
			}
		}
	}
}
