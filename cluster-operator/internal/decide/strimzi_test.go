package decide_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/survey"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// strimzisSide is the part of a world that Strimzi has made.
type strimzisSide struct {
	// files are those that each of its pods starts from.
	files map[string]string
	// dynamic are the settings that have been changed live.
	dynamic      map[string]string
	metadata     string
	surroundings takeover.Surroundings
	// restarts counts the pods that the roller has stopped.
	restarts map[string]int
}

const strimzisID = "c3RhbmQtaW4tY2x1c3Rlcg"

// underStrimzi has Ballast installed beside it.
func underStrimzi(t *testing.T) *world {
	w := newWorld(t, fixture.StrimziManifest(t))
	w.strimzi = &strimzisSide{
		files: map[string]string{}, dynamic: map[string]string{"log.retention.ms": "172800000"}, metadata: "4.3-IV0", restarts: map[string]int{},
	}
	for _, object := range fixture.StrimziObjects(t, string(w.kafka.UID)) {
		w.put(object)
	}
	for name := range w.observe().Listed {
		id, _ := names.NodeID(name)
		w.disks["data-"+name] = launch.Contents{NodeID: &id, ClusterID: strimzisID, Quorum: launch.QuorumStatic}
		w.strimzi.files[name] = all[*corev1.ConfigMap](w)[name].Data[launch.KeyServerConfig]
	}
	return w
}

// wish also takes the cluster from Strimzi's selector.
func (w *world) wish(value string) {
	w.kafka = w.kafka.DeepCopy()
	w.kafka.Labels = nil
	metav1.SetMetaDataAnnotation(&w.kafka.ObjectMeta, takeover.Annotation, value)
}

func (w *world) selectByStrimzi() {
	w.kafka = w.kafka.DeepCopy()
	w.kafka.Labels = map[string]string{"app.kubernetes.io/operator": "strimzi"}
}

func (w *world) lookUpStrimzi(o *observed.Cluster, lookups observed.Lookups) {
	if lookups.Operators {
		var pods []corev1.Pod
		for _, pod := range all[*corev1.Pod](w) {
			if pod.Labels[takeover.LabelKind] == takeover.KindOperator {
				pods = append(pods, *pod)
			}
		}
		o.Extra.Operators = takeover.Operators(pods)
	}
	if lookups.Inventory {
		o.Extra.Inventory = &takeover.Inventory{}
		for _, key := range w.keys() {
			if w.objects[key].GetLabels()[takeover.LabelKind] == "Kafka" || strings.HasPrefix(key, "Secret/") {
				o.Extra.Inventory.Objects = append(o.Extra.Inventory.Objects, w.objects[key])
			}
		}
	}
	if lookups.Surroundings {
		o.Extra.Surroundings = &w.strimzi.surroundings
	}
}

// survey answers from the files, and from what has been changed live.
func (w *world) survey(question survey.Question) *survey.Result {
	answer := survey.Answer{ClusterID: strimzisID, Leader: 1, ActiveBroker: -1, Settings: map[string]map[string]liveconfig.Value{}}
	answer.MetadataLevel, _ = versions.MetadataLevel(w.strimzi.metadata)
	for pod, text := range w.strimzi.files {
		file, err := launch.ReadProperties(text)
		if err != nil {
			w.Fatal(err)
		}
		answer.Settings[pod] = map[string]liveconfig.Value{}
		for key, value := range file {
			answer.Settings[pod][key] = liveconfig.Value{Text: &value, Static: true}
		}
		answer.Settings[pod]["ssl.endpoint.identification.algorithm"] = liveconfig.Value{Text: new("HTTPS"), Static: true, Default: new("https")}
		for key, value := range w.strimzi.dynamic {
			answer.Settings[pod][key] = liveconfig.Value{Text: &value, Dynamic: true}
		}
	}
	return &survey.Result{Task: question, Answer: answer}
}

// startInherited fails the test where Strimzi's container would not find what it started from before.
func (w *world) startInherited(pod *corev1.Pod, configMap *corev1.ConfigMap) bool {
	if configMap.Data[launch.KeyServerConfig] != w.strimzi.files[pod.Name] || w.objects["Role/events-kafka"] == nil {
		w.Fatalf("%s cannot start as Strimzi made it, from %v", pod.Name, configMap.Data)
	}
	return true
}

// rollOne plays the roller for one restart, and reports whether one was wanted.
func (w *world) rollOne() bool {
	for _, want := range w.decision.Restarts {
		if pod := all[*corev1.Pod](w)[want.Pod]; pod != nil && want.Action == roll.ActionRestart && revision.Of(pod) != revision.Of(w.observe().Listed[want.Pod]) {
			w.strimzi.restarts[pod.Name]++
			w.remove(pod, false)
			return true
		}
	}
	return false
}

// advance runs everything but the roller, past the time that Strimzi gets for its last writes.
func (w *world) advance() {
	w.settle()
	w.now = w.now.Add(time.Minute)
	w.settle()
}

func (w *world) rollAll() {
	for w.advance(); w.rollOne(); {
		w.settle()
	}
}

func (w *world) phase() takeover.Phase {
	if record := w.observe().StoredTakeover(); record != nil {
		return record.Phase
	}
	return ""
}

// events are the messages that Ballast has sent while the status was Strimzi's.
func (w *world) events() (text string) {
	for _, event := range all[*eventsv1.Event](w) {
		text += event.Reason + ": " + event.Note + "\n"
	}
	return text
}

// state is every object but the Events, and the status.
func (w *world) state() string {
	objects := maps.Clone(w.objects)
	maps.DeleteFunc(objects, func(key string, _ client.Object) bool { return strings.HasPrefix(key, "Event/") })
	return w.json(objects) + w.conditions()
}

// strimziRolls is what Strimzi does with a cluster that it selects again.
func (w *world) strimziRolls() {
	for _, object := range fixture.StrimziObjects(w, string(w.kafka.UID)) {
		switch theirs := object.(type) {
		case *corev1.ConfigMap:
			if old := all[*corev1.ConfigMap](w)[theirs.Name]; old != nil && theirs.Data != nil {
				merged := maps.Clone(old.Data)
				maps.Copy(merged, theirs.Data)
				theirs.Data = merged
			}
			w.put(theirs)
		case *corev1.Pod, *podset.StrimziPodSet:
			w.put(object)
		}
	}
}

func (w *world) strimzisPods() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.observe().Listed)), func(name string) bool {
		return !strings.HasPrefix(all[*corev1.Pod](w)[name].Spec.Containers[0].Image, "strimzi/")
	})
}
