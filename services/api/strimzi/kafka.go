package strimzi

import (
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Kafka is a Kafka cluster.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=k,categories=strimzi
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=".status.conditions[?(@.type==\"Ready\")].status"
// +kubebuilder:printcolumn:name="Warnings",type=string,JSONPath=".status.conditions[?(@.type==\"Warning\")].status"
// +kubebuilder:printcolumn:name="Kafka version",type=string,JSONPath=".status.kafkaVersion"
// +kubebuilder:printcolumn:name="Metadata version",type=string,JSONPath=".status.kafkaMetadataVersion"
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=".status.conditions[?(@.type==\"Ready\")].message"
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 47 && self.metadata.name.matches('^[a-z][-a-z0-9]*$')",message="metadata.name: Service names are made from it, so use at most 47 lowercase letters, digits and dashes, starting with a letter"
type Kafka struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec KafkaSpec `json:"spec"`
	// +optional
	Status KafkaStatus `json:"status,omitzero"`
}

// KafkaSpec is the cluster that the user wants.
type KafkaSpec struct {
	Kafka Nodes `json:"kafka"`
	// ZooKeeper makes this a cluster on ZooKeeper, and not KRaft. That cannot be changed later.
	ZooKeeper *ZooKeeper            `json:"zookeeper,omitempty"`
	ClusterCA *CertificateAuthority `json:"clusterCa,omitempty"`
	ClientsCA *CertificateAuthority `json:"clientsCa,omitempty"`
	// MaintenanceTimeWindows are Quartz cron expressions; a window is open at any instant that one of them matches.
	MaintenanceTimeWindows []string `json:"maintenanceTimeWindows,omitempty"`
	// EntityOperator switches on KafkaTopics and KafkaUsers.
	EntityOperator *EntityOperator `json:"entityOperator,omitempty"`

	Unread Unread `json:"-"`
}

// Nodes is what all of a cluster's Kafka nodes share.
type Nodes struct {
	// Version is Kafka's, such as 4.4.0.
	Version Text `json:"version,omitempty"`
	// MetadataVersion is the level at which a new cluster is formatted, such as 4.4-IV2.
	MetadataVersion Text `json:"metadataVersion,omitempty"`
	// Image must hold java and /opt/kafka/libs.
	Image string `json:"image,omitempty"`
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:XValidation:rule="self.all(a, self.exists_one(b, b.port == a.port))",message="two listeners have the same port: give each its own"
	// +kubebuilder:validation:XValidation:rule="self.all(a, self.exists_one(b, b.name == a.name))",message="two listeners have the same name: give each its own"
	Listeners []Listener `json:"listeners"`
	// Config holds Kafka's own settings.
	Config        map[string]apiextensionsv1.JSON `json:"config,omitempty"`
	Authorization *Authorization                  `json:"authorization,omitempty"`
	Rack          *Rack                           `json:"rack,omitempty"`
	// Replicas and Storage are for a cluster on ZooKeeper that has no node pools.
	Replicas *int32   `json:"replicas,omitempty"`
	Storage  *Storage `json:"storage,omitempty"`
	// Resources apply to the pools that set none.
	Resources      *corev1.ResourceRequirements `json:"resources,omitempty"`
	JVMOptions     *JVMOptions                  `json:"jvmOptions,omitempty"`
	LivenessProbe  *Probe                       `json:"livenessProbe,omitempty"`
	ReadinessProbe *Probe                       `json:"readinessProbe,omitempty"`
	MetricsConfig  *MetricsConfig               `json:"metricsConfig,omitempty"`
	Logging        *Logging                     `json:"logging,omitempty"`
	// +optional
	Template Template `json:"template,omitzero"`
}

// Authorization turns on ACLs.
type Authorization struct {
	// Type is simple.
	Type string `json:"type"`
	// SuperUsers are names as Kafka sees them, such as CN=admin.
	SuperUsers []string `json:"superUsers,omitempty"`
}

// Rack says where a broker's rack comes from.
type Rack struct {
	// Type is topology-label, the default, or environment-variable.
	Type string `json:"type,omitempty"`
	// TopologyKey is a label of the Kubernetes nodes.
	TopologyKey string `json:"topologyKey,omitempty"`
	// EnvVarName is a variable of the Kafka container.
	EnvVarName string `json:"envVarName,omitempty"`
}

