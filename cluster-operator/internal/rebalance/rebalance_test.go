package rebalance

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/balance"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// world carries decisions out. Its Kafka has everything on broker 0 of three.
type world struct {
	*testing.T
	State
	// moving says that Kafka has moves under way, and slow that they do not end.
	moving, slow bool
	down         error
	// started are the sessions whose moves were begun, and warning the last.
	started map[string]bool
	warning string
}

func newWorld(t *testing.T) *world {
	return &world{T: t, started: map[string]bool{}, State: State{
		Now: time.Unix(1e9, 0), Kafka: &strimzi.Kafka{ObjectMeta: metav1.ObjectMeta{Name: "k", UID: "k"}}, Brokers: []int32{0, 1, 2},
		Spec: &strimzi.KafkaSpec{CruiseControl: &strimzi.CruiseControl{}}, ConfigMaps: map[string]*corev1.ConfigMap{},
	}}
}

func (w *world) add(name, text string) {
	r := strimzi.KafkaRebalance{}
	if err := yaml.Unmarshal([]byte(text), &r); err != nil {
		w.Fatal(err)
	}
	r.Name, r.UID, r.Generation = name, types.UID(name), 1
	w.Resources = append(w.Resources, r)
}

func (w *world) get(name string) *strimzi.KafkaRebalance {
	w.Helper()
	i := slices.IndexFunc(w.Resources, func(r strimzi.KafkaRebalance) bool { return r.Name == name })
	if i < 0 {
		w.Fatalf("there is no %s", name)
	}
	return &w.Resources[i]
}

func (w *world) remove(name string) {
	w.Resources = slices.DeleteFunc(w.Resources, func(r strimzi.KafkaRebalance) bool { return r.Name == name })
	delete(w.ConfigMaps, name)
}

func (w *world) command(name, word string) {
	metav1.SetMetaDataAnnotation(&w.get(name).ObjectMeta, AnnotationCommand, word)
}

func (w *world) cluster() *balance.Cluster {
	c := &balance.Cluster{}
	for _, id := range w.Brokers {
		c.Brokers = append(c.Brokers, balance.Broker{ID: id, Volumes: []balance.Volume{{Name: "data-0"}}})
	}
	for i := range int32(12) {
		c.Partitions = append(c.Partitions, balance.Partition{Topic: "t", Index: i, Replicas: []int32{0}, Volumes: []string{"data-0"}, Bytes: 100 << 20})
	}
	return c
}

// reconcile makes so many kinds of write, in the controller's order, and dies if that is not all of them.
func (w *world) reconcile(writes int) {
	w.Now, w.Templates = w.Now.Add(time.Second), map[string]*strimzi.KafkaRebalance{}
	for _, r := range w.Resources {
		w.Templates[r.Name] = &r
	}
	d := Decide(&w.State)
	w.Proposed, w.Moved, w.warning = nil, nil, d.Warning
	for _, write := range []func(){
		func() {
			for _, configMap := range d.ConfigMaps {
				w.ConfigMaps[configMap.Name] = configMap
			}
		},
		func() { w.Record = d.Record },
		func() {
			for i := range w.Resources {
				w.Resources[i].Status = d.Statuses[i]
			}
		},
		func() {
			for i := range w.Resources {
				if d.Obeyed[i] {
					delete(w.Resources[i].Annotations, AnnotationCommand)
				}
			}
		},
		func() { w.automate(d) },
		func() { w.runJobs(d) },
	}[:writes] {
		write()
	}
}

const allWrites = 6

func (w *world) automate(d *Decision) {
	var doomed []string
	for _, r := range d.Delete {
		doomed = append(doomed, r.Name)
	}
	for _, name := range doomed {
		w.remove(name)
	}
	for _, r := range d.Create {
		r.UID = types.UID(w.Now.String())
		w.Resources = append(w.Resources, *r)
	}
	w.Kafka.Status.AutoRebalance = d.Auto
}

func (w *world) runJobs(d *Decision) {
	if q := d.Propose; q != nil {
		if w.Proposed = (&ProposalResult{Task: *q, Answer: propose(w.cluster(), q.Order), Err: w.down}); w.moving {
			w.Fatal("a proposal is made while partitions move")
		}
	}
	task := d.Move
	if task == nil {
		return
	}
	progress := reassign.Progress{Done: true}
	if len(task.Packed) > 0 {
		if w.started[session(task.Packed)] = true; !w.Record.Moving {
			w.Fatal("moves start with no record of that")
		}
		if w.slow || task.Goal.Hold != "" {
			progress = reassign.Progress{Left: map[string]int{"t": 2}, BytesLeft: 200 << 20, Waiting: task.Goal.Hold}
		}
	}
	if w.Moved = (&TaskResult{Task: *task, Answer: progress, Err: w.down}); w.down == nil {
		w.moving = !progress.Done
	}
}

func (w *world) settle() {
	for range 12 {
		w.reconcile(allWrites)
	}
}

