package cluster

import (
	"context"
	"slices"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// This is a time and not a count, because Prometheus sees no increase in a counter that first appears as 1.
var lastUnguarded = promauto.With(metrics.Registry).NewGaugeVec(prometheus.GaugeOpts{
	Name: "ballast_unguarded_eviction_timestamp_seconds", Help: "When a pod was last evicted without the webhook being asked.",
}, []string{"namespace", "cluster"})

// unguarded reports whether a pod is being evicted past the webhook. The API server marks an evicted pod before it
// deletes it, and the webhook admits only the eviction of a pod that is already terminating.
func unguarded(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.DisruptionTarget && c.Status == corev1.ConditionTrue && c.Reason == "EvictionByEvictionAPI"
	})
}

// noteEviction looks at each update of a pod, since the mark is gone with the pod before a reconcile would see it.
func noteEviction(_ context.Context, update event.UpdateEvent, _ workqueue.TypedRateLimitingInterface[ctrl.Request]) {
	pod := update.ObjectNew.(*corev1.Pod)
	if roll.IsClusterPod(pod.Labels[names.LabelCluster], pod) && unguarded(pod) && !unguarded(update.ObjectOld.(*corev1.Pod)) {
		ctrl.Log.Error(nil, "A pod was evicted without the webhook being asked", "namespace", pod.Namespace, "pod", pod.Name)
		lastUnguarded.WithLabelValues(pod.Namespace, pod.Labels[names.LabelCluster]).SetToCurrentTime()
	}
}
