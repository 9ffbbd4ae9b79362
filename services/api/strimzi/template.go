package strimzi

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Template shapes the objects that are made for a cluster.
type Template struct {
	PoolTemplate `json:",inline"`

	// BootstrapService shapes the Service at which clients in Kubernetes first connect.
	BootstrapService *ServiceTemplate `json:"bootstrapService,omitempty"`
	// BrokersService shapes the headless Service that gives the pods their DNS names.
	BrokersService *ServiceTemplate `json:"brokersService,omitempty"`
	// ExternalBootstrapService is metadata for the bootstrap Services of listeners that are not internal.
	ExternalBootstrapService *ObjectTemplate `json:"externalBootstrapService,omitempty"`
	// ExternalBootstrapIngress is metadata for the bootstrap Ingresses.
	ExternalBootstrapIngress *ObjectTemplate `json:"externalBootstrapIngress,omitempty"`
	// ExternalBootstrapRoute is metadata for the bootstrap Routes and TLSRoutes.
	ExternalBootstrapRoute *ObjectTemplate `json:"externalBootstrapRoute,omitempty"`
	// PodDisruptionBudget shapes the PodDisruptionBudget.
	PodDisruptionBudget *BudgetTemplate `json:"podDisruptionBudget,omitempty"`
	// ClusterCACert is metadata for the Secret with the cluster CA's certificate.
	ClusterCACert *ObjectTemplate `json:"clusterCaCert,omitempty"`
	// JMXSecret is metadata for the Secret with the login for JMX.
	JMXSecret *ObjectTemplate `json:"jmxSecret,omitempty"`
	// ServiceAccount is metadata for the pods' ServiceAccount.
	ServiceAccount *ObjectTemplate `json:"serviceAccount,omitempty"`
}

// PoolTemplate shapes the objects that are made for a pool. Each section that a pool sets replaces the Kafka's.
type PoolTemplate struct {
	// Pod shapes the pods.
	Pod *PodTemplate `json:"pod,omitempty"`
	// PodSet is metadata for the StrimziPodSet.
	PodSet *ObjectTemplate `json:"podSet,omitempty"`
	// PerPodService is metadata for each broker's own Services.
	PerPodService *ObjectTemplate `json:"perPodService,omitempty"`
	// PerPodIngress is metadata for each broker's own Ingresses.
	PerPodIngress *ObjectTemplate `json:"perPodIngress,omitempty"`
	// PerPodRoute is metadata for each broker's own Routes and TLSRoutes.
	PerPodRoute *ObjectTemplate `json:"perPodRoute,omitempty"`
	// PersistentVolumeClaim is metadata for the PVCs.
	PersistentVolumeClaim *ObjectTemplate `json:"persistentVolumeClaim,omitempty"`
	// KafkaContainer shapes the container that runs Kafka.
	KafkaContainer *ContainerTemplate `json:"kafkaContainer,omitempty"`
	// InitContainer shapes the init container.
	InitContainer *ContainerTemplate `json:"initContainer,omitempty"`
}

// Metadata is added to an object.
type Metadata struct {
	// Labels are added to the object.
	Labels map[string]string `json:"labels,omitempty"`
	// Annotations are added to the object.
	Annotations map[string]string `json:"annotations,omitempty"`
}

// ObjectTemplate sets only metadata.
type ObjectTemplate struct {
	// Metadata holds labels and annotations to add.
	// +optional
	Metadata Metadata `json:"metadata,omitzero"`
}

// ServiceTemplate shapes one of the two Services that every cluster has.
type ServiceTemplate struct {
	ObjectTemplate `json:",inline"`

	// IPFamilyPolicy is SingleStack, PreferDualStack or RequireDualStack, as in a Service.
	IPFamilyPolicy *corev1.IPFamilyPolicy `json:"ipFamilyPolicy,omitempty"`
	// IPFamilies are IPv4, IPv6 or both, as in a Service.
	IPFamilies []corev1.IPFamily `json:"ipFamilies,omitempty"`
}

