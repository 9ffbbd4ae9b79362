package plan_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/roller/internal/kafkagate"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/policy"
)

func TestRules(t *testing.T) {
	const goes = roll.Reason("")
	wipe := roll.Request{Action: roll.ActionWipe}
	for _, test := range []struct {
		name    string
		pod     string
		request roll.Request
		given   func(*fixture)
		want    roll.Reason
		says    string
	}{
		{name: "a healthy broker", pod: "b-0", given: func(*fixture) {}, want: goes},
		{name: "min ISR", pod: "b-0", given: func(f *fixture) { f.lag("b-1") }, want: roll.ReasonMinISR,
			says: "waiting for b-1 to be in sync: stopping b-0 would leave fewer than min ISR in sync for orders-0"},
		{name: "an internal topic", pod: "b-0", want: roll.ReasonMinISR, says: "__consumer_offsets-0",
			given: func(f *fixture) { f.topic("__consumer_offsets", 2, 0, 1, 2).ISR = []int32{0, 1} }},
		{name: "an ISR member that does not answer", pod: "b-0", want: roll.ReasonMinISR,
			given: func(f *fixture) { f.Kafka.Brokers[1] = "timeout" }},
		{name: "an ISR member that the quorum does not hear", pod: "b-0", want: roll.ReasonMinISR,
			given: func(f *fixture) { f.Kafka.Quorum.Following = without(f.Kafka.Quorum.Following, 1) }},
		{name: "an ISR member that is terminating and still answers", pod: "b-0", want: roll.ReasonMinISR,
			given: func(f *fixture) { f.pod("b-1").DeleteBy = f.Now }},
		{name: "the broker that is itself out of the ISR", pod: "b-0", given: func(f *fixture) { f.lag("b-0"); f.lag("b-1") }, want: goes},
		{name: "a broker that some still list in the ISR", pod: "b-0", want: roll.ReasonMinISR,
			given: func(f *fixture) { f.lag("b-0"); f.lag("b-1"); f.Kafka.Partitions[0].Disputed = []int32{0} }},
		{name: "another replica out", pod: "b-0", want: roll.ReasonUnderReplicated,
			given: func(f *fixture) { f.Kafka.Partitions[0].MinISR = 1; f.lag("b-1") }},
		{name: "another replica out, under min-isr", pod: "b-0", want: goes,
			given: func(f *fixture) {
				f.Kafka.Partitions[0].MinISR = 1
				f.lag("b-1")
				f.Policy.Availability = policy.MinISR
			}},
		{name: "a replica being added", pod: "b-0", want: goes,
			given: func(f *fixture) { f.topic("moving", 2, 0, 1, 2, 3).Adding = []int32{3}; f.lag("b-3") }},
		{name: "a broker with no quorum", pod: "b-0", given: func(f *fixture) { f.Kafka.Quorum = nil }, want: roll.ReasonQuorum},

		{name: "a healthy controller", pod: "c-101", given: func(*fixture) {}, want: goes},
		{name: "another voter behind", pod: "c-101", given: func(f *fixture) { f.lag("c-102") }, want: roll.ReasonQuorum, says: "waiting for c-102"},
		{name: "a voter dead for under two seconds", pod: "c-101", want: roll.ReasonQuorum,
			given: func(f *fixture) { f.Kafka.Controllers[102] = "connection refused" }},
		{name: "the voter that is itself behind", pod: "c-102", given: func(f *fixture) { f.lag("c-102") }, want: goes},
		{name: "a controller that follows without a vote", pod: "c-102", want: goes,
			given: func(f *fixture) { f.Kafka.Quorum.Voters = []int32{100, 101} }},
		{name: "a controller in no known quorum", pod: "c-102", want: roll.ReasonQuorum, says: "in no quorum", given: func(f *fixture) {
			f.Kafka.Quorum.Voters, f.Kafka.Quorum.Following = []int32{100, 101}, without(f.Kafka.Quorum.Following, 102)
		}},
		{name: "a combined node needs both rules", pod: "c-101", want: roll.ReasonMinISR,
			given: func(f *fixture) {
				f.pod("c-101").Roles |= kafkagate.Broker
				f.join("c-101")
				f.topic("t", 1, 101, 3)
				f.lag("b-3")
			}},

		{name: "a single replica", pod: "b-0", given: func(f *fixture) { f.topic("solo", 1, 0) }, want: goes, says: "writes stop for solo-0"},
		{name: "a single replica, while something else is behind", pod: "b-0", want: roll.ReasonMinISR, says: "waiting for c-102",
			given: func(f *fixture) { f.topic("solo", 1, 0); f.lag("c-102") }},
		{name: "replicas equal to min ISR, under strict", pod: "b-0", want: roll.ReasonNeverSafe, says: "pair-0",
			given: func(f *fixture) { f.topic("pair", 2, 0, 1); f.Policy.Availability = policy.Strict }},

		{name: "ephemeral storage with copies", pod: "b-0", given: func(f *fixture) { f.pod("b-0").Ephemeral = true }, want: goes},
		{name: "ephemeral storage with the last copy", pod: "b-0", want: roll.ReasonDataLoss, says: "solo-0",
			given: func(f *fixture) { f.pod("b-0").Ephemeral = true; f.topic("solo", 1, 0) }},
		{name: "a crash-looping pod with the last copy", pod: "b-0", request: roll.Request{Cause: roll.CauseEviction}, want: roll.ReasonDataLoss,
			given: func(f *fixture) { f.topic("solo", 1, 0); f.die("b-0").Ephemeral = true }},
		{name: "a wipe of the last copy", pod: "b-0", request: wipe, given: func(f *fixture) { f.topic("solo", 1, 0) }, want: roll.ReasonDataLoss},
		{name: "a wipe of the last copy, allowed", pod: "b-0", request: wipe, want: goes, says: "data loss is allowed",
			given: func(f *fixture) { f.topic("solo", 1, 0); f.Policy.AllowDataLoss = true }},
		{name: "a deleted PVC with copies", pod: "b-0", given: func(f *fixture) { f.pod("b-0").Doomed = []string{"data-b-0"} }, want: goes},
		{name: "a deleted PVC with the last copy", pod: "b-0", request: roll.Request{Cause: roll.CauseEviction}, want: roll.ReasonDataLoss, says: "data-b-0 has been deleted",
			given: func(f *fixture) { f.topic("solo", 1, 0); f.pod("b-0").Doomed = []string{"data-b-0"} }},
		{name: "a crash loop goes for any cause, unseen", pod: "b-0", want: goes,
			given: func(f *fixture) { f.die("b-0").Failing = "no space left"; f.blind("connection refused") }},
		{name: "but not with its data", pod: "b-0", request: wipe, want: roll.ReasonUnreachable,
			given: func(f *fixture) { f.die("b-0").Failing = "no space left"; f.blind("connection refused") }},
		{name: "a forced restart does not force a wipe", pod: "b-0", request: wipe, want: roll.ReasonDataLoss,
			given: func(f *fixture) { f.topic("solo", 1, 0); f.ask(roll.Request{Cause: roll.CauseAPI, Force: true}, "b-0") }},
		{name: "force", pod: "b-0", request: roll.Request{Force: true}, want: goes, says: "forced, although waiting for b-1",
			given: func(f *fixture) { f.lag("b-1"); f.Policy.Rolls = policy.Paused }},

		{name: "Kafka cannot be seen", pod: "b-0", given: func(f *fixture) { f.blind("no such host") }, want: roll.ReasonUnreachable, says: "no such host"},
		{name: "only this pod cannot be seen", pod: "b-0", want: roll.ReasonUnreachable, says: "timeout",
			given: func(f *fixture) { f.Kafka.Brokers[0] = "timeout" }},
		{name: "a pod that is not running, evicted unseen", pod: "b-0", request: roll.Request{Cause: roll.CauseEviction}, want: goes,
			given: func(f *fixture) { f.die("b-0"); f.blind("no such host") }},
		{name: "log recovery, however long", pod: "b-0", want: roll.ReasonRecovering, given: func(f *fixture) {
			f.die("b-0").Running = true
			f.Kafka.Quorum.Following = append(f.Kafka.Quorum.Following, 0)
			f.Now = f.Now.Add(24 * time.Hour)
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := newFixture(t, 4, 3)
			test.given(f)
			if test.request.Cause == "" {
				test.request.Cause = roll.CauseAPI
			}
			f.ask(test.request, test.pod)
			if test.want == goes {
				f.stops(test.pod)
				f.has(test.pod, roll.Stopping, "", test.says)
			} else {
				f.stops()
				f.has(test.pod, roll.Blocked, test.want, test.says)
			}
		})
	}
}

