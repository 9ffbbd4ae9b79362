package roll

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/services/names"
)

// IsClusterPod is Target.Has for a Kafka.
func IsClusterPod(cluster string, pod metav1.Object) bool { return Target{KindKafka, cluster}.Has(pod) }

// Has reports whether a pod is the target's by its own name and labels, and no controller but a pod set has it. That holds
// also while its pod set is missing, or has not adopted it.
func (t Target) Has(pod metav1.Object) bool {
	_, err := names.NodeID(pod.GetName())
	labels, controller := pod.GetLabels(), metav1.GetControllerOf(pod)
	return err == nil && strings.HasPrefix(pod.GetName(), t.Name+"-") &&
		labels[names.LabelManagedBy] == names.ManagedBy && TargetOf(pod) == t &&
		(controller == nil || controller.Kind == "StrimziPodSet")
}
