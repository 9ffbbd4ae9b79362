package revision

import (
	"encoding/json"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
)

// AnnotationStartedWith holds, on a pod, each setting that its revision has otherwise than the spec, as after a live
// change. With it the revision can be made again when the node's ConfigMap has been deleted. Null stands for no value.
const AnnotationStartedWith = "ballast.io/started-with"

// maxStartedWith keeps a pod set far below etcd's limit.
const maxStartedWith = 2048

// NoteStartedWith sets AnnotationStartedWith on the definition of a revision, if it needs one.
func NoteStartedWith(definition *corev1.Pod, chosen, asked *Record) {
	if chosen.Inherited {
		return
	}
	differences := map[string]*string{}
	for _, key := range liveconfig.Differences(chosen.Plan.Config, asked.Plan.Config) {
		if differences[key] = nil; hasKey(chosen.Plan.Config, key) {
			differences[key] = new(chosen.Plan.Config[key])
		}
	}
	if len(differences) == 0 {
		return
	}
	if text := encode(differences); len(text) <= maxStartedWith {
		metav1.SetMetaDataAnnotation(&definition.ObjectMeta, AnnotationStartedWith, string(text))
	}
}

func hasKey(config map[string]string, key string) bool {
	_, ok := config[key]
	return ok
}

// recovered makes a pod's revision again from what the spec asks, or returns nil. The name proves the result.
func (forms Forms) recovered(pod *corev1.Pod) *Record {
	if Of(pod) == "" || len(forms) == 0 {
		return nil
	}
	var differences map[string]*string
	_ = json.Unmarshal([]byte(pod.Annotations[AnnotationStartedWith]), &differences) // Most pods have none.
	config := map[string]string{}
	maps.Copy(config, forms[0].Plan.Config)
	for key, value := range differences {
		if delete(config, key); value != nil {
			config[key] = *value
		}
	}
	for _, form := range forms {
		if record := form.WithConfig(config); record.Name() == Of(pod) {
			return record
		}
	}
	return nil
}
