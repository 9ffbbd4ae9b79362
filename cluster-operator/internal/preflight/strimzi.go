package preflight

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
)

// StrimziActs has a blocker for each operator of Strimzi's that selects the cluster.
func StrimziActs(o *observed.Cluster) (blockers []Blocker) {
	for _, op := range takeover.Selecting(o.Extra.Operators, o.Kafka) {
		blocker := Blocker{Problem: "Strimzi's operator " + op.Pod + " selects the cluster"}
		switch {
		case op.Unreadable != "":
			blocker.Problem = fmt.Sprintf("Strimzi's operator %s may select the cluster, as its %s cannot be read from its pod", op.Pod, op.Unreadable)
			blocker.Fix = "give that variable a plain value"
		case len(op.Selector) == 0:
			blocker.Fix = fmt.Sprintf("label all of Strimzi's resources with %s, and set its %s to that", takeover.SuggestedSelector, takeover.SelectorVariable)
		default:
			blocker.Label = slices.Sorted(maps.Keys(op.Selector))[0]
			blocker.Fix = "remove the Kafka's label " + blocker.Label
		}
		blockers = append(blockers, blocker)
	}
	return blockers
}

// Exemption is the match condition that keeps a webhook away from the evictions of one cluster's pods. An eviction has
// no labels, so it goes by name: by the pools' names too if a neighbour's begins like this cluster's.
func Exemption(o *observed.Cluster) admissionv1.MatchCondition {
	k, pattern := o.Kafka, "^"+o.Kafka.Name+"-"
	if slices.ContainsFunc(o.Extra.Surroundings.Neighbours, func(other string) bool {
		return strings.HasPrefix(other, k.Name+"-") || strings.HasPrefix(k.Name, other+"-")
	}) {
		var sets []string
		for i := range o.PodSets {
			sets = append(sets, regexp.QuoteMeta(o.PodSets[i].Name))
		}
		slices.Sort(sets)
		pattern = "^(" + strings.Join(sets, "|") + ")-[0-9]+$"
	}
	return admissionv1.MatchCondition{
		Name:       k.Namespace + ".ballast.io/" + k.Name,
		Expression: fmt.Sprintf("request.namespace != '%s' || !request.name.matches('%s')", k.Namespace, pattern),
	}
}

// drainCleaners finds Strimzi's. It takes any pod with Strimzi's labels for its own, and answers its eviction with an error.
func (r *Report) drainCleaners(o *observed.Cluster) {
	exemption := Exemption(o)
	for _, configuration := range o.Extra.Surroundings.Webhooks {
		for _, hook := range configuration.Webhooks {
			if !isDrainCleaner(hook) || !covers(hook.NamespaceSelector, o.Extra.Surroundings.Namespace.Labels) ||
				slices.ContainsFunc(hook.MatchConditions, func(c admissionv1.MatchCondition) bool { return c.Name == exemption.Name }) {
				continue
			}
			patch := fmt.Sprintf(`{"webhooks": [{"name": %q, "matchConditions": [{"name": %q, "expression": %q}]}]}`, hook.Name, exemption.Name, exemption.Expression)
			r.block("Strimzi's Drain Cleaner sees the evictions of the cluster's pods, and would make every drain fail",
				fmt.Sprintf("kubectl patch validatingwebhookconfiguration %s -p '%s'", configuration.Name, strings.ReplaceAll(patch, "'", `\"`)))
		}
	}
}

func isDrainCleaner(hook admissionv1.ValidatingWebhook) bool {
	return strings.HasSuffix(hook.Name, ".strimzi.io") && slices.ContainsFunc(hook.Rules, func(rule admissionv1.RuleWithOperations) bool {
		return slices.Contains(rule.Resources, "pods/eviction")
	})
}

func covers(selector *metav1.LabelSelector, namespace map[string]string) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return selector == nil || err != nil || parsed.Matches(labels.Set(namespace))
}
