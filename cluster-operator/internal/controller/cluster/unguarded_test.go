package cluster

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"github.com/ballast-kafka/ballast/services/names"
)

func TestOnlyANodesEvictionNeedsTheWebhook(t *testing.T) {
	for name, counts := range map[string]bool{"k-broker-0": true, "k-kafka-exporter-5d8f7-x2k9p": false} {
		before := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: name, Name: name, Labels: map[string]string{names.LabelCluster: "k", names.LabelManagedBy: names.ManagedBy}}}
		after := before.DeepCopy()
		after.Status.Conditions = []corev1.PodCondition{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Reason: "EvictionByEvictionAPI"}}
		if noteEviction(t.Context(), event.UpdateEvent{ObjectOld: before, ObjectNew: after}, nil); lastUnguarded.DeleteLabelValues(name, "k") != counts {
			t.Errorf("the eviction of %s counts: %t", name, !counts)
		}
	}
}
