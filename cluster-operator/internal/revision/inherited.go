package revision

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
)

// inheritedPrefix starts the name of a revision that is a pod of Strimzi's.
const inheritedPrefix = "strimzi-"

// Inherit makes a revision of a definition from Strimzi's pod set. The pod starts by its own means, so of the plan only
// the rack's label counts, by which the roller learns the pod's rack.
func Inherit(definition *corev1.Pod, rackLabel string) *Record {
	return &Record{Pod: definition, Plan: launch.Plan{RackLabel: rackLabel}, Inherited: true}
}

// IsInherited reports whether a revision, by its name, is Strimzi's.
func IsInherited(name string) bool { return strings.HasPrefix(name, inheritedPrefix) }

// Restore gives a new pod of an inherited revision the annotations that Strimzi knows it by. They are not in its
// definition, where they would be taken for Ballast's own and leave the pod when another revision is wanted.
func (r *Record) Restore(pod *corev1.Pod) {
	if r == nil || !r.Inherited {
		return
	}
	for key, value := range r.Pod.Annotations {
		if _, has := pod.Annotations[key]; !has {
			metav1.SetMetaDataAnnotation(&pod.ObjectMeta, key, value)
		}
	}
}
