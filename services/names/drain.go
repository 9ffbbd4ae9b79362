package names

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// removalTaints mark a node that is about to be deleted, and drainTaints any other whose pods are being evicted. Not every
// drainer also cordons.
var (
	removalTaints = []string{"karpenter.sh/disrupted", "karpenter.sh/disruption", "ToBeDeletedByClusterAutoscaler"}
	drainTaints   = []string{corev1.TaintNodeUnschedulable, corev1.TaintNodeOutOfService, "cloud.google.com/impending-node-termination"}
)

func tainted(node *corev1.Node, keys []string) bool {
	return slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return slices.Contains(keys, taint.Key) })
}

// Draining reports whether a node is cordoned or has a drainer's taint.
func Draining(node *corev1.Node) bool {
	return node.Spec.Unschedulable || tainted(node, drainTaints) || BeingRemoved(node)
}

// BeingRemoved reports whether a node has the taint of a drainer that deletes it afterwards.
func BeingRemoved(node *corev1.Node) bool { return tainted(node, removalTaints) }

// TiedTo returns the label of the one Kubernetes node that can mount a volume, and its value, if there is only one.
func TiedTo(volume *corev1.PersistentVolume) (label, host string) {
	affinity := volume.Spec.NodeAffinity
	if affinity == nil || affinity.Required == nil || len(affinity.Required.NodeSelectorTerms) != 1 {
		return "", ""
	}
	for _, rule := range affinity.Required.NodeSelectorTerms[0].MatchExpressions {
		// Drivers of local disks have labels of their own for the node, such as topology.topolvm.io/node.
		perNode := strings.HasSuffix(rule.Key, "/hostname") || strings.HasSuffix(rule.Key, "/node") || strings.HasSuffix(rule.Key, "/nodename")
		if perNode && rule.Operator == corev1.NodeSelectorOpIn && len(rule.Values) == 1 {
			return rule.Key, rule.Values[0]
		}
	}
	return "", ""
}
