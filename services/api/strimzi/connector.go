package strimzi

import (
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// KafkaConnector is a connector in the KafkaConnect that its label strimzi.io/cluster names.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.tasksMax,statuspath=.status.tasksMax
// +kubebuilder:pruning:PreserveUnknownFields
// +kubebuilder:resource:shortName=kctr,categories=strimzi
// +kubebuilder:printcolumn:name="Cluster",type=string,JSONPath=".metadata.labels.strimzi\\.io/cluster"
// +kubebuilder:printcolumn:name="Connector class",type=string,JSONPath=".spec.class"
// +kubebuilder:printcolumn:name="Max Tasks",type=integer,JSONPath=".spec.tasksMax"
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=".status.conditions[?(@.type==\"Ready\")].status"
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=".status.conditions[?(@.type==\"Ready\")].message"
type KafkaConnector struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what is wanted.
	// +optional
	Spec ConnectorSpec `json:"spec"`
	// Status is the connector as last seen.
	// +optional
	Status ConnectorStatus `json:"status,omitzero"`

	UnknownFields []string `json:"-"`
}

// ConnectorSpec is a connector of any class.
type ConnectorSpec struct {
	// Class is the connector's, in full or by its short name.
	Class string `json:"class,omitempty"`

	Connector `json:",inline"`

	Unread Unread `json:"-"`
}

// Connector is all that is said of a connector but its class.
type Connector struct {
	// TasksMax is the most tasks that it may have.
	// +kubebuilder:validation:Minimum=1
	TasksMax *int32 `json:"tasksMax,omitempty"`
	// Version picks one of several versions of the plugin, from Kafka 4.1.
	Version Text `json:"version,omitempty"`
	// Config holds its settings.
	Config map[string]apiextensionsv1.JSON `json:"config,omitempty"`
	// State is running by default.
	// +kubebuilder:validation:Enum=running;paused;stopped
	State string `json:"state,omitempty"`
	// Pause is v1beta2's older way to say paused.
	Pause bool `json:"pause,omitempty"`
	// AutoRestart restarts what has failed.
	AutoRestart *AutoRestart `json:"autoRestart,omitempty"`
	// ListOffsets says where the annotation strimzi.io/connector-offsets=list puts them.
	ListOffsets *ListOffsets `json:"listOffsets,omitempty"`
	// AlterOffsets says where strimzi.io/connector-offsets=alter takes them from.
	AlterOffsets *AlterOffsets `json:"alterOffsets,omitempty"`
}

// AutoRestart restarts a failed connector or task: at once, and then after 2, 6, 12 and up to 60 minutes.
type AutoRestart struct {
	// Enabled is true by default.
	Enabled *bool `json:"enabled,omitempty"`
	// MaxRestarts has no limit by default.
	MaxRestarts *int32 `json:"maxRestarts,omitempty"`
}

// ListOffsets names a ConfigMap to write.
type ListOffsets struct {
	// ToConfigMap is made if need be.
	ToConfigMap corev1.LocalObjectReference `json:"toConfigMap"`
}

// AlterOffsets names a ConfigMap to read.
type AlterOffsets struct {
	// FromConfigMap is in the same namespace.
	FromConfigMap corev1.LocalObjectReference `json:"fromConfigMap"`
}

// ConnectorStatus is a connector as last seen.
type ConnectorStatus struct {
	// Conditions say whether the connector is as wanted, and why not.
	Conditions []Condition `json:"conditions,omitempty"`
	// ObservedGeneration is the metadata.generation that this status is about.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// AutoRestart counts the automatic restarts.
	AutoRestart *AutoRestartStatus `json:"autoRestart,omitempty"`
	// ConnectorStatus is Kafka Connect's own.
	ConnectorStatus *ConnectorState `json:"connectorStatus,omitempty"`
	// TasksMax is that of the spec.
	// +optional
	TasksMax int32 `json:"tasksMax"`
	// Topics are those that it has used.
	Topics []string `json:"topics,omitempty"`
}

// AutoRestartStatus counts a connector's automatic restarts.
type AutoRestartStatus struct {
	// Count goes back to 0 once the connector has run well for as long as it would next have waited.
	Count int32 `json:"count,omitempty"`
	// ConnectorName is the connector's.
	ConnectorName string `json:"connectorName,omitempty"`
	// LastRestartTimestamp is in RFC 3339.
	LastRestartTimestamp string `json:"lastRestartTimestamp,omitempty"`
}

// ConnectorState is what Kafka Connect says of a connector.
type ConnectorState struct {
	// Name is the connector's.
	Name string `json:"name,omitempty"`
	// Type is source or sink.
	Type string `json:"type,omitempty"`
	// Connector is the state of the connector itself.
	// +optional
	Connector RunState `json:"connector"`
	// Tasks has that of each task.
	Tasks []TaskState `json:"tasks,omitempty"`
}

// TaskState is that of one task.
type TaskState struct {
	// ID counts from 0.
	// +optional
	ID int32 `json:"id"`

	RunState `json:",inline"`
}

// RunState is that of a connector or a task.
type RunState struct {
	// State is RUNNING, PAUSED, STOPPED, FAILED, RESTARTING or UNASSIGNED.
	State string `json:"state,omitempty"`
	// WorkerID is the address of its worker.
	WorkerID string `json:"worker_id,omitempty"`
	// Version is the plugin's.
	Version string `json:"version,omitempty"`
	// Trace is the cause of a failure.
	Trace string `json:"trace,omitempty"`
}

// KafkaConnectorList is a list of KafkaConnector.
//
// +kubebuilder:object:root=true
type KafkaConnectorList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []KafkaConnector `json:"items"`
}
