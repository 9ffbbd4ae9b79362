package strimzi

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// KafkaMirrorMaker2 copies topics and offsets between clusters. It is a cluster of workers with connectors of its own.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.replicas,selectorpath=.status.labelSelector
// +kubebuilder:pruning:PreserveUnknownFields
// +kubebuilder:resource:path=kafkamirrormaker2s,shortName=kmm2,categories=strimzi
// +kubebuilder:printcolumn:name="Desired replicas",type=integer,JSONPath=".spec.replicas"
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=".status.conditions[?(@.type==\"Ready\")].status"
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=".status.conditions[?(@.type==\"Ready\")].reason"
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=".status.conditions[?(@.type==\"Ready\")].message"
type KafkaMirrorMaker2 struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what is wanted.
	// +optional
	Spec MirrorMakerSpec `json:"spec"`
	// Status is the cluster as last seen.
	// +optional
	Status MirrorMakerStatus `json:"status,omitzero"`

	UnknownFields []string `json:"-"`
}

// MirrorMakerSpec has a target and each mirror's source or, as in v1beta2, a list of clusters.
type MirrorMakerSpec struct {
	Workers `json:",inline"`

	// Target is the cluster to copy to, where the workers also keep their state.
	Target *MirrorTarget `json:"target,omitempty"`
	// Mirrors say what to copy, and from where.
	Mirrors []Mirror `json:"mirrors,omitempty"`
	// Clusters are, in v1beta2, all that the mirrors name.
	Clusters []MirrorCluster `json:"clusters,omitempty"`
	// ConnectCluster is, in v1beta2, the alias of the target.
	ConnectCluster string `json:"connectCluster,omitempty"`

	Unread Unread `json:"-"`
}

// MirrorCluster is a Kafka cluster with a name.
type MirrorCluster struct {
	// Alias is put before the names of the topics that are copied from it.
	Alias string `json:"alias"`

	Client `json:",inline"`
}

// MirrorTarget is the cluster to copy to.
type MirrorTarget struct {
	MirrorCluster `json:",inline"`
	Group         `json:",inline"`
}

// Mirror is the copying from one cluster.
type Mirror struct {
	// Source is the cluster to copy from.
	Source *MirrorCluster `json:"source,omitempty"`
	// SourceCluster is, in v1beta2, its alias.
	SourceCluster string `json:"sourceCluster,omitempty"`
	// TargetCluster is, in v1beta2, that of the target.
	TargetCluster string `json:"targetCluster,omitempty"`
	// SourceConnector copies records.
	SourceConnector *Connector `json:"sourceConnector,omitempty"`
	// CheckpointConnector translates the offsets of consumer groups.
	CheckpointConnector *Connector `json:"checkpointConnector,omitempty"`
	// HeartbeatConnector writes heartbeats.
	HeartbeatConnector *Connector `json:"heartbeatConnector,omitempty"`
	// TopicsPattern is a list of regular expressions, separated by commas.
	TopicsPattern string `json:"topicsPattern,omitempty"`
	// TopicsExcludePattern leaves some of those topics out.
	TopicsExcludePattern string `json:"topicsExcludePattern,omitempty"`
	// TopicsBlacklistPattern is its older name.
	TopicsBlacklistPattern string `json:"topicsBlacklistPattern,omitempty"`
	// GroupsPattern picks the consumer groups.
	GroupsPattern string `json:"groupsPattern,omitempty"`
	// GroupsExcludePattern leaves some of those out.
	GroupsExcludePattern string `json:"groupsExcludePattern,omitempty"`
	// GroupsBlacklistPattern is its older name.
	GroupsBlacklistPattern string `json:"groupsBlacklistPattern,omitempty"`
}

// MirrorMakerStatus is the workers and their connectors as last seen.
type MirrorMakerStatus struct {
	ConnectStatus `json:",inline"`

	// Connectors are as Kafka Connect reports them.
	Connectors []ConnectorState `json:"connectors,omitempty"`
	// AutoRestartStatuses count the automatic restarts.
	AutoRestartStatuses []AutoRestartStatus `json:"autoRestartStatuses,omitempty"`
}

// KafkaMirrorMaker2List is a list of KafkaMirrorMaker2.
//
// +kubebuilder:object:root=true
type KafkaMirrorMaker2List struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []KafkaMirrorMaker2 `json:"items"`
}
