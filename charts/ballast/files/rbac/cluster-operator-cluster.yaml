# A scheduled pod's rack and addresses come from its node.
- apiGroups: [""]
  resources: [nodes]
  verbs: [get]
