// Package strimzi holds the resources of the kafka.strimzi.io group.
//
// +kubebuilder:object:generate=true
// +groupName=kafka.strimzi.io
// +versionName=v1
package strimzi

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the version that Ballast reads and writes. A program may choose another as it starts, with api.Speak.
var GroupVersion = schema.GroupVersion{Group: "kafka.strimzi.io", Version: "v1"}

// AddToScheme registers the group's kinds.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion, &Kafka{}, &KafkaList{}, &KafkaNodePool{}, &KafkaNodePoolList{})
	s.AddKnownTypes(GroupVersion, &KafkaTopic{}, &KafkaTopicList{}, &KafkaUser{}, &KafkaUserList{}, &KafkaRebalance{}, &KafkaRebalanceList{})
	s.AddKnownTypes(GroupVersion, &KafkaConnect{}, &KafkaConnectList{}, &KafkaConnector{}, &KafkaConnectorList{}, &KafkaMirrorMaker2{}, &KafkaMirrorMaker2List{})
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}
