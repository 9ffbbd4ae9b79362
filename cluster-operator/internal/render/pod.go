package render

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	startBinary = "/ballast-start"
	// KafkaUser is the official image's, which it gives only by name.
	KafkaUser = int64(1000)
)

// Pod returns a node's pod, without its revision or an owner. The helper is its first init container. Start adds what its
// plan needs.
func (c *Cluster) Pod(n Node) *corev1.Pod {
	c = c.of(n.Pool)
	templates := c.template(n.Pool)
	template := templates.Pod
	meta := c.poolMeta(n.Pool, n.Name, template.Metadata)
	meta.OwnerReferences = nil
	meta.Labels = merge(meta.Labels, map[string]string{
		names.LabelBrokerRole:                strconv.FormatBool(n.Broker),
		names.LabelControllerRole:            strconv.FormatBool(n.Controller),
		LabelPod:                             n.Name,
		"statefulset.kubernetes.io/pod-name": n.Name,
		"strimzi.io/controller":              "strimzipodset",
		"strimzi.io/controller-name":         c.podSetName(n.Pool),
	})
	volumes, mounts := c.volumes(n, template)
	pod := &corev1.Pod{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"}, ObjectMeta: meta, Spec: corev1.PodSpec{
		Hostname:                      n.Name,
		Subdomain:                     names.BrokersService(c.Kafka.Name),
		ServiceAccountName:            c.name(),
		AutomountServiceAccountToken:  new(false),
		InitContainers:                []corev1.Container{c.helper(n, templates.InitContainer)},
		Containers:                    []corev1.Container{c.kafkaContainer(n, templates.KafkaContainer, mounts)},
		Volumes:                       volumes,
		Affinity:                      c.affinity(n, template.Affinity),
		SecurityContext:               c.podSecurity(template.SecurityContext),
		TerminationGracePeriodSeconds: cmp.Or(template.TerminationGracePeriodSeconds, new(int64(30))),
		EnableServiceLinks:            cmp.Or(template.EnableServiceLinks, new(false)),
		ImagePullSecrets:              template.ImagePullSecrets,
		Tolerations:                   template.Tolerations,
		TopologySpreadConstraints:     template.TopologySpreadConstraints,
		PriorityClassName:             template.PriorityClassName,
		SchedulerName:                 template.SchedulerName,
		HostAliases:                   template.HostAliases,
		DNSPolicy:                     template.DNSPolicy,
		DNSConfig:                     template.DNSConfig,
		HostUsers:                     template.HostUsers,
	}}
	if c.Takeover != nil {
		// Strimzi takes back no pod whose version it cannot tell.
		pod.Annotations[AnnotationVersion] = c.Version
		c.keepUser(pod.Spec.SecurityContext, template.SecurityContext)
	}
	if n.Pool.IsEnsemble() {
		pod.Spec.Subdomain, pod.Spec.ServiceAccountName = names.ZooKeeperNodesService(c.Kafka.Name), c.zookeeperName()
		pod.Spec.Containers[0].Name = names.ZooKeeper
	}
	addContainers(pod, template)
	return pod.DeepCopy()
}

// podSecurity leaves the ids to a user who gives a context, and to a platform that assigns its own.
func (o Options) podSecurity(given *corev1.PodSecurityContext) *corev1.PodSecurityContext {
	security := cmp.Or(given.DeepCopy(), &corev1.PodSecurityContext{
		RunAsNonRoot: new(true), RunAsUser: new(KafkaUser), RunAsGroup: new(KafkaUser), FSGroup: new(KafkaUser),
		FSGroupChangePolicy: new(corev1.FSGroupChangeOnRootMismatch),
	})
	if given == nil && o.AssignsIDs {
		security.RunAsUser, security.RunAsGroup, security.FSGroup = nil, nil, nil
	}
	security.SeccompProfile = cmp.Or(security.SeccompProfile, &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault})
	return security
}

func containerSecurity(template *strimzi.ContainerTemplate) *corev1.SecurityContext {
	return cmp.Or(template.SecurityContext, &corev1.SecurityContext{
		AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
		Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
	})
}

