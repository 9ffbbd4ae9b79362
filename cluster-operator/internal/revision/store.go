package revision

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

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
func LastGood(configMap *corev1.ConfigMap) string {
	if configMap == nil {
		return ""
	}
	return configMap.Annotations[AnnotationLastGood]
}

// Load reads a revision from a node's ConfigMap. It returns nil if that is not there, or is not what its name says.
func Load(configMap *corev1.ConfigMap, name string) *Record {
	if configMap == nil {
		return nil
	}
	var record Record
	if err := json.Unmarshal([]byte(configMap.Data[launch.RecordKey(name)]), &record); err != nil {
		return nil
	}
	if record.Pod == nil || len(record.Pod.Spec.InitContainers) == 0 && !record.Inherited || record.Name() != name {
		return nil
	}
	return &record
}

// LoadHistory loads each of a node's revisions once; mostly all three are the same. One that the ConfigMap has lost is
// made again from the forms, if the spec still gives it.
func LoadHistory(configMap *corev1.ConfigMap, running, wanted *corev1.Pod, forms Forms) History {
	loaded := map[string]*Record{}
	load := func(name string, pod *corev1.Pod) *Record {
		if loaded[name] == nil {
			loaded[name] = Load(configMap, name)
		}
		if loaded[name] == nil {
			loaded[name] = forms.recovered(pod)
		}
		return loaded[name]
	}
	return History{Running: load(Of(running), running), Wanted: load(Of(wanted), wanted), LastGood: load(LastGood(configMap), nil)}
}

// keySpent lists the revisions that the node can no longer start from.
const keySpent = "spent-revisions"

// NoteSpent keeps a node from returning on those of its revisions that are no longer possible.
func NoteSpent(next *corev1.ConfigMap, history History, possible func(*launch.Plan) bool) {
	var spent []string
	for _, record := range history.Records() {
		if !possible(&record.Plan) && !slices.Contains(spent, record.Name()) {
			spent = append(spent, record.Name())
		}
	}
	if len(spent) > 0 {
		next.Data[keySpent] = strings.Join(spent, " ")
	}
}

// Fallback is the last good revision, if the node can still start from it, and otherwise nil.
func Fallback(configMap *corev1.ConfigMap) *Record {
	name := LastGood(configMap)
	if configMap == nil || slices.Contains(strings.Fields(configMap.Data[keySpent]), name) {
		return nil
	}
	return Load(configMap, name)
}

func successorKey(revision string) string { return "successor-of-" + revision }

// IsKey reports whether a key of a node's ConfigMap holds a revision, or names a successor.
func IsKey(key string) bool {
	isRecord, _ := path.Match(launch.RecordKey("*"), key)
	return isRecord || strings.HasPrefix(key, successorKey(""))
}

// Successor returns the revision with better defaults that a pod on this one takes at its next restart, or "".
func Successor(configMap *corev1.ConfigMap, revision string) string {
	if configMap == nil {
		return ""
	}
	return configMap.Data[successorKey(revision)]
}

// Save puts the wanted revision in next, with its successor if it has one, and those of the history. It drops others only
// when it adds one, so a pod that is being created at this moment still finds its own.
func Save(next, old *corev1.ConfigMap, wanted, successor *Record, history History) {
	needed, added := append(history.Records(), wanted), false
	if successor != nil {
		needed, next.Data[successorKey(wanted.Name())] = append(needed, successor), successor.Name()
	}
	for _, record := range slices.Compact(needed) {
		name := record.Name()
		key := launch.RecordKey(name)
		switch {
		case next.Data[key] != "":
		case Load(old, name) != nil:
			next.Data[key] = old.Data[key]
		default:
			next.Data[key], added = string(encode(record)), true
		}
	}
	if added {
		return
	}
	for key, text := range old.Data {
		if isRecord, _ := path.Match(launch.RecordKey("*"), key); isRecord {
			next.Data[key] = text
		}
	}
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
