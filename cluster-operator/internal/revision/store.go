package revision

import (
	"encoding/json"
	"path"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// AnnotationLastGood is, on a node's ConfigMap, the last revision that the node ran well on.
const AnnotationLastGood = "ballast.io/last-good-revision"

// Of returns a pod's revision, and "" for no pod.
func Of(pod *corev1.Pod) string {
	if pod == nil {
		return ""
	}
	return pod.Annotations[names.AnnotationRevision]
}

// LastGood returns the last revision that a node ran well on, and "" if there is none.
func LastGood(store *corev1.ConfigMap) string {
	if store == nil {
		return ""
	}
	return store.Annotations[AnnotationLastGood]
}

// Load reads a revision from a node's ConfigMap. It returns nil if that is not there, or is not what its name says.
func Load(store *corev1.ConfigMap, name string) *Record {
	if store == nil {
		return nil
	}
	var record Record
	if err := json.Unmarshal([]byte(store.Data[launch.RecordKey(name)]), &record); err != nil {
		return nil
	}
	if record.Pod == nil || len(record.Pod.Spec.InitContainers) == 0 || record.Name() != name {
		return nil
	}
	return &record
}

// LoadHistory loads each of a node's revisions once; mostly all three are the same.
func LoadHistory(store *corev1.ConfigMap, running, wanted *corev1.Pod) History {
	loaded := map[string]*Record{}
	load := func(name string) *Record {
		if loaded[name] == nil {
			loaded[name] = Load(store, name)
		}
		return loaded[name]
	}
	return History{Running: load(Of(running)), LastGood: load(LastGood(store)), Wanted: load(Of(wanted))}
}

// Save puts the wanted revision in next, with those of the old ConfigMap that are still needed. It drops others only
// when it adds one, so a pod that is being created at this moment still finds its own.
func Save(next, old *corev1.ConfigMap, wanted *Record, needed ...string) {
	name := wanted.Name()
	if Load(old, name) != nil {
		for key, text := range old.Data {
			if isRecord, _ := path.Match(launch.RecordKey("*"), key); isRecord {
				next.Data[key] = text
			}
		}
		return
	}
	for _, name := range needed {
		if Load(old, name) != nil {
			next.Data[launch.RecordKey(name)] = old.Data[launch.RecordKey(name)]
		}
	}
	next.Data[launch.RecordKey(name)] = string(encode(wanted))
}

// Ready reports whether a pod exists, is ready, and is not on its way out.
func Ready(pod *corev1.Pod) bool {
	if pod == nil || pod.DeletionTimestamp != nil {
		return false
	}
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodReady {
			return condition.Status == corev1.ConditionTrue
		}
	}
	return false
}

// RunsWell reports whether a pod has earned its revision the name of last good.
func RunsWell(pod *corev1.Pod, ledger *roll.Ledger) bool {
	return Ready(pod) && UnderWay(ledger, pod.Name) == nil && (ledger.Halt == nil || ledger.Halt.Pod != pod.Name)
}

// UnderWay returns the latest restart that has stopped a pod of this name and has not finished, or nil.
func UnderWay(ledger *roll.Ledger, pod string) *roll.Restart {
	for i := len(ledger.Restarts) - 1; i >= 0; i-- {
		if restart := &ledger.Restarts[i]; restart.Pod == pod && restart.State.UnderWay() {
			return restart
		}
	}
	return nil
}
