// Package render turns a valid spec into Kubernetes objects and launch plans. It does no I/O.
//
// A change to the pod or the plan that it renders for an existing spec would restart users' clusters when they upgrade
// Ballast, and the tests freeze the revisions to catch that. Improve them in package defaults.
package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// DefaultVersion is the Kafka version of a new cluster that names none.
const DefaultVersion = "4.4.0"

// Annotations on what is rendered.
const (
	// AnnotationPool is, on a pod set, the layout.Pool that it was made from.
	AnnotationPool = takeover.AnnotationPool
	// AnnotationVersion is, on a pod set, the Kafka version that it was made for.
	AnnotationVersion = "strimzi.io/kafka-version"
	// AnnotationClusterID is, on a pod set, a pod or a PVC, the id of its Kafka cluster.
	AnnotationClusterID = "ballast.io/cluster-id"
	// AnnotationPhase is, on the same, the cluster's layout.Phase.
	AnnotationPhase = "ballast.io/metadata"
	// AnnotationPVCVersion is, on a PVC, the Kafka version that its node was last given.
	AnnotationPVCVersion = "ballast.io/kafka-version"
	// AnnotationPodsToRoll lists, on a pod set, the UIDs of the pods that a manual roll has yet to be requested for.
	AnnotationPodsToRoll = "ballast.io/pods-to-roll"
	// AnnotationNodeAddresses is, on a scheduled pod, launch.Placement.NodeAddresses.
	AnnotationNodeAddresses = "ballast.io/node-addresses"
)

// Annotations with which users ask for a restart.
const (
	// AnnotationManualRoll goes on a pod or a pod set.
	AnnotationManualRoll = "strimzi.io/manual-rolling-update"
	// AnnotationWipe goes on a pod, which then returns on empty volumes.
	AnnotationWipe = names.AnnotationWipe
)

// LabelPod is the label that holds a pod's own name.
const LabelPod = "strimzi.io/pod-name"

// Options are the operator's own.
type Options struct {
	HelperImage string
	// KafkaImage is a repository, whose tags are Kafka versions.
	KafkaImage string
	// DNSDomain is empty if it is not known.
	DNSDomain string
	// Namespace is where Ballast runs.
	Namespace string
	// BesideStrimzi says that a Kafka is Strimzi's unless it opts in.
	BesideStrimzi bool
	// AssignsIDs says that the platform gives each pod its user and groups, and refuses others, as OpenShift does.
	AssignsIDs bool
}

// Cluster is all that rendering depends on.
type Cluster struct {
	Options

	Kafka   *strimzi.Kafka
	ID      string
	Version string
	Pools   []layout.Pool
	Phase   layout.Phase
	Quorum  Quorum
	// HeldProtocol, if set, is what brokers on ZooKeeper speak in place of the spec's protocol.
	HeldProtocol string
	// Established says that the cluster is not a new one.
	Established bool
	// Takeover is nil unless the cluster has come from Strimzi.
	Takeover *takeover.Record
	Files
	// Assigned are the live Services by name, with the ports and addresses that they were given.
	Assigned map[string]*corev1.Service
	// LiveRoutes are by the type of listener, and by name.
	LiveRoutes map[string]map[string]*unstructured.Unstructured
}

// Files are those that the spec names in ConfigMaps and Secrets.
type Files struct {
	Logging          string `json:"logging,omitempty"`
	Metrics          string `json:"metrics,omitempty"`
	ZooKeeperLogging string `json:"zookeeperLogging,omitempty"`
	ZooKeeperMetrics string `json:"zookeeperMetrics,omitempty"`
	// Digests stand for the values in Secrets that nodes read as they start, by launch.Piece.Source.
	Digests map[string]string `json:"digests,omitempty"`
}

// Node is one Kafka node or, with neither role, a member of the ensemble.
type Node struct {
	Name               string
	ID                 int32
	Broker, Controller bool
	Pool               *layout.Pool
}

// NodeName is that of a node's pod.
func NodeName(cluster, pool string, id int32) string {
	return fmt.Sprintf("%s-%s-%d", cluster, pool, id)
}

// Nodes lists the cluster's nodes by id.
func (c *Cluster) Nodes() []Node {
	var nodes []Node
	for i := range c.Pools {
		pool := &c.Pools[i]
		for _, id := range pool.IDs {
			name := NodeName(c.Kafka.Name, pool.Name, id)
			nodes = append(nodes, Node{name, id, pool.Has(strimzi.RoleBroker), pool.Has(strimzi.RoleController), pool})
		}
	}
	slices.SortStableFunc(nodes, func(a, b Node) int { return cmp.Compare(a.ID, b.ID) })
	return nodes
}

// Brokers lists the nodes with the broker role.
func (c *Cluster) Brokers() []Node {
	return slices.DeleteFunc(c.Nodes(), func(n Node) bool { return !n.Broker })
}

func (c *Cluster) spec() *strimzi.Nodes { return &c.Kafka.Spec.Kafka }

func (c *Cluster) name() string { return c.Kafka.Name + "-kafka" }

func (c *Cluster) podSetName(pool *layout.Pool) string { return c.Kafka.Name + "-" + pool.Name }

