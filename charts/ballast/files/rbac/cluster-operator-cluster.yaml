# A scheduled pod's rack and addresses come from its node. The list is to check a very large heap.
- apiGroups: [""]
  resources: [nodes]
  verbs: [get, list]
