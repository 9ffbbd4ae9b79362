package roll

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/services/names"
)

// IsClusterPod reports whether a pod is a node of the cluster by its own name and labels, and no controller but a pod
// set has it. That holds also while its pod set is missing, or has not adopted it.
func IsClusterPod(cluster string, pod metav1.Object) bool {
	_, err := names.NodeID(pod.GetName())
	labels, controller := pod.GetLabels(), metav1.GetControllerOf(pod)
	return err == nil && strings.HasPrefix(pod.GetName(), cluster+"-") &&
		labels[names.LabelManagedBy] == names.ManagedBy && labels[names.LabelCluster] == cluster &&
		(controller == nil || controller.Kind == "StrimziPodSet")
}
