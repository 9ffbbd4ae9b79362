package target

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/names"
)

// ConfigureCache keeps in memory only Ballast's own objects, and only the few fields that are read from there.
func ConfigureCache(options *cache.Options) {
	ours := labels.SelectorFromSet(labels.Set{names.LabelManagedBy: names.ManagedBy})
	options.DefaultTransform = slim
	options.ByObject = map[client.Object]cache.ByObject{
		&corev1.Pod{}:           {Label: ours},
		&podset.StrimziPodSet{}: {Label: ours},
	}
}

func slim(object any) (any, error) {
	identity := func(m metav1.ObjectMeta) metav1.ObjectMeta {
		return metav1.ObjectMeta{Namespace: m.Namespace, Name: m.Name, UID: m.UID, ResourceVersion: m.ResourceVersion}
	}
	switch o := object.(type) {
	case *corev1.Pod:
		pod := &corev1.Pod{ObjectMeta: identity(o.ObjectMeta), Spec: corev1.PodSpec{NodeName: o.Spec.NodeName}}
		pod.Labels = map[string]string{names.LabelCluster: o.Labels[names.LabelCluster], names.LabelKind: o.Labels[names.LabelKind]}
		return pod, nil
	case *corev1.Node:
		node := &corev1.Node{ObjectMeta: identity(o.ObjectMeta), Spec: corev1.NodeSpec{Unschedulable: o.Spec.Unschedulable, Taints: o.Spec.Taints}}
		if kubeNodeReady(o) {
			node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
		}
		return node, nil
	case metav1.Object:
		o.SetManagedFields(nil)
	}
	return object, nil
}
