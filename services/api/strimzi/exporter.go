package strimzi

import corev1 "k8s.io/api/core/v1"

// KafkaExporter switches on a pod that serves consumer lag, offsets and the health of partitions to Prometheus.
type KafkaExporter struct {
	// TopicRegex picks the topics whose names hold a match; all by default.
	TopicRegex string `json:"topicRegex,omitempty"`
	// TopicExcludeRegex leaves some of those out.
	TopicExcludeRegex string `json:"topicExcludeRegex,omitempty"`
	// GroupRegex picks the consumer groups whose names hold a match; all by default.
	GroupRegex string `json:"groupRegex,omitempty"`
	// GroupExcludeRegex leaves some of those out.
	GroupExcludeRegex string `json:"groupExcludeRegex,omitempty"`
	// ShowAllOffsets is true by default. False leaves out the offsets of groups that have no member.
	ShowAllOffsets *bool `json:"showAllOffsets,omitempty"`
	// Resources are the container's requests and limits.
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`
	// Template adds to the objects that Ballast makes.
	Template ExporterTemplate `json:"template,omitzero"`
}

// ExporterTemplate adds to the exporter's objects.
type ExporterTemplate struct {
	// Deployment adds metadata to that.
	Deployment *ObjectTemplate `json:"deployment,omitempty"`
	// Pod says where the pod runs, and as whom.
	Pod *PodTemplate `json:"pod,omitempty"`
	// Container adds to the container.
	Container *ContainerTemplate `json:"container,omitempty"`
}
