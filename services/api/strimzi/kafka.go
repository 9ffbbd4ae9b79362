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
// +kubebuilder:pruning:PreserveUnknownFields
// +kubebuilder:resource:shortName=k,categories=strimzi
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=".status.conditions[?(@.type==\"Ready\")].status"
// +kubebuilder:printcolumn:name="Warnings",type=string,JSONPath=".status.conditions[?(@.type==\"Warning\")].status"
// +kubebuilder:printcolumn:name="Kafka version",type=string,JSONPath=".status.kafkaVersion"
// +kubebuilder:printcolumn:name="Metadata version",type=string,JSONPath=".status.kafkaMetadataVersion"
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=".status.conditions[?(@.type==\"Ready\")].reason"
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=".status.conditions[?(@.type==\"Ready\")].message"
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 47 && self.metadata.name.matches('^[a-z][-a-z0-9]*$')",message="metadata.name: Service names are made from it, so use at most 47 lowercase letters, digits and dashes, starting with a letter"
type Kafka struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what is wanted.
	Spec KafkaSpec `json:"spec"`
	// Status is what Ballast last saw. Only Ballast writes it.
	// +optional
	Status KafkaStatus `json:"status,omitzero"`

	// UnknownFields are those beside spec, where a field that is indented too little lands.
	UnknownFields []string `json:"-"`
}

