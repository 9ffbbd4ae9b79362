package plan_test

import (
	"fmt"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/roller/internal/kafkagate"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
)

func newZooKeeperFixture(t *testing.T, members int) *fixture {
	f := newFixture(t, 3, members)
	for i := range f.Pods {
		if p := &f.Pods[i]; p.Is(kafkagate.Controller) {
			p.Roles = kafkagate.ZooKeeper
		}
	}
	f.Kafka.Quorum, f.Kafka.Ensemble = nil, f.Kafka.Quorum
	f.Kafka.Registry = kafka.Registry{Alive: []int32{0, 1, 2}, Controller: 1}
	f.Kafka.Ensemble.Following = slices.Clone(f.Kafka.Ensemble.Voters)
	return f
}

func TestUnderZooKeeperBothLeadersGoLast(t *testing.T) {
	f := newZooKeeperFixture(t, 3)
	f.spec("two")
	want := []string{"c-101", "c-102", "c-100", "b-0", "b-2", "b-1"}
	if got := f.finish(); !slices.Equal(got, want) {
		t.Errorf("the order is %v, want %v", got, want)
	}
}

func TestUnderZooKeeperAnUnregisteredBrokerIsOut(t *testing.T) {
	f := newZooKeeperFixture(t, 3)
	f.Kafka.Registry.Alive = []int32{0, 1}
	f.roll("b-0")
	f.stops()
	f.has("b-0", roll.Blocked, roll.ReasonMinISR, "waiting for b-2")
}

func TestANewVoterWaitsForTheOthersAndIsNotRestarted(t *testing.T) {
	f := newZooKeeperFixture(t, 4)
	f.Kafka.Ensemble.Voters = []int32{100, 101, 102}
	f.lag("c-102")
	f.ask(roll.Request{Cause: roll.CauseScale, Action: roll.ActionJoin}, "c-103")
	if f.stops().Join != nil {
		t.Fatal("the quorum grew while a voter was behind")
	}
	f.join("c-102")
	if join := f.stops().Join; join == nil || join.Name != "c-103" {
		t.Fatalf("%v joins\n%s", join, f.dump())
	}
	f.Kafka.Ensemble.Voters = append(f.Kafka.Ensemble.Voters, 103)
	f.stops()
	f.has("c-103", roll.Done, roll.ReasonJoined)
}

func TestARemovedVoterLosesItsVoteUnderTheQuorumRule(t *testing.T) {
	f := newZooKeeperFixture(t, 3)
	f.pod("c-102").Wanted = ""
	f.lag("c-101")
	f.ask(roll.Request{Cause: roll.CauseScale, Action: roll.ActionRemove}, "c-102")
	f.stops()
	f.has("c-102", roll.Blocked, roll.ReasonQuorum, "waiting for c-101")
	f.join("c-101")
	if leave := f.stops("c-102").Leave; leave == nil || leave.Name != "c-102" {
		t.Errorf("%v loses its vote", leave)
	}
}

// newMigratingFixture has the members of ZooKeeper z-200 to z-202 beside its KRaft controllers.
func newMigratingFixture(t *testing.T) *fixture {
	f := newFixture(t, 3, 3)
	f.Kafka.Ensemble = &kafka.Quorum{Leader: 200, Voters: []int32{200, 201, 202}}
	for _, id := range f.Kafka.Ensemble.Voters {
		name := fmt.Sprint("z-", id)
		f.Pods = append(f.Pods, plan.Pod{Name: name, UID: types.UID(name), ID: id, Roles: kafkagate.ZooKeeper, Revision: "one", Wanted: "one"})
		f.join(name)
	}
	return f
}

func TestAPodIsJudgedByEveryQuorumThatItBelongsTo(t *testing.T) {
	for name, test := range map[string]struct {
		given func(*fixture)
		// waits has the pods that must wait, and what they are told. The others may go.
		waits map[string]string
	}{
		"both are well":                   {func(*fixture) {}, nil},
		"a controller is behind":          {func(f *fixture) { f.lag("c-102") }, map[string]string{"c-101": "waiting for c-102"}},
		"a member of ZooKeeper is behind": {func(f *fixture) { f.lag("z-202") }, map[string]string{"z-201": "waiting for z-202"}},
		"KRaft has no leader":             {func(f *fixture) { f.Kafka.Quorum = nil }, map[string]string{"c-101": "controller quorum", "b-0": "controller quorum"}},
		"ZooKeeper has no leader":         {func(f *fixture) { f.Kafka.Ensemble = nil }, map[string]string{"z-201": "ZooKeeper node quorum", "b-0": "ZooKeeper node quorum"}},
	} {
		for _, pod := range []string{"b-0", "c-101", "z-201"} {
			t.Run(name+"/"+pod, func(t *testing.T) {
				f := newMigratingFixture(t)
				test.given(f)
				f.roll(pod)
				if says, waits := test.waits[pod]; waits {
					f.stops()
					f.has(pod, roll.Blocked, roll.ReasonQuorum, says)
				} else {
					f.stops(pod)
				}
			})
		}
	}
}
