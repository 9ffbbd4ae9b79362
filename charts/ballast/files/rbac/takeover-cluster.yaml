# To find Strimzi's operators, in any namespace, and which clusters they select.
- apiGroups: [""]
  resources: [pods]
  verbs: [list]
# To find Strimzi's Drain Cleaner.
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingwebhookconfigurations]
  verbs: [list]
# To see that Strimzi's pods could still start.
- apiGroups: [rbac.authorization.k8s.io]
  resources: [clusterrolebindings]
  verbs: [get]
- apiGroups: [rbac.authorization.k8s.io]
  resources: [clusterroles]
  resourceNames: [strimzi-kafka-broker]
  verbs: [get]
