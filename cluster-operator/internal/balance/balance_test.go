package balance

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// madeUp has topics whose sizes differ by orders of magnitude, on brokers in three racks.
func madeUp(random *rand.Rand, brokers, partitions int) *Cluster {
	c := &Cluster{}
	addBrokers(c, brokers)
	for topic := 0; len(c.Partitions) < partitions; topic++ {
		size, count := math.Exp(19+1.5*random.NormFloat64()), int(math.Exp(random.Float64()*math.Log(float64(2*brokers))))
		for index := range min(count, partitions-len(c.Partitions)) {
			p := Partition{Topic: fmt.Sprint("t", topic), Index: int32(index), Bytes: int64(size * math.Exp(0.5*random.NormFloat64()))}
			p.Rate = int64(float64(p.Bytes) / 5000 * math.Exp(0.5*random.NormFloat64()))
			for _, rack := range random.Perm(3) {
				p.Replicas = append(p.Replicas, int32(rack+3*random.IntN((brokers-rack+2)/3)))
			}
			c.Partitions = append(c.Partitions, p)
		}
	}
	return c
}

func addBrokers(c *Cluster, count int) (ids []int32) {
	for range count {
		id := int32(len(c.Brokers))
		c.Brokers, ids = append(c.Brokers, Broker{ID: id, Rack: fmt.Sprint(id % 3), Volumes: []Volume{{Name: "data-0"}}}), append(ids, id)
	}
	return ids
}

// carryOut makes the moves, and gives the volumes their free space.
func carryOut(c *Cluster, moves []Move) {
	places := map[string]*Partition{}
	for i := range c.Partitions {
		places[fmt.Sprint(c.Partitions[i].Topic, " ", c.Partitions[i].Index)] = &c.Partitions[i]
	}
	for _, m := range moves {
		if p := places[fmt.Sprint(m.Topic, " ", m.Partition)]; m.Volume == "" {
			p.Replicas = m.To
		} else {
			p.Volumes[slices.Index(p.Replicas, m.Broker)] = m.Volume
		}
	}
	for id, load := range c.Loads(nil) {
		v := &c.Brokers[id].Volumes[0]
		v.Free = v.Total - load.Bytes
	}
}

func racksOf(c *Cluster, ids []int32) int {
	racks := map[string]bool{}
	for _, id := range ids {
		racks[c.Brokers[id].Rack] = true
	}
	return len(racks)
}

// troubled has uneven racks, partitions that crowd one, some that are excluded, and in half of the cases little room.
func troubled(random *rand.Rand) (*Cluster, Request) {
	c := madeUp(random, 3+random.IntN(9), 20+random.IntN(300))
	for i := range c.Partitions {
		p := &c.Partitions[i]
		if p.Excluded, p.Replicas = strings.HasSuffix(p.Topic, "7"), p.Replicas[:1+random.IntN(3)]; random.IntN(8) == 0 {
			for j, id := range random.Perm(len(c.Brokers))[:len(p.Replicas)] {
				p.Replicas[j] = int32(id)
			}
		}
	}
	added, tight := addBrokers(c, random.IntN(4)), random.IntN(2) == 0
	loads := c.Loads(nil)
	for i := range c.Brokers {
		if tight {
			c.Brokers[i].Volumes[0].Total = loads[int32(i)].Bytes + random.Int64N(loads[0].Bytes+1) + 1
		}
	}
	carryOut(c, nil)
	r := Request{Goals: slices.DeleteFunc(slices.Clone(AllGoals), func(Goal) bool { return random.IntN(6) == 0 })}
	switch random.IntN(4) {
	case 0:
		r.Add = added
	case 1:
		r.Remove = []int32{random.Int32N(int32(len(c.Brokers)))}
	}
	return c, r
}

