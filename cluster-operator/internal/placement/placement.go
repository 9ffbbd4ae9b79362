// Package placement says whether a pod that left its Kubernetes node would find another. It leans towards no, and leaves
// out what it cannot know from nodes, volumes and the cluster's own pods: free room, and the pods of others.
package placement

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/ballast-kafka/ballast/services/names"
)

// Cluster is what the answer depends on.
type Cluster struct {
	Nodes []corev1.Node
	// Pods are those of the pod's Kafka cluster.
	Pods []*corev1.Pod
}

// Obstacle says what keeps a pod, with these volumes, from every other node. It is empty if one would take it.
func (c Cluster) Obstacle(pod *corev1.Pod, volumes []corev1.PersistentVolume) string {
	candidates := slices.Clone(c.Nodes)
	for _, rule := range []struct {
		obstacle string
		allows   func(*corev1.Node) bool
	}{
		{"no other node is Ready and schedulable", func(node *corev1.Node) bool { return node.Name != pod.Spec.NodeName && open(node) }},
		{"no other schedulable node can mount its volumes", func(node *corev1.Node) bool { return mounts(node, volumes) }},
		{"its node affinity and tolerations allow no other schedulable node", func(node *corev1.Node) bool { return admits(node, pod) }},
		{"its pod affinity and topology spread constraints allow no other schedulable node", func(node *corev1.Node) bool { return c.spreads(node, pod) }},
	} {
		if candidates = slices.DeleteFunc(candidates, func(node corev1.Node) bool { return !rule.allows(&node) }); len(candidates) == 0 {
			return rule.obstacle
		}
	}
	return ""
}

func open(node *corev1.Node) bool {
	return !names.Draining(node) && slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	})
}

func mounts(node *corev1.Node, volumes []corev1.PersistentVolume) bool {
	return !slices.ContainsFunc(volumes, func(volume corev1.PersistentVolume) bool {
		return volume.Spec.NodeAffinity != nil && !selects(volume.Spec.NodeAffinity.Required, node)
	})
}

func admits(node *corev1.Node, pod *corev1.Pod) bool {
	for _, taint := range node.Spec.Taints {
		tolerates := func(t corev1.Toleration) bool {
			return (t.Effect == "" || t.Effect == taint.Effect) && (t.Key == "" || t.Key == taint.Key) && (t.Operator == corev1.TolerationOpExists || t.Value == taint.Value)
		}
		if taint.Effect != corev1.TaintEffectPreferNoSchedule && !slices.ContainsFunc(pod.Spec.Tolerations, tolerates) {
			return false
		}
	}
	if affinity := pod.Spec.Affinity; affinity != nil && affinity.NodeAffinity != nil && !selects(affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution, node) {
		return false
	}
	return labels.SelectorFromSet(pod.Spec.NodeSelector).Matches(labels.Set(node.Labels))
}

var operators = map[corev1.NodeSelectorOperator]selection.Operator{
	corev1.NodeSelectorOpIn: selection.In, corev1.NodeSelectorOpNotIn: selection.NotIn,
	corev1.NodeSelectorOpExists: selection.Exists, corev1.NodeSelectorOpDoesNotExist: selection.DoesNotExist,
	corev1.NodeSelectorOpGt: selection.GreaterThan, corev1.NodeSelectorOpLt: selection.LessThan,
}

func selects(selector *corev1.NodeSelector, node *corev1.Node) bool {
	all := func(rules []corev1.NodeSelectorRequirement, values labels.Set) bool {
		return !slices.ContainsFunc(rules, func(rule corev1.NodeSelectorRequirement) bool {
			requirement, err := labels.NewRequirement(rule.Key, operators[rule.Operator], rule.Values)
			return err != nil || !requirement.Matches(values)
		})
	}
	return selector == nil || slices.ContainsFunc(selector.NodeSelectorTerms, func(term corev1.NodeSelectorTerm) bool {
		return all(term.MatchExpressions, node.Labels) && all(term.MatchFields, labels.Set{metav1.ObjectNameField: node.Name})
	})
}

// spreads takes a node that is no worse than the pod's own, by each rule that names other pods.
func (c Cluster) spreads(node *corev1.Node, pod *corev1.Pod) bool {
	own := c.labelsOf(pod.Spec.NodeName)
	for _, rule := range pod.Spec.TopologySpreadConstraints {
		domain, has := node.Labels[rule.TopologyKey]
		count := func(domain string) int { return c.count(pod, rule.LabelSelector, rule.TopologyKey, domain) }
		if rule.WhenUnsatisfiable == corev1.DoNotSchedule && (!has || count(domain) > count(own[rule.TopologyKey])) {
			return false
		}
	}
	affinity := pod.Spec.Affinity
	if affinity != nil && affinity.PodAffinity != nil {
		for _, rule := range affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
			if node.Labels[rule.TopologyKey] != own[rule.TopologyKey] {
				return false
			}
		}
	}
	if affinity != nil && affinity.PodAntiAffinity != nil {
		for _, rule := range affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
			if domain, has := node.Labels[rule.TopologyKey]; has && c.count(pod, rule.LabelSelector, rule.TopologyKey, domain) > 0 {
				return false
			}
		}
	}
	return true
}

// count is that of the other pods that a selector matches in one domain.
func (c Cluster) count(pod *corev1.Pod, selector *metav1.LabelSelector, key, domain string) (n int) {
	matcher, err := metav1.LabelSelectorAsSelector(selector)
	for _, other := range c.Pods {
		if other.Name != pod.Name && (err != nil || matcher.Matches(labels.Set(other.Labels))) && c.labelsOf(other.Spec.NodeName)[key] == domain {
			n++
		}
	}
	return n
}

func (c Cluster) labelsOf(name string) map[string]string {
	for i := range c.Nodes {
		if c.Nodes[i].Name == name {
			return c.Nodes[i].Labels
		}
	}
	return nil
}
