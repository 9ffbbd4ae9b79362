package reassign

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/balance"
)

func racks(ids []int32) int {
	set := map[int32]bool{}
	for _, id := range ids {
		set[id%3] = true
	}
	return len(set)
}

func always(*modelPartition) bool { return true }

// Moves end in any order, and the operator forgets what it knew.
func TestGoalsAreReached(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		n := 6 + random.IntN(4)
		k, goal := newModel(t, n), Goal{Job: Evacuation, Evacuate: []int32{random.Int32N(int32(n))}}
		factor, want := 1+random.IntN(3), 0
		if want = factor; seed%2 == 0 {
			want = 1 + random.IntN(4)
			goal = Goal{Job: ReplicationFactor, Factors: map[string]int{"t": want}}
		}
		goal.Window.PerBroker = 1 + random.IntN(20)
		before := map[int32]partition{}
		for i := range int32(60) {
			var replicas []int32
			for _, id := range random.Perm(n)[:factor] {
				replicas = append(replicas, int32(id))
			}
			p := k.add("t", i, 1, replicas...)
			p.isr = replicas[random.IntN(factor):]
			before[i] = p.partition
		}
		progress := k.run(goal, func(p *modelPartition) bool {
			into := 0
			for _, other := range k.parts {
				into += count(other.to != nil && slices.Contains(without(other.to, other.replicas), 0))
			}
			if into > goal.Window.PerBroker {
				t.Fatalf("seed %d: %d moves into one broker", seed, into)
			}
			k.memory = memory{}
			return random.IntN(2) == 0
		})
		if !progress.Done || k.throttles() != "" {
			t.Fatalf("seed %d: it ends with %+v and %s", seed, progress, k.throttles())
		}
		for _, p := range k.parts {
			m := move{before[p.Index], p.replicas}
			kept, added := without(m.replicas, without(m.replicas, m.to)), m.added()
			switch {
			case len(slices.Compact(slices.Sorted(slices.Values(m.to)))) != want || len(m.to) != want || len(without(m.to, goal.Evacuate)) != want:
				t.Fatalf("seed %d: %v goes to %v", seed, m.replicas, m.to)
			case racks(m.to) < min(3, racks(kept)+len(added)) || len(added) > max(want-factor, len(goal.Evacuate)):
				t.Fatalf("seed %d: %v to %v wastes a rack or a copy", seed, m.replicas, m.to)
			case want < factor && len(without(m.isr, m.to)) > 0 && len(without(m.to, m.isr)) > 0:
				t.Fatalf("seed %d: %v with %v in sync keeps %v", seed, m.replicas, m.isr, m.to)
			}
		}
	}
}

func TestAnEvacuationEvensOutTheLoad(t *testing.T) {
	k := newModel(t, 4)
	for i := range int32(40) {
		k.add("t", i, 1, []int32{0, 3, 3, 3}[i%4])
	}
	k.run(Goal{Job: Evacuation, Evacuate: []int32{3}}, nil)
	got := map[int32]int{}
	for _, p := range k.parts {
		got[p.replicas[0]]++
	}
	if !maps.Equal(got, map[int32]int{0: 14, 1: 13, 2: 13}) {
		t.Errorf("replicas by broker: %v", got)
	}
}

// queued has partitions on broker 0 that are all to go to broker 1.
func queued(t *testing.T, partitions int32) (*model, Goal) {
	k, goal := newModel(t, 4), Goal{Job: Rebalance, KeepRacks: true, Window: Window{PerBroker: 2}}
	for i := range partitions {
		k.add("t", i, 100, 0)
		goal.Queue = append(goal.Queue, balance.Move{Topic: "t", Partition: i, From: []int32{0}, To: []int32{1}, Bytes: 100})
	}
	return k, goal
}

func expect(t *testing.T, progress Progress, left int, waiting string) {
	t.Helper()
	if progress.Left["t"] != left || !strings.Contains(progress.Waiting, waiting) || progress.Done != (left == 0) {
		t.Fatalf("got %+v; want %d left, and %q", progress, left, waiting)
	}
}

