package strimzi

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// EntityOperator switches on the management of topics and users. It makes no pod.
type EntityOperator struct {
	// TopicOperator switches on KafkaTopics, also when it is empty.
	TopicOperator *EntityScope `json:"topicOperator,omitempty"`
	// UserOperator switches on KafkaUsers, also when it is empty.
	UserOperator *UserOperator `json:"userOperator,omitempty"`
}

// EntityScope says where a cluster's topics or users are.
type EntityScope struct {
	// WatchedNamespace is the Kafka's own by default.
	WatchedNamespace string `json:"watchedNamespace,omitempty"`
	// ReconciliationIntervalMs is how often changes made directly in Kafka are looked for; 120000 by default.
	// +kubebuilder:validation:Minimum=0
	ReconciliationIntervalMs int32 `json:"reconciliationIntervalMs,omitempty"`
}

// KafkaTopic is a topic of the Kafka that its label strimzi.io/cluster names.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:pruning:PreserveUnknownFields
// +kubebuilder:resource:shortName=kt,categories=strimzi
// +kubebuilder:printcolumn:name="Cluster",type=string,JSONPath=".metadata.labels.strimzi\\.io/cluster"
// +kubebuilder:printcolumn:name="Partitions",type=integer,JSONPath=".spec.partitions"
// +kubebuilder:printcolumn:name="Replication factor",type=integer,JSONPath=".spec.replicas"
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=".status.conditions[?(@.type==\"Ready\")].status"
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=".status.conditions[?(@.type==\"Ready\")].reason"
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
// +kubebuilder:validation:XValidation:rule="has(self.spec) || !has(oldSelf.spec)",message="spec is missing: check its spelling and its indentation, or write spec: {} to remove all that it had"
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=".status.conditions[?(@.type==\"Ready\")].message"
type KafkaTopic struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what is wanted.
	// +optional
	Spec TopicSpec `json:"spec,omitzero"`
	// Status is what Ballast last saw. Only Ballast writes it.
	// +optional
	Status TopicStatus `json:"status,omitzero"`

	// UnknownFields are those beside spec, where a field that is indented too little lands.
	UnknownFields []string `json:"-"`
}

// TopicSpec is the topic that the user wants. Partitions and replicas that are not given are left to Kafka.
type TopicSpec struct {
	// TopicName is the resource's name by default.
	TopicName string `json:"topicName,omitempty"`
	// Partitions can be raised, and never lowered. The default is the brokers' num.partitions.
	// +kubebuilder:validation:Minimum=1
	Partitions int32 `json:"partitions,omitempty"`
	// Replicas is the replication factor. Changing it moves replicas.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=32767
	Replicas int32 `json:"replicas,omitempty"`
	// Config holds the topic's settings, such as retention.ms. Any that is not here is removed from the topic.
	Config map[string]apiextensionsv1.JSON `json:"config,omitempty"`

	Unread Unread `json:"-"`
}

// TopicStatus is the topic as last seen.
type TopicStatus struct {
	// Conditions say whether the resource is ready, why not, and what Ballast warns of.
	Conditions []Condition `json:"conditions,omitempty"`
	// ObservedGeneration is the metadata.generation that this status is about.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// TopicName and TopicID are of the topic that this resource manages, and that goes when it is deleted.
	TopicName string `json:"topicName,omitempty"`
	// TopicID is Kafka's id of that topic.
	TopicID string `json:"topicId,omitempty"`
	// ReplicasChange is there while the replication factor changes.
	ReplicasChange *ReplicasChange `json:"replicasChange,omitempty"`
}

// ReplicasChange is a change of the replication factor that has not ended.
type ReplicasChange struct {
	// TargetReplicas is the new replication factor.
	TargetReplicas int32 `json:"targetReplicas"`
	// State says whether the change waits or is under way.
	State string `json:"state"`
	// Message has the progress, or the reason for waiting.
	Message string `json:"message,omitempty"`
}

// KafkaTopicList is a list of KafkaTopic.
//
// +kubebuilder:object:root=true
type KafkaTopicList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []KafkaTopic `json:"items"`
}
