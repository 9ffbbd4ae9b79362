package strimzi

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Template shapes the objects that are made for a cluster.
type Template struct {
	PoolTemplate `json:",inline"`

	BootstrapService         *ServiceTemplate `json:"bootstrapService,omitempty"`
	BrokersService           *ServiceTemplate `json:"brokersService,omitempty"`
	ExternalBootstrapService *ObjectTemplate  `json:"externalBootstrapService,omitempty"`
	ExternalBootstrapIngress *ObjectTemplate  `json:"externalBootstrapIngress,omitempty"`
	PodDisruptionBudget      *BudgetTemplate  `json:"podDisruptionBudget,omitempty"`
	ClusterCACert            *ObjectTemplate  `json:"clusterCaCert,omitempty"`
	ServiceAccount           *ObjectTemplate  `json:"serviceAccount,omitempty"`
}

// PoolTemplate shapes the objects that are made for a pool. Each section that a pool sets replaces the Kafka's.
type PoolTemplate struct {
	Pod                   *PodTemplate       `json:"pod,omitempty"`
	PodSet                *ObjectTemplate    `json:"podSet,omitempty"`
	PerPodService         *ObjectTemplate    `json:"perPodService,omitempty"`
	PerPodIngress         *ObjectTemplate    `json:"perPodIngress,omitempty"`
	PersistentVolumeClaim *ObjectTemplate    `json:"persistentVolumeClaim,omitempty"`
	KafkaContainer        *ContainerTemplate `json:"kafkaContainer,omitempty"`
	InitContainer         *ContainerTemplate `json:"initContainer,omitempty"`
}

// Metadata is added to an object.
type Metadata struct {
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
}

// ObjectTemplate sets only metadata.
type ObjectTemplate struct {
	// +optional
	Metadata Metadata `json:"metadata,omitzero"`
}

// ServiceTemplate shapes one of the two Services that every cluster has.
type ServiceTemplate struct {
	ObjectTemplate `json:",inline"`

	IPFamilyPolicy *corev1.IPFamilyPolicy `json:"ipFamilyPolicy,omitempty"`
	IPFamilies     []corev1.IPFamily      `json:"ipFamilies,omitempty"`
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

	ImagePullSecrets              []corev1.LocalObjectReference     `json:"imagePullSecrets,omitempty"`
	SecurityContext               *corev1.PodSecurityContext        `json:"securityContext,omitempty"`
	TerminationGracePeriodSeconds *int64                            `json:"terminationGracePeriodSeconds,omitempty"`
	Affinity                      *corev1.Affinity                  `json:"affinity,omitempty"`
	Tolerations                   []corev1.Toleration               `json:"tolerations,omitempty"`
	TopologySpreadConstraints     []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`
	PriorityClassName             string                            `json:"priorityClassName,omitempty"`
	SchedulerName                 string                            `json:"schedulerName,omitempty"`
	HostAliases                   []corev1.HostAlias                `json:"hostAliases,omitempty"`
	DNSPolicy                     corev1.DNSPolicy                  `json:"dnsPolicy,omitempty"`
	DNSConfig                     *corev1.PodDNSConfig              `json:"dnsConfig,omitempty"`
	EnableServiceLinks            *bool                             `json:"enableServiceLinks,omitempty"`
	TmpDirSizeLimit               *resource.Quantity                `json:"tmpDirSizeLimit,omitempty"`
	HostUsers                     *bool                             `json:"hostUsers,omitempty"`
	Volumes                       []Volume                          `json:"volumes,omitempty"`
	// TemplatedVolumes may hold {nodeId} and {nodePodName} in their sources.
	TemplatedVolumes []Volume `json:"templatedVolumes,omitempty"`
}

// Volume is an extra volume of the pod.
type Volume struct {
	Name                  string                                    `json:"name"`
	Secret                *corev1.SecretVolumeSource                `json:"secret,omitempty"`
	ConfigMap             *corev1.ConfigMapVolumeSource             `json:"configMap,omitempty"`
	EmptyDir              *corev1.EmptyDirVolumeSource              `json:"emptyDir,omitempty"`
	PersistentVolumeClaim *corev1.PersistentVolumeClaimVolumeSource `json:"persistentVolumeClaim,omitempty"`
	CSI                   *corev1.CSIVolumeSource                   `json:"csi,omitempty"`
	Image                 *corev1.ImageVolumeSource                 `json:"image,omitempty"`
}

// ContainerTemplate shapes one container.
type ContainerTemplate struct {
	Env             []corev1.EnvVar         `json:"env,omitempty"`
	SecurityContext *corev1.SecurityContext `json:"securityContext,omitempty"`
	// VolumeMounts must be under /mnt.
	VolumeMounts []corev1.VolumeMount `json:"volumeMounts,omitempty"`
}
