- apiGroups: [""]
  resources: [nodes]
  verbs: [get]
# To publish the webhook's CA.
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingwebhookconfigurations]
  resourceNames: ["ballast-drain-cleaner.{{ .Release.Namespace }}"]
  verbs: [get, patch]