func TestTheOnlyControllersDataIsKept(t *testing.T) {
	f := newFixture(t, 3, 1)
	f.pod("c-100").Ephemeral = true
	f.roll("c-100")
	f.stops()
	f.has("c-100", roll.Blocked, roll.ReasonDataLoss, "metadata")
}

// A combined node's controller votes before its broker's port opens, so its probe does not show that there is no quorum.
func TestANewCombinedNodeIsRepairedOnlyOnEvidence(t *testing.T) {
	for name, test := range map[string]struct {
		failure string
		age     time.Duration
		stops   []string
	}{
		"it cannot be seen":               {failure: "i/o timeout"},
		"it has no leader":                {stops: []string{"c-100"}},
		"its controller's port is closed": {failure: "dial tcp 10.0.0.1:9090: connect: connection refused", stops: []string{"c-100"}},
		"it has failed to start":          {failure: "EOF", age: time.Hour, stops: []string{"c-100"}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, 0, 3)
			f.Established = false
			for i := range f.Pods {
				p := &f.Pods[i]
				p.Roles, p.Since = p.Roles|kafkagate.Broker, f.Now.Add(-test.age)
				p.Ready, p.Listening, p.HasListened = false, false, false
			}
			f.blind("connection refused")
			for id := range f.Kafka.Controllers {
				f.Kafka.Controllers[id] = test.failure
			}
			f.spec("corrected")
			f.stops(test.stops...)
		})
	}
}

