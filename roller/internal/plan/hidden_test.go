package plan_test

import (
	"cmp"
	"testing"

	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// authorize gives the brokers that answer an authorizer, with what was found in their logs.
func (f *fixture) authorize(found map[int32]kafka.Logs, doubt string) {
	f.Kafka.Audit = kafka.Audit{Logs: map[int32]kafka.Logs{}, Doubt: doubt}
	for id, failure := range f.Kafka.Brokers {
		if failure == "" {
			f.Kafka.Audit.Logs[id] = found[id]
		}
	}
}

func TestHiddenTopics(t *testing.T) {
	type logs = map[int32]kafka.Logs
	const doubt = "an authorizer hides the topic far from Ballast"
	secret, denied := kafka.Logs{Hidden: []string{"secret"}}, kafka.Logs{Denied: true, Error: "refused"}
	wipe, eviction := roll.Request{Action: roll.ActionWipe}, roll.Request{Cause: roll.CauseEviction}
	silent, down := func(f *fixture) { f.Kafka.Brokers[0] = "timeout" }, func(f *fixture) { f.die("b-0") }
	for name, test := range map[string]struct {
		request roll.Request
		given   func(*fixture)
		logs    logs
		doubt   string
		want    roll.Reason
		says    string
	}{
		"none":                     {},
		"on the broker":            {logs: logs{0: secret}, want: roll.ReasonHidden, says: "b-0 has replicas of the topic secret, which an authorizer hides"},
		"on another":               {logs: logs{1: secret}, doubt: doubt},
		"forced":                   {request: roll.Request{Force: true}, logs: logs{0: secret}, says: "forced, although b-0 has replicas of the topic secret"},
		"its list is refused":      {logs: logs{0: denied}, want: roll.ReasonHidden, says: "from listing the logs of b-0"},
		"its list fails":           {logs: logs{0: {Error: "timeout"}}, want: roll.ReasonUnreachable, says: "timeout"},
		"allowing loss is no help": {request: wipe, given: func(f *fixture) { f.Policy.AllowDataLoss = true }, logs: logs{0: secret}, want: roll.ReasonHidden},

		"silent, and no sign of any":         {request: eviction, given: silent},
		"silent, and another has one":        {request: eviction, given: silent, logs: logs{1: secret}, want: roll.ReasonHidden, says: "b-0 cannot list all of its logs, and an authorizer hides the topic secret"},
		"silent, and another cannot list":    {request: eviction, given: silent, logs: logs{1: denied}, want: roll.ReasonHidden, says: "neither can b-1"},
		"silent, and one that no broker has": {request: eviction, given: silent, doubt: doubt, want: roll.ReasonHidden, says: doubt},
		"frozen and fenced":                  {request: eviction, given: func(f *fixture) { f.die("b-0").Running = true }, doubt: doubt},

		"down, and keeps its data":        {request: eviction, given: down, doubt: doubt},
		"down, and wiped":                 {request: wipe, given: down, doubt: doubt, want: roll.ReasonHidden, says: doubt},
		"down, and wiped, with no sign":   {request: wipe, given: down},
		"down, on a node being replaced":  {request: eviction, given: func(f *fixture) { f.die("b-0").Stranded = true }, logs: logs{1: secret}, want: roll.ReasonHidden},
		"an offline directory":            {logs: logs{0: {Partial: true}}, doubt: doubt},
		"an offline directory, and wiped": {request: wipe, logs: logs{0: {Partial: true}}, doubt: doubt, want: roll.ReasonHidden},
		"the same, with no sign of any":   {request: wipe, logs: logs{0: {Partial: true}}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, 4, 3)
			if test.given != nil {
				test.given(f)
			}
			f.authorize(test.logs, test.doubt)
			test.request.Cause = cmp.Or(test.request.Cause, roll.CauseAPI)
			f.ask(test.request, "b-0")
			if test.want == "" {
				f.stops("b-0")
				f.has("b-0", roll.Stopping, "", test.says)
			} else {
				f.stops()
				f.has("b-0", roll.Blocked, test.want, test.says)
			}
		})
	}
}

func TestABrokerIsNotBackUntilAllOfItsTopicsCanBeSeen(t *testing.T) {
	f := newFixture(t, 4, 3)
	f.roll("b-0", "b-3")
	f.stops("b-0")
	f.replace("b-0")
	f.join("b-0")
	f.authorize(map[int32]kafka.Logs{0: {Hidden: []string{"secret"}}}, "")
	f.stops()
	f.has("b-0", roll.CatchingUp, "", "cannot be seen to be in sync", "secret")
	f.authorize(nil, "")
	f.stops()
	f.has("b-0", roll.Done, "")
}

func TestALookWithoutAnAuditStopsNoBroker(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.Kafka.Audit = kafka.Audit{}
	f.roll("b-0")
	f.stops()
}

func TestAHiddenTopicHoldsTheWholeNodeOfADrain(t *testing.T) {
	f := newFixture(t, 3, 3)
	f.authorize(map[int32]kafka.Logs{1: {Hidden: []string{"secret"}}}, "")
	f.drain("n1")
	f.stops()
	f.has("b-1", roll.Blocked, roll.ReasonHidden, "secret")
	f.has("c-101", roll.Blocked, roll.ReasonNeighbour, "secret")
	f.authorize(nil, "")
	f.stops("b-1")
}
