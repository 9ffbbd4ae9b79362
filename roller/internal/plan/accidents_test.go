package plan_test

import (
	"slices"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// jbod gives b-0 two volumes, with the only copy of "solo" on the first.
func jbod(t *testing.T) *fixture {
	f := newFixture(t, 3, 3)
	f.topic("solo", 1, 0)
	f.pod("b-0").PVCs = []roll.Claim{{Name: "data-0-b-0", UID: "0"}, {Name: "data-1-b-0", UID: "1"}}
	f.Kafka.Volumes = map[int32][]kafka.Volume{0: {{Name: "data-0", Partitions: []string{"solo-0"}}, {Name: "data-1", Error: "failed"}}}
	return f
}

func replacing(pvc string) roll.Request {
	return roll.Request{Cause: roll.CauseAPI, Action: roll.ActionReplaceVolumes, PVCs: []string{pvc}}
}

func TestOnlyTheNamedVolumeIsReplaced(t *testing.T) {
	f := jbod(t)
	f.ask(replacing("data-1-b-0"), "b-0")
	f.stops("b-0")
	if got := f.ledger.Restarts[0].Claims; !slices.Equal(got, f.pod("b-0").PVCs[1:]) {
		t.Errorf("the PVCs to delete are %v", got)
	}
}

func TestAVolumeWithALastCopyIsNotReplaced(t *testing.T) {
	for name, given := range map[string]func(*fixture){
		"it is on that volume":     func(f *fixture) { f.ask(replacing("data-0-b-0"), "b-0") },
		"the broker has not said":  func(f *fixture) { f.Kafka.Volumes = nil },
		"the other PVC is deleted": func(f *fixture) { f.pod("b-0").Doomed = []string{"data-0-b-0"} },
		"it is being moved from there": func(f *fixture) {
			f.Kafka.Volumes[0][1] = kafka.Volume{Name: "data-1", Partitions: []string{"solo-0"}}
		},
		"only another volume was forced": func(f *fixture) {
			forced := replacing("data-1-b-0")
			forced.Force = true
			f.ask(forced, "b-0")
			f.ask(replacing("data-0-b-0"), "b-0")
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := jbod(t)
			given(f)
			f.ask(replacing("data-1-b-0"), "b-0")
			f.stops()
			f.has("b-0", roll.Blocked, roll.ReasonDataLoss, "solo-0")
		})
	}
}

func TestACureDoesNotWaitForWhatWaitsForIt(t *testing.T) {
	cures := map[string]roll.Request{"a new volume": replacing("data-1-b-0"), "a restart": {Cause: roll.CauseAPI}}
	for cure, request := range cures {
		for waiter, wait := range map[string]func(*fixture){
			"a drain":               func(f *fixture) { f.drain("n1") },
			"a drain and a rollout": func(f *fixture) { f.drain("n1"); f.spec("two") },
		} {
			t.Run(cure+" and "+waiter, func(t *testing.T) {
				f := jbod(t)
				f.Kafka.Partitions[0].ISR, f.Kafka.Partitions[0].Offline = []int32{1, 2}, []int32{0}
				wait(f)
				f.ask(request, "b-0")
				f.stops("b-0")
				f.has("b-1", roll.Blocked, roll.ReasonMinISR, "waiting for b-0")
			})
		}
	}
}

func TestACorrectedSpecDoesNotWaitForTheDrainThatItsPodHolds(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.brokerSpec("slow")
	f.stops("b-0")
	f.replace("b-0")
	f.join("b-0")
	f.lag("b-0")
	f.Now = f.Now.Add(6 * time.Minute)
	f.drain("n1")
	f.stops()
	f.has("b-0", roll.Stuck, roll.ReasonOverdue)
	f.spec("fixed")
	f.stops("b-0")
}

func TestABrokerIsBackWithoutItsFailedVolume(t *testing.T) {
	for failure, want := range map[string]roll.State{"failed": roll.Done, "": roll.CatchingUp} {
		f := jbod(t)
		f.roll("b-0")
		f.stops("b-0")
		f.replace("b-0")
		f.join("b-0")
		f.Kafka.Partitions[0].ISR, f.Kafka.Partitions[0].Offline, f.Kafka.Volumes[0][1].Error = []int32{1, 2}, []int32{0}, failure
		f.stops()
		f.has("b-0", want, "")
	}
}

func TestCrashLoopsDoNotWaitForEachOther(t *testing.T) {
	f := newFixture(t, 3, 3)
	for _, pod := range []string{"b-0", "b-1"} {
		f.die(pod).Failing = "no space left"
	}
	f.blind("connection refused")
	f.ask(roll.Request{Cause: roll.CauseStorage}, "b-0", "b-1")
	f.stops("b-0")
	f.replace("b-0")
	f.stops("b-1")
}

func stopping(t *testing.T) *fixture {
	f := newFixture(t, 3, 3)
	for i := range f.Pods {
		f.Pods[i].Stopped = true
		f.ask(roll.Request{Cause: roll.CauseManual, Action: roll.ActionStop}, f.Pods[i].Name)
	}
	return f
}

func TestAClusterStopsItsBrokersAndThenItsQuorum(t *testing.T) {
	f := stopping(t)
	f.ask(roll.Request{Cause: roll.CauseAPI, Action: roll.ActionWipe}, "b-1")
	f.stops("b-0", "b-1", "b-2")
	f.has("b-1", roll.Cancelled, roll.ReasonSuperseded)
	f.has("b-1", roll.Stopping, "", "the whole cluster")
	f.replace("b-0").UID, f.replace("b-1").UID = "", ""
	f.stops()
	f.replace("b-2").UID = ""
	f.stops("c-100", "c-101", "c-102")
	f.has("b-2", roll.Done, roll.ReasonStopped)
}

func TestAStopThatWouldLoseDataStopsNothing(t *testing.T) {
	f := stopping(t)
	f.pod("c-101").Ephemeral = true
	f.stops()
	f.has("b-0", roll.Blocked, roll.ReasonDataLoss, "c-101")
	f.Policy.AllowDataLoss = true
	f.stops("b-0", "b-1", "b-2")
}

func TestAStopThatIsUndoneSparesTheQuorum(t *testing.T) {
	f := stopping(t)
	f.stops("b-0", "b-1", "b-2")
	for i := range f.Pods {
		f.Pods[i].Stopped = false
	}
	f.stops()
	f.has("c-100", roll.Cancelled, roll.ReasonReverted)
}
