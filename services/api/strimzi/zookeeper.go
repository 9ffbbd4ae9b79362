package strimzi

import (
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// ZooKeeper is the ensemble of a Kafka 3.9 cluster that does not use KRaft.
type ZooKeeper struct {
	// +optional
	Replicas int32 `json:"replicas"`
	// +optional
	Storage Storage `json:"storage,omitzero"`
	// Image is Kafka's by default.
	Image string `json:"image,omitempty"`
	// Config holds ZooKeeper's own settings.
	Config         map[string]apiextensionsv1.JSON `json:"config,omitempty"`
	Resources      *corev1.ResourceRequirements    `json:"resources,omitempty"`
	JVMOptions     *JVMOptions                     `json:"jvmOptions,omitempty"`
	LivenessProbe  *Probe                          `json:"livenessProbe,omitempty"`
	ReadinessProbe *Probe                          `json:"readinessProbe,omitempty"`
	MetricsConfig  *MetricsConfig                  `json:"metricsConfig,omitempty"`
	Logging        *Logging                        `json:"logging,omitempty"`
	// +optional
	Template ZooKeeperTemplate `json:"template,omitzero"`
}

// ZooKeeperTemplate shapes the objects that are made for an ensemble.
type ZooKeeperTemplate struct {
	Pod                   *PodTemplate       `json:"pod,omitempty"`
	PodSet                *ObjectTemplate    `json:"podSet,omitempty"`
	ClientService         *ServiceTemplate   `json:"clientService,omitempty"`
	NodesService          *ServiceTemplate   `json:"nodesService,omitempty"`
	PersistentVolumeClaim *ObjectTemplate    `json:"persistentVolumeClaim,omitempty"`
	PodDisruptionBudget   *BudgetTemplate    `json:"podDisruptionBudget,omitempty"`
	ZooKeeperContainer    *ContainerTemplate `json:"zookeeperContainer,omitempty"`
	ServiceAccount        *ObjectTemplate    `json:"serviceAccount,omitempty"`
}
