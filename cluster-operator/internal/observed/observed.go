// Package observed is all that the operator has read about one cluster, from Kubernetes and from Kafka. Nothing changes
// a value once it has been made: to learn more, the observer returns a copy.
package observed

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/ensemble"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/migration"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/quorum"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/quotas"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/scaling"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/survey"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/tiering"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/upgrade"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/policy"
)

// Cluster is one Kafka and what belongs to it. Maps are by name.
type Cluster struct {
	Options render.Options

	Kafka *strimzi.Kafka
	Pools []strimzi.KafkaNodePool
	// Files are those that the spec names, and FilesError says why one could not be read.
	Files      render.Files
	FilesError error

	PodSets []podset.StrimziPodSet
	// Listed are the definitions in the pod sets, Pods the nodes' pods, and Inspectors those that read volumes.
	Listed, Pods, Inspectors map[string]*corev1.Pod
	// PodErrors says why a pod could not be created or updated.
	PodErrors map[string]string

	ConfigMaps      map[string]*corev1.ConfigMap
	PVCs            map[string]*corev1.PersistentVolumeClaim
	Services        map[string]*corev1.Service
	ServiceAccounts map[string]*corev1.ServiceAccount
	Ingresses       map[string]*networkingv1.Ingress
	Deployments     map[string]*appsv1.Deployment
	PDBs            map[string]*policyv1.PodDisruptionBudget
	Ledger          roll.Ledger
	// GoneHosts holds, by PVC, the Kubernetes node that its volume is tied to, if there is no such node any more.
	GoneHosts map[string]string

	// Routes are by the type of listener, and are read only for a spec that has one. RouteErrors says why there can be none.
	Routes      map[string]map[string]*unstructured.Unstructured
	RouteErrors map[string]string
	// JMXSecrets has the data of those that exist, and Random is what a missing value is made from.
	JMXSecrets map[string]map[string][]byte
	Random     string

	// PrunedKinds are those whose CRDs drop unknown fields.
	PrunedKinds []string

	Answers Answers
	Extra   Extra
}

// Answers are the latest results of the background jobs. Any may be nil.
type Answers struct {
	Probe        *probe.Result
	Census       *scaling.CensusResult
	Evacuated    *scaling.EvacuationResult
	Unregistered *scaling.UnregistrationResult
	Sweep        *quorum.SweepResult
	Conversion   *quorum.ConversionResult
	Migration    *migration.Result
	Voters       *ensemble.Result
	Metadata     *upgrade.Result
	Settings     *liveconfig.Result
	Survey       *survey.Result
	Quotas       *quotas.Result
	Tiered       *tiering.Result
}

// Lookups are reads that cost too much to make in every reconcile. A decision that needs one asks for it.
type Lookups struct {
	// AllPVCs also finds the PVCs that lack Ballast's labels.
	AllPVCs   bool
	KubeNodes bool
	// DryRuns are pods to create in a dry run.
	DryRuns []*corev1.Pod
	// These are for a take-over.
	Operators, Inventory, Surroundings bool
}

// Any reports whether there is something to look up.
func (l Lookups) Any() bool {
	return l.AllPVCs || l.KubeNodes || len(l.DryRuns) > 0 || l.Operators || l.Inventory || l.Surroundings
}

// Extra is what has been looked up.
type Extra struct {
	// AllPVCs says that PVCs has all that are named after the cluster.
	AllPVCs bool
	// KubeNodes is nil until they have been listed.
	KubeNodes *corev1.NodeList
	// DryRuns holds, by DryRunKey, why Kubernetes refused a pod, or "" if it did not.
	DryRuns map[string]string
	// Operators are Strimzi's, in any namespace. Each of these is nil until it has been read.
	Operators    []takeover.Operator
	Inventory    *takeover.Inventory
	Surroundings *takeover.Surroundings
}

// DryRunKey is the same for two definitions that Kubernetes would judge alike.
func DryRunKey(pod *corev1.Pod) string { return fmt.Sprint(pod.Name, pod.Labels, pod.Annotations) }

// IdentityName is that of the ConfigMap that holds a cluster's identity and its last accepted spec.
func IdentityName(cluster string) string { return cluster + "-kafka-identity" }

// Identity is that ConfigMap, or nil.
func (o *Cluster) Identity() *corev1.ConfigMap { return o.ConfigMaps[IdentityName(o.Kafka.Name)] }

// Policy is what the Kafka's annotations say. Validation reports a bad value.
func (o *Cluster) Policy() policy.Policy {
	rules, _ := policy.Parse(o.Kafka.Annotations)
	return rules
}

// Stopped reports whether a pool's pod set is marked to leave its pods away.
func (o *Cluster) Stopped(pool string) bool {
	set := o.PodSet(pool)
	return set != nil && set.Annotations[names.AnnotationStopped] != ""
}

// Stopping reports whether the user's request to stop the cluster has been put into effect.
func (o *Cluster) Stopping() bool {
	return o.Policy().Stopped && slices.ContainsFunc(o.PodSets, func(set podset.StrimziPodSet) bool { return set.Annotations[names.AnnotationStopped] != "" })
}

// Paused reports whether the user has paused reconciliation.
func (o *Cluster) Paused() bool { return o.Policy().ReconciliationPaused }

// OwnedByAnother reports whether something other than this Kafka controls an object, such as an earlier Kafka of its name.
func (o *Cluster) OwnedByAnother(object metav1.Object) bool {
	owner := metav1.GetControllerOf(object)
	return owner != nil && owner.UID != o.Kafka.UID
}

// PodSet returns a pool's, or nil.
func (o *Cluster) PodSet(pool string) *podset.StrimziPodSet {
	if i := slices.IndexFunc(o.PodSets, func(set podset.StrimziPodSet) bool { return set.Name == o.Kafka.Name+"-"+pool }); i >= 0 {
		return &o.PodSets[i]
	}
	return nil
}

// Health is the probe's latest result. It is nil before the first, and while no pod could be asked.
func (o *Cluster) Health() *probe.Result {
	if targets := o.Targets(); len(targets.Brokers)+len(targets.Members) == 0 {
		return nil
	}
	return o.Answers.Probe
}

// Probed is what the probe has last heard, which may be nothing, and its error.
func (o *Cluster) Probed() (_ probe.Answer, silent error) {
	if health := o.Health(); health != nil {
		return health.Answer, health.Err
	}
	return probe.Answer{}, nil
}

// Moment changes whenever a pod or a restart comes or goes. An answer to a question that includes it is younger than both.
func (o *Cluster) Moment() string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(o.Pods)) {
		hash.Write([]byte(o.Pods[name].UID))
	}
	for i := range o.Ledger.Restarts {
		hash.Write([]byte(" " + o.Ledger.Restarts[i].UID))
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}
