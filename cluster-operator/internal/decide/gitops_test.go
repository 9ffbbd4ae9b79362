package decide_test

import (
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// asArgoSees models Argo CD's built-in rule for a Kafka, under which the first of two conditions that is true decides.
func (w *world) asArgoSees() kstatus.Status {
	for _, c := range w.kafka.Status.Conditions {
		switch {
		case c.Status != metav1.ConditionTrue:
		case c.Type == "Ready":
			return kstatus.CurrentStatus
		case c.Type == "NotReady" && c.Reason != "Creating":
			return kstatus.FailedStatus
		}
	}
	return kstatus.InProgressStatus
}

func TestWhatGitOpsToolsSee(t *testing.T) {
	const healthy, progressing, degraded = kstatus.CurrentStatus, kstatus.InProgressStatus, kstatus.FailedStatus
	spec := func(edits ...string) func(*world) { return func(w *world) { w.apply(small(w.T, edits...)) } }
	offline := probe.Health{Health: kafka.Health{Offline: kafka.SomePartitions{Count: 1, Names: []string{"solo-0"}}}, Confirmed: true}
	sick := func(health probe.Health) func(*world) {
		return func(w *world) { w.health, w.health.Confirmed = health, true }
	}
	volume := func(v kafka.Volume) func(*world) {
		return sick(probe.Health{Brokers: []probe.Broker{{Pod: broker0, Volumes: []kafka.Volume{v}}}})
	}
	// away leaves a broker not ready, with the restart if there is one.
	away := func(condition corev1.PodCondition, restarts ...roll.Restart) func(*world) {
		return func(w *world) {
			edit(w, broker0, func(pod *corev1.Pod) { pod.Status.Conditions = []corev1.PodCondition{condition} })
			w.ledger.Restarts, w.health = restarts, offline
		}
	}
	noPlace := corev1.PodCondition{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Message: "no node"}
	for name, test := range map[string]struct {
		given func(*world)
		want  kstatus.Status
		says  string
	}{
		"settled":            {spec(), healthy, "Ready True"},
		"a remark":           {spec(annotated("ballast.io/unheard-of: x")...), healthy, "InvalidAnnotation"},
		"a nearly full disk": {volume(kafka.Volume{Name: "data", UsedPercent: 90}), healthy, "DiskNearlyFull"},

		"a new cluster":     {func(w *world) { *w = *newWorld(w.T, small(w.T)) }, progressing, "Creating"},
		"a new spec":        {spec("4.4.0", "4.4.1"), progressing, "RollingUpdate"},
		"a new broker":      {spec("replicas: 2", "replicas:  3"), progressing, "PodsNotReady"},
		"a leaving broker":  {spec("replicas: 2", "replicas: 1"), progressing, "Reconfiguring"},
		"a stop":            {spec(annotated(stopped)...), progressing, "Stopping"},
		"a pod that starts": {away(corev1.PodCondition{}, roll.Restart{Pod: broker0, State: roll.Starting}), progressing, "solo-0"},
		"a drain":           {away(noPlace, roll.Restart{Pod: broker0, State: roll.Parked, DrainSince: &metav1.MicroTime{}}), progressing, "Unschedulable"},

		"a refused spec":       {spec("4.4.0", "1.0.0"), degraded, "InvalidSpec"},
		"a held change":        {spec("roles: [broker]", "roles: [broker, controller]"), degraded, "Ready True"},
		"a lost pod":           {away(corev1.PodCondition{}), degraded, "PodsNotReady"},
		"a pod with no place":  {away(noPlace), degraded, "Unschedulable"},
		"a stuck restart":      {away(corev1.PodCondition{}, roll.Restart{Pod: broker0, State: roll.Stuck}), degraded, "PodsNotReady"},
		"an offline partition": {sick(offline), degraded, "Ready False"},
		"a fenced broker":      {sick(probe.Health{Fenced: []string{broker1}}), degraded, "BrokerFenced " + broker1},
		"a failed volume":      {volume(kafka.Volume{Name: "data", Error: "failed"}), degraded, "replace-volume -n shop events data-" + broker0},
		"a deleted PVC": {func(w *world) {
			edit(w, "data-"+broker0, func(pvc *corev1.PersistentVolumeClaim) { pvc.DeletionTimestamp = &metav1.Time{Time: w.now} })
		}, degraded, "PVCDeleted"},
		"a restart that needs a person": {func(w *world) {
			w.ledger.Restarts = []roll.Restart{{Pod: broker0, State: roll.Blocked, Reason: roll.ReasonDataLoss}}
		}, degraded, "RestartBlocked"},
	} {
		t.Run(name, func(t *testing.T) {
			w := settled(t, small(t))
			w.now = w.now.Add(time.Hour)
			test.given(w)
			for range 3 {
				w.reconcile(never)
			}
			content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(w.kafka)
			if err != nil {
				t.Fatal(err)
			}
			flux, err := kstatus.Compute(&unstructured.Unstructured{Object: content})
			if w.expect(test.says); err != nil || flux.Status != test.want || w.asArgoSees() != test.want {
				t.Errorf("Flux sees %+v (%v) and Argo CD %s; want %s for %s", flux, err, w.asArgoSees(), test.want, w.conditions())
			}
		})
	}
}

func TestABrokerThatIsBackIsAskedBeforeTheClusterIsReady(t *testing.T) {
	for name, broker := range map[string]probe.Broker{
		"its volume is offline":  {Pod: broker0, Volumes: []kafka.Volume{{Name: "data", Error: "KAFKA_STORAGE_ERROR"}}},
		"it does not answer yet": {Pod: broker0, Error: "no such host"},
	} {
		t.Run(name, func(t *testing.T) {
			w := settled(t, small(t))
			edit(w, broker0, func(pod *corev1.Pod) { pod.Status.Conditions = nil })
			w.reconcile(never)
			w.runPods()
			w.health = probe.Health{Brokers: []probe.Broker{broker}}
			for look := range 3 {
				if w.reconcile(never); strings.Contains(w.conditions(), "{Ready True") {
					t.Fatalf("after %d looks: %s", look, w.conditions())
				}
			}
		})
	}
}
