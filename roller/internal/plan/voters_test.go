package plan

import (
	"slices"
	"testing"

	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
)

func newZooKeeperFixture(t *testing.T, members int) *fixture {
	f := newFixture(t, 3, members)
	for i := range f.Pods {
		f.Pods[i].ZooKeeper = f.Pods[i].Controller
	}
	f.Kafka.Registry = kafka.Registry{Alive: []int32{0, 1, 2}, Controller: 1}
	f.Kafka.Quorum.Following = slices.Clone(f.Kafka.Quorum.Voters)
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
	f.Kafka.Quorum.Voters = []int32{100, 101, 102}
	f.lag("c-102")
	f.ask(roll.Request{Cause: roll.CauseScale, Action: roll.ActionJoin}, "c-103")
	if f.stops().Join != nil {
		t.Fatal("the quorum grew while a voter was behind")
	}
	f.join("c-102")
	if join := f.stops().Join; join == nil || join.Name != "c-103" {
		t.Fatalf("%v joins\n%s", join, f.dump())
	}
	f.Kafka.Quorum.Voters = append(f.Kafka.Quorum.Voters, 103)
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