func TestASlowMoveHoldsUpNoOtherAndIsReported(t *testing.T) {
	k, goal := queued(t, 9)
	slow := func(p *modelPartition) bool { return p.Index == 0 }
	if progress := k.run(goal, slow); progress.Left["t"] != 1 || progress.BytesLeft != 100 || progress.Waiting != "" {
		t.Fatalf("got %+v", progress)
	}
	k.now = k.now.Add(patience)
	expect(t, k.step(goal), 1, "t-0 is not catching up")
	expect(t, k.run(Goal{Job: Rebalance}, always), 0, "")
	if k.moving() > 0 || k.throttles() != "" {
		t.Errorf("a stop leaves %d moves, and %s", k.moving(), k.throttles())
	}
}

func TestAnotherToolIsLeftAlone(t *testing.T) {
	k, goal := queued(t, 3)
	theirs := k.add("u", 0, 1, 2)
	theirs.to, k.rates[1][followerRate] = []int32{3}, "1000000"
	k.lists["t"] = map[string][]string{leaderReplicas: {"0:0", "7:1"}, followerReplicas: {"0:1"}}
	before := k.throttles()
	expect(t, k.run(goal, always), 3, "another tool is reassigning u-0")
	if expect(t, k.run(Goal{Job: Rebalance}, always), 0, ""); theirs.to == nil {
		t.Error("its move was cancelled")
	}
	if expect(t, k.run(goal, nil), 0, ""); k.throttles() != before {
		t.Errorf("its throttles were %s, and are %s", before, k.throttles())
	}

	k, goal = queued(t, 1)
	k.lists["t"] = map[string][]string{followerReplicas: {"*"}}
	expect(t, k.run(goal, nil), 1, "throttles every replica of t")
}

func TestABatchOfAnEarlierVersionEndsAndIsTidiedUp(t *testing.T) {
	k := newModel(t, 2)
	k.add("t", 0, 1, 0).to = []int32{1}
	k.add("t", 1, 1, 0)
	k.lists["t"] = map[string][]string{leaderReplicas: {"0:0", "2147483647:1"}, followerReplicas: {"0:1"}}
	k.rates[0][leaderRate], k.rates[1][followerRate] = "52428800", "52428800"
	goal := Goal{Job: Evacuation, Evacuate: []int32{0}}
	if expect(t, k.run(goal, always), 2, "the last batch"); k.moving() != 1 {
		t.Errorf("%d partitions move", k.moving())
	}
	if expect(t, k.run(goal, nil), 0, ""); k.throttles() != "" {
		t.Error(k.throttles())
	}
}

func TestARebalanceGivesWay(t *testing.T) {
	k, goal := queued(t, 6)
	goal.Hold = "a node is being drained"
	expect(t, k.step(goal), 6, "being drained")
	goal.Hold = ""
	k.step(goal)
	k.add("u", 0, 1, 1)
	evacuation := Goal{Job: Evacuation, Evacuate: []int32{1}}
	k.step(evacuation)
	if expect(t, k.step(goal), 6, "an evacuation goes first"); k.moving() != 1 {
		t.Errorf("%d partitions move, though the rebalance's were for the broker that leaves", k.moving())
	}
	expect(t, k.run(evacuation, nil), 0, "")
}

func TestAQueuedMoveIsCheckedWhenItsTurnComes(t *testing.T) {
	k := newModel(t, 4)
	k.add("t", 0, 1, 0, 1).isr = []int32{0}
	k.add("t", 1, 1, 2, 3)
	k.add("t", 2, 1, 0, 1)
	reordered := k.add("t", 3, 1, 0, 1)
	progress := k.run(Goal{Job: Rebalance, KeepRacks: true, Queue: []balance.Move{
		{Topic: "t", Partition: 0, From: []int32{0, 1}, To: []int32{2, 1}},
		{Topic: "t", Partition: 1, From: []int32{0, 1}, To: []int32{2, 1}},
		{Topic: "t", Partition: 2, From: []int32{0, 1}, To: []int32{0, 3}},
		{Topic: "t", Partition: 3, From: []int32{0, 1}, To: []int32{1, 0}},
		{Topic: "deleted", From: []int32{0}, To: []int32{1}},
	}}, nil)
	if expect(t, progress, 1, "t-0 waits until"); progress.Skipped != 3 || reordered.leader != 1 {
		t.Errorf("%d were skipped, and broker %d leads t-3", progress.Skipped, reordered.leader)
	}
}

