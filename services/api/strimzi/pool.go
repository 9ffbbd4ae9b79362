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
// +kubebuilder:pruning:PreserveUnknownFields
// +kubebuilder:resource:shortName=knp,categories=strimzi
// +kubebuilder:printcolumn:name="Desired replicas",type=integer,JSONPath=".spec.replicas"
// +kubebuilder:printcolumn:name="Roles",type=string,JSONPath=".status.roles"
// +kubebuilder:printcolumn:name="NodeIds",type=string,JSONPath=".status.nodeIds"
// +kubebuilder:printcolumn:name="Cluster",type=string,JSONPath=".metadata.labels.strimzi\\.io/cluster"
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=".status.conditions[0].reason"
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=".status.conditions[0].message"
type KafkaNodePool struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what is wanted.
	Spec PoolSpec `json:"spec"`
	// Status is what Ballast last saw. Only Ballast writes it.
	// +optional
	Status PoolStatus `json:"status,omitzero"`

	// UnknownFields are those beside spec, where a field that is indented too little lands.
	UnknownFields []string `json:"-"`
}

// PoolSpec is the nodes that the user wants.
type PoolSpec struct {
	// Replicas is the number of nodes.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=200
	Replicas int32 `json:"replicas"`
	// Roles are broker, controller or both.
	// +kubebuilder:validation:MinItems=1
	Roles []Role `json:"roles"`
	// Storage is each node's disks.
	Storage Storage `json:"storage"`
	// Resources are the container's requests and limits, as in a pod.
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`
	// JVMOptions set the heap and other arguments of java.
	JVMOptions *JVMOptions `json:"jvmOptions,omitempty"`
	// Template shapes the pool's objects. Each section replaces the Kafka's of that name.
	// +optional
	Template PoolTemplate `json:"template,omitzero"`

	Unread Unread `json:"-"`
}

// Storage is one disk or, with the type jbod, several.
type Storage struct {
	Disk `json:",inline"`

	// Volumes are the disks of a jbod.
	// +kubebuilder:validation:MaxItems=64
	Volumes []Disk `json:"volumes,omitempty"`
}

// Disk is one volume of each node.
//
// +kubebuilder:validation:XValidation:rule="self.type != 'persistent-claim' || has(self.size)",message="a persistent-claim needs a size, such as 100Gi"
type Disk struct {
	// Type is persistent-claim, ephemeral (lost with the pod), or jbod for several volumes.
	// +kubebuilder:validation:Enum=ephemeral;persistent-claim;jbod
	Type string `json:"type"`
	// ID is required in a jbod.
	// +kubebuilder:validation:Minimum=0
	ID *int32 `json:"id,omitempty"`
	// Size is that of each PVC, such as 100Gi. It can grow, and cannot shrink.
	Size *resource.Quantity `json:"size,omitempty"`
	// SizeLimit is for ephemeral storage.
	SizeLimit *resource.Quantity `json:"sizeLimit,omitempty"`
	// Class is the StorageClass of new PVCs.
	Class *string `json:"class,omitempty"`
	// Selector holds the labels of the PersistentVolumes to bind.
	Selector map[string]string `json:"selector,omitempty"`
	// DeleteClaim deletes the claims with the Kafka.
	DeleteClaim bool `json:"deleteClaim,omitempty"`
	// KRaftMetadata puts the metadata log on this volume, and not on the one with the lowest id.
	// +kubebuilder:validation:Enum=shared
	KRaftMetadata string `json:"kraftMetadata,omitempty"`
	// VolumeAttributesClass is set on the PVCs.
	VolumeAttributesClass *string `json:"volumeAttributesClass,omitempty"`
}

// PoolStatus is the pool as it runs.
type PoolStatus struct {
	// Conditions say why a change to the pool is held, or that it has no Kafka.
	Conditions []Condition `json:"conditions,omitempty"`
	// ObservedGeneration is the metadata.generation that this status is about.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// NodeIDs are the Kafka ids of the pool's nodes.
	NodeIDs []int32 `json:"nodeIds,omitempty"`
	// ClusterID is Kafka's id of the cluster.
	ClusterID string `json:"clusterId,omitempty"`
	// Roles are those in effect.
	Roles []Role `json:"roles,omitempty"`
	// Replicas is the number of nodes in effect.
	// +optional
	Replicas int32 `json:"replicas"`
	// LabelSelector selects the pool's pods.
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
