package plan

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/services/api/roll"
)

// heard is a look in which every pod answered, or none did.
type heard bool

func (h heard) Answers(*Pod) bool { return bool(h) }
func (heard) Gate(*Roster) Gate   { return nil }

func TestState(t *testing.T) {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	late := now.Add(-startDeadline - time.Second)
	for name, test := range map[string]struct {
		pod     Pod
		answers heard
		restart roll.Restart
		want    State
	}{
		"no pod":                             {want: State{Phase: Missing}},
		"terminating, and still answering":   {pod: Pod{UID: "u", DeleteBy: now, Listening: true}, answers: true, want: State{Phase: Leaving}},
		"about to be deleted":                {pod: Pod{UID: "u", Listening: true}, restart: roll.Restart{UID: "u", State: roll.Stopping}, want: State{Phase: Leaving}},
		"answering before the kubelet knows": {pod: Pod{UID: "u", Failing: "crash"}, answers: true, want: State{Phase: Up}},
		"listening, and out of our reach":    {pod: Pod{UID: "u", Running: true, Listening: true}, want: State{Phase: Up}},
		"being created":                      {pod: Pod{UID: "u", Since: now}, want: State{Phase: NotRunning}},
		"crash-looping":                      {pod: Pod{UID: "u", Since: now, Failing: "crash"}, want: State{NotRunning, true}},
		"unschedulable":                      {pod: Pod{UID: "u", Since: now, Unschedulable: "no node"}, want: State{NotRunning, true}},
		"waiting for its drained node": {
			pod: Pod{UID: "u", Since: late, Unschedulable: "no node"}, want: State{Phase: NotRunning},
			restart: roll.Restart{State: roll.Parked, Node: "n", DrainSince: &metav1.MicroTime{Time: late}},
		},
		"starting":              {pod: Pod{UID: "u", Since: now, Running: true}, want: State{Phase: Starting}},
		"starting for too long": {pod: Pod{UID: "u", Since: late, Running: true}, want: State{Starting, true}},
		"no longer listening":   {pod: Pod{UID: "u", Since: late, Running: true, HasListened: true}, want: State{Phase: Silent}},
	} {
		r := NewRoster(Snapshot{Now: now, Look: test.answers}, &roll.Ledger{Restarts: []roll.Restart{test.restart}})
		if got := r.State(&test.pod); got != test.want {
			t.Errorf("%s: %+v, want %+v", name, got, test.want)
		}
	}
}
