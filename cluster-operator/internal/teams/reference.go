package teams

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/services/names"
)

// ClusterOf is the cluster that a topic, a user or a user's Secret is for: NAME, or for a team's NAMESPACE/NAME. A
// change of either part is therefore a move to another cluster.
func ClusterOf(object metav1.Object) string {
	name, namespace := object.GetLabels()[names.LabelCluster], object.GetAnnotations()[names.AnnotationClusterNamespace]
	if name == "" || namespace == "" || namespace == object.GetNamespace() {
		return name
	}
	return namespace + "/" + name
}

// Reference is what ClusterOf gives for the teams of a Kafka.
func Reference(kafka metav1.Object) string { return kafka.GetNamespace() + "/" + kafka.GetName() }

// Referred is the Kafka that a team's resource names. For any other resource, it is the name without a namespace.
func Referred(cluster string) (kafka types.NamespacedName, team bool) {
	last := strings.LastIndexByte(cluster, '/')
	return types.NamespacedName{Namespace: cluster[:max(last, 0)], Name: cluster[last+1:]}, last >= 0
}
