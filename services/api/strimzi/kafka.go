package strimzi

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Kafka is a Kafka cluster.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Kafka struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec KafkaSpec `json:"spec"`
	// +optional
	Status KafkaStatus `json:"status,omitzero"`
}

// KafkaSpec is the cluster that the user wants.
type KafkaSpec struct {
	// MaintenanceTimeWindows are Quartz cron expressions; a window is open at any instant that one of them matches.
	MaintenanceTimeWindows []string `json:"maintenanceTimeWindows,omitempty"`
}

// KafkaStatus is the cluster as last seen.
type KafkaStatus struct {
	// KafkaVersion is empty until the cluster has been seen working, and never again after that.
	KafkaVersion string `json:"kafkaVersion,omitempty"`
}

// KafkaList is a list of Kafka.
//
// +kubebuilder:object:root=true
type KafkaList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Kafka `json:"items"`
}
