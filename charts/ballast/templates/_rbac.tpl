{{/*
Rights for the service account ballast-NAME: .rules in .namespace, or in the whole cluster without one. The objects'
names say what the rights are for, and which release they belong to, since several may share a cluster.
*/}}
{{- define "ballast.grant" }}
{{- $kind := empty .namespace | ternary "ClusterRole" "Role" }}
{{- $role := printf "ballast-%s-%s.%s" .name .purpose .root.Release.Namespace }}
{{- $metadata := dict "name" $role "labels" (include "ballast.labels" . | fromYaml) }}
{{- with .namespace }}{{ $_ := set $metadata "namespace" . }}{{ end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata: {{- toYaml $metadata | nindent 2 }}
rules: {{- trim .rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {{- toYaml $metadata | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $role }}}
subjects:
  - {kind: ServiceAccount, name: ballast-{{ .name }}, namespace: {{ .root.Release.Namespace | quote }}}
{{- end }}

{{/* What a service may do in the release's namespace. "create" by name allows only a server-side apply of that object. */}}
{{- define "ballast.ownRules" }}
{{- $settings := include "ballast.settings" . | fromYaml }}
- {apiGroups: [""], resources: [pods], verbs: [get]}
{{- if eq .name "drain-cleaner" }}
- {apiGroups: [""], resources: [configmaps], resourceNames: [ballast-drain-cleaner-refusals], verbs: [get, create, patch]}
{{- else }}
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
- {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [ballast-{{ .name }}], verbs: [get, update]}
{{- end }}
- {apiGroups: [""], resources: [configmaps], resourceNames: [ballast-roller-ca], verbs: [get{{ if eq .name "roller" }}, create, patch{{ end }}]}
{{- if $settings.tlsSecret }}
- {apiGroups: [""], resources: [secrets], resourceNames: [{{ quote $settings.tlsSecret }}], verbs: [get]}
{{- else }}
- {apiGroups: [""], resources: [secrets], resourceNames: [ballast-{{ .name }}-tls], verbs: [get, create, patch, update]}
{{- end }}
{{- end }}
