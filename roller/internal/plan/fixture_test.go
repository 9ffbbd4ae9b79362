package plan_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/roller/internal/kafkagate"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/policy"
)

// fixture is a healthy cluster that a test changes. Brokers are b-0, b-1..., and controllers c-100, c-101...; those with
// the same last digit share a node, n0, n1... The first controller is the active one.
type fixture struct {
	testing.TB
	plan.Snapshot
	Kafka  kafkagate.Look
	ledger roll.Ledger
	serial int
}

func newFixture(t testing.TB, brokers, controllers int) *fixture {
	f := &fixture{TB: t}
	f.Now, f.Established = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), true
	f.Policy = policy.Policy{Availability: policy.InSync, Rolls: policy.Always, MaxParallel: 1}
	f.Look = &f.Kafka
	f.Kafka.View = kafka.View{Brokers: map[int32]string{}, Controllers: map[int32]string{}, Quorum: &kafka.Quorum{Leader: 100}}
	f.Kafka.Audit.Unfiltered = true
	for i := range int32(brokers) {
		f.Pods = append(f.Pods, plan.Pod{Name: fmt.Sprint("b-", i), ID: i, Roles: kafkagate.Broker, Pool: "b"})
	}
	for i := range int32(controllers) {
		id := max(100, int32(brokers)) + i
		f.Pods = append(f.Pods, plan.Pod{Name: fmt.Sprint("c-", id), ID: id, Roles: kafkagate.Controller, Pool: "c"})
		f.Kafka.Quorum.Voters = append(f.Kafka.Quorum.Voters, id)
	}
	for i := range f.Pods {
		p := &f.Pods[i]
		p.UID, p.Revision, p.Wanted = types.UID(p.Name), "one", "one"
		f.join(p.Name)
	}
	if brokers >= 3 {
		f.topic("orders", 2, 0, 1, 2)
	}
	return f
}

func (f *fixture) pod(name string) *plan.Pod {
	return &f.Pods[slices.IndexFunc(f.Pods, func(p plan.Pod) bool { return p.Name == name })]
}

func (f *fixture) topic(name string, minISR int, replicas ...int32) *kafka.Partition {
	f.Kafka.Partitions = append(f.Kafka.Partitions, kafka.Partition{
		Topic: name, Leader: replicas[0], Replicas: replicas, ISR: slices.Clone(replicas), MinISR: minISR,
	})
	return &f.Kafka.Partitions[len(f.Kafka.Partitions)-1]
}

func (f *fixture) quorumOf(p *plan.Pod) *kafka.Quorum {
	if p.Is(kafkagate.ZooKeeper) {
		return f.Kafka.Ensemble
	}
	return cmp.Or(f.Kafka.Quorum, f.Kafka.Ensemble)
}

func without(ids []int32, id int32) []int32 {
	return slices.DeleteFunc(slices.Clone(ids), func(other int32) bool { return other == id })
}

// lag takes a pod out of its ISRs and of the voters that are caught up.
func (f *fixture) lag(name string) {
	id := f.pod(name).ID
	for i := range f.Kafka.Partitions {
		t := &f.Kafka.Partitions[i]
		if t.ISR = without(t.ISR, id); t.Leader == id {
			t.Leader = append(slices.Clone(t.ISR), -1)[0]
		}
	}
	if q := f.quorumOf(f.pod(name)); q != nil {
		if q.CaughtUp = without(q.CaughtUp, id); q.Leader == id && len(q.CaughtUp) > 0 {
			q.Leader = q.CaughtUp[0]
		}
	}
}

func (f *fixture) answer(p *plan.Pod, failure string) {
	if p.Is(kafkagate.Broker) {
		f.Kafka.Brokers[p.ID] = failure
	}
	if p.Is(kafkagate.Voter) {
		f.Kafka.Controllers[p.ID] = failure
	}
}

// die stops a pod's container, and has Kafka notice.
func (f *fixture) die(name string) *plan.Pod {
	p := f.pod(name)
	p.Running, p.Listening, p.Ready = false, false, false
	f.answer(p, "connection refused")
	f.lag(name)
	if q := f.quorumOf(f.pod(name)); q != nil {
		q.Following = without(q.Following, p.ID)
	}
	return p
}

// replace swaps a pod for a new one that is not scheduled yet, on the revision that the operator would give it.
func (f *fixture) replace(name string) *plan.Pod {
	p := f.die(name)
	f.serial++
	p.UID, p.KubeNode, p.Since = types.UID(fmt.Sprint(name, "/", f.serial)), plan.KubeNode{}, f.Now
	p.HasRun, p.HasListened, p.Failing, p.Unschedulable, p.DeleteBy = false, false, "", "", time.Time{}
	if f.ledger.Updates(name) {
		p.Revision = p.Wanted
	}
	return p
}

