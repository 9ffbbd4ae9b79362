package takeover

import (
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// ManagedBy is Strimzi's value of names.LabelManagedBy.
const ManagedBy = "strimzi-cluster-operator"

// AnnotationRevision is on each pod that Strimzi has made.
const AnnotationRevision = "strimzi.io/revision"

// AnnotationPool is on each pod set that Ballast has made.
const AnnotationPool = "ballast.io/pool"

// Inventory is the objects of a cluster, whoever made them, whole and as the API server has them now.
type Inventory struct {
	// Objects have the cluster's labels, or are the Secrets of its CAs.
	Objects []client.Object
}

// Surroundings is what else a take-over depends on.
type Surroundings struct {
	Namespace corev1.Namespace
	// Neighbours are the names of the namespace's Kafkas.
	Neighbours []string
	Webhooks   []admissionv1.ValidatingWebhookConfiguration
	// KubeNodes are those of the cluster's pods, by name.
	KubeNodes map[string]*corev1.Node
	// MayReadNodes says that the ClusterRole and the binding exist with which Strimzi's init container reads its node.
	MayReadNodes bool
	Topics       []*strimzi.KafkaTopic
	Users        []*strimzi.KafkaUser
}

// NodesRole is the ClusterRole of Strimzi's brokers.
const NodesRole = "strimzi-kafka-broker"

// NodesBinding is the ClusterRoleBinding that gives it to a cluster's.
func NodesBinding(namespace, cluster string) string {
	return "strimzi-" + namespace + "-" + cluster + "-kafka-init"
}

// All returns the objects of one type, by name.
func All[T client.Object](inventory *Inventory) map[string]T {
	found := map[string]T{}
	for _, object := range inventory.Objects {
		if typed, ok := object.(T); ok {
			found[typed.GetName()] = typed
		}
	}
	return found
}

// Strimzis reports whether an object with a cluster's labels is not Ballast's. A template can change Strimzi's own label.
func Strimzis(object metav1.Object) bool {
	return object.GetLabels()[names.LabelManagedBy] != names.ManagedBy
}

// StrimzisSet reports whether Strimzi has written a pod set last. One of Ballast's may have lost its label, or its
// annotation, but not both.
func StrimzisSet(set metav1.Object) bool {
	return set.GetLabels()[LabelKind] == "Kafka" && Strimzis(set) && (set.GetLabels()[names.LabelManagedBy] == ManagedBy || set.GetAnnotations()[AnnotationPool] == "")
}

// OfEntityOperator reports whether an object belongs to Strimzi's topic and user operators.
func OfEntityOperator(object client.Object) bool {
	return Strimzis(object) && strings.HasPrefix(object.GetLabels()["strimzi.io/name"], object.GetLabels()[names.LabelCluster]+"-entity-")
}

// Leftover reports whether an object is of use only to Strimzi's pods. It goes by name, since a CA that the user keeps
// may have any label.
func Leftover(object client.Object) bool {
	var suffixes []string
	switch object.(type) {
	case *corev1.Secret:
		suffixes = []string{"-kafka-brokers", "-zookeeper-nodes"}
	case *corev1.ConfigMap:
		suffixes = []string{"-zookeeper-config"}
	case *rbacv1.Role:
		suffixes = []string{"-kafka"}
	case *rbacv1.RoleBinding:
		suffixes = []string{"-kafka-role"}
	}
	suffix := strings.TrimPrefix(object.GetName(), object.GetLabels()[names.LabelCluster])
	return OfEntityOperator(object) || Strimzis(object) && slices.Contains(suffixes, suffix)
}
