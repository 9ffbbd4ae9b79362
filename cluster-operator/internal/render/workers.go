package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// Workers is all that rendering a KafkaConnect or a KafkaMirrorMaker2 depends on.
type Workers struct {
	Options
	roll.Target
	Owner metav1.ObjectMeta
	Spec  strimzi.Workers
	// Kafka is where the workers keep their state.
	Kafka strimzi.Client
	Group strimzi.Group
	// Mirrored are the clusters that MirrorMaker's connectors reach.
	Mirrored []strimzi.MirrorCluster
	// Build is nil unless there are plugins to download.
	Build   *strimzi.Build
	Mounted []strimzi.MountedPlugin
	// Managed says that Ballast makes the connectors, and so keeps others from the REST API.
	Managed bool
	Files

	// Lock names the files that Build came to, and SecretsDigest stands for the values of the Secrets that a worker reads.
	Lock, SecretsDigest string
	// StrimzisImage is the one that the workers had at a take-over, for as long as they keep it. FromStrimzi lasts.
	StrimzisImage string
	FromStrimzi   bool
}

var restPort = port{"rest-api", names.ConnectPort}

// Version is Kafka's.
func (w *Workers) Version() string {
	return cmp.Or(strings.TrimSpace(string(w.Spec.Version)), DefaultVersion)
}

// Replicas is how many workers there are to be.
func (w *Workers) Replicas() int32 { return ptr.Deref(w.Spec.Replicas, 3) }

// AsKafka is a cluster whose one pool has the workers' names, Java and templates, so that these work as they do for Kafka.
func (w *Workers) AsKafka() *Cluster {
	spec, kafka := w.Spec.DeepCopy(), &strimzi.Kafka{ObjectMeta: w.Owner}
	if logging := spec.Logging; logging != nil {
		// Strimzi's names for the root logger under Log4j 1, and for a logger that it predefines.
		if level, set := logging.Loggers["connect.root.logger.level"]; set {
			delete(logging.Loggers, "connect.root.logger.level")
			logging.Loggers["kafka.root.logger.level"] = level
		}
		if _, set := logging.Loggers["logger.reflections.level"]; set {
			logging.Loggers["logger.reflections.name"] = apiextensionsv1.JSON{Raw: []byte(`"org.reflections"`)}
		}
	}
	kafka.Spec.Kafka = strimzi.Nodes{
		Image: cmp.Or(w.StrimzisImage, spec.Image), Resources: spec.Resources, JVMOptions: spec.JVMOptions, Rack: spec.Rack,
		LivenessProbe: spec.LivenessProbe, ReadinessProbe: spec.ReadinessProbe, Logging: spec.Logging, MetricsConfig: spec.MetricsConfig.Common(),
		Template: strimzi.Template{PoolTemplate: strimzi.PoolTemplate{
			Pod: spec.Template.Pod, PodSet: spec.Template.PodSet, KafkaContainer: spec.Template.ConnectContainer, InitContainer: spec.Template.InitContainer,
		}},
	}
	pool := layout.Pool{Name: strings.TrimPrefix(w.Workers(), w.Name+"-"), IDs: layout.UpTo(w.Replicas()), Spec: strimzi.PoolSpec{
		Roles: []strimzi.Role{strimzi.RoleBroker}, Storage: strimzi.Storage{Disk: strimzi.Disk{Type: strimzi.StorageJBOD}},
	}}
	return &Cluster{Options: w.Options, Kafka: kafka, Version: w.Version(), Pools: []layout.Pool{pool}, Files: w.Files}
}

// Selector matches the workers' pods.
func (w *Workers) Selector() map[string]string {
	return map[string]string{names.LabelCluster: w.Name, names.LabelKind: w.Kind, "strimzi.io/name": w.Workers()}
}

// Meta is the metadata of an object that the resource owns.
func (w *Workers) Meta(name string, extras ...strimzi.Metadata) metav1.ObjectMeta {
	component := map[string]string{roll.KindConnect: "kafka-connect", roll.KindMirrorMaker: "kafka-mirror-maker-2"}[w.Kind]
	meta := Meta(&strimzi.Kafka{ObjectMeta: w.Owner}, name, append([]strimzi.Metadata{{Labels: map[string]string{"app.kubernetes.io/name": component}}}, extras...)...)
	maps.Copy(meta.Labels, w.Selector())
	meta.Labels[names.LabelComponent], meta.OwnerReferences[0].Kind = component, w.Kind
	return meta
}

// URL is that of the REST API.
func (w *Workers) URL() string {
	return fmt.Sprintf("http://%s-api.%s.svc:%d", w.Workers(), w.Owner.Namespace, names.ConnectPort)
}

func (w *Workers) service(name string, template *strimzi.ServiceTemplate, selector map[string]string, served port) *corev1.Service {
	template = section(template)
	return &corev1.Service{ObjectMeta: w.Meta(name, template.Metadata), Spec: corev1.ServiceSpec{
		Type: corev1.ServiceTypeClusterIP, Selector: selector, IPFamilyPolicy: template.IPFamilyPolicy, IPFamilies: template.IPFamilies,
		Ports: []corev1.ServicePort{served.ofService()},
	}}
}

