package validate

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
)

// racks warns if brokers are told their rack and nothing puts them in different ones. Strimzi did that until 0.49.
func (r *Report) racks(c *render.Cluster) {
	rack, brokers := c.Kafka.Spec.Kafka.Rack, c.Brokers()
	if rack == nil || rack.Type == "environment-variable" || len(brokers) < 2 {
		return
	}
	for _, n := range slices.CompactFunc(brokers, func(a, b render.Node) bool { return a.Pool == b.Pool }) {
		if !placedBy(&c.Pod(n).Spec, rack.TopologyKey) {
			r.warn("RackNotSpread", "spec.kafka.rack", "nothing spreads the brokers of the pool %s over %s, so all may run in one rack: "+
				"add template.pod.topologySpreadConstraints with that topologyKey", n.Pool.Name, rack.TopologyKey)
		}
	}
}

// placedBy reports whether a rule spreads a pod over a label's values, or ties it to some of them.
func placedBy(pod *corev1.PodSpec, label string) bool {
	var keys []string
	for _, rule := range pod.TopologySpreadConstraints {
		keys = append(keys, rule.TopologyKey)
	}
	if apart := pod.Affinity.PodAntiAffinity; apart != nil {
		for _, rule := range apart.RequiredDuringSchedulingIgnoredDuringExecution {
			keys = append(keys, rule.TopologyKey)
		}
		for _, rule := range apart.PreferredDuringSchedulingIgnoredDuringExecution {
			keys = append(keys, rule.PodAffinityTerm.TopologyKey)
		}
	}
	for _, term := range pod.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms {
		for _, rule := range term.MatchExpressions {
			if rule.Operator == corev1.NodeSelectorOpIn {
				keys = append(keys, rule.Key)
			}
		}
	}
	return slices.Contains(keys, label)
}
