package plan_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/policy"
)

func TestRolloutOrder(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.die("b-2")
	f.spec("two")
	want := []string{"b-2", "c-101", "c-102", "c-100", "b-0", "b-1"}
	if got := f.finish(); !slices.Equal(got, want) {
		t.Errorf("the order is %v, want %v", got, want)
	}
}

func TestPreviewShowsTheOrderAndWhatBlocks(t *testing.T) {
	f := newFixture(t, 4, 3)
	f.topic("slow", 1, 1, 3).ISR = []int32{1}
	f.spec("two")
	var got []string
	for _, step := range plan.Preview(f.Snapshot, &f.ledger) {
		got = append(got, fmt.Sprint(step.Wave, " ", step.Restart.Pod, " ", step.Restart.Reason))
	}
	want := []string{"1 c-101 ", "2 c-102 ", "3 c-100 ", "4 b-0 ", "5 b-2 ", "6 b-3 ", "0 b-1 MinISR"}
	if !slices.Equal(got, want) {
		t.Errorf("the preview is %q, want %q", got, want)
	}
	f.has("c-101", roll.Queued, "")
}

func TestCausesMergeIntoOneRestart(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.spec("two")
	f.roll("b-1")
	f.ask(roll.Request{Cause: roll.CauseManual}, "b-1")
	if got := f.finish(); len(got) != 6 || len(f.names((*plan.Pod).Outdated)) > 0 {
		t.Errorf("six pods took the restarts %v, and %v are still outdated", got, f.names((*plan.Pod).Outdated))
	}
}

func TestARevertedSpecRestartsNothing(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.spec("two")
	f.spec("one")
	f.stops()
	f.has("b-0", roll.Cancelled, roll.ReasonReverted)
}

func TestAFailedRevisionHaltsAndIsRepairedFirst(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.spec("bad")
	f.stops("c-101")
	f.replace("c-101").Failing = "ImagePullBackOff: not found"
	f.stops()
	f.has("b-0", roll.Blocked, roll.ReasonHalted, "c-101 has not come back on revision bad: ImagePullBackOff")

	// Other pods that restart meanwhile keep their revision, whether lost or evicted.
	f.replace("b-2")
	f.spec("bad")
	f.stops()
	f.join("b-2")
	f.evict("b-0")
	f.stops("b-0")
	if revision := f.replace("b-0").Revision; revision != "one" {
		t.Fatalf("an evicted pod came back on revision %s", revision)
	}
	f.join("b-0")

	f.spec("fixed")
	if got := f.finish(); got[0] != "c-101" || len(got) != 6 || f.ledger.Halt != nil {
		t.Errorf("the corrected spec gave the restarts %v and the halt %v", got, f.ledger.Halt)
	}
}

func TestAPodThatReturnedOnItsOldRevisionProvesNothingOfTheNew(t *testing.T) {
	f := newFixture(t, 6, 3)
	f.brokerSpec("huge")
	f.drain("n3")
	f.stops("b-3")
	f.replace("b-3").Unschedulable = "no node fits"
	f.drain("n5")
	f.stops("b-5")
	f.replace("b-5")
	f.join("b-5")
	f.stops()

	later := f.replace("b-5")
	later.Revision, later.Unschedulable = "huge", "no node fits"
	f.stops()
	f.has("b-0", roll.Blocked, roll.ReasonTurn, "b-3")
}

func TestAnUnschedulablePodIsReportedAtOnceInTheSchedulersWords(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.spec("huge")
	f.stops("c-101")
	f.replace("c-101").Unschedulable = "0/3 nodes are available: 3 Insufficient cpu."
	f.stops()
	f.has("c-101", roll.Parked, roll.ReasonUnschedulable, "0/3 nodes are available: 3 Insufficient cpu.")
	f.has("b-0", roll.Blocked, roll.ReasonHalted)
}

func TestASlowBrokerIsWaitedForAndTheRollGoesOn(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.roll("b-0", "b-1")
	f.stops("b-0")
	f.replace("b-0")
	f.join("b-0")
	f.lag("b-0")
	f.stops()
	f.has("b-0", roll.CatchingUp, "", "not yet in the ISR of orders-0")
	f.Now = f.Now.Add(72 * time.Hour)
	f.stops()
	f.has("b-0", roll.Stuck, roll.ReasonOverdue, "not yet in the ISR of orders-0")
	f.has("b-1", roll.Blocked, roll.ReasonMinISR, "waiting for b-0")
	f.join("b-0")
	back := f.stops().HandBack
	if len(back) != 1 {
		t.Fatalf("%v get work back", back)
	}
	if elect := f.Kafka.ToElect(back[0].ID); len(elect) != 1 || elect[0].Topic != "orders" {
		t.Fatalf("leaders are restored for %v", elect)
	}
	f.stops("b-1")
}

func TestAPodThatDiesInMidRollIsWaitedFor(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.roll("b-0", "b-1", "b-2")
	f.replace("b-2")
	f.stops()
	f.has("b-0", roll.Blocked, roll.ReasonMinISR, "waiting for b-2")
	f.has("b-2", roll.Done, roll.ReasonGone)
	f.join("b-2")
	if got := f.finish(); !slices.Equal(got, []string{"b-0", "b-1"}) {
		t.Errorf("the roll went on with %v", got)
	}
}

func TestALateReadinessGateHoldsTheNextRestart(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.roll("b-1", "b-2")
	f.stops("b-1")
	f.replace("b-1")
	f.join("b-1").Ready = false
	f.stops()
	f.has("b-1", roll.CatchingUp, "", "not Ready")
	f.pod("b-1").Ready = true
	f.stops("b-2")
}