// JVMOptions become arguments of java.
type JVMOptions struct {
	Xms                  Text                            `json:"-Xms,omitempty"`
	Xmx                  Text                            `json:"-Xmx,omitempty"`
	XX                   map[string]apiextensionsv1.JSON `json:"-XX,omitempty"`
	GCLoggingEnabled     bool                            `json:"gcLoggingEnabled,omitempty"`
	JavaSystemProperties []SystemProperty                `json:"javaSystemProperties,omitempty"`
}

// SystemProperty is one -D argument.
type SystemProperty struct {
	Name  string `json:"name"`
	Value Text   `json:"value,omitempty"`
}

// Probe is the timing of a health check.
type Probe struct {
	InitialDelaySeconds int32 `json:"initialDelaySeconds,omitempty"`
	TimeoutSeconds      int32 `json:"timeoutSeconds,omitempty"`
	PeriodSeconds       int32 `json:"periodSeconds,omitempty"`
	SuccessThreshold    int32 `json:"successThreshold,omitempty"`
	FailureThreshold    int32 `json:"failureThreshold,omitempty"`
}

// MetricsConfig serves Kafka's metrics on port 9404.
type MetricsConfig struct {
	// Type is jmxPrometheusExporter.
	Type      string       `json:"type"`
	ValueFrom *ValueSource `json:"valueFrom,omitempty"`
}

// Logging configures Log4j.
type Logging struct {
	// Type is inline, with loggers, or external, with valueFrom.
	Type      string                          `json:"type"`
	Loggers   map[string]apiextensionsv1.JSON `json:"loggers,omitempty"`
	ValueFrom *ValueSource                    `json:"valueFrom,omitempty"`
}

// ValueSource names a file in a ConfigMap.
type ValueSource struct {
	ConfigMapKeyRef *corev1.ConfigMapKeySelector `json:"configMapKeyRef,omitempty"`
}

// CertificateAuthority configures the cluster CA or the clients CA.
type CertificateAuthority struct {
	// GenerateCertificateAuthority is true by default; false means that the user supplies the Secrets.
	GenerateCertificateAuthority *bool `json:"generateCertificateAuthority,omitempty"`
	// GenerateSecretOwnerReference is true by default; false keeps the Secrets when the Kafka is deleted.
	GenerateSecretOwnerReference *bool `json:"generateSecretOwnerReference,omitempty"`
	// ValidityDays is 365 by default.
	// +kubebuilder:validation:Minimum=1
	ValidityDays int32 `json:"validityDays,omitempty"`
	// RenewalDays is 30 by default.
	// +kubebuilder:validation:Minimum=1
	RenewalDays int32 `json:"renewalDays,omitempty"`
	// +kubebuilder:validation:Enum=renew-certificate;replace-key
	CertificateExpirationPolicy string `json:"certificateExpirationPolicy,omitempty"`
}

// KafkaStatus is the cluster as last seen.
type KafkaStatus struct {
	Conditions         []Condition      `json:"conditions,omitempty"`
	ObservedGeneration int64            `json:"observedGeneration,omitempty"`
	Listeners          []ListenerStatus `json:"listeners,omitempty"`
	KafkaNodePools     []PoolName       `json:"kafkaNodePools,omitempty"`
	ClusterID          string           `json:"clusterId,omitempty"`
	// KafkaVersion is empty until the cluster has been seen working, and never again after that.
	KafkaVersion         string `json:"kafkaVersion,omitempty"`
	KafkaMetadataVersion string `json:"kafkaMetadataVersion,omitempty"`
	KafkaMetadataState   string `json:"kafkaMetadataState,omitempty"`
}

// PoolName names a KafkaNodePool.
type PoolName struct {
	Name string `json:"name"`
}

// Condition is as in Strimzi, where several may have the type Warning.
type Condition struct {
	Type   string                 `json:"type"`
	Status metav1.ConditionStatus `json:"status"`
	// LastTransitionTime is in RFC 3339.
	LastTransitionTime string `json:"lastTransitionTime,omitempty"`
	Reason             string `json:"reason,omitempty"`
	Message            string `json:"message,omitempty"`
}

// KafkaList is a list of Kafka.
//
// +kubebuilder:object:root=true
type KafkaList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Kafka `json:"items"`
}
