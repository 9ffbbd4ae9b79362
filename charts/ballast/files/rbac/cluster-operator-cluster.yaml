# A scheduled pod's rack and addresses come from its node. The list is to check a very large heap.
- apiGroups: [""]
  resources: [nodes]
  verbs: [get, list]
# A pending pod's volume may be tied to a node that has gone.
- apiGroups: [""]
  resources: [persistentvolumes]
  verbs: [get]
# To publish the webhook's CA.
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingwebhookconfigurations]
  resourceNames: ["ballast-cluster-operator.{{ .Release.Namespace }}"]
  verbs: [get, patch]
# To tell whether the CRDs keep unknown fields.
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  resourceNames: [kafkas.kafka.strimzi.io, kafkanodepools.kafka.strimzi.io, kafkatopics.kafka.strimzi.io, kafkausers.kafka.strimzi.io]
  verbs: [get]