// The moves may be made in any order, and all at once. So no volume may need the room that another move makes.
func TestEveryPlanKeepsTheHardGoalsAndASecondIsEmpty(t *testing.T) {
	planned, twice := 0, 0
	for seed := range uint64(400) {
		c, r := troubled(rand.New(rand.NewPCG(seed, 0)))
		plan, err := Plan(c, r)
		if err != nil {
			if len(r.Remove) == 0 {
				t.Fatalf("seed %d: %v", seed, err)
			}
			continue
		}
		var staying []int32
		for _, b := range c.Brokers {
			if !slices.Contains(r.Remove, b.ID) {
				staying = append(staying, b.ID)
			}
		}
		sent := map[int32]int64{}
		for _, m := range plan.Moves {
			for _, id := range m.Added() {
				if sent[id] += m.Bytes; sent[id] > c.Brokers[id].Volumes[0].Room(FullPercent) || len(r.Add) > 0 && !slices.Contains(r.Add, id) {
					t.Fatalf("seed %d: broker %d may not be sent %+v", seed, id, m)
				}
			}
			if len(slices.Compact(slices.Sorted(slices.Values(m.To)))) != len(m.From) || racksOf(c, m.To) < min(racksOf(c, m.From), racksOf(c, staying)) ||
				strings.HasSuffix(m.Topic, "7") && len(r.Remove) == 0 {
				t.Fatalf("seed %d: %+v", seed, m)
			}
		}
		carryOut(c, plan.Moves)
		for _, p := range c.Partitions {
			spread := racksOf(c, p.Replicas) == min(len(p.Replicas), racksOf(c, staying))
			if len(r.Remove) > 0 && slices.Contains(p.Replicas, r.Remove[0]) || !spread && !plan.Cramped && !p.Excluded && len(r.Add)+len(r.Remove) == 0 {
				t.Fatalf("seed %d: %s-%d ends on %v", seed, p.Topic, p.Index, p.Replicas)
			}
		}
		if planned += len(plan.Moves); !plan.Cramped {
			twice++
			if again, err := Plan(c, r); err != nil || len(again.Moves) > 0 {
				t.Fatalf("seed %d: a second plan has %v (%v)", seed, again.Moves, err)
			}
		}
	}
	if planned < 5000 || twice < 150 {
		t.Errorf("the seeds led to only %d moves, and %d second plans", planned, twice)
	}
}

// grown is a balanced cluster that has been given a tenth more brokers.
func grown(t testing.TB, brokers, partitions int) *Cluster {
	c := madeUp(rand.New(rand.NewPCG(1, 0)), brokers, partitions)
	plan, err := Plan(c, Request{Goals: AllGoals})
	if err != nil {
		t.Fatal(err)
	}
	carryOut(c, plan.Moves)
	addBrokers(c, brokers/10)
	return c
}

// quality is how far the worst broker ends from the mean bytes, and the bytes moved over the least that could have done.
func quality(c *Cluster, moves []Move) (off, waste float64) {
	var sum, moved, least float64
	before := c.Loads(nil)
	for _, load := range before {
		sum += float64(load.Bytes)
	}
	mean := sum / float64(len(c.Brokers))
	for id, load := range c.Loads(moves) {
		off, least = max(off, math.Abs(float64(load.Bytes)/mean-1)), least+max(0, 0.95*mean-float64(before[id].Bytes))
	}
	for _, m := range moves {
		moved += float64(m.Copied())
	}
	return off, moved / least
}

func TestNewBrokersGetTheirShareOfEverything(t *testing.T) {
	c := grown(t, 30, 10000)
	plan, err := Plan(c, Request{Goals: AllGoals})
	if off, waste := quality(c, plan.Moves); err != nil || off > 0.05 || waste > 1.1 {
		t.Errorf("the worst broker is %.3f off, and %.3f times the least was moved (%v)", off, waste, err)
	}
	var rate float64
	for _, p := range c.Partitions {
		rate += 3 * float64(p.Rate) / 33
	}
	for id, load := range c.Loads(plan.Moves) {
		if math.Abs(float64(load.Replicas)*33/30000-1) > 0.1 || math.Abs(float64(load.Leaders)*33/10000-1) > 0.1 || math.Abs(float64(load.Rate)/rate-1) > 0.2 {
			t.Errorf("broker %d ends with %+v", id, load)
		}
	}
}

