package decide_test

import (
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/services/api/podset"
)

func inKafka(line string) []string {
	return []string{"    listeners:", "    " + line + "\n    listeners:"}
}

func TestARefusedSpecWritesNothingOfItsOwn(t *testing.T) {
	listener := []string{"    config:", "      - {name: more, port: 9093, type: cluster-ip, tls: false}\n    config:", "replicas: 2", "replicas:  4"}
	for want, edits := range map[string][]string{
		"InvalidSpec spec.kafka.version": {"4.4.0", "1.0.0"},
		"cannot read the cluster":        {"4.4.0", "3.9.2"},
		"the image has no signature":     inKafka("image: unsigned"),
		"spec.kafka.listeners":           {"port: 9092", "port: 9091"},
	} {
		t.Run(want, func(t *testing.T) {
			w := settled(t, small(t))
			before := w.json(w.objects)
			w.apply(small(t, append(edits, listener...)...))
			w.settle()
			if w.expect(want); w.json(w.objects) != before || w.wanted() != "" {
				t.Fatalf("objects were changed, or restarts wanted: %s", w.wanted())
			}
			keys := strings.Join(w.keys(), " ")
			for _, key := range w.keys() {
				if object := w.objects[key]; object != nil && object.GetName() != identityMap && !strings.HasPrefix(key, "PersistentVolumeClaim") {
					w.remove(object, false)
				}
			}
			if w.settle(); strings.Join(w.keys(), " ") != keys {
				t.Errorf("under the last accepted spec there are only %v", w.keys())
			}
		})
	}
}

func TestWhatIsWantedOfTheRoller(t *testing.T) {
	annotatePod := func(key, value string) func(*world) {
		return func(w *world) { edit(w, broker0, func(pod *corev1.Pod) { pod.Annotations[key] = value }) }
	}
	spec := func(edits ...string) func(*world) { return func(w *world) { w.apply(small(w.T, edits...)) } }
	for name, test := range map[string]struct {
		change, undo func(*world)
		want         string
	}{
		"a live setting": {spec("hours: 24", "hours: 48"), spec(), ""},
		"a pool's heap":  {spec("roles: [broker]", "roles: [broker]\n  jvmOptions: {-Xmx: 256m}"), spec(), "Spec Restart " + broker0 + ", Spec Restart " + broker1},
		"fewer brokers":  {spec("replicas: 2", "replicas: 1"), spec(), "Scale Remove " + broker1},
		"a manual roll":  {annotatePod(render.AnnotationManualRoll, " True"), annotatePod(render.AnnotationManualRoll, "false"), "Manual Restart " + broker0},
		"a wipe":         {annotatePod(render.AnnotationWipe, "true"), annotatePod(render.AnnotationWipe, "no"), "Manual Wipe " + broker0},
	} {
		t.Run(name, func(t *testing.T) {
			w := settled(t, small(t))
			test.change(w)
			if w.settle(); w.wanted() != test.want {
				t.Errorf("got %q, want %q", w.wanted(), test.want)
			}
			test.undo(w)
			w.settle()
			if w.expect("Ready True"); w.wanted() != "" {
				t.Errorf("after the undo, %s is still wanted", w.wanted())
			}
		})
	}
}

func TestOnlyAResizeThatStaysPendingRestartsAPod(t *testing.T) {
	for name, test := range map[string]struct {
		podAge, pending time.Duration
		restart, warn   bool
	}{
		"pending for a minute": {podAge: 24 * time.Hour, pending: time.Minute},
		"pending for an hour":  {podAge: 24 * time.Hour, pending: time.Hour, restart: true},
		"just restarted":       {podAge: time.Second, pending: time.Hour},
		"restarted in vain":    {podAge: 30 * time.Minute, pending: time.Hour, warn: true},
	} {
		w := settled(t, small(t))
		w.now = all[*corev1.Pod](w)[broker0].CreationTimestamp.Add(test.podAge)
		edit(w, "data-"+broker0, func(pvc *corev1.PersistentVolumeClaim) {
			pvc.Status.Conditions = []corev1.PersistentVolumeClaimCondition{{
				Type: corev1.PersistentVolumeClaimFileSystemResizePending, Status: corev1.ConditionTrue, LastTransitionTime: metav1.NewTime(w.now.Add(-test.pending)),
			}}
		})
		w.reconcile(never)
		if (w.wanted() == "Storage Restart "+broker0) != test.restart || strings.Contains(w.conditions(), "PvcResizingWarning") != test.warn {
			t.Errorf("%s: %q is wanted, and the conditions are %s", name, w.wanted(), w.conditions())
		}
	}
}

func TestAnotherOperatorsClusterGetsNoWrite(t *testing.T) {
	w := newWorld(t, small(t))
	w.put(&podset.StrimziPodSet{ObjectMeta: metav1.ObjectMeta{Name: "events-broker"}})
	w.settle()
	if w.expect("ForeignPodSet"); len(w.objects) != 1 {
		t.Errorf("there are %v", w.keys())
	}
}
