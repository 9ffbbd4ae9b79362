package strimzi

// TieredStorage lets topics move their older segments to remote storage.
type TieredStorage struct {
	// Type is custom.
	Type string `json:"type"`
	// RemoteStorageManager is the plugin that talks to the storage.
	// +optional
	RemoteStorageManager RemoteStorageManager `json:"remoteStorageManager,omitzero"`
}

// RemoteStorageManager names a plugin of Kafka's.
type RemoteStorageManager struct {
	// ClassName is the plugin's class.
	ClassName string `json:"className,omitempty"`
	// ClassPath has its jars, such as /mnt/tiered/*.
	ClassPath string `json:"classPath,omitempty"`
	// Config holds its settings, without rsm.config. before them.
	Config map[string]Text `json:"config,omitempty"`
}

// Types of quotas.
const (
	QuotasKafka   = "kafka"
	QuotasStrimzi = "strimzi"
)

// Quotas limit the clients.
type Quotas struct {
	// Type is kafka, for the default of each user, or strimzi, for a total that all clients of a broker share.
	// +optional
	Type string `json:"type"`
	// ProducerByteRate is in bytes a second, on each broker.
	ProducerByteRate Text `json:"producerByteRate,omitempty"`
	// ConsumerByteRate is in bytes a second, on each broker.
	ConsumerByteRate Text `json:"consumerByteRate,omitempty"`
	// RequestPercentage is, for kafka, the share of one thread's time.
	RequestPercentage Text `json:"requestPercentage,omitempty"`
	// ControllerMutationRate is, for kafka, the partitions that may be made or deleted in a second.
	ControllerMutationRate Text `json:"controllerMutationRate,omitempty"`
	// MinAvailableBytesPerVolume stops all producers, for strimzi, while a volume has no more room than this.
	MinAvailableBytesPerVolume Text `json:"minAvailableBytesPerVolume,omitempty"`
	// MinAvailableRatioPerVolume is the same as a fraction.
	MinAvailableRatioPerVolume Text `json:"minAvailableRatioPerVolume,omitempty"`
	// ExcludedPrincipals have no limit, for strimzi. Each begins with User:.
	ExcludedPrincipals []string `json:"excludedPrincipals,omitempty"`
}

// JMXOptions, even empty, open remote JMX on port 9999.
type JMXOptions struct {
	// Authentication demands a login, which can only read. Without it, anyone who reaches the port controls the node.
	Authentication *JMXAuthentication `json:"authentication,omitempty"`
}

// JMXAuthentication is how JMX clients log in.
type JMXAuthentication struct {
	// Type is password.
	// +optional
	Type string `json:"type"`
}
