package strimzi

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// CruiseControl switches on rebalancing. It makes no pod.
type CruiseControl struct {
	// AutoRebalance lists the changes of size that are followed, or prepared, by a rebalance.
	AutoRebalance []AutoRebalance `json:"autoRebalance,omitempty"`
}

// AutoRebalance is one kind of rebalance that needs no approval.
type AutoRebalance struct {
	// Mode is add-brokers or remove-brokers.
	Mode string `json:"mode"`
	// Template names a KafkaRebalance whose other fields are used.
	Template *RebalanceTemplate `json:"template,omitempty"`
}

// RebalanceTemplate names a KafkaRebalance with the annotation strimzi.io/rebalance-template.
type RebalanceTemplate struct {
	// Name is the KafkaRebalance's.
	Name string `json:"name,omitempty"`
}

// The modes of a rebalance.
const (
	ModeFull          = "full"
	ModeAddBrokers    = "add-brokers"
	ModeRemoveBrokers = "remove-brokers"
	ModeRemoveDisks   = "remove-disks"
)

// AutoRebalanceStatus says whether a change of size is being rebalanced.
type AutoRebalanceStatus struct {
	// State is Idle, RebalanceOnScaleDown or RebalanceOnScaleUp.
	State string `json:"state,omitempty"`
	// LastTransitionTime is in RFC 3339.
	LastTransitionTime string `json:"lastTransitionTime,omitempty"`
	// Modes are the rebalances that run or wait.
	Modes []AutoRebalanceBrokers `json:"modes,omitempty"`
}

// AutoRebalanceBrokers is one rebalance that runs or waits.
type AutoRebalanceBrokers struct {
	// Mode is add-brokers or remove-brokers.
	Mode string `json:"mode,omitempty"`
	// Brokers are those that have come, or are to go.
	Brokers []int32 `json:"brokers,omitempty"`
}

// KafkaRebalance moves replicas in the Kafka that its label strimzi.io/cluster names, once its proposal is approved.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:pruning:PreserveUnknownFields
// +kubebuilder:resource:shortName=kr,categories=strimzi
// +kubebuilder:printcolumn:name="Cluster",type=string,JSONPath=".metadata.labels.strimzi\\.io/cluster"
// +kubebuilder:printcolumn:name="Template",type=string,JSONPath=".metadata.annotations.strimzi\\.io/rebalance-template"
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=".status.conditions[0].type"
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=".status.conditions[0].message"
type KafkaRebalance struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what is wanted.
	// +optional
	Spec RebalanceSpec `json:"spec"`
	// Status is what Ballast last saw. Only Ballast writes it.
	// +optional
	Status RebalanceStatus `json:"status,omitzero"`

	// UnknownFields are those beside spec, where a field that is indented too little lands.
	UnknownFields []string `json:"-"`
}

// RebalanceSpec is the rebalance that the user wants. An empty one is for the whole cluster.
type RebalanceSpec struct {
	// Mode is full by default.
	// +kubebuilder:validation:Enum=full;add-brokers;remove-brokers;remove-disks
	Mode string `json:"mode,omitempty"`
	// Brokers are those to fill with add-brokers, and those to empty with remove-brokers.
	Brokers []int32 `json:"brokers,omitempty"`
	// MoveReplicasOffVolumes are those to empty with remove-disks.
	MoveReplicasOffVolumes []BrokerVolumes `json:"moveReplicasOffVolumes,omitempty"`
	// RebalanceDisk evens out each broker's volumes, and moves nothing between brokers.
	RebalanceDisk bool `json:"rebalanceDisk,omitempty"`
	// Goals are Cruise Control's names for what to balance. The default is all that Ballast has.
	Goals []string `json:"goals,omitempty"`
	// SkipHardGoalCheck changes nothing, since racks and room are always kept.
	SkipHardGoalCheck bool `json:"skipHardGoalCheck,omitempty"`
	// ExcludedTopics is a regular expression for the whole names of topics that move only off what is being emptied.
	ExcludedTopics string `json:"excludedTopics,omitempty"`
	// ReplicationThrottle is in bytes a second. The default is the Kafka's ballast.io/replication-throttle.
	// +kubebuilder:validation:Minimum=0
	ReplicationThrottle int64 `json:"replicationThrottle,omitempty"`
	// ConcurrentPartitionMovementsPerBroker is 5 by default.
	// +kubebuilder:validation:Minimum=0
	ConcurrentPartitionMovementsPerBroker int32 `json:"concurrentPartitionMovementsPerBroker,omitempty"`
	// ConcurrentIntraBrokerPartitionMovements is 2 by default.
	// +kubebuilder:validation:Minimum=0
	ConcurrentIntraBrokerPartitionMovements int32 `json:"concurrentIntraBrokerPartitionMovements,omitempty"`
	// ConcurrentLeaderMovements is 1000 by default.
	// +kubebuilder:validation:Minimum=0
	ConcurrentLeaderMovements int32 `json:"concurrentLeaderMovements,omitempty"`
	// ReplicaMovementStrategies can put the largest moves first, or the smallest.
	ReplicaMovementStrategies []string `json:"replicaMovementStrategies,omitempty"`

	Unread Unread `json:"-"`
}

// BrokerVolumes are some of one broker's JBOD volumes.
type BrokerVolumes struct {
	// BrokerID is the broker's node id.
	// +optional
	BrokerID int32 `json:"brokerId"`
	// VolumeIDs are the volumes' ids in its storage.
	VolumeIDs []int32 `json:"volumeIds,omitempty"`
}

// RebalanceStatus is how far a rebalance has come.
type RebalanceStatus struct {
	// Conditions begin with one whose type is the state. Any others are warnings.
	Conditions []Condition `json:"conditions,omitempty"`
	// ObservedGeneration is the metadata.generation that this status is about.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// SessionID stands for the proposal's moves.
	SessionID string `json:"sessionId,omitempty"`
	// OptimizationResult sums the proposal up.
	OptimizationResult *OptimizationResult `json:"optimizationResult,omitempty"`
	// Progress says where the progress is.
	Progress *RebalanceProgress `json:"progress,omitempty"`
}

// OptimizationResult sums a proposal up.
type OptimizationResult struct {
	// AfterBeforeLoadConfigMap has each broker's load, and the moves.
	AfterBeforeLoadConfigMap string `json:"afterBeforeLoadConfigMap,omitempty"`
	// NumReplicaMovements counts the copies between brokers.
	// +optional
	NumReplicaMovements int32 `json:"numReplicaMovements"`
	// DataToMoveMB is their size.
	// +optional
	DataToMoveMB int64 `json:"dataToMoveMB"`
	// NumIntraBrokerReplicaMovements counts the copies between volumes.
	// +optional
	NumIntraBrokerReplicaMovements int32 `json:"numIntraBrokerReplicaMovements"`
	// IntraBrokerDataToMoveMB is their size.
	// +optional
	IntraBrokerDataToMoveMB int64 `json:"intraBrokerDataToMoveMB"`
	// NumLeaderMovements counts the partitions that get another leader.
	// +optional
	NumLeaderMovements int32 `json:"numLeaderMovements"`
}

// RebalanceProgress names the ConfigMap with the progress.
type RebalanceProgress struct {
	// RebalanceProgressConfigMap is named as the KafkaRebalance.
	RebalanceProgressConfigMap string `json:"rebalanceProgressConfigMap,omitempty"`
}

// KafkaRebalanceList is a list of KafkaRebalance.
//
// +kubebuilder:object:root=true
type KafkaRebalanceList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []KafkaRebalance `json:"items"`
}
