package plan_test

import (
	"slices"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

// park replaces a pod with one that waits for its local disk.
func (f *fixture) park(name string) { f.replace(name).Unschedulable = "volume node affinity conflict" }

func TestABrokerAndAControllerLeaveOneNode(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.drain("n0")
	f.stops("b-0")
	f.stops()
	f.park("b-0")
	f.stops("c-100")
	f.park("c-100")
	f.stops()
	f.has("b-0", roll.Parked, roll.ReasonUnschedulable)
	f.has("c-100", roll.Parked, roll.ReasonUnschedulable)
}

func TestASecondDrainWaitsAndIsToldForWhat(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.drain("n1")
	f.drain("n2")
	f.stops("b-1")
	f.park("b-1")
	f.stops("c-101")
	f.park("c-101")
	f.stops()
	f.has("b-2", roll.Blocked, roll.ReasonMinISR, "waiting for b-1", "orders-0")
	f.has("c-102", roll.Blocked, roll.ReasonQuorum, "waiting for c-101")

	// The controller is back first, and still does not leave without its broker.
	f.join("c-101")
	f.stops()
	f.has("c-102", roll.Blocked, roll.ReasonNeighbour, "b-2")
	f.join("b-1")
	f.stops("b-2")
}

// A drainer that evicts one pod at a time would otherwise be left with half a node.
func TestANeighbourIsJudgedByWhatIsQueuedForIt(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.topic("single", 1, 0)
	f.cordon("n0")
	f.ask(roll.Request{Cause: roll.CauseManual, Action: roll.ActionWipe}, "b-0")
	f.evict("c-100")
	f.stops()
	f.Now = f.Now.Add(2 * plan.NeighbourWait)
	f.stops()
	f.has("c-100", roll.Blocked, roll.ReasonNeighbour, "b-0", "single-0")
}

func TestClustersTakeNodesInOneOrder(t *testing.T) {
	first, second := newFixture(t, 3, 3), newFixture(t, 3, 3)
	first.Others, second.Others = []*roll.Ledger{&second.ledger}, []*roll.Ledger{&first.ledger}
	for _, f := range []*fixture{first, second} {
		for i := range f.Pods {
			f.Pods[i].KubeNode.Shared = true
		}
		f.cordon("n1")
		f.cordon("n2")
	}
	// Each hears of a different drain first.
	first.drain("n2")
	first.stops()
	second.Now = first.Now.Add(time.Second)
	second.drain("n1")
	second.stops()
	first.Now, second.Now = second.Now.Add(plan.RivalWait), second.Now.Add(plan.RivalWait)
	second.stops()
	second.has("b-1", roll.Blocked, roll.ReasonDrain, "n2")
	first.drain("n1")
	second.drain("n2")
	first.stops("b-2")
	second.stops("b-2")
}

func TestTheOnlyControllerLeavesLastWithAWarning(t *testing.T) {
	f := newFixture(t, 3, 1)
	f.cordon("n0")
	f.evict("c-100")
	f.stops()
	f.has("c-100", roll.Blocked, roll.ReasonNeighbour, "b-0")
	f.evict("b-0")
	f.stops("b-0")
	f.park("b-0")
	f.stops("c-100")
	f.has("c-100", roll.Stopping, "", "the quorum has no majority")
}

// Without its quorum the broker could not follow, and the controller may not be able to return until it has.
func TestAControllerThatTheQuorumNeedsDoesNotLeaveItsBrokerBehind(t *testing.T) {
	// Each leaves only the controller's eviction in the ledger, long after the drain began.
	cancelled := func(f *fixture) {
		f.lag("b-1")
		f.drain("n0")
		f.stops()
		f.Now = f.Now.Add(time.Hour)
		f.evict("b-0", "c-100")
		requests := f.ledger.Restarts[slices.IndexFunc(f.ledger.Restarts, func(r roll.Restart) bool { return r.Pod == "b-0" })].Requests
		if err := ledger.Cancel(&f.ledger, requests[len(requests)-1].Roll, "ann", f.Now); err != nil {
			f.Fatal(err)
		}
		f.join("b-1")
	}
	late := func(f *fixture) { f.cordon("n0"); f.evict("c-100") }
	for name, test := range map[string]struct {
		voters int
		given  func(*fixture)
	}{
		"the broker's eviction is cancelled": {1, cancelled},
		"the same, of two voters":            {2, cancelled},
		"the same, with a roll queued too":   {1, func(f *fixture) { f.cordon("n0"); f.roll("b-0"); cancelled(f) }},
		"the drainer is slow to evict it":    {1, late},
		"the controller is between two starts, and another broker has left": {1, func(f *fixture) {
			f.pod("b-3").KubeNode.Name = "n0"
			late(f)
			f.evict("b-3")
			f.stops("b-3")
			f.park("b-3")
			f.die("c-100")
			f.Kafka.Quorum = nil
		}},
	} {
		for disk, wait := range map[string]time.Duration{"local": 24 * time.Hour, "movable": plan.RetryWithin - time.Second} {
			t.Run(name+"/"+disk, func(t *testing.T) {
				f := newFixture(t, 4, test.voters)
				quorum := f.Kafka.Quorum
				f.pod("c-100").Tied = disk == "local"
				test.given(f)
				f.stops()
				f.Now = f.Now.Add(wait)
				f.evict("c-100")
				f.stops()
				f.has("c-100", roll.Blocked, roll.ReasonNeighbour, "waiting for the eviction of b-0")

				f.Kafka.Quorum = quorum
				f.join("c-100")
				f.evict("b-0")
				f.stops("b-0")
				f.park("b-0")
				f.stops("c-100")
			})
		}
	}
}

func TestAControllerLeavesAloneIfItsBrokerCanStillFollow(t *testing.T) {
	for voters, wait := range map[int]time.Duration{1: plan.RetryWithin, 3: plan.NeighbourWait} {
		f := newFixture(t, 3, voters)
		f.pod("c-100").Tied = voters == 3
		f.cordon("n0")
		f.evict("c-100")
		f.stops()
		f.Now = f.Now.Add(wait)
		f.stops("c-100")
	}
}

func TestOnlyPodsThatWereEvictedAreStopped(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.cordon("n1")
	f.evict("c-101")
	f.stops()
	f.Now = f.Now.Add(plan.NeighbourWait)
	f.stops("c-101")
	f.park("c-101")
	f.stops()
}

func TestACrashLoopDoesNotBlockItsEviction(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.lag("c-102")
	f.die("b-1").Failing = "crash-looping"
	f.drain("n1")
	f.stops("b-1")
}

func TestPodsOnADeadNodeAreStoppedAndReported(t *testing.T) {
	f := newFixture(t, 3, 3)
	for _, name := range []string{"b-1", "c-101"} {
		// A dead kubelet leaves its last word on the containers.
		p := f.die(name)
		p.Running, p.Listening, p.KubeNode.Down = true, true, true
	}
	f.drain("n1")
	f.stops("b-1")
	f.stops("c-101")
	f.Now = f.Now.Add(time.Hour)
	f.stops()
	f.has("b-1", roll.Stuck, roll.ReasonNodeDown, "node n1", "never force-deletes")
}

func TestDrainsComeBeforeRolloutsWhichLeaveThemTheirPods(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.cordon("n1")
	f.spec("two")
	f.evict("b-1")
	f.stops("b-1")
	f.has("c-101", roll.Blocked, roll.ReasonDrain, "left to the drain")
	if revision := f.replace("b-1").Revision; revision != "two" {
		t.Errorf("the eviction and the rollout did not share a restart: b-1 has revision %s", revision)
	}
}

func TestAnAbandonedDrainIsWithdrawn(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.lag("b-0")
	f.drain("n1")
	f.Now = f.Now.Add(time.Hour)
	f.stops()
	f.has("b-1", roll.Blocked, roll.ReasonMinISR)
	f.pod("b-1").KubeNode.Draining, f.pod("c-101").KubeNode.Draining = false, false
	f.join("b-0")
	f.stops()
	f.has("b-1", roll.Cancelled, roll.ReasonAbandoned)
}

func TestUncordoningCallsOffADrainAtOnce(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.lag("b-0")
	f.drain("n1")
	f.stops()
	f.pod("b-1").KubeNode.Draining, f.pod("c-101").KubeNode.Draining = false, false
	f.join("b-0")
	f.stops()
	f.has("c-101", roll.Cancelled, roll.ReasonAbandoned)

	// A drainer that is still retrying asks again, and is served.
	f.evict("b-1")
	f.stops("b-1")
}

func TestEvictionsFromOtherNodesCoolDown(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.evict("b-1")
	f.finish()
	f.evict("b-1")
	f.stops()
	f.has("b-1", roll.Blocked, roll.ReasonCoolDown)
	f.Now = f.Now.Add(plan.CoolDown)
	f.evict("b-1")
	f.stops("b-1")
}

func TestABrokerIsDownInTheDecisionThatStopsIt(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.ask(roll.Request{Cause: roll.CauseAPI, Force: true}, "b-0")
	f.drain(f.pod("b-1").KubeNode.Name)
	f.stops("b-0")
	f.has("b-1", roll.Blocked, roll.ReasonMinISR, "waiting for b-0")
}

// Another cluster has left n1, and cannot return until this one has too. Starting on n2 would leave both waiting for ever.
func TestADrainKeepsItsTurnUntilItsDrainerAsksAgain(t *testing.T) {
	for name, lose := range map[string]func(*fixture){
		"its eviction is cancelled": func(f *fixture) {
			if err := ledger.Cancel(&f.ledger, f.ledger.Restarts[0].Requests[0].Roll, "ann", f.Now); err != nil {
				f.Fatal(err)
			}
		},
		"the ledger is deleted": func(f *fixture) { f.ledger = roll.Ledger{} },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, 3, 1)
			left := ledger.Stamp(f.Now.Add(-time.Hour))
			f.Others = []*roll.Ledger{{Restarts: []roll.Restart{{Node: "n1", State: roll.Parked, DrainSince: &left, StoppedAt: &left}}}}
			for i := range f.Pods {
				f.Pods[i].KubeNode.Shared = true
			}
			f.lag("b-0")
			f.drain("n1")
			f.drain("n2")
			f.stops()
			f.Now = f.Now.Add(time.Minute)
			f.evict("b-1", "b-2")
			lose(f)
			f.join("b-0")
			f.evict("b-2")
			f.stops()
			f.Now = f.Now.Add(30 * time.Second) // Cluster API may take so long.
			f.stops()
			f.evict("b-1")
			f.stops("b-1")
		})
	}
}

func TestADrainKeepsItsTurnWhenAnotherClustersPodHasFoundANode(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.cordon("n1")
	f.evict("b-1")
	f.stops("b-1")
	f.replace("b-1").Unschedulable = "no node fits"
	f.Now = f.Now.Add(2 * time.Minute)
	stopped := ledger.Stamp(f.Now.Add(-20 * time.Second))
	moved := roll.Restart{Node: "n1", State: roll.Starting, StoppedAt: &stopped, Requests: []roll.Request{{Cause: roll.CauseEviction}}}
	f.Others = []*roll.Ledger{{Restarts: []roll.Restart{moved}}}
	f.cordon("n2")
	f.evict("c-102")
	f.stops()
	f.has("c-102", roll.Blocked, roll.ReasonDrain, "n1")
}
