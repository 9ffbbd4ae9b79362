package restarts_test

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/restarts"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

func want(pod string, cause roll.Cause, action roll.Action, key restarts.Key) restarts.Want {
	return restarts.Want{ID: restarts.ID{UID: types.UID(pod), Cause: cause, Action: action, Key: key}, Pod: pod, Reason: "in today's words"}
}

func asked(requester string, state roll.State, w restarts.Want) []roll.Restart {
	return []roll.Restart{{Pod: w.Pod, UID: w.UID, State: state, Requests: []roll.Request{
		{Roll: "r1", Cause: w.Cause, Action: w.Action, Key: string(w.Key), Requester: requester, Reason: "in other words"},
	}}}
}

func describe(changes restarts.Changes) string {
	var lines []string
	add := func(verb string, wants []restarts.Want) {
		for _, w := range wants {
			verb += fmt.Sprintf(" %s:%s", w.Pod, w.Key)
		}
		lines = append(lines, verb)
	}
	for _, batch := range changes.Requests {
		add("request", batch)
	}
	for _, withdrawal := range changes.Withdrawals {
		add("withdraw from "+withdrawal.Roll, withdrawal.Pods)
	}
	return strings.Join(lines, "; ")
}

func TestCompare(t *testing.T) {
	type wants = []restarts.Want
	a, b := want("a", roll.CauseSpec, roll.ActionRestart, "v1"), want("b", roll.CauseSpec, roll.ActionRestart, "v1")
	remove := func(pod string) restarts.Want { return want(pod, roll.CauseScale, roll.ActionRemove, restarts.NoKey) }
	for name, test := range map[string]struct {
		wanted wants
		ledger []roll.Restart
		want   string
	}{
		"one cause is one roll":         {wants{a, b, a}, nil, "request a:v1 b:v1"},
		"each removal is its own":       {wants{remove("a"), remove("b")}, nil, "request a:; request b:"},
		"only what is missing":          {wants{a, b}, asked("operator", roll.Blocked, a), "request b:v1"},
		"a newer key":                   {wants{want("a", roll.CauseSpec, roll.ActionRestart, "v2")}, asked("operator", roll.Queued, a), "request a:v2; withdraw from r1 a:v1"},
		"a removal is withdrawn":        {nil, asked("operator", roll.Blocked, remove("a")), "withdraw from r1 a:"},
		"another's request stays":       {nil, asked("someone", roll.Queued, a), ""},
		"a stopped pod stays":           {nil, asked("operator", roll.Starting, a), ""},
		"an undecided cause stays":      {nil, asked("operator", roll.Queued, want("a", roll.CauseCertificates, roll.ActionRestart, "f")), ""},
		"a pod set's manual roll stays": {nil, asked("operator", roll.Queued, want("a", roll.CauseManual, roll.ActionRestart, restarts.NoKey)), ""},
	} {
		if got := describe(restarts.Compare(test.wanted, &roll.Ledger{Restarts: test.ledger}, "operator", roll.CauseCertificates)); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