func TestATopicThatCrowdsOneBrokerIsSpread(t *testing.T) {
	c := &Cluster{}
	addBrokers(c, 4)
	for i := range int32(48) {
		c.Partitions = append(c.Partitions, Partition{Topic: fmt.Sprint(i % 4), Index: i, Replicas: []int32{i % 4}})
	}
	plan, _ := Plan(c, Request{Goals: AllGoals})
	carryOut(c, plan.Moves)
	counts := map[string]int{}
	for _, p := range c.Partitions {
		if counts[fmt.Sprint(p.Topic, p.Replicas)]++; counts[fmt.Sprint(p.Topic, p.Replicas)] > 5 {
			t.Fatalf("broker %v still has most of the topic %s", p.Replicas, p.Topic)
		}
	}
}

func TestVolumes(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		c := madeUp(random, 3, 200)
		for i := range c.Brokers {
			c.Brokers[i].Volumes = []Volume{{Name: "a"}, {Name: "b"}, {Name: "c"}}
		}
		for i := range c.Partitions {
			c.Partitions[i].Volumes = []string{"a", []string{"a", "b"}[random.IntN(2)], "c"}
		}
		r := []Request{{WithinBrokers: true}, {Empty: map[int32][]string{1: {"a"}}}}[seed%2]
		plan, err := Plan(c, r)
		carryOut(c, plan.Moves)
		if again, _ := Plan(c, r); err != nil || len(plan.Moves) == 0 || len(again.Moves) > 0 {
			t.Fatalf("seed %d: %d moves, and then %d (%v)", seed, len(plan.Moves), len(again.Moves), err)
		}
		var largest int64
		bytes := map[string]int64{}
		for _, p := range c.Partitions {
			bytes[p.Volumes[slices.Index(p.Replicas, 1)]] += p.Bytes
			largest = max(largest, p.Bytes)
		}
		if r.WithinBrokers && bytes["a"]-bytes["b"] > max(largest, bytes["a"]/9) || !r.WithinBrokers && bytes["a"] > 0 {
			t.Fatalf("seed %d: broker 1 ends with %v", seed, bytes)
		}
	}
}

func TestWhatCannotBeEmptiedIsRefused(t *testing.T) {
	full := Volume{Name: "b", Total: 1000, Free: 200}
	c := &Cluster{
		Brokers:    []Broker{{ID: 0, Volumes: []Volume{{Name: "a"}, full}}, {ID: 1, Volumes: []Volume{full}}},
		Partitions: []Partition{{Topic: "t", Replicas: []int32{0}, Volumes: []string{"a"}, Bytes: 100}},
	}
	for want, r := range map[string]Request{
		"has no broker 7":            {Add: []int32{7}},
		"too few brokers":            {Remove: []int32{0, 1}},
		"has room for t-0":           {Remove: []int32{0}},
		"no other volume with room":  {Empty: map[int32][]string{0: {"a"}}},
		"has no volume c that works": {Empty: map[int32][]string{0: {"c"}}},
	} {
		if _, err := Plan(c, r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v; want %q", r, err, want)
		}
	}
}

// BenchmarkProposal plans for a tenth more brokers. It also reports the two figures of quality.
func BenchmarkProposal(b *testing.B) {
	for _, brokers := range []int{20, 200} {
		b.Run(fmt.Sprint(brokers), func(b *testing.B) {
			c := grown(b, brokers, 1000*brokers)
			var plan Proposal
			for b.Loop() {
				plan, _ = Plan(c, Request{Goals: AllGoals})
			}
			off, waste := quality(c, plan.Moves)
			b.ReportMetric(100*off, "%-off")
			b.ReportMetric(waste, "x-least")
			b.ReportMetric(float64(len(plan.Moves)), "moves")
		})
	}
}