func TestABadFirstSpecCanBeRepaired(t *testing.T) {
	f := newFixture(t, 0, 3)
	f.Established, f.Kafka.Quorum = false, nil
	f.spec("corrected")
	f.stops("c-100")

	// The same pods in a cluster that has worked are voters that the quorum needs.
	f = newFixture(t, 0, 3)
	f.Kafka.Quorum = nil
	f.spec("corrected")
	f.stops()

	// Nor does our own blindness make a new cluster a broken one.
	f = newFixture(t, 3, 3)
	f.Established = false
	f.blind("no such host")
	f.spec("corrected")
	f.stops()
}

func TestABrokerGetsTimeToCloseItsLogs(t *testing.T) {
	for name, test := range map[string]struct {
		pod         string
		topics      int
		cutOff      bool
		given, want time.Duration
	}{
		"a few partitions":    {pod: "b-0", given: plan.DefaultGrace, want: 30 * time.Second},
		"3,000 partitions":    {pod: "b-0", topics: 3000, given: plan.DefaultGrace, want: 330 * time.Second},
		"past the limit":      {pod: "b-0", topics: 9000, given: plan.DefaultGrace, want: 630 * time.Second},
		"the user's own":      {pod: "b-0", topics: 3000, given: time.Minute, want: time.Minute},
		"a controller":        {pod: "c-101", topics: 3000, given: plan.DefaultGrace, want: 30 * time.Second},
		"cut off from quorum": {pod: "b-0", topics: 3000, cutOff: true, given: plan.DefaultGrace, want: 30 * time.Second},
	} {
		f := newFixture(t, 3, 3)
		for i := range test.topics {
			f.topic(fmt.Sprint("topic-", i), 2, 0, 1, 2)
		}
		if f.pod(test.pod).Grace = test.given; test.cutOff {
			f.Kafka.Quorum.Following = without(f.Kafka.Quorum.Following, 0)
		}
		f.ask(roll.Request{Cause: roll.CauseAPI, Force: test.cutOff}, test.pod)
		if got := f.stops(test.pod).Stop[0].Grace; got != test.want {
			t.Errorf("%s: the grace period is %s, want %s", name, got, test.want)
		}
	}
}
