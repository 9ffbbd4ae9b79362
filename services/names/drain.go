package names

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// drainTaints mark a node whose pods are being evicted. Not every drainer also cordons.
var drainTaints = []string{
	corev1.TaintNodeUnschedulable,
	corev1.TaintNodeOutOfService,
	"karpenter.sh/disrupted",
	"karpenter.sh/disruption",
	"ToBeDeletedByClusterAutoscaler",
	"cloud.google.com/impending-node-termination",
}

// Draining reports whether a node is cordoned or has a drainer's taint.
func Draining(node *corev1.Node) bool {
	return node.Spec.Unschedulable || slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool {
		return slices.Contains(drainTaints, taint.Key)
	})
}
