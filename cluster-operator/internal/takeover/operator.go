package takeover

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

const (
	// LabelKind is KindOperator on the pods of Strimzi's operator, whether that came from Helm, plain YAML or OLM.
	LabelKind, KindOperator = "strimzi.io/kind", "cluster-operator"
	// SelectorVariable limits Strimzi's operator to the resources with some labels.
	SelectorVariable = "STRIMZI_CUSTOM_RESOURCE_SELECTOR"
	// SuggestedSelector is one that Strimzi does not copy to pods, so that adding it restarts none.
	SuggestedSelector = "app.kubernetes.io/operator=strimzi"
)

// Operator is one pod of Strimzi's cluster operator.
type Operator struct {
	// Pod is NAMESPACE/NAME.
	Pod   string
	Ready bool
	// Namespaces is empty if it watches all.
	Namespaces []string
	Selector   labels.Set
	// Unreadable names a variable whose value comes from elsewhere. The operator is then taken to select every cluster.
	Unreadable string
	// Versions are those of Kafka that it can run, as its Deployment lists them: the default last.
	Versions []string
	// ZooKeeper says that it can run one.
	ZooKeeper bool
}

var annotationField = regexp.MustCompile(`^metadata\.annotations\['(.+)'\]$`)

// Operators reads the pods with the label KindOperator. One that is terminating still acts.
func Operators(pods []corev1.Pod) []Operator {
	operators := []Operator{}
	for i := range pods {
		pod := &pods[i]
		if pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded {
			continue
		}
		op := Operator{Pod: pod.Namespace + "/" + pod.Name, Selector: labels.Set{}}
		op.Ready = pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
			return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
		})
		for _, container := range pod.Spec.Containers {
			for _, variable := range container.Env {
				op.read(pod, variable)
			}
		}
		operators = append(operators, op)
	}
	slices.SortFunc(operators, func(a, b Operator) int { return strings.Compare(a.Pod, b.Pod) })
	return operators
}

func (op *Operator) read(pod *corev1.Pod, variable corev1.EnvVar) {
	value, known := valueOf(pod, variable)
	items := strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' || r == '\n' || r == '\t' || r == '\r' })
	switch variable.Name {
	case "STRIMZI_NAMESPACE":
		if op.Namespaces = items; slices.Contains(items, "*") {
			op.Namespaces = nil
		}
	case SelectorVariable:
		selector, err := labels.ConvertSelectorToLabelsMap(strings.TrimSpace(value))
		if op.Selector = selector; !known || err != nil {
			op.Selector, op.Unreadable = labels.Set{}, variable.Name
		}
	case "STRIMZI_KAFKA_IMAGES":
		op.Versions = nil
		for _, item := range items {
			version, _, _ := strings.Cut(item, "=")
			op.Versions = append(op.Versions, version)
		}
		slices.Sort(op.Versions) // No part of a Kafka version that is supported has two digits.
	case "STRIMZI_KAFKA_MIRROR_MAKER_IMAGES": // The first MirrorMaker was dropped in the same release as ZooKeeper.
		op.ZooKeeper = true
	}
}

// valueOf knows the two fields that Strimzi's installs take a variable from. OLM leaves its annotation empty for all namespaces.
func valueOf(pod *corev1.Pod, variable corev1.EnvVar) (value string, known bool) {
	from := variable.ValueFrom
	switch {
	case from == nil:
		return variable.Value, true
	case from.FieldRef == nil:
		return "", false
	case from.FieldRef.FieldPath == "metadata.namespace":
		return pod.Namespace, true
	}
	if key := annotationField.FindStringSubmatch(from.FieldRef.FieldPath); key != nil {
		return pod.Annotations[key[1]], true
	}
	return "", false
}

// Watches reports whether the operator serves a namespace.
func (op Operator) Watches(namespace string) bool {
	return len(op.Namespaces) == 0 || slices.Contains(op.Namespaces, namespace)
}

// Selects reports whether the operator acts on a Kafka.
func (op Operator) Selects(kafka metav1.Object) bool {
	return op.Watches(kafka.GetNamespace()) && op.Selector.AsSelector().Matches(labels.Set(kafka.GetLabels()))
}

// Selecting are the operators that act on a Kafka.
func Selecting(operators []Operator, kafka metav1.Object) []Operator {
	return slices.DeleteFunc(slices.Clone(operators), func(op Operator) bool { return !op.Selects(kafka) })
}