func headless(service *corev1.Service) *corev1.Service {
	service.Spec.ClusterIP, service.Spec.PublishNotReadyAddresses = corev1.ClusterIPNone, true
	return service
}

// Services are that of the REST API, and the one that gives the pods their names.
func (w *Workers) Services() []*corev1.Service {
	return []*corev1.Service{
		w.service(w.Workers()+"-api", w.Spec.Template.APIService, w.Selector(), restPort),
		headless(w.service(w.Workers(), w.Spec.Template.HeadlessService, w.Selector(), restPort)),
	}
}

// ServiceAccount has no permissions but those that the user gives it.
func (w *Workers) ServiceAccount() *corev1.ServiceAccount {
	return &corev1.ServiceAccount{ObjectMeta: w.Meta(w.Workers(), section(w.Spec.Template.ServiceAccount).Metadata)}
}

func (w *Workers) policy(name string, pods map[string]string, rules ...networkingv1.NetworkPolicyIngressRule) *networkingv1.NetworkPolicy {
	return &networkingv1.NetworkPolicy{ObjectMeta: w.Meta(name), Spec: networkingv1.NetworkPolicySpec{
		PodSelector: metav1.LabelSelector{MatchLabels: pods}, PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress}, Ingress: rules,
	}}
}

// ownPeers are Ballast and the resource's own pods.
func (w *Workers) ownPeers() []networkingv1.NetworkPolicyPeer {
	own := &metav1.LabelSelector{MatchLabels: map[string]string{names.LabelCluster: w.Name, names.LabelKind: w.Kind}}
	return []networkingv1.NetworkPolicyPeer{{PodSelector: own}, w.AsKafka().ballastPeer()}
}

// NetworkPolicy keeps the REST API, which has no login, to Ballast and the workers. It is nil where users make the connectors.
func (w *Workers) NetworkPolicy() *networkingv1.NetworkPolicy {
	if !w.Managed {
		return nil
	}
	rules := []networkingv1.NetworkPolicyIngressRule{ingressRule(names.ConnectPort, w.ownPeers())}
	if w.Spec.MetricsConfig != nil {
		rules = append(rules, ingressRule(metricsPort, nil))
	}
	return w.policy(w.Workers(), w.Selector(), rules...)
}

func budget(meta metav1.ObjectMeta, selector map[string]string, available int) *policyv1.PodDisruptionBudget {
	return &policyv1.PodDisruptionBudget{ObjectMeta: meta, Spec: policyv1.PodDisruptionBudgetSpec{
		Selector: &metav1.LabelSelector{MatchLabels: selector}, MinAvailable: new(intstr.FromInt(max(0, available))),
		// A pod that serves nothing must not block a drain.
		UnhealthyPodEvictionPolicy: new(policyv1.AlwaysAllow),
	}}
}

// PDB is for a number of workers, and allows nothing while one is being restarted.
func (w *Workers) PDB(workers int, restarting bool) *policyv1.PodDisruptionBudget {
	template := section(w.Spec.Template.PodDisruptionBudget)
	return budget(w.Meta(w.Workers(), template.Metadata), w.Selector(), workers-allowed(template, restarting))
}

func allowed(template *strimzi.BudgetTemplate, restarting bool) int {
	if restarting {
		return 0
	}
	return int(ptr.Deref(template.MaxUnavailable, 1))
}

// PodSet lists the workers.
func (w *Workers) PodSet(pods []corev1.Pod) *podset.StrimziPodSet {
	return &podset.StrimziPodSet{ObjectMeta: w.Meta(w.Workers(), section(w.Spec.Template.PodSet).Metadata), Spec: podset.Spec{
		Selector: metav1.LabelSelector{MatchLabels: w.Selector()}, Pods: append([]corev1.Pod{}, pods...),
	}}
}

// ConfigMap is a worker's, without its revisions.
func (w *Workers) ConfigMap(n Node) *corev1.ConfigMap {
	c := w.AsKafka()
	return &corev1.ConfigMap{ObjectMeta: w.Meta(n.Name), Data: map[string]string{launch.KeyLog4j2: c.Log4j2(), launch.KeyMetrics: ExporterRules(w.Metrics)}}
}

// NamedSecrets lists, sorted, the Secrets that a worker has in its variables and volumes.
func NamedSecrets(pod *corev1.Pod) (secrets []string) {
	for _, volume := range pod.Spec.Volumes {
		if volume.Secret != nil {
			secrets = append(secrets, volume.Secret.SecretName)
		}
	}
	for _, variable := range pod.Spec.Containers[0].Env {
		if from := section(variable.ValueFrom).SecretKeyRef; from != nil {
			secrets = append(secrets, from.Name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(secrets)))
}