// BudgetTemplate shapes the PodDisruptionBudget.
type BudgetTemplate struct {
	ObjectTemplate `json:",inline"`

	// MaxUnavailable is 1 by default.
	// +kubebuilder:validation:Minimum=0
	MaxUnavailable *int32 `json:"maxUnavailable,omitempty"`
}

// PodTemplate shapes Kafka's pods.
type PodTemplate struct {
	ObjectTemplate `json:",inline"`

	// ImagePullSecrets are as in a pod.
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`
	// SecurityContext is as in a pod.
	SecurityContext *corev1.PodSecurityContext `json:"securityContext,omitempty"`
	// TerminationGracePeriodSeconds is how long a node gets to shut down cleanly.
	TerminationGracePeriodSeconds *int64 `json:"terminationGracePeriodSeconds,omitempty"`
	// Affinity is as in a pod. Use its nodeAffinity in place of a nodeSelector.
	Affinity *corev1.Affinity `json:"affinity,omitempty"`
	// Tolerations are as in a pod.
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
	// TopologySpreadConstraints are as in a pod.
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`
	// PriorityClassName is as in a pod.
	PriorityClassName string `json:"priorityClassName,omitempty"`
	// SchedulerName is as in a pod.
	SchedulerName string `json:"schedulerName,omitempty"`
	// HostAliases are added to /etc/hosts.
	HostAliases []corev1.HostAlias `json:"hostAliases,omitempty"`
	// DNSPolicy is as in a pod.
	DNSPolicy corev1.DNSPolicy `json:"dnsPolicy,omitempty"`
	// DNSConfig is as in a pod.
	DNSConfig *corev1.PodDNSConfig `json:"dnsConfig,omitempty"`
	// EnableServiceLinks gives the containers variables for the namespace's Services.
	EnableServiceLinks *bool `json:"enableServiceLinks,omitempty"`
	// TmpDirSizeLimit is the size of /tmp, which is in memory.
	TmpDirSizeLimit *resource.Quantity `json:"tmpDirSizeLimit,omitempty"`
	// HostUsers is as in a pod; false gives it a user namespace.
	HostUsers *bool `json:"hostUsers,omitempty"`
	// Volumes are added to the pod, for a container's volumeMounts.
	Volumes []Volume `json:"volumes,omitempty"`
	// TemplatedVolumes may hold {nodeId} and {nodePodName} in their sources.
	TemplatedVolumes []Volume `json:"templatedVolumes,omitempty"`
}

// Volume is an extra volume of the pod.
type Volume struct {
	// Name is what a volumeMount refers to.
	Name string `json:"name"`
	// Secret is as in a pod's volume.
	Secret *corev1.SecretVolumeSource `json:"secret,omitempty"`
	// ConfigMap is as in a pod's volume.
	ConfigMap *corev1.ConfigMapVolumeSource `json:"configMap,omitempty"`
	// EmptyDir is as in a pod's volume.
	EmptyDir *corev1.EmptyDirVolumeSource `json:"emptyDir,omitempty"`
	// PersistentVolumeClaim names a PVC that exists.
	PersistentVolumeClaim *corev1.PersistentVolumeClaimVolumeSource `json:"persistentVolumeClaim,omitempty"`
	// CSI is as in a pod's volume.
	CSI *corev1.CSIVolumeSource `json:"csi,omitempty"`
	// Image mounts the files of an image.
	Image *corev1.ImageVolumeSource `json:"image,omitempty"`
}

// ContainerTemplate shapes one container.
type ContainerTemplate struct {
	// Env holds variables, as in a container.
	Env []corev1.EnvVar `json:"env,omitempty"`
	// SecurityContext is as in a container.
	SecurityContext *corev1.SecurityContext `json:"securityContext,omitempty"`
	// VolumeMounts must be under /mnt.
	VolumeMounts []corev1.VolumeMount `json:"volumeMounts,omitempty"`
}