func TestABrokerLeadsNothingWhileClientsRememberItsOldAddress(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.Policy.ClientDNS = 30 * time.Second
	f.roll("c-101", "b-0", "b-1")
	f.stops("c-101")
	f.replace("c-101")
	f.join("c-101")
	f.stops("b-0") // No client dials a controller.
	scheduled := f.replace("b-0").Since
	f.join("b-0")
	f.drain(f.pod("b-2").KubeNode.Name)
	f.Now = scheduled.Add(30 * time.Second)
	if outcome := f.decide(); len(outcome.HandBack) > 0 || len(outcome.Stop) > 0 {
		t.Fatalf("%v get work back, and %v stop", outcome.HandBack, outcome.Stop)
	}
	f.has("b-0", roll.CatchingUp, "", "forget its old address", "30s")
	f.Now = scheduled.Add(31 * time.Second)
	if back := f.stops("b-2").HandBack; len(back) != 1 {
		t.Fatalf("%v get work back", back)
	}
}

func TestAStopIsDatedAfterASlowLook(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.roll("b-0")
	f.Took = 7 * time.Second
	if after := f.stops("b-0").Ledger.Restarts[0].StoppedAt.Sub(f.Now); after != f.Took {
		t.Errorf("the stop is dated %s after the look began", after)
	}
}

func TestACauseThatSurvivesItsRestartStops(t *testing.T) {
	f := newFixture(t, 3, 3)
	request := roll.Request{Cause: roll.CauseStorage, Key: "10Gi", Reason: "the file system has not grown"}
	f.ask(request, "b-1")
	f.finish()
	f.ask(request, "b-1")
	f.stops()
	f.has("b-1", roll.Blocked, roll.ReasonCauseSurvived, "the file system has not grown")
	request.Key = "20Gi"
	f.ask(request, "b-1")
	f.stops("b-1")
}

func TestARevisionThatIsNeverTakenStops(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.spec("two")
	f.stops("c-101")
	f.replace("c-101").Revision = "one"
	f.spec("two")
	f.stops()
	f.has("c-101", roll.Blocked, roll.ReasonCauseSurvived)
}

func TestHoldsStopRolloutsAndNotDrains(t *testing.T) {
	for name, test := range map[string]struct {
		hold func(*fixture)
		want roll.Reason
	}{
		"paused":               {func(f *fixture) { f.Policy.Rolls = policy.Paused }, roll.ReasonPaused},
		"pause-reconciliation": {func(f *fixture) { f.Policy.ReconciliationPaused = true }, roll.ReasonPaused},
		"outside the window":   {func(f *fixture) { f.Policy.Rolls, f.WindowClosed = policy.InWindow, "closed" }, roll.ReasonWindow},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, 3, 3)
			test.hold(f)
			f.spec("two")
			f.stops()
			f.has("c-101", roll.Blocked, test.want)
			f.drain("n1")
			f.stops("b-1")
			if revision := f.replace("b-1").Revision; revision != "one" {
				t.Errorf("the drain moved the rollout on: b-1 has revision %s", revision)
			}
		})
	}
}

func TestWindowsGateOnlyWhenAskedAndNeverAnExpiringCertificate(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.WindowClosed = "closed"
	f.roll("b-1")
	f.finish()
	f.Policy.Rolls = policy.InWindow
	f.ask(roll.Request{Cause: roll.CauseCertificates, Key: "a"}, "b-0")
	f.ask(roll.Request{Cause: roll.CauseCertificates, Key: names.KeyExpiring + "a"}, "b-2")
	f.stops("b-2")
}

func TestBatchesFollowRealPlacement(t *testing.T) {
	f := newFixture(t, 6, 3)
	f.Policy.MaxParallel = 2
	f.topic("other", 2, 3, 4, 5)
	f.topic("twice-in-a-rack", 2, 1, 3, 5)
	f.spec("two")
	want := []string{"c-101", "c-102", "c-100", "b-0", "b-1+b-4", "b-2+b-3", "b-5"}
	if got := f.finish(); !slices.Equal(got, want) {
		t.Errorf("the waves are %v, want %v", got, want)
	}
}

func TestAPodWithoutItsPodSetIsNeverStopped(t *testing.T) {
	for name, request := range map[string]roll.Request{
		"spec":     {Cause: roll.CauseSpec},
		"eviction": {Cause: roll.CauseEviction},
		"force":    {Cause: roll.CauseAPI, Force: true},
		"removal":  {Cause: roll.CauseScale, Action: roll.ActionRemove},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, 4, 3)
			f.ledger.Halt = &roll.Halt{Pod: "c-102"}
			f.die("c-102")
			for i := range f.Pods {
				f.Pods[i].Wanted, f.Pods[i].Orphaned = "", true
			}
			f.ask(request, "b-3")
			f.stops()
			f.has("b-3", roll.Blocked, roll.ReasonPodSetMissing)
			if f.ledger.Halt == nil {
				t.Error("the halt was lifted")
			}
		})
	}
}

func TestARemovalLapsesWhenThePodIsListedAgain(t *testing.T) {
	f := newFixture(t, 4, 3)
	f.ask(roll.Request{Cause: roll.CauseScale, Action: roll.ActionRemove, Force: true}, "b-3")
	f.stops()
	f.has("b-3", roll.Cancelled, roll.ReasonReverted)
}

func TestAnExpiringCertificatePassesACordonIfThePodCanMove(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.pod("b-0").KubeNode.Draining, f.pod("b-2").KubeNode.Draining = true, true
	f.ask(roll.Request{Cause: roll.CauseCertificates, Key: names.KeyExpiring + "a"}, "b-0")
	f.ask(roll.Request{Cause: roll.CauseCertificates, Key: names.KeyMovable + "a"}, "b-2")
	f.stops("b-2")
}
