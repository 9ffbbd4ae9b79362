package strimzi

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// KafkaConnect is a cluster of Kafka Connect's workers.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.replicas,selectorpath=.status.labelSelector
// +kubebuilder:pruning:PreserveUnknownFields
// +kubebuilder:resource:shortName=kc,categories=strimzi
// +kubebuilder:printcolumn:name="Desired replicas",type=integer,JSONPath=".spec.replicas"
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=".status.conditions[?(@.type==\"Ready\")].status"
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=".status.conditions[?(@.type==\"Ready\")].reason"
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=".status.conditions[?(@.type==\"Ready\")].message"
type KafkaConnect struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what is wanted.
	// +optional
	Spec ConnectSpec `json:"spec"`
	// Status is the cluster as last seen.
	// +optional
	Status ConnectStatus `json:"status,omitzero"`

	UnknownFields []string `json:"-"`
}

// ConnectSpec is a cluster of workers.
type ConnectSpec struct {
	Workers `json:",inline"`
	Client  `json:",inline"`
	Group   `json:",inline"`

	// Build lists plugins to download. No image is built.
	Build *Build `json:"build,omitempty"`
	// Plugins are mounted from images.
	Plugins []MountedPlugin `json:"plugins,omitempty"`

	Unread Unread `json:"-"`
}

// Group is what makes workers one cluster. In v1beta2 these are settings in config.
type Group struct {
	// GroupID must differ from that of every other cluster of workers on the same Kafka, and so must the three topics.
	GroupID string `json:"groupId,omitempty"`
	// ConfigStorageTopic holds the connectors.
	ConfigStorageTopic string `json:"configStorageTopic,omitempty"`
	// StatusStorageTopic holds their states.
	StatusStorageTopic string `json:"statusStorageTopic,omitempty"`
	// OffsetStorageTopic holds the offsets of source connectors.
	OffsetStorageTopic string `json:"offsetStorageTopic,omitempty"`
}

// Workers are the pods of a KafkaConnect or a KafkaMirrorMaker2.
type Workers struct {
	// Version is Kafka's.
	Version Text `json:"version,omitempty"`
	// Replicas is 3 by default.
	// +kubebuilder:validation:Minimum=0
	Replicas *int32 `json:"replicas,omitempty"`
	// Image has Kafka in /opt/kafka, and may have plugins in /opt/kafka/plugins.
	Image string `json:"image,omitempty"`
	// Resources are the container's requests and limits.
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`
	// JVMOptions set the heap and other arguments of java.
	JVMOptions *JVMOptions `json:"jvmOptions,omitempty"`
	// LivenessProbe is the timing of the check that restarts a container which hangs.
	LivenessProbe *Probe `json:"livenessProbe,omitempty"`
	// ReadinessProbe is the timing of the check that makes a pod Ready.
	ReadinessProbe *Probe `json:"readinessProbe,omitempty"`
	// Logging sets log levels, inline or from a ConfigMap.
	Logging *Logging `json:"logging,omitempty"`
	// MetricsConfig serves Prometheus metrics on port 9404.
	MetricsConfig *WorkerMetrics `json:"metricsConfig,omitempty"`
	// Rack has consumers read from the nearest replica.
	Rack *Rack `json:"rack,omitempty"`
	// Template adds to the objects that Ballast makes.
	// +optional
	Template WorkersTemplate `json:"template,omitzero"`
	// ExternalConfiguration is v1beta2's way to give the workers variables and files.
	ExternalConfiguration *ExternalConfiguration `json:"externalConfiguration,omitempty"`
}

// WorkersTemplate shapes the objects that are made for workers.
type WorkersTemplate struct {
	// Pod shapes the pods.
	Pod *PodTemplate `json:"pod,omitempty"`
	// PodSet is metadata for the StrimziPodSet.
	PodSet *ObjectTemplate `json:"podSet,omitempty"`
	// APIService shapes the Service of the REST API.
	APIService *ServiceTemplate `json:"apiService,omitempty"`
	// HeadlessService shapes the Service that gives the pods their DNS names.
	HeadlessService *ServiceTemplate `json:"headlessService,omitempty"`
	// ConnectContainer shapes the container that runs the worker.
	ConnectContainer *ContainerTemplate `json:"connectContainer,omitempty"`
	// InitContainer shapes the init containers.
	InitContainer *ContainerTemplate `json:"initContainer,omitempty"`
	// PodDisruptionBudget shapes the PodDisruptionBudget.
	PodDisruptionBudget *BudgetTemplate `json:"podDisruptionBudget,omitempty"`
	// ServiceAccount is metadata for the pods' ServiceAccount.
	ServiceAccount *ObjectTemplate `json:"serviceAccount,omitempty"`
	// BuildPod shapes the pods that download and keep the plugins.
	BuildPod *PodTemplate `json:"buildPod,omitempty"`
	// BuildContainer shapes their container, as with HTTPS_PROXY or SSL_CERT_FILE.
	BuildContainer *ContainerTemplate `json:"buildContainer,omitempty"`
}

// ExternalConfiguration gives the workers Secrets and ConfigMaps.
type ExternalConfiguration struct {
	// Env holds variables, as in a container.
	Env []corev1.EnvVar `json:"env,omitempty"`
	// Volumes are mounted in /opt/kafka/external-configuration.
	Volumes []Volume `json:"volumes,omitempty"`
}

// Build lists plugins to download.
type Build struct {
	// Plugins each get a folder in /opt/kafka/plugins.
	Plugins []Plugin `json:"plugins,omitempty"`
	// Resources are those of the pods that download and keep them.
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`
}

