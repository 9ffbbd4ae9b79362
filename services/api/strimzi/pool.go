package strimzi

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Role is a job that a node does.
//
// +kubebuilder:validation:Enum=controller;broker
type Role string

// The roles.
const (
	RoleController Role = "controller"
	RoleBroker     Role = "broker"
)

// Types of storage.
const (
	StorageEphemeral  = "ephemeral"
	StoragePersistent = "persistent-claim"
	StorageJBOD       = "jbod"
)

// KafkaNodePool is a group of alike nodes of the Kafka that its label strimzi.io/cluster names.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.replicas,selectorpath=.status.labelSelector
// +kubebuilder:resource:shortName=knp,categories=strimzi
// +kubebuilder:printcolumn:name="Desired replicas",type=integer,JSONPath=".spec.replicas"
// +kubebuilder:printcolumn:name="Roles",type=string,JSONPath=".status.roles"
// +kubebuilder:printcolumn:name="NodeIds",type=string,JSONPath=".status.nodeIds"
type KafkaNodePool struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec PoolSpec `json:"spec"`
	// +optional
	Status PoolStatus `json:"status,omitzero"`
}

// PoolSpec is the nodes that the user wants.
type PoolSpec struct {
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=200
	Replicas int32 `json:"replicas"`
	// +kubebuilder:validation:MinItems=1
	Roles      []Role                       `json:"roles"`
	Storage    Storage                      `json:"storage"`
	Resources  *corev1.ResourceRequirements `json:"resources,omitempty"`
	JVMOptions *JVMOptions                  `json:"jvmOptions,omitempty"`
	// +optional
	Template PoolTemplate `json:"template,omitzero"`

	Unread Unread `json:"-"`
}

// Storage is one disk or, with the type jbod, several.
type Storage struct {
	Disk `json:",inline"`

	// +kubebuilder:validation:MaxItems=64
	Volumes []Disk `json:"volumes,omitempty"`
}

// Disk is one volume of each node.
//
// +kubebuilder:validation:XValidation:rule="self.type != 'persistent-claim' || has(self.size)",message="a persistent-claim needs a size, such as 100Gi"
type Disk struct {
	// +kubebuilder:validation:Enum=ephemeral;persistent-claim;jbod
	Type string `json:"type"`
	// ID is required in a jbod.
	// +kubebuilder:validation:Minimum=0
	ID   *int32             `json:"id,omitempty"`
	Size *resource.Quantity `json:"size,omitempty"`
	// SizeLimit is for ephemeral storage.
	SizeLimit *resource.Quantity `json:"sizeLimit,omitempty"`
	Class     *string            `json:"class,omitempty"`
	Selector  map[string]string  `json:"selector,omitempty"`
	// DeleteClaim deletes the claims with the Kafka.
	DeleteClaim bool `json:"deleteClaim,omitempty"`
	// KRaftMetadata puts the metadata log on this volume, and not on the one with the lowest id.
	// +kubebuilder:validation:Enum=shared
	KRaftMetadata         string  `json:"kraftMetadata,omitempty"`
	VolumeAttributesClass *string `json:"volumeAttributesClass,omitempty"`
}

// PoolStatus is the pool as it runs.
type PoolStatus struct {
	Conditions         []Condition `json:"conditions,omitempty"`
	ObservedGeneration int64       `json:"observedGeneration,omitempty"`
	NodeIDs            []int32     `json:"nodeIds,omitempty"`
	ClusterID          string      `json:"clusterId,omitempty"`
	Roles              []Role      `json:"roles,omitempty"`
	// +optional
	Replicas      int32  `json:"replicas"`
	LabelSelector string `json:"labelSelector,omitempty"`
}

// KafkaNodePoolList is a list of KafkaNodePool.
//
// +kubebuilder:object:root=true
type KafkaNodePoolList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []KafkaNodePool `json:"items"`
}
