package reassign

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
)

// brokers are in three racks.
func brokers(n int) (all []admin.Broker) {
	for id := range int32(n) {
		all = append(all, admin.Broker{ID: id, Rack: fmt.Sprint(id % 3)})
	}
	return all
}

func racks(ids []int32) int {
	set := map[int32]bool{}
	for _, id := range ids {
		set[id%3] = true
	}
	return len(set)
}

func TestGoalsAreReachedInBatches(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		n := 6 + random.IntN(4)
		goal := Goal{Job: Evacuation, Evacuate: []int32{random.Int32N(int32(n))}}
		if seed%2 == 0 {
			goal = Goal{Job: ReplicationFactor, Factors: map[string]int{"t": 1 + random.IntN(4)}}
		}
		var seen snapshot
		factor := 1 + random.IntN(3)
		for i := range int32(120) {
			p := partition{topic: "t", index: i}
			for _, id := range random.Perm(n)[:factor] {
				p.replicas = append(p.replicas, int32(id))
			}
			p.isr = p.replicas[random.IntN(factor):]
			seen.still = append(seen.still, p)
		}
		for next := decide(goal, brokers(n), seen); !next.Done; next = decide(goal, brokers(n), seen) {
			if len(next.start) == 0 || len(next.start) > batchSize {
				t.Fatalf("seed %d: a batch of %d", seed, len(next.start))
			}
			for _, m := range next.start {
				want, kept, added := factor, without(m.replicas, without(m.replicas, m.to)), without(m.to, m.replicas)
				if goal.Factors != nil {
					want = goal.Factors["t"]
				}
				switch {
				case len(slices.Compact(slices.Sorted(slices.Values(m.to)))) != want || len(m.to) != want || len(without(m.to, goal.Evacuate)) != want:
					t.Fatalf("seed %d: %v goes to %v", seed, m.replicas, m.to)
				case racks(m.to) < min(3, racks(kept)+len(added)) || len(added) > max(want-factor, len(goal.Evacuate)):
					t.Fatalf("seed %d: %v to %v wastes a rack or a copy", seed, m.replicas, m.to)
				case want < factor && len(without(m.isr, m.to)) > 0 && len(without(m.to, m.isr)) > 0:
					t.Fatalf("seed %d: %v with %v in sync keeps %v", seed, m.replicas, m.isr, m.to)
				}
				seen.still[m.index].replicas = m.to
			}
		}
	}
}

func TestAnEvacuationEvensOutTheLoad(t *testing.T) {
	var partitions []partition
	for i := range int32(40) {
		partitions = append(partitions, partition{"t", i, []int32{[]int32{0, 3, 3, 3}[i%4]}, nil})
	}
	moves, _ := place(Goal{Evacuate: []int32{3}}, brokers(4), partitions)
	got := map[int32]int{0: 10}
	for _, m := range moves {
		got[m.to[0]]++
	}
	if !maps.Equal(got, map[int32]int{0: 14, 1: 13, 2: 13}) {
		t.Errorf("replicas by broker: %v", got)
	}
}

func TestDecide(t *testing.T) {
	on3 := partition{"t", 0, []int32{3}, []int32{3}}
	moving, ours := []move{{on3, []int32{1}}}, map[string]Job{"t": Evacuation}
	evacuate, nothing := Goal{Job: Evacuation, Evacuate: []int32{3}}, Goal{Job: Evacuation}
	for name, c := range map[string]struct {
		goal Goal
		seen snapshot
		want string
	}{
		"starts":                     {evacuate, snapshot{still: []partition{on3}}, "start 1, cancel 0, unthrottle 0, left 1, done false"},
		"waits for its batch":        {evacuate, snapshot{moving: moving, marked: ours}, "start 0, cancel 0, unthrottle 0, left 1, done false"},
		"tidies up before the next":  {evacuate, snapshot{still: []partition{on3}, marked: ours}, "start 0, cancel 0, unthrottle 1, left 1, done false"},
		"is cancelled":               {nothing, snapshot{moving: moving, marked: ours}, "start 0, cancel 1, unthrottle 0, left 0, done false"},
		"leaves a stranger's moves":  {nothing, snapshot{moving: moving}, "start 0, cancel 0, unthrottle 0, left 0, done true"},
		"leaves the other job's":     {Goal{Job: ReplicationFactor}, snapshot{moving: moving, marked: ours}, "start 0, cancel 0, unthrottle 0, left 0, done true"},
		"has nothing to copy from":   {evacuate, snapshot{still: []partition{{"t", 0, []int32{3}, nil}}}, "start 0, cancel 0, unthrottle 0, left 1, done false"},
		"would have too few brokers": {evacuate, snapshot{still: []partition{on3, {"u", 0, []int32{0, 1, 2, 3}, []int32{0}}}}, "start 0, cancel 0, unthrottle 0, left 1, done false"},
	} {
		s := decide(c.goal, brokers(4), c.seen)
		if got := fmt.Sprintf("start %d, cancel %d, unthrottle %d, left %d, done %t", len(s.start), len(s.cancel), len(s.unthrottle), s.Left["t"], s.Done); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestRate(t *testing.T) {
	for text, want := range map[string]int64{"": defaultRate, " 1Mi ": 1 << 20, "50m": 0, "fast": 0} {
		if got, err := Rate(map[string]string{AnnotationThrottle: text}); (err != nil) != (want == 0) || err == nil && got != want {
			t.Errorf("%q: %d, %v", text, got, err)
		}
	}
}