// Plugin is a connector, a converter or a transformation, with its libraries.
type Plugin struct {
	// Name is that of its folder.
	Name string `json:"name"`
	// Artifacts are its files.
	Artifacts []Artifact `json:"artifacts,omitempty"`
}

// Artifact is something to download.
type Artifact struct {
	// Type is jar, tgz, zip, maven or other.
	Type string `json:"type"`
	// URL is for every type but maven.
	URL string `json:"url,omitempty"`
	// SHA512Sum is checked if it is given.
	SHA512Sum string `json:"sha512sum,omitempty"`
	// Insecure accepts any certificate of the server's.
	Insecure bool `json:"insecure,omitempty"`
	// FileName is the name that a file of the type other gets.
	FileName string `json:"fileName,omitempty"`
	// Group is Maven's groupId.
	Group string `json:"group,omitempty"`
	// Artifact is Maven's artifactId.
	Artifact string `json:"artifact,omitempty"`
	// Version is a release.
	Version Text `json:"version,omitempty"`
	// Repository is asked before Maven Central.
	Repository string `json:"repository,omitempty"`
	// Mirrors are asked in place of any other repository.
	Mirrors []MavenMirror `json:"mirrors,omitempty"`
	// IncludeScope is runtime by default, or compile, provided or test.
	IncludeScope string `json:"includeScope,omitempty"`
}

// MavenMirror is a Maven repository.
type MavenMirror struct {
	// URL is its root.
	URL string `json:"url"`
}

// MountedPlugin is a plugin in images.
type MountedPlugin struct {
	// Name is that of its folder in /opt/kafka/plugins.
	Name string `json:"name"`
	// Artifacts are the images.
	Artifacts []ImageArtifact `json:"artifacts,omitempty"`
}

// ImageArtifact is mounted as an image volume.
type ImageArtifact struct {
	// Type is image.
	Type string `json:"type"`
	// Reference names the image.
	Reference string `json:"reference"`
	// PullPolicy is as for a container.
	PullPolicy corev1.PullPolicy `json:"pullPolicy,omitempty"`
}

// ConnectStatus is a cluster of workers as last seen.
type ConnectStatus struct {
	// Conditions say whether the resource is ready, why not, and what Ballast warns of.
	Conditions []Condition `json:"conditions,omitempty"`
	// ObservedGeneration is the metadata.generation that this status is about.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// URL is that of the REST API.
	URL string `json:"url,omitempty"`
	// ConnectorPlugins are the connectors that the workers have.
	ConnectorPlugins []ConnectorPlugin `json:"connectorPlugins,omitempty"`
	// Replicas counts the workers.
	// +optional
	Replicas int32 `json:"replicas"`
	// LabelSelector matches their pods.
	LabelSelector string `json:"labelSelector,omitempty"`
}

// ConnectorPlugin is a class of connector.
type ConnectorPlugin struct {
	// Class is its name.
	Class string `json:"class,omitempty"`
	// Type is source or sink.
	Type string `json:"type,omitempty"`
	// Version is the plugin's own.
	Version string `json:"version,omitempty"`
}

// KafkaConnectList is a list of KafkaConnect.
//
// +kubebuilder:object:root=true
type KafkaConnectList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []KafkaConnect `json:"items"`
}

// WorkerMetrics serves the workers' metrics on port 9404.
type WorkerMetrics struct {
	MetricsConfig `json:",inline"`
	// Values are the reporter's settings.
	Values *ReporterValues `json:"values,omitempty"`
}

// Common is the part that Kafka's nodes have too, or nil.
func (m *WorkerMetrics) Common() *MetricsConfig {
	if m == nil {
		return nil
	}
	return &m.MetricsConfig
}

// ReporterValues are the settings of Strimzi's metrics reporter.
type ReporterValues struct {
	// AllowList holds regular expressions for the metrics to serve.
	AllowList []string `json:"allowList,omitempty"`
}
