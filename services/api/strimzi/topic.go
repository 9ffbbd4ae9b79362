package strimzi

import (
	"errors"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	strict "sigs.k8s.io/json"
)

// EntityOperator switches on the management of topics and users. It makes no pod.
type EntityOperator struct {
	TopicOperator *EntityScope  `json:"topicOperator,omitempty"`
	UserOperator  *UserOperator `json:"userOperator,omitempty"`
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
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=".status.conditions[?(@.type==\"Ready\")].message"
type KafkaTopic struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +optional
	Spec TopicSpec `json:"spec,omitzero"`
	// +optional
	Status TopicStatus `json:"status,omitzero"`

	// UnknownFields are those beside spec, where a field that is indented too little lands.
	UnknownFields []string `json:"-"`
}

// UnmarshalJSON fills UnknownFields as well.
func (r *KafkaTopic) UnmarshalJSON(data []byte) (err error) {
	type resource KafkaTopic
	r.UnknownFields, err = decodeRoot(data, (*resource)(r))
	return err
}

// decodeRoot leaves out unknown fields of the metadata and the status, which are not the user's.
func decodeRoot(data []byte, into any) (unknown []string, _ error) {
	found, err := strict.UnmarshalStrict(data, into, strict.DisallowUnknownFields)
	for _, err := range found {
		field, ok := errors.AsType[strict.FieldError](err)
		if ok && !strings.HasPrefix(field.FieldPath(), "metadata.") && !strings.HasPrefix(field.FieldPath(), "status.") {
			unknown = append(unknown, field.FieldPath())
		}
	}
	return unknown, err
}

// TopicSpec is the topic that the user wants. Partitions and replicas that are not given are left to Kafka.
type TopicSpec struct {
	// TopicName is the resource's name by default.
	TopicName string `json:"topicName,omitempty"`
	// +kubebuilder:validation:Minimum=1
	Partitions int32 `json:"partitions,omitempty"`
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=32767
	Replicas int32                           `json:"replicas,omitempty"`
	Config   map[string]apiextensionsv1.JSON `json:"config,omitempty"`

	Unread Unread `json:"-"`
}

// UnmarshalJSON fills Unread as well.
func (s *TopicSpec) UnmarshalJSON(data []byte) error {
	type spec TopicSpec
	*s = TopicSpec{}
	s.Unread = decode(data, (*spec)(s))
	return nil
}

// TopicStatus is the topic as last seen.
type TopicStatus struct {
	Conditions         []Condition `json:"conditions,omitempty"`
	ObservedGeneration int64       `json:"observedGeneration,omitempty"`
	// TopicName and TopicID are of the topic that this resource manages, and that goes when it is deleted.
	TopicName      string          `json:"topicName,omitempty"`
	TopicID        string          `json:"topicId,omitempty"`
	ReplicasChange *ReplicasChange `json:"replicasChange,omitempty"`
}

// ReplicasChange is a change of the replication factor that has not ended.
type ReplicasChange struct {
	TargetReplicas int32  `json:"targetReplicas"`
	State          string `json:"state"`
	Message        string `json:"message,omitempty"`
}

// KafkaTopicList is a list of KafkaTopic.
//
// +kubebuilder:object:root=true
type KafkaTopicList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []KafkaTopic `json:"items"`
}
