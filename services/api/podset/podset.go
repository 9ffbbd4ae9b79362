// Package podset holds StrimziPodSet, through which the operator owns Kafka pods. Only the operator writes it.
//
// +kubebuilder:object:generate=true
// +groupName=core.strimzi.io
// +versionName=v1
package podset

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the version that Ballast reads and writes. A program may choose another as it starts, with api.Speak.
var GroupVersion = schema.GroupVersion{Group: "core.strimzi.io", Version: "v1"}

// AddToScheme registers the group's kinds.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion, &StrimziPodSet{}, &StrimziPodSetList{})
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}

// StrimziPodSet is the pods of one node pool. Its controller is the Kafka, and it is the controller of its pods.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=sps,categories=strimzi
// +kubebuilder:printcolumn:name="Pods",type=integer,JSONPath=".status.pods"
// +kubebuilder:printcolumn:name="Ready Pods",type=integer,JSONPath=".status.readyPods"
// +kubebuilder:printcolumn:name="Current Pods",type=integer,JSONPath=".status.currentPods"
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
type StrimziPodSet struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what is wanted.
	Spec Spec `json:"spec"`
	// Status is what Ballast last saw. Only Ballast writes it.
	// +optional
	Status Status `json:"status,omitzero"`
}

// Spec is the pods that should exist.
type Spec struct {
	// Selector selects the pods.
	Selector metav1.LabelSelector `json:"selector"`
	// Pods are whole definitions, each at its wanted revision.
	//
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	Pods []corev1.Pod `json:"pods"`
}

// Status counts the pods that exist, that are ready, and that have their wanted revision.
type Status struct {
	// ObservedGeneration is the metadata.generation that this status is about.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Pods is how many exist.
	// +optional
	Pods int32 `json:"pods"`
	// ReadyPods is how many are Ready.
	// +optional
	ReadyPods int32 `json:"readyPods"`
	// CurrentPods is how many have their wanted revision.
	// +optional
	CurrentPods int32 `json:"currentPods"`
}

// StrimziPodSetList is a list of StrimziPodSet.
//
// +kubebuilder:object:root=true
type StrimziPodSetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []StrimziPodSet `json:"items"`
}