func (w *world) expect(name string, texts ...string) {
	w.Helper()
	w.settle()
	r := w.get(name)
	got := fmt.Sprint(r.Status.Conditions, " command:", cmp.Or(r.Annotations[AnnotationCommand], "none"))
	for _, text := range texts {
		if !strings.Contains(got, text) {
			w.Fatalf("%s: want %q in %s", name, text, got)
		}
	}
}

func TestFromProposalToReady(t *testing.T) {
	w := newWorld(t)
	w.down = errors.New("broker 2 is not up")
	w.add("r", `{spec: {goals: [com.linkedin.DiskUsageDistributionGoal, CpuCapacityGoal], replicationThrottle: 1048576}}`)
	w.expect("r", "{PendingProposal True", "broker 2 is not up", "does not have CpuCapacityGoal, and")
	w.down = nil
	w.expect("r", "{ProposalReady True", "8 moves, of 800 MiB")
	if result, data := w.get("r").Status.OptimizationResult, w.ConfigMaps["r"].Data; result.DataToMoveMB != 800 || result.NumReplicaMovements != 8 ||
		data[keyMinutes] != "14" || !strings.Contains(data[keyLoad], `"0":{"diskUsedMB":{"before":1200,"after":400,"diff":-800}`) || len(w.started) > 0 {
		t.Errorf("the proposal is %+v, with %v", result, data)
	}
	w.command("r", "aprove")
	w.expect("r", "{ProposalReady", `"aprove", which does nothing`)
	w.command("r", " Approve ")
	w.Hold = "a drain goes first"
	w.expect("r", "{Rebalancing True", "6 of 8 moves have been made, with 75% of the bytes; a drain goes first", "command:none")
	w.Hold = ""
	if w.expect("r", "{Ready True"); w.Record.Moving || w.ConfigMaps["r"].Data[keyPercent] != "100" {
		t.Errorf("it ends with %v, and %v", w.Record, w.ConfigMaps["r"].Data)
	}
	w.Off = "it is off"
	w.expect("r", "{Ready True")
	w.command("r", "refresh")
	w.expect("r", "{NotReady True", "it is off", "command:none")
	w.Off = ""
	w.expect("r", "{ProposalReady")
}

func TestWhateverEndsARebalanceCancelsItsMoves(t *testing.T) {
	for want, end := range map[string]func(*world){
		"{Stopped":              func(w *world) { w.command("r", "stop") },
		"{ProposalReady":        func(w *world) { w.get("r").Generation++ },
		"{ProposalReady True":   func(w *world) { delete(w.ConfigMaps, "r") },
		"{ReconciliationPaused": func(w *world) { w.get("r").Annotations["strimzi.io/pause-reconciliation"] = "true" },
		"{NotReady":             func(w *world) { w.Off = "it is off" },
		"": func(w *world) {
			w.remove("r")
			w.add("r", `{metadata: {annotations: {strimzi.io/rebalance-template: "true"}}}`)
		},
	} {
		w := newWorld(t)
		w.slow = true
		w.add("r", `{metadata: {annotations: {strimzi.io/rebalance: approve}}}`)
		w.expect("r", "{Rebalancing")
		w.down = errors.New("Kafka is away")
		if end(w); want == "{Stopped" {
			w.expect("r", "{Rebalancing", "cancelling")
		}
		w.settle()
		w.down = nil
		if w.expect("r", want); w.moving || w.Record.Moving {
			t.Errorf("%s: the moves go on", want)
		}
	}
}

func TestOneRebalanceMovesAtATimeWhereverTheOperatorDies(t *testing.T) {
	for seed := range uint64(200) {
		random, w := rand.New(rand.NewPCG(seed, 0)), newWorld(t)
		w.add("a", `{}`)
		w.add("b", `{spec: {mode: add-brokers, brokers: [1]}}`)
		w.add("never", `{spec: {mode: add-brokers, brokers: [2]}}`)
		for range 60 {
			if w.slow = random.IntN(3) > 0; random.IntN(4) == 0 {
				w.command([]string{"a", "b"}[random.IntN(2)], []string{Approve, Approve, Stop, refresh}[random.IntN(4)])
			}
			w.reconcile(min(random.IntN(3*allWrites), allWrites))
			if StateOf(w.get("a").Status).Type == Rebalancing && StateOf(w.get("b").Status).Type == Rebalancing || w.moving && !w.Record.Moving {
				t.Fatalf("seed %d: %+v", seed, w.Resources)
			}
		}
		w.slow = false
		w.settle()
		if w.expect("never", "{ProposalReady"); w.moving || w.started[w.get("never").Status.SessionID] {
			t.Fatalf("seed %d: moves go on, or were made with no approval", seed)
		}
	}
}

