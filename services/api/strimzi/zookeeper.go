package strimzi

import (
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// ZooKeeper is the ensemble of a Kafka 3.9 cluster that does not use KRaft.
type ZooKeeper struct {
	// Replicas is the number of members.
	// +optional
	Replicas int32 `json:"replicas"`
	// Storage is each member's disk.
	// +optional
	Storage Storage `json:"storage,omitzero"`
	// Image is Kafka's by default.
	Image string `json:"image,omitempty"`
	// Config holds ZooKeeper's own settings.
	Config map[string]apiextensionsv1.JSON `json:"config,omitempty"`
	// Resources are the container's requests and limits, as in a pod.
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`
	// JVMOptions set the heap and other arguments of java.
	JVMOptions *JVMOptions `json:"jvmOptions,omitempty"`
	// LivenessProbe is the timing of the check that restarts a container which hangs.
	LivenessProbe *Probe `json:"livenessProbe,omitempty"`
	// ReadinessProbe is the timing of the check that makes a pod Ready.
	ReadinessProbe *Probe `json:"readinessProbe,omitempty"`
	// MetricsConfig serves Prometheus metrics on port 9404.
	MetricsConfig *MetricsConfig `json:"metricsConfig,omitempty"`
	// JMXOptions, even empty, open remote JMX on port 9999.
	JMXOptions *JMXOptions `json:"jmxOptions,omitempty"`
	// Logging sets log levels, inline or from a ConfigMap.
	Logging *Logging `json:"logging,omitempty"`
	// Template adds labels, annotations and other settings to the objects that Ballast makes.
	// +optional
	Template ZooKeeperTemplate `json:"template,omitzero"`
}

// ZooKeeperTemplate shapes the objects that are made for an ensemble.
type ZooKeeperTemplate struct {
	// Pod shapes the pods.
	Pod *PodTemplate `json:"pod,omitempty"`
	// PodSet is metadata for the StrimziPodSet.
	PodSet *ObjectTemplate `json:"podSet,omitempty"`
	// ClientService shapes the Service that the brokers use.
	ClientService *ServiceTemplate `json:"clientService,omitempty"`
	// NodesService shapes the headless Service that gives the members their DNS names.
	NodesService *ServiceTemplate `json:"nodesService,omitempty"`
	// PersistentVolumeClaim is metadata for the PVCs.
	PersistentVolumeClaim *ObjectTemplate `json:"persistentVolumeClaim,omitempty"`
	// PodDisruptionBudget shapes the PodDisruptionBudget.
	PodDisruptionBudget *BudgetTemplate `json:"podDisruptionBudget,omitempty"`
	// ZooKeeperContainer shapes the container that runs ZooKeeper.
	ZooKeeperContainer *ContainerTemplate `json:"zookeeperContainer,omitempty"`
	// JMXSecret is metadata for the Secret with the login for JMX.
	JMXSecret *ObjectTemplate `json:"jmxSecret,omitempty"`
	// ServiceAccount is metadata for the pods' ServiceAccount.
	ServiceAccount *ObjectTemplate `json:"serviceAccount,omitempty"`
}
