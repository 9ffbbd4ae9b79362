# To remove Strimzi's entity operator, and at the end what its pods needed.
- apiGroups: [apps]
  resources: [deployments]
  verbs: [list, delete]
- apiGroups: [rbac.authorization.k8s.io]
  resources: [roles, rolebindings]
  verbs: [list, delete]
# A cluster that is given back keeps no ledger.
- apiGroups: [ballast.io]
  resources: [kafkarolls]
  verbs: [delete]