func TestABadSpecMovesNothing(t *testing.T) {
	for text, want := range map[string]string{
		`spec: {excludedTopic: x}`:     "excludedTopics",
		`brokers: [1]`:                 "possible typo",
		`spec: {brokers: [1]}`:         "and the mode is full",
		`spec: {mode: remove-brokers}`: "spec.brokers is for",
		`spec: {mode: remove-disks}`:   "spec.moveReplicasOffVolumes is for",
		`spec: {mode: remove-disks, moveReplicasOffVolumes: [{brokerId: 1}]}`:    "names no volume of broker 1",
		`spec: {mode: add-brokers, brokers: [1], rebalanceDisk: true}`:           "rebalanceDisk is for the mode full",
		`spec: {excludedTopics: "a)|(b"}`:                                        "spec.excludedTopics",
		`spec: {mode: add-brokers, brokers: [9]}`:                                "has no broker 9",
		`spec: {mode: remove-disks, moveReplicasOffVolumes: [{volumeIds: [0]}]}`: "no other volume",
	} {
		w := newWorld(t)
		w.add("r", text+"\nmetadata: {annotations: {strimzi.io/rebalance-auto-approval: 'true'}}")
		if w.expect("r", "{NotReady True", want); len(w.started) > 0 {
			t.Errorf("%s has moved something", text)
		}
	}
	w := newWorld(t)
	w.add("r", "{}")
	w.ConfigMaps["r"] = &corev1.ConfigMap{}
	if w.expect("r", "{NotReady", "there is another"); len(w.ConfigMaps["r"].Data) > 0 {
		t.Error("the user's ConfigMap was written")
	}
}

func TestAutomaticRebalances(t *testing.T) {
	const adding, removing = "k-auto-rebalancing-add-brokers", "k-auto-rebalancing-remove-brokers"
	w := newWorld(t)
	w.Spec.CruiseControl.AutoRebalance = []strimzi.AutoRebalance{{Mode: "add-brokers", Template: &strimzi.RebalanceTemplate{Name: "slowly"}}, {Mode: "remove-brokers"}}
	state := func(want string, resources int) {
		t.Helper()
		if w.settle(); w.Kafka.Status.AutoRebalance.State != want || len(w.Resources) != resources {
			t.Fatalf("the state is %+v, with %+v", w.Kafka.Status.AutoRebalance, w.Resources)
		}
	}
	state("Idle", 0)
	w.Brokers, w.slow = []int32{0, 1, 2, 7}, true
	if state("RebalanceOnScaleUp", 0); !strings.Contains(w.warning, "slowly") {
		t.Errorf("the warning is %q", w.warning)
	}
	w.add("slowly", `{metadata: {annotations: {strimzi.io/rebalance-template: "true"}}, spec: {replicationThrottle: 5000}}`)
	if w.expect(adding, "{Rebalancing"); fmt.Sprint(w.get(adding).Spec.Brokers, w.get(adding).Spec.ReplicationThrottle) != "[7] 5000" {
		t.Errorf("the spec is %+v", w.get(adding).Spec)
	}
	w.Leaving = []int32{0}
	state("RebalanceOnScaleDown", 2)
	w.slow = false
	w.expect(removing, "{Ready")
	w.Brokers, w.Leaving = []int32{0, 1, 7}, nil
	if state("Idle", 1); !slices.Equal(w.Record.Filled, w.Brokers) {
		t.Errorf("the filled brokers are %v", w.Record.Filled)
	}
}

// This has been stored. Add to it, and change none of it.
func TestStoredMovesOpenWhole(t *testing.T) {
	const text = `[{"topic":"t","partition":1,"from":[0,1],"to":[2,1],"bytes":5},{"topic":"t","partition":2,"broker":3,"volume":"data-1"}]`
	var moves []balance.Move
	if err := yaml.UnmarshalStrict([]byte(text), &moves); err != nil {
		t.Fatal(err)
	}
	if back, err := unpack(pack(moves)); err != nil || fmt.Sprint(back) != "[{t 1 [0 1] [2 1] 0  5} {t 2 [] [] 3 data-1 0}]" {
		t.Errorf("got %v, %v", back, err)
	}
	if _, err := unpack(pack([]balance.Move{{Topic: "t"}})); err == nil {
		t.Error("a move with no target is taken")
	}
}

func TestTheWriteRateIsTheGrowthBetweenTwoLooks(t *testing.T) {
	look := func(second, bytes int64) sample {
		return sample{
			at: time.Unix(second, 0), brokers: []admin.Broker{{ID: 0}},
			topics: map[string]*kmsg.MetadataResponseTopic{"ab": {Partitions: []kmsg.MetadataResponseTopicPartition{{Replicas: []int32{0}}}}},
			disks:  map[int32][]admin.Disk{0: {{Name: "data-0"}, {Name: "data-1", Replicas: map[admin.Partition]int64{{Topic: "ab"}: bytes}}}},
		}
	}
	for want, c := range map[string]*balance.Cluster{
		"{ab 0 [0] [data-1] 900 200 false}": modelOf(look(0, 100), look(4, 900), "a"),
		"{ab 0 [0] [data-1] 100 0 true}":    modelOf(look(0, 900), look(4, 100), "x|a."),
	} {
		if got := fmt.Sprint(c.Partitions[0]); got != want {
			t.Errorf("got %s; want %s", got, want)
		}
	}
}