// KafkaSpec is the cluster that the user wants.
type KafkaSpec struct {
	// Kafka is what all of the cluster's Kafka nodes share.
	Kafka Nodes `json:"kafka"`
	// ZooKeeper makes this a cluster on ZooKeeper, and not KRaft. That cannot be changed later.
	ZooKeeper *ZooKeeper `json:"zookeeper,omitempty"`
	// ClusterCA signs the certificates of the nodes.
	ClusterCA *CertificateAuthority `json:"clusterCa,omitempty"`
	// ClientsCA signs the certificates of KafkaUsers.
	ClientsCA *CertificateAuthority `json:"clientsCa,omitempty"`
	// MaintenanceTimeWindows are Quartz cron expressions; a window is open at any instant that one of them matches.
	MaintenanceTimeWindows []string `json:"maintenanceTimeWindows,omitempty"`
	// EntityOperator switches on KafkaTopics and KafkaUsers.
	EntityOperator *EntityOperator `json:"entityOperator,omitempty"`
	// CruiseControl switches on KafkaRebalances.
	CruiseControl *CruiseControl `json:"cruiseControl,omitempty"`
	// KafkaExporter switches on the metrics of consumer lag.
	KafkaExporter *KafkaExporter `json:"kafkaExporter,omitempty"`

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
	// Listeners are the ports on which clients connect.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:XValidation:rule="self.all(a, self.exists_one(b, b.port == a.port))",message="two listeners have the same port: give each its own"
	// +kubebuilder:validation:XValidation:rule="self.all(a, self.exists_one(b, b.name == a.name))",message="two listeners have the same name: give each its own"
	Listeners []Listener `json:"listeners"`
	// Config holds Kafka's own settings.
	Config map[string]apiextensionsv1.JSON `json:"config,omitempty"`
	// Authorization turns on ACLs or another authorizer, after which every client needs its permission.
	Authorization *Authorization `json:"authorization,omitempty"`
	// Rack gives each broker a rack, so that Kafka spreads replicas over zones.
	Rack *Rack `json:"rack,omitempty"`
	// Replicas and Storage are for a cluster on ZooKeeper that has no node pools.
	Replicas *int32 `json:"replicas,omitempty"`
	// Storage is the brokers' disks, in a cluster on ZooKeeper that has no node pools.
	Storage *Storage `json:"storage,omitempty"`
	// Resources apply to the pools that set none.
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`
	// JVMOptions set the heap and other arguments of java.
	JVMOptions *JVMOptions `json:"jvmOptions,omitempty"`
	// LivenessProbe is the timing of the check that restarts a container which hangs.
	LivenessProbe *Probe `json:"livenessProbe,omitempty"`
	// ReadinessProbe is the timing of the check that makes a pod Ready.
	ReadinessProbe *Probe `json:"readinessProbe,omitempty"`
	// MetricsConfig serves Prometheus metrics on port 9404.
	MetricsConfig *MetricsConfig `json:"metricsConfig,omitempty"`
	// JMXOptions, even empty, open remote JMX on port 9999.
	JMXOptions *JMXOptions `json:"jmxOptions,omitempty"`
	// Quotas limit the clients.
	Quotas *Quotas `json:"quotas,omitempty"`
	// TieredStorage lets topics move their older segments to remote storage.
	TieredStorage *TieredStorage `json:"tieredStorage,omitempty"`
	// Logging sets log levels, inline or from a ConfigMap.
	Logging *Logging `json:"logging,omitempty"`
	// Template adds labels, annotations and other settings to the objects that Ballast makes.
	// +optional
	Template Template `json:"template,omitzero"`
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
	// Xms is the initial heap, such as 512m or 4g.
	Xms Text `json:"-Xms,omitempty"`
	// Xmx is the largest heap, such as 512m or 4g. By default it follows the container's memory.
	Xmx Text `json:"-Xmx,omitempty"`
	// XX holds -XX options by name, such as MaxGCPauseMillis: 20.
	XX map[string]apiextensionsv1.JSON `json:"-XX,omitempty"`
	// GCLoggingEnabled logs each garbage collection.
	GCLoggingEnabled bool `json:"gcLoggingEnabled,omitempty"`
	// JavaSystemProperties become -D arguments.
	JavaSystemProperties []SystemProperty `json:"javaSystemProperties,omitempty"`
}

// SystemProperty is one -D argument.
type SystemProperty struct {
	// Name is the property's, without -D.
	Name string `json:"name"`
	// Value is passed as it is written.
	Value Text `json:"value,omitempty"`
}

// Probe is the timing of a health check.
type Probe struct {
	// InitialDelaySeconds is the time before the first check.
	InitialDelaySeconds int32 `json:"initialDelaySeconds,omitempty"`
	// TimeoutSeconds is how long one check may take.
	TimeoutSeconds int32 `json:"timeoutSeconds,omitempty"`
	// PeriodSeconds is the time between checks.
	PeriodSeconds int32 `json:"periodSeconds,omitempty"`
	// SuccessThreshold is how many checks in a row must pass. A liveness probe allows only 1.
	SuccessThreshold int32 `json:"successThreshold,omitempty"`
	// FailureThreshold is how many checks in a row must fail.
	FailureThreshold int32 `json:"failureThreshold,omitempty"`
}

// MetricsConfig serves Kafka's metrics on port 9404.
type MetricsConfig struct {
	// Type is jmxPrometheusExporter or, but for ZooKeeper, strimziMetricsReporter.
	Type string `json:"type"`
	// ValueFrom names the JMX exporter's rules.
	ValueFrom *ValueSource `json:"valueFrom,omitempty"`
	// Values are the reporter's settings.
	Values *ReporterValues `json:"values,omitempty"`
}

// Logging configures Log4j.
type Logging struct {
	// Type is inline, with loggers, or external, with valueFrom.
	Type string `json:"type"`
	// Loggers are Log4j properties, such as rootLogger.level: INFO.
	Loggers map[string]apiextensionsv1.JSON `json:"loggers,omitempty"`
	// ValueFrom names a whole Log4j properties file.
	ValueFrom *ValueSource `json:"valueFrom,omitempty"`
}

// ValueSource names a file in a ConfigMap.
type ValueSource struct {
	// ConfigMapKeyRef has the name and the key of a ConfigMap in the same namespace.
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
	// CertificateExpirationPolicy says whether a renewal keeps the CA's key, which is the default, or replaces it.
	// +kubebuilder:validation:Enum=renew-certificate;replace-key
	CertificateExpirationPolicy string `json:"certificateExpirationPolicy,omitempty"`
}

// KafkaStatus is the cluster as last seen.
type KafkaStatus struct {
	// Conditions say whether the resource is ready, why not, and what Ballast warns of.
	Conditions []Condition `json:"conditions,omitempty"`
	// ObservedGeneration is the metadata.generation that this status is about.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Listeners tell clients where to connect and what to trust.
	Listeners []ListenerStatus `json:"listeners,omitempty"`
	// KafkaNodePools are the pools that belong to the cluster.
	KafkaNodePools []PoolName `json:"kafkaNodePools,omitempty"`
	// ClusterID is Kafka's id of the cluster.
	ClusterID string `json:"clusterId,omitempty"`
	// KafkaVersion is empty until the cluster has been seen working, and never again after that.
	KafkaVersion string `json:"kafkaVersion,omitempty"`
	// KafkaMetadataVersion is the metadata version in effect, such as 4.4-IV2.
	KafkaMetadataVersion string `json:"kafkaMetadataVersion,omitempty"`
	// KafkaMetadataState is KRaft or ZooKeeper.
	KafkaMetadataState string `json:"kafkaMetadataState,omitempty"`
	// AutoRebalance is there while spec.cruiseControl.autoRebalance is.
	AutoRebalance *AutoRebalanceStatus `json:"autoRebalance,omitempty"`
}

// PoolName names a KafkaNodePool.
type PoolName struct {
	// Name is the KafkaNodePool's.
	Name string `json:"name"`
}

// Condition is as in Strimzi, where several may have the type Warning.
type Condition struct {
	// Type is Ready, NotReady, Warning or the name of a state, such as ReconciliationPaused.
	Type string `json:"type"`
	// Status is True, False or Unknown.
	Status metav1.ConditionStatus `json:"status"`
	// LastTransitionTime is in RFC 3339.
	LastTransitionTime string `json:"lastTransitionTime,omitempty"`
	// Reason is the cause in one word, for programs.
	Reason string `json:"reason,omitempty"`
	// Message is the cause and what to do about it, for people.
	Message string `json:"message,omitempty"`
}

// KafkaList is a list of Kafka.
//
// +kubebuilder:object:root=true
type KafkaList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Kafka `json:"items"`
}
