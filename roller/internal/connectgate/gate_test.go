package connectgate_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/roller/internal/connectgate"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/connect"
	"github.com/ballast-kafka/ballast/services/policy"
)

// group has the workers w-0 and w-1 on one node, a task that runs, and one that has long failed.
type group struct {
	*testing.T
	plan.Snapshot
	look   connectgate.Look
	ledger roll.Ledger
}

func newGroup(t *testing.T, cause roll.Cause) *group {
	g := &group{T: t, look: connectgate.Look{Workers: map[string]string{}, Parts: []connect.Part{
		{Name: "c/0", RunState: strimzi.RunState{State: connect.Running}}, {Name: "old/0", RunState: strimzi.RunState{State: connect.Failed}},
	}}}
	rules, _ := policy.Parse(nil)
	g.Snapshot = plan.Snapshot{Now: time.Unix(1e9, 0), Policy: rules, Established: true, Look: &g.look, EvictionWait: connectgate.EvictionWait}
	for i := range int32(2) {
		p := plan.Pod{Name: fmt.Sprint("w-", i), UID: types.UID(fmt.Sprint(i)), ID: i, Roles: connectgate.Worker, Revision: "one", Wanted: "one", Running: true, Listening: true, Ready: true}
		if p.KubeNode = (plan.KubeNode{Name: "n", Draining: cause == roll.CauseEviction}); cause == roll.CauseSpec {
			p.Wanted = "two"
		}
		g.Pods, g.look.Workers[p.Name] = append(g.Pods, p), ""
		request := roll.Request{Roll: p.Name, Cause: cause, Action: roll.ActionRestart, At: ledger.Stamp(g.Now)}
		if _, err := ledger.Add(&g.ledger, request, []ledger.Pod{{Name: p.Name, UID: p.UID}}); err != nil {
			t.Fatal(err)
		}
	}
	g.stops("w-0")
	first := &g.Pods[0]
	first.UID, first.Revision, first.KubeNode, first.Since = "back", first.Wanted, plan.KubeNode{Name: "other"}, g.Now
	return g
}

func (g *group) stops(want string) {
	g.Helper()
	outcome, got := plan.Decide(g.Snapshot, &g.ledger), ""
	for _, p := range outcome.Stop {
		got += p.Name
	}
	if g.ledger = outcome.Ledger; got != want {
		g.Fatalf("stopped %q, want %q: %+v", got, want, g.ledger)
	}
}

func TestTheNextWorkerWaitsForTheTasksThatRan(t *testing.T) {
	g := newGroup(t, roll.CauseAPI)
	g.look.Parts[0].State = connect.Unassigned
	g.Now = g.Now.Add(2 * time.Minute)
	g.stops("")
	g.look.Parts[0].State = connect.Running
	g.stops("w-1")
}

func TestANewFailureHoldsOnlyARollout(t *testing.T) {
	for cause, stopped := range map[roll.Cause]string{roll.CauseSpec: "", roll.CauseAPI: "", roll.CauseEviction: "w-1"} {
		g := newGroup(t, cause)
		g.look.Parts[0].State = connect.Failed
		if g.stops(stopped); (g.ledger.Halt != nil) != (cause == roll.CauseSpec) {
			t.Errorf("%s: the halt is %v", cause, g.ledger.Halt)
		}
		if g.look.Parts[0].State = connect.Running; stopped == "" {
			g.stops("w-1")
		}
	}
}

func TestAnEvictionWaitsForTheGroupOnlySoLong(t *testing.T) {
	g := newGroup(t, roll.CauseEviction)
	g.look.Workers["w-0"], g.Pods[0].Ready, g.Pods[0].Listening = "it cannot reach Kafka", false, false
	g.Now = g.Now.Add(connectgate.EvictionWait - time.Second)
	g.stops("")
	g.Now = g.Now.Add(time.Second)
	if g.stops("w-1"); !strings.Contains(g.ledger.Restarts[1].Warning, "has waited 1m0s") {
		t.Errorf("the warning is %q", g.ledger.Restarts[1].Warning)
	}
}

func TestAFailureOnTheOldRevisionDoesNotHoldTheNewOne(t *testing.T) {
	g := newGroup(t, roll.CauseSpec)
	g.look.Parts[0].State, g.look.Parts[0].WorkerID = connect.Failed, "w-1.w.ns.svc:8083"
	g.stops("w-1")
}

func TestAnOldWorkerThatCannotStartItsTasksIsReplaced(t *testing.T) {
	g := newGroup(t, roll.CauseSpec)
	g.look.Parts[0].State = connect.Unassigned
	g.Now = g.Now.Add(time.Minute)
	g.stops("")
	g.Now = g.Now.Add(time.Minute)
	g.stops("w-1")
}
