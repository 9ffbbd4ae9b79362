package eviction

import (
	"testing"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
)

func TestDecide(t *testing.T) {
	for name, c := range map[string]struct {
		situation
		want verdict
	}{
		"live":                              {situation{uid: "a", ours: true}, askRoller},
		"live, by UID":                      {situation{uid: "a", ours: true, wantedUID: "a"}, askRoller},
		"a stranger with a name like ours":  {situation{uid: "a", refusedUID: "b"}, notOurs},
		"dry run":                           {situation{uid: "a", ours: true, dryRun: true}, dryRun},
		"dry run after a refusal":           {situation{uid: "b", ours: true, dryRun: true, refusedUID: "a"}, dryRun},
		"terminating":                       {situation{uid: "a", ours: true, terminating: true, refusedUID: "a"}, terminating},
		"between pod and replacement":       {situation{}, gone},
		"a UID that is gone":                {situation{uid: "b", ours: true, wantedUID: "a", nodeDraining: true}, gone},
		"retry for the same pod":            {situation{uid: "a", ours: true, refusedUID: "a"}, askRoller},
		"retry by name":                     {situation{uid: "b", ours: true, refusedUID: "a"}, replaced},
		"retry by name, on a draining node": {situation{uid: "b", ours: true, refusedUID: "a", nodeDraining: true}, askRoller},
		"the replacement, by its own UID":   {situation{uid: "b", ours: true, refusedUID: "a", wantedUID: "b"}, askRoller},
	} {
		if got := decide(c.situation); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestForecast(t *testing.T) {
	plan := &rollerv1.PlanRollResponse{Steps: []*rollerv1.Step{
		{Pod: "a", Wave: 1, Warning: "t-0 will be unavailable"},
		{Pod: "b", Wave: 2},
		{Pod: "c", Reason: "MinISR", Message: "t-1 needs broker 2"},
	}}
	for pod, want := range map[string]string{
		"a": "a would be stopped now; t-0 will be unavailable",
		"b": "b would be stopped after the restarts that are ahead of it",
		"c": "c would wait (MinISR): t-1 needs broker 2",
		"d": "d is already being restarted",
	} {
		if got := forecast(pod, plan); got != want {
			t.Errorf("%q, want %q", got, want)
		}
	}
}
