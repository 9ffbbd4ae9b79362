package pods

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/names"
)

// These list the keys that Ballast set on a pod, so that it removes only its own.
const (
	annotationOwnLabels      = "ballast.io/own-labels"
	annotationOwnAnnotations = "ballast.io/own-annotations"
)

// own gives a pod the wanted labels and annotations, and its owner.
func own(pod *corev1.Pod, set *podset.StrimziPodSet, wanted *corev1.Pod) {
	labels, annotations := maps.Clone(wanted.Labels), maps.Clone(wanted.Annotations)
	delete(annotations, names.AnnotationRevision)
	if pod.Labels == nil {
		pod.Labels = map[string]string{}
	}
	if pod.Annotations == nil {
		pod.Annotations = map[string]string{}
	}
	if revision.Of(pod) != revision.Of(wanted) {
		// The roles say what the pod runs, which only a restart changes.
		for _, role := range []string{names.LabelBrokerRole, names.LabelControllerRole} {
			if value, ok := pod.Labels[role]; ok {
				labels[role] = value
			}
		}
	}
	pod.Annotations[annotationOwnLabels] = replace(pod.Labels, pod.Annotations[annotationOwnLabels], labels)
	pod.Annotations[annotationOwnAnnotations] = replace(pod.Annotations, pod.Annotations[annotationOwnAnnotations], annotations)
	if metav1.GetControllerOf(pod) == nil {
		pod.OwnerReferences = append(pod.OwnerReferences, metav1.OwnerReference{
			APIVersion: podset.GroupVersion.String(), Kind: "StrimziPodSet", Name: set.Name, UID: set.UID, Controller: new(true),
		})
	}
	// The garbage collector cannot follow a version that the CRD has stopped serving.
	metav1.GetControllerOfNoCopy(pod).APIVersion = podset.GroupVersion.String()
}

// replace swaps the listed keys for the wanted entries, and returns the new list.
func replace(live map[string]string, listed string, wanted map[string]string) string {
	for key := range strings.SplitSeq(listed, ",") {
		delete(live, key)
	}
	maps.Copy(live, wanted)
	return strings.Join(slices.Sorted(maps.Keys(wanted)), ",")
}
