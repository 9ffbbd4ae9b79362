package layout

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func describe(pools []Pool, holds []Hold) string {
	var text string
	for _, pool := range pools {
		text += fmt.Sprintf("%s%v", pool.Name, pool.IDs)
		if pool.Changing() {
			text += fmt.Sprintf("(retired %v, demoted %t, dropped %d)", pool.Retired, pool.Demoted, len(pool.Dropped))
		}
		text += " "
	}
	for _, hold := range holds {
		text += "! " + hold.Message
	}
	return text + "."
}

func TestScaling(t *testing.T) {
	both := slices.Concat(broker, controller)
	b := func(replicas int32, volumes ...int32) PoolRequest { return request("b", replicas, broker, volumes...) }
	c := func(replicas int32) PoolRequest { return request("c", replicas, both) }
	built, _ := Plan([]PoolRequest{b(3, 0, 1), c(3)}, nil, Facts{})
	named := b(2, 0, 1)
	named.Remove = []int32{9, 0}
	busy := func(f *Facts) { f.Replicas[2], f.Replicas[4] = []string{"t-1", "t-0"}, []string{"u-0"} }
	for name, test := range map[string]struct {
		requests []PoolRequest
		// then, if set, is planned on top of the first result.
		then  []PoolRequest
		facts func(*Facts)
		want  string
	}{
		"an empty broker":         {requests: []PoolRequest{b(2, 0, 1), c(3)}, want: "b[0 1](retired [2], demoted false, dropped 0) c[3 4 5] ."},
		"a named broker":          {requests: []PoolRequest{named, c(3)}, want: "b[1 2](retired [0]"},
		"a broker with replicas":  {requests: []PoolRequest{b(1, 0, 1), c(3)}, facts: busy, want: "b[0 2](retired [1], demoted false, dropped 0) c[3 4 5] ! KafkaNodePool b keeps broker 2, because it holds t-0, t-1"},
		"the check is skipped":    {requests: []PoolRequest{b(2, 0, 1), c(3)}, facts: func(f *Facts) { busy(f); f.SkipCheck = true }, want: "b[0 1](retired [2]"},
		"Kafka cannot be seen":    {requests: []PoolRequest{c(3)}, facts: func(f *Facts) { f.Replicas, f.Unseen = nil, "no DNS" }, want: "b[0 1 2] c[3 4 5] ! KafkaNodePool b keeps broker 2, because Kafka cannot be seen: no DNS"},
		"an evacuation":           {requests: []PoolRequest{b(1, 0, 1), c(3)}, facts: func(f *Facts) { busy(f); f.Evacuating = true }, want: "c[3 4 5](retired [], demoted false, dropped 0) ."},
		"a deleted pool":          {requests: []PoolRequest{c(3)}, want: "b[](retired [2 1 0]"},
		"scaled back up":          {requests: []PoolRequest{b(2, 0, 1), c(3)}, then: []PoolRequest{b(3, 0, 1), c(3)}, want: "b[0 1 2] c[3 4 5] ."},
		"a replica arrives late":  {requests: []PoolRequest{b(2, 0, 1), c(3)}, then: []PoolRequest{b(2, 0, 1), c(3)}, facts: busy, want: "b[0 1 2] c[3 4 5] ."},
		"a retired id is taken":   {requests: []PoolRequest{b(2, 0, 1), c(3)}, then: []PoolRequest{b(2, 0, 1), c(3), request("d", 1, broker)}, want: "d[6]"},
		"a dropped role":          {requests: []PoolRequest{b(3, 0, 1), request("c", 3, controller)}, want: "c[3 4 5](retired [], demoted true"},
		"a role with replicas":    {requests: []PoolRequest{b(3, 0, 1), request("c", 3, controller)}, facts: busy, want: "c[3 4 5] ! KafkaNodePool c keeps the role of broker 4, because it holds u-0"},
		"an empty volume":         {requests: []PoolRequest{b(3, 0), c(3)}, want: "b[0 1 2](retired [], demoted false, dropped 1) c[3 4 5] ."},
		"the metadata volume":     {requests: []PoolRequest{b(3, 1), c(3)}, want: "b[0 1 2] c[3 4 5] ! KafkaNodePool b spec.storage: removing the volume data-0"},
		"a volume with replicas":  {requests: []PoolRequest{b(3, 0), c(3)}, then: []PoolRequest{b(3, 0), c(3)}, facts: func(f *Facts) { f.OnVolume[1] = map[string][]string{"data-1": {"t-0"}} }, want: "b[0 1 2] c[3 4 5] ! KafkaNodePool b keeps the volume data-1, because broker 1 has t-0"},
		"a silent broker's disks": {requests: []PoolRequest{b(3, 0), c(3)}, facts: func(f *Facts) { delete(f.OnVolume, 1) }, want: "broker 1 cannot say"},
		"controllers join singly": {requests: []PoolRequest{b(3, 0, 1), c(5)}, then: []PoolRequest{b(3, 0, 1), c(5)}, want: "c[3 4 5 6] ."},
		"and leave singly":        {requests: []PoolRequest{b(3, 0, 1), c(1)}, then: []PoolRequest{b(3, 0, 1), c(1)}, want: "c[3 4](retired [5],"},
		"a voter's pod is lost":   {requests: []PoolRequest{b(3, 0, 1), c(1)}, then: []PoolRequest{b(3, 0, 1), c(1)}, facts: func(f *Facts) { f.Running = nil }, want: "c[3 4 5] ."},
		"new ones come first":     {requests: []PoolRequest{b(3, 0, 1), request("d", 3, controller)}, want: "c[3 4 5] d[6] ."},
		"a static quorum":         {requests: []PoolRequest{b(3, 0, 1), c(2)}, facts: func(f *Facts) { f.Dynamic = false }, want: "c[3 4 5] ! KafkaNodePool c spec.replicas: the controller quorum is static"},
	} {
		facts := Facts{
			Born: true, Dynamic: true, Replicas: map[int32][]string{}, OnVolume: map[int32]map[string][]string{0: nil, 1: nil, 2: nil},
			Voters: []int32{5, 3, 4}, Running: []int32{0, 1, 2, 3, 4, 5},
		}
		from, requests := built, test.requests
		if test.then != nil {
			from, _ = Plan(requests, built, facts)
			requests = test.then
		}
		if test.facts != nil {
			test.facts(&facts)
		}
		if got := describe(Plan(requests, from, facts)); !strings.Contains(got, test.want) {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

// The test plays the roller and Kafka, and lets them act late or not at all.
func TestAnyScalingIsSafeAndEnds(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	edit := func() []PoolRequest {
		return []PoolRequest{request("a", 1+random.Int32N(3), slices.Concat(broker, controller)), request("b", random.Int32N(4), broker), request("c", random.Int32N(4), controller)}[:1+random.IntN(3)]
	}
	for range 300 {
		requests := edit()
		built, _ := Plan(requests, nil, Facts{})
		voters := Controllers(built)
		for step := range 60 {
			calm := step >= 20
			if !calm && random.IntN(4) == 0 {
				requests = edit()
			}
			facts := Facts{Born: true, Dynamic: true, Replicas: map[int32][]string{}}
			for i := range built {
				pool := &built[i]
				for _, id := range slices.Concat(pool.IDs, pool.Retired) {
					if !calm && pool.Has(strimzi.RoleBroker) && random.IntN(3) == 0 {
						facts.Replicas[id] = []string{"t-0"}
					}
					switch retired := slices.Contains(pool.Retired, id); {
					case !calm && random.IntN(2) == 0:
					case retired && facts.Replicas[id] == nil:
						voters = slices.DeleteFunc(voters, func(voter int32) bool { return voter == id })
						pool.Retired = slices.DeleteFunc(pool.Retired, func(other int32) bool { return other == id })
					case !retired && pool.Has(strimzi.RoleController) && !slices.Contains(voters, id):
						voters = append(voters, id)
					}
					facts.Running = append(facts.Running, id)
				}
			}
			facts.Voters = slices.Clone(voters)
			built, _ = Plan(requests, built, facts)
			for _, pool := range built {
				if i := slices.IndexFunc(pool.Retired, func(id int32) bool { return facts.Replicas[id] != nil }); i >= 0 {
					t.Fatalf("broker %d leaves with a replica: %s", pool.Retired[i], describe(built, nil))
				}
			}
			controllers := Controllers(built)
			leaving := slices.DeleteFunc(slices.Clone(voters), func(id int32) bool { return slices.Contains(controllers, id) })
			if len(leaving) > 1 || len(leaving) == len(voters) {
				t.Fatalf("the voters are %v, and the pools %s", voters, describe(built, nil))
			}
		}
		for _, w := range requests {
			if i := slices.IndexFunc(built, func(p Pool) bool { return p.Name == w.Name }); len(built) != len(requests) || len(built[i].IDs) != int(w.Spec.Replicas) || built[i].Changing() {
				t.Fatalf("the pool %s should have %d nodes: %s", w.Name, w.Spec.Replicas, describe(built, nil))
			}
		}
	}
}