func (c *Cluster) host(n Node) string {
	if n.Pool.IsEnsemble() {
		return names.ZooKeeperHost(c.Kafka.Namespace, c.Kafka.Name, n.Name)
	}
	return names.PodHost(c.Kafka.Namespace, c.Kafka.Name, n.Name)
}

// template merges the Kafka's and the pool's templates, section by section. No section of the result is nil.
func (c *Cluster) template(pool *layout.Pool) strimzi.PoolTemplate {
	own, shared := &pool.Spec.Template, &c.spec().Template
	return strimzi.PoolTemplate{
		Pod:                   section(own.Pod, shared.Pod),
		PodSet:                section(own.PodSet, shared.PodSet),
		PerPodService:         section(own.PerPodService, shared.PerPodService),
		PerPodIngress:         section(own.PerPodIngress, shared.PerPodIngress),
		PerPodRoute:           section(own.PerPodRoute, shared.PerPodRoute),
		PersistentVolumeClaim: section(own.PersistentVolumeClaim, shared.PersistentVolumeClaim),
		KafkaContainer:        section(own.KafkaContainer, shared.KafkaContainer),
		InitContainer:         section(own.InitContainer, shared.InitContainer),
	}
}

func section[T any](choices ...*T) *T { return cmp.Or(append(choices, new(T))...) }

// Selector matches the cluster's pods or, if one is named, a pool's.
func Selector(cluster, pool string) map[string]string {
	selector := map[string]string{names.LabelCluster: cluster, "strimzi.io/kind": "Kafka", "strimzi.io/name": cluster + "-kafka"}
	if pool != "" {
		selector[names.LabelPool] = pool
	}
	return selector
}

// Meta is the metadata of an object that the Kafka owns. Later extras win, and Ballast's own labels over all.
func Meta(kafka *strimzi.Kafka, name string, extras ...strimzi.Metadata) metav1.ObjectMeta {
	labels := merge(Inherited(kafka.Labels), map[string]string{
		"app.kubernetes.io/name":     "kafka",
		"app.kubernetes.io/instance": kafka.Name,
		"app.kubernetes.io/part-of":  cmp.Or(kafka.Labels["app.kubernetes.io/part-of"], "strimzi-"+kafka.Name),
	})
	annotations := map[string]string{}
	for _, extra := range extras {
		maps.Copy(labels, extra.Labels)
		maps.Copy(annotations, extra.Annotations)
	}
	maps.Copy(labels, Selector(kafka.Name, ""))
	labels[names.LabelComponent] = "kafka"
	labels[names.LabelManagedBy] = names.ManagedBy
	return metav1.ObjectMeta{
		Namespace: kafka.Namespace, Name: name, Labels: labels, Annotations: annotations,
		OwnerReferences: []metav1.OwnerReference{{
			APIVersion: strimzi.GroupVersion.String(), Kind: "Kafka", Name: kafka.Name, UID: kafka.UID, Controller: new(true),
		}},
	}
}

func (c *Cluster) poolMeta(pool *layout.Pool, name string, extras ...strimzi.Metadata) metav1.ObjectMeta {
	meta := Meta(c.Kafka, name, append([]strimzi.Metadata{{Labels: Inherited(pool.Labels)}}, extras...)...)
	meta.Labels[names.LabelPool] = pool.Name
	if pool.IsEnsemble() {
		return c.asZooKeeper(meta)
	}
	return meta
}

// poolSelector matches a pool's pods.
func (c *Cluster) poolSelector(pool *layout.Pool) map[string]string {
	if pool.IsEnsemble() {
		return c.zookeeperSelector()
	}
	return Selector(c.Kafka.Name, pool.Name)
}

// trackers are the label domains by which deployment tools know their objects. A tool prunes whatever bears its label
// and is not in its sources, volumes included.
var trackers = []string{
	"app.kubernetes.io", "applyset.kubernetes.io", "argoproj.io", "fluxcd.io", "helm.sh", "k14s.io", "cattle.io",
	"config.k8s.io", "configmanagement.gke.io", "configsync.gke.io", "skaffold.dev", "strimzi.io", "ballast.io",
}

// Inherited are the labels that pass from a resource to the objects made for it.
func Inherited(labels map[string]string) map[string]string {
	labels = maps.Clone(labels)
	maps.DeleteFunc(labels, func(key, _ string) bool {
		domain, _, _ := strings.Cut(key, "/")
		return slices.ContainsFunc(trackers, func(tracker string) bool { return strings.HasSuffix("."+domain, "."+tracker) })
	})
	return labels
}

func merge(sources ...map[string]string) map[string]string {
	merged := map[string]string{}
	for _, source := range sources {
		maps.Copy(merged, source)
	}
	return merged
}

// expand fills a template's placeholders.
func (n Node) expand(template string) string {
	return strings.NewReplacer("{nodeId}", strconv.Itoa(int(n.ID)), "{nodePodName}", n.Name).Replace(template)
}

func (n Node) expandValues(templates map[string]string) map[string]string {
	values := make(map[string]string, len(templates))
	for key, template := range templates {
		values[key] = n.expand(template)
	}
	return values
}
