package cluster

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/names"
)

// managed returns one of each kind that the operator makes.
func managed() []client.Object {
	return []client.Object{
		&podset.StrimziPodSet{}, &corev1.Pod{}, &corev1.Service{}, &corev1.ConfigMap{}, &corev1.Secret{}, &corev1.ServiceAccount{},
		&corev1.PersistentVolumeClaim{}, &policyv1.PodDisruptionBudget{}, &networkingv1.Ingress{}, &networkingv1.NetworkPolicy{}, &appsv1.Deployment{},
	}
}

// LimitCache keeps out of a manager's cache whatever Ballast has not made.
func LimitCache(options *cache.Options) {
	options.DefaultTransform = slim
	options.ByObject = map[client.Object]cache.ByObject{}
	for _, kind := range managed() {
		options.ByObject[kind] = cache.ByObject{Label: labels.SelectorFromSet(labels.Set{names.LabelManagedBy: names.ManagedBy})}
	}
}

// slim keeps of a pod's spec only its node and its claims. No more is read, since a revision is never compared with the
// live pod, and pods are only ever patched.
func slim(object any) (any, error) {
	if meta, ok := object.(metav1.Object); ok && meta.GetManagedFields() != nil {
		meta.SetManagedFields(nil)
	}
	if pod, ok := object.(*corev1.Pod); ok {
		claims := slices.DeleteFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.PersistentVolumeClaim == nil })
		pod.Spec = corev1.PodSpec{NodeName: pod.Spec.NodeName, Volumes: slices.Clone(claims)}
	}
	return object, nil
}
