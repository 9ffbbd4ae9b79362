package decide_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

func (w *world) annotateKafka(key, value string) {
	w.kafka = w.kafka.DeepCopy()
	metav1.SetMetaDataAnnotation(&w.kafka.ObjectMeta, key, value)
}

func TestVolumesThatWentWithTheirNode(t *testing.T) {
	const controller = "events-controller-2"
	one, two := map[string]string{"data-" + broker0: "n0"}, map[string]string{"data-" + broker0: "n0", "data-" + controller: "n1"}
	for name, test := range map[string]struct {
		consent, version string
		gone             map[string]string
		drained          bool
		says, wanted     string
	}{
		"no consent":        {"", "4.4.0", one, true, "NodeGone", ""},
		"a typo":            {"replce", "4.4.0", one, true, `"keep" applies`, ""},
		"consent":           {" Replace", "4.4.0", one, false, "ReplacingVolumes", "Storage Wipe " + broker0},
		"an outage":         {"replace", "4.4.0", two, false, "several nodes were lost at once: n0, n1", ""},
		"two drained nodes": {"replace", "4.4.0", two, true, "ReplacingVolumes", "Storage Wipe " + broker0 + ", Storage Wipe " + controller},
		"a static voter":    {"replace", "4.0.0", two, true, "static quorum", "Storage Wipe " + broker0},
	} {
		t.Run(name, func(t *testing.T) {
			w := settled(t, onVersion(t, test.version))
			w.annotateKafka(names.AnnotationLocalVolumes, test.consent)
			for pvc := range test.gone {
				if test.drained {
					w.ledger.Restarts = append(w.ledger.Restarts, roll.Restart{Pod: strings.TrimPrefix(pvc, "data-"), State: roll.Parked, DrainSince: &metav1.MicroTime{}})
				}
			}
			w.goneHosts = test.gone
			w.reconcile(never)
			if w.expect(test.says); w.wanted() != test.wanted {
				t.Errorf("wanted %q of the roller, want %q", w.wanted(), test.wanted)
			}
		})
	}
}

func TestOnlyAVolumeThatHasBeenUsedMustHaveData(t *testing.T) {
	w := settled(t, small(t))
	used := func() string { return all[*corev1.ConfigMap](w)[broker0].Data[launch.KeyUsed] }
	pvc := all[*corev1.PersistentVolumeClaim](w)["data-"+broker0]
	edit(w, broker0, func(pod *corev1.Pod) {
		failure := &corev1.ContainerStateTerminated{ExitCode: 1, Message: launch.BlankVolumes + ": " + string(pvc.UID)}
		pod.Status = corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{State: corev1.ContainerState{Terminated: failure}}}}
	})
	w.reconcile(never)
	if w.expect("VolumeBlank"); !strings.Contains(used(), string(pvc.UID)) {
		t.Fatalf("the used volumes are %q", used())
	}
	w.remove(pvc, false)
	w.reconcile(never)
	w.reconcile(never)
	if used() != "" || strings.Contains(w.conditions(), "VolumeBlank") {
		t.Errorf("a new PVC counts as used: %q, %s", used(), w.conditions())
	}
}

func TestTheQuorumIsConverted(t *testing.T) {
	w := settled(t, onVersion(t, "4.0.0"))
	w.annotateKafka(names.AnnotationQuorum, "dynamic")
	if w.settle(); w.converted {
		t.Fatal("Kafka 4.0 was asked")
	}
	w.expect("QuorumChangeHeld", "4.1 or later")

	w.apply(onVersion(t, "4.4.0"))
	w.annotateKafka(names.AnnotationQuorum, "dynamic")
	if w.settle(); w.converted {
		t.Fatal("Kafka was asked while its nodes ran 4.0")
	}
	for _, pod := range all[*corev1.Pod](w) {
		w.remove(pod, false)
	}
	for range 10 {
		if w.runPods(); !w.converted {
			w.reconcile(never)
		}
	}
	// The user changes their mind just too late.
	w.annotateKafka(names.AnnotationQuorum, "")
	w.settle()
	if data := all[*corev1.ConfigMap](w)[broker0].Data; data[launch.KeyControllers] == "" || strings.Count(w.wanted(), "Spec Restart") != len(w.pods()) {
		t.Errorf("the nodes look for the quorum at %q, and %q is wanted", data[launch.KeyControllers], w.wanted())
	}
}

func TestABadValueInASectionThatKafkaCanDoWithout(t *testing.T) {
	with := func(regex string) string {
		return small(t, "  kafka:\n", "  kafkaExporter: {topicRegex: "+regex+"}\n  kafka:\n")
	}
	w := settled(t, with("[a]"))
	w.expect("UnreadableSection", "topicRegex")
	w.apply(with("a"))
	w.settle()
	w.apply(with("[a]"))
	if w.settle(); !strings.Contains(strings.Join(w.keys(), " "), "Deployment/") {
		t.Error("the mistake has removed the exporter")
	}
	w.expect("InvalidSpec", "topicRegex")
}

func onVersion(t *testing.T, version string) string {
	return small(t, "4.4.0", version)
}
