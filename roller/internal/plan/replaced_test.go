package plan_test

import (
	"testing"

	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/policy"
)

// replaceNode drains a node that will take its disks along.
func (f *fixture) replaceNode(node string) {
	for _, name := range f.cordon(node) {
		f.pod(name).Stranded = true
		f.evict(name)
	}
}

func TestADrainThatTakesTheDisks(t *testing.T) {
	for name, test := range map[string]struct {
		controllers int
		given       func(*fixture)
		pod, says   string
		want        roll.Reason
	}{
		"every partition has another copy": {controllers: 3, given: func(*fixture) {}},
		"the only copy":                    {3, func(f *fixture) { f.topic("solo", 1, 0) }, "b-0", names.AnnotationLocalVolumes, roll.ReasonDataLoss},
		"a move that makes it the only copy": {3, func(f *fixture) {
			moving := f.topic("solo", 1, 1, 0)
			moving.ISR, moving.Adding, moving.Removing = []int32{1}, []int32{0}, []int32{1}
		}, "b-0", "solo-0", roll.ReasonDataLoss},
		"a static quorum":      {3, func(f *fixture) { f.Kafka.Quorum.Dynamic = false }, "c-100", names.AnnotationQuorum, roll.ReasonStaticQuorum},
		"one of two voters":    {2, func(*fixture) {}, "c-100", "fewer than three", roll.ReasonQuorum},
		"one of five that lag": {5, func(f *fixture) { f.lag("c-104") }, "c-100", "c-104", roll.ReasonQuorum},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, 3, test.controllers)
			f.Kafka.Quorum.Dynamic = true
			test.given(f)
			f.replaceNode("n0")
			if test.want == "" {
				f.stops("b-0")
				return
			}
			f.stops()
			f.has(test.pod, roll.Blocked, test.want, test.says)
		})
	}
}

func TestLostVolumesAreReplacedInTurnWhileTheNextDrainWaits(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.Kafka.Quorum.Dynamic, f.Policy.Rolls = true, policy.Paused
	for _, name := range []string{"b-0", "c-100"} {
		f.replace(name).Unschedulable = "no node has its volume"
		f.ask(roll.Request{Cause: roll.CauseStorage, Action: roll.ActionWipe, Key: names.KeyLost + name}, name)
	}
	f.replaceNode("n1")
	f.stops("b-0")
	f.replace("b-0")
	f.stops()
	f.has("c-100", roll.Blocked, roll.ReasonTurn, "b-0")
	f.join("b-0")
	f.stops("c-100")
}