// join runs a pod on its own node and puts it in sync.
func (f *fixture) join(name string) *plan.Pod {
	p := f.pod(name)
	p.KubeNode.Name, p.Unschedulable, p.Failing = fmt.Sprint("n", p.ID%100), "", ""
	p.Running, p.HasRun, p.Listening, p.HasListened, p.Ready = true, true, true, true, true
	f.answer(p, "")
	for i := range f.Kafka.Partitions {
		if t := &f.Kafka.Partitions[i]; slices.Contains(t.Replicas, p.ID) {
			t.ISR = append(without(t.ISR, p.ID), p.ID)
		}
	}
	q := f.quorumOf(p)
	q.Following = append(q.Following, p.ID)
	if p.Is(kafkagate.Voter) {
		q.CaughtUp = append(q.CaughtUp, p.ID)
	}
	return p
}

func (f *fixture) blind(failure string) {
	for i := range f.Pods {
		f.answer(&f.Pods[i], failure)
	}
	f.Kafka.Quorum, f.Kafka.Partitions, f.Kafka.PartitionsError = nil, nil, failure
}

func (f *fixture) ask(request roll.Request, pods ...string) {
	f.serial++
	f.Now = f.Now.Add(time.Millisecond)
	request.Roll, request.At = fmt.Sprint("roll-", f.serial), ledger.Stamp(f.Now)
	if request.Action == "" {
		request.Action = roll.ActionRestart
	}
	var targets []ledger.Pod
	for _, name := range pods {
		p := f.pod(name)
		targets = append(targets, ledger.Pod{Name: name, UID: p.UID, Node: p.KubeNode.Name, Key: request.Key, PVCs: request.PVCs})
	}
	if _, err := ledger.Add(&f.ledger, request, targets); err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) roll(pods ...string) { f.ask(roll.Request{Cause: roll.CauseAPI}, pods...) }

func (f *fixture) names(keep func(*plan.Pod) bool) (names []string) {
	for i := range f.Pods {
		if keep(&f.Pods[i]) {
			names = append(names, f.Pods[i].Name)
		}
	}
	return names
}

// spec changes the wanted revision, and asks for the pods that lack it.
func (f *fixture) spec(revision string) {
	for i := range f.Pods {
		f.Pods[i].Wanted = revision
	}
	if outdated := f.names((*plan.Pod).Outdated); len(outdated) > 0 {
		f.ask(roll.Request{Cause: roll.CauseSpec, Key: revision}, outdated...)
	}
}

// brokerSpec is a spec that the controllers already have.
func (f *fixture) brokerSpec(revision string) {
	for _, name := range f.names(func(p *plan.Pod) bool { return p.Is(kafkagate.Controller) }) {
		f.pod(name).Revision = revision
	}
	f.spec(revision)
}

func (f *fixture) cordon(node string) []string {
	pods := f.names(func(p *plan.Pod) bool { return p.KubeNode.Name == node })
	for _, name := range pods {
		f.pod(name).KubeNode.Draining = true
	}
	return pods
}

func (f *fixture) evict(pods ...string) {
	for _, name := range pods {
		f.ask(roll.Request{Cause: roll.CauseEviction}, name)
	}
}

func (f *fixture) drain(node string) { f.evict(f.cordon(node)...) }

// stops decides once, and fails unless exactly these pods are stopped.
func (f *fixture) stops(want ...string) plan.Outcome {
	f.Helper()
	outcome := f.decide()
	var got []string
	for _, p := range outcome.Stop {
		got = append(got, p.Name)
	}
	if !slices.Equal(got, want) {
		f.Fatalf("stopped %v, want %v\n%s", got, want, f.dump())
	}
	return outcome
}

func (f *fixture) decide() plan.Outcome {
	outcome := plan.Decide(f.Snapshot, &f.ledger)
	f.ledger = outcome.Ledger
	for _, p := range outcome.Stop {
		f.pod(p.Name).DeleteBy = f.Now.Add(30 * time.Second)
	}
	return outcome
}

// finish decides until nothing is left, brings each stopped pod straight back, and returns them wave by wave.
func (f *fixture) finish() (waves []string) {
	f.Helper()
	for idle := 0; len(f.ledger.Restarts) > 0; idle++ {
		if idle > 2 {
			f.Fatalf("no progress after %v\n%s", waves, f.dump())
		}
		var wave []string
		for _, p := range f.decide().Stop {
			wave = append(wave, p.Name)
		}
		for _, name := range wave {
			f.replace(name)
			f.join(name)
		}
		if len(wave) > 0 {
			waves, idle = append(waves, strings.Join(wave, "+")), 0
		}
	}
	return waves
}

// has fails unless one of the pod's restarts has the state and reason, and says all of the phrases.
func (f *fixture) has(pod string, state roll.State, reason roll.Reason, phrases ...string) {
	f.Helper()
	for r := range ledger.All(&f.ledger) {
		lacks := func(phrase string) bool { return !strings.Contains(r.Message+r.Warning, phrase) }
		if r.Pod == pod && r.State == state && r.Reason == reason && !slices.ContainsFunc(phrases, lacks) {
			return
		}
	}
	f.Fatalf("%s is not %s %s %q\n%s", pod, state, reason, phrases, f.dump())
}

func (f *fixture) dump() string {
	var text strings.Builder
	for r := range ledger.All(&f.ledger) {
		fmt.Fprintln(&text, r.UID, r.State, r.Reason, r.Message, r.Warning)
	}
	return text.String()
}
