# To remove, at the end, what Strimzi's pods needed.
- apiGroups: [rbac.authorization.k8s.io]
  resources: [roles, rolebindings]
  verbs: [list, delete]
# A cluster that is given back keeps no ledger.
- apiGroups: [ballast.io]
  resources: [kafkarolls]
  verbs: [delete]