// helper asks for and is limited to the same amounts, so that it costs no pod its Guaranteed class and meets any quota.
func (c *Cluster) helper(n Node, template *strimzi.ContainerTemplate) corev1.Container {
	command := []string{startBinary, "install", startBinary}
	if c.ServesMetrics() {
		command = append(command, "/"+launch.Exporter)
	}
	container := corev1.Container{
		Name: "kafka-init", Image: c.HelperImage, Command: command, Env: template.Env,
		VolumeMounts:             append([]corev1.VolumeMount{{Name: binVolume, MountPath: launch.BinDir}}, template.VolumeMounts...),
		SecurityContext:          containerSecurity(template),
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
	}
	if resources := Resources(c.Kafka, &n.Pool.Spec); len(resources.Limits)+len(resources.Requests) > 0 {
		small := corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("100m"), corev1.ResourceMemory: resource.MustParse("64Mi")}
		container.Resources = corev1.ResourceRequirements{Limits: small, Requests: small}
	}
	return container
}

func (c *Cluster) kafkaContainer(n Node, template *strimzi.ContainerTemplate, mounts []corev1.VolumeMount) corev1.Container {
	var ports []port
	if c.hasControlPlane(n) {
		ports = append(ports, controlPlanePort)
	}
	own := controlPlanePort
	if n.Pool.IsEnsemble() {
		own, ports = zookeeperPorts[0], slices.Clone(zookeeperPorts)
	}
	if n.Broker {
		own = replicationPort
		ports = append(ports, replicationPort)
		for i := range c.spec().Listeners {
			ports = append(ports, listenerPort(&c.spec().Listeners[i]))
		}
	}
	ports = append(ports, c.sidePorts()...)
	slices.SortFunc(ports, func(a, b port) int { return cmp.Compare(a.number, b.number) })
	container := corev1.Container{
		Name:         names.KafkaContainer,
		Image:        cmp.Or(c.spec().Image, c.KafkaImage+":"+c.Version),
		Command:      []string{path.Join(launch.BinDir, startBinary), "run"},
		Env:          template.Env,
		Resources:    *Resources(c.Kafka, &n.Pool.Spec),
		VolumeMounts: append(mounts, template.VolumeMounts...),
		// The port stays closed while logs are recovered, and a restart would begin that again: so there is no limit.
		StartupProbe:             probe(own, nil, strimzi.Probe{PeriodSeconds: 1, FailureThreshold: math.MaxInt32}),
		ReadinessProbe:           probe(own, c.spec().ReadinessProbe, strimzi.Probe{PeriodSeconds: 2, FailureThreshold: 3}),
		LivenessProbe:            probe(own, c.spec().LivenessProbe, strimzi.Probe{PeriodSeconds: 10, FailureThreshold: 6}),
		SecurityContext:          containerSecurity(template),
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
	}
	for _, p := range ports {
		container.Ports = append(container.Ports, p.ofContainer())
	}
	return container
}

func (p port) ofContainer() corev1.ContainerPort {
	return corev1.ContainerPort{Name: p.name, ContainerPort: p.number, Protocol: corev1.ProtocolTCP}
}

func probe(p port, given *strimzi.Probe, defaults strimzi.Probe) *corev1.Probe {
	given = section(given)
	return &corev1.Probe{
		ProbeHandler:        corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromInt32(p.number)}},
		InitialDelaySeconds: given.InitialDelaySeconds,
		TimeoutSeconds:      cmp.Or(given.TimeoutSeconds, 5),
		PeriodSeconds:       cmp.Or(given.PeriodSeconds, defaults.PeriodSeconds),
		SuccessThreshold:    given.SuccessThreshold,
		FailureThreshold:    cmp.Or(given.FailureThreshold, defaults.FailureThreshold),
	}
}

// affinity adds to the user's that a broker's node must have a rack.
func (c *Cluster) affinity(n Node, given *corev1.Affinity) *corev1.Affinity {
	label := c.rackLabel(n)
	if label == "" {
		return given
	}
	affinity := section(given.DeepCopy())
	affinity.NodeAffinity = section(affinity.NodeAffinity)
	required := section(affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution)
	affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution = required
	if len(required.NodeSelectorTerms) == 0 {
		required.NodeSelectorTerms = make([]corev1.NodeSelectorTerm, 1)
	}
	for i := range required.NodeSelectorTerms {
		term := &required.NodeSelectorTerms[i]
		term.MatchExpressions = append(term.MatchExpressions, corev1.NodeSelectorRequirement{Key: label, Operator: corev1.NodeSelectorOpExists})
	}
	return affinity
}