func TestNoVolumeIsOverfilled(t *testing.T) {
	k, goal := queued(t, 9)
	k.totals, goal.Window.PerBroker = map[string]int64{"a": 1000, "b": 300}, 9
	k.add("u", 0, 500, 1)
	expect(t, k.run(goal, nil), 3, "broker 1 has no room")

	// An evacuation finds the broker that has some.
	k = newModel(t, 3)
	k.totals["a"] = 1000
	k.add("u", 0, 900, 1)
	for i := range int32(4) {
		k.add("t", i, 100, 0)
	}
	expect(t, k.run(Goal{Job: Evacuation, Evacuate: []int32{0}}, nil), 0, "")
}

func TestVolumesAreEmptied(t *testing.T) {
	k := newModel(t, 2)
	k.totals = map[string]int64{"a": 1000, "b": 300, "c": 400}
	for i := range int32(5) {
		k.add("t", i, 100, 0, 1)
	}
	goal := Goal{Job: Evacuation, Empty: map[int32][]string{0: {"a"}}}
	if expect(t, k.run(goal, always), 5, ""); k.moving() != defaultWithinBroker || k.rates[0][diskRate] == "" {
		t.Fatalf("%d replicas move, under %s", k.moving(), k.throttles())
	}
	if expect(t, k.run(Goal{Job: Rebalance}, always), 0, ""); k.moving() == 0 {
		t.Error("another job has cancelled them")
	}
	if expect(t, k.run(Goal{Job: Evacuation}, always), 0, ""); k.moving() > 0 || k.throttles() != "" {
		t.Errorf("calling it off leaves %d moves, and %s", k.moving(), k.throttles())
	}
	expect(t, k.run(goal, nil), 0, "")
	expect(t, k.run(Goal{Job: Rebalance, Queue: []balance.Move{{Topic: "t", Broker: 1, Volume: "c"}}}, nil), 0, "")
	var volumes string
	for _, p := range k.all() {
		volumes += fmt.Sprint(p.volume(0), p.volume(1), " ")
	}
	if volumes != "cc ba ca ba ca " || k.throttles() != "" {
		t.Errorf("the replicas are on %s, under %s", volumes, k.throttles())
	}
}

func TestAnEvacuationThatCannotEndMovesNothing(t *testing.T) {
	k := newModel(t, 3)
	k.add("t", 0, 1, 2)
	k.add("u", 0, 1, 0, 1, 2)
	if progress := k.run(Goal{Job: Evacuation, Evacuate: []int32{2}}, always); progress.Refused["u"] == "" || progress.Done || k.moving() > 0 {
		t.Errorf("got %+v, with %d moves", progress, k.moving())
	}
}

func TestRate(t *testing.T) {
	for text, want := range map[string]int64{"": defaultRate, " 1Mi ": 1 << 20, "50m": 0, "fast": 0} {
		if got, err := Rate(map[string]string{AnnotationThrottle: text}); (err != nil) != (want == 0) || err == nil && got != want {
			t.Errorf("%q: %d, %v", text, got, err)
		}
	}
}

func TestADrainsMovesGoFirst(t *testing.T) {
	k := newModel(t, 5)
	k.add("bulk", 0, 1, 1, 4)
	k.add("bulk", 1, 1, 1, 4)
	goal := Goal{Job: Evacuation, Evacuate: []int32{4}, BytesPerSecond: 1 << 20, Window: Window{PerBroker: 1}}
	k.step(goal)
	lone, shared := k.add("solo", 0, 1, 1), k.add("pair", 0, 1, 1, 2)

	// The evacuation's move has broker 1's one place in the window, and does not end.
	goal.Rescue, goal.Avoid = []int32{1}, []int32{0, 2}
	k.run(goal, func(p *modelPartition) bool { return p != lone })
	if !slices.Equal(lone.replicas, []int32{3}) || !slices.Equal(shared.replicas, []int32{1, 2}) || k.moving() != 1 {
		t.Errorf("the lone partition is on %v, the other on %v, and %d are moving", lone.replicas, shared.replicas, k.moving())
	}
}
