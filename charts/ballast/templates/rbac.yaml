{{- $services := include "ballast.services" . | splitList " " }}
{{- $callers := .Values.cli.create | ternary (list "cli" "cli-force") list }}
{{- range $name := concat $services $callers }}
{{- $account := dict "root" $ "name" $name }}
---
apiVersion: v1
kind: ServiceAccount
{{ include "ballast.metadata" $account }}
automountServiceAccountToken: {{ has $name $services }}
{{- with $rules := $.Files.Get (printf "files/rbac/%s.yaml" $name) }}
{{- range include "ballast.watched" $ | splitList "," }}
{{- include "ballast.grant" (merge (dict "purpose" "watched" "namespace" . "rules" $rules) $account) }}
{{- end }}
{{- end }}
{{- with $.Files.Get (printf "files/rbac/%s-cluster.yaml" $name) }}
{{- include "ballast.grant" (merge (dict "purpose" "cluster" "rules" (tpl . $)) $account) }}
{{- end }}
{{- if has $name $services }}
{{- include "ballast.grant" (merge (dict "purpose" "own" "namespace" $.Release.Namespace "rules" (include "ballast.ownRules" $account)) $account) }}
{{- end }}
{{- end }}
{{- if .Values.besideStrimzi }}
{{- $operator := dict "root" $ "name" "cluster-operator" }}
{{- range include "ballast.watched" $ | splitList "," }}
{{- include "ballast.grant" (merge (dict "purpose" "takeover" "namespace" . "rules" ($.Files.Get "files/rbac/takeover.yaml")) $operator) }}
{{- end }}
{{- include "ballast.grant" (merge (dict "purpose" "takeover-cluster" "rules" ($.Files.Get "files/rbac/takeover-cluster.yaml")) $operator) }}
{{- end }}
{{- /* Bound to nobody: an administrator binds these to the people who may use kubectl ballast. */}}
{{- range $callers }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
{{ include "ballast.metadata" (dict "root" $ "name" . "suffix" "user") }}
rules:
  - {apiGroups: [""], resources: [serviceaccounts/token], resourceNames: [ballast-{{ . }}], verbs: [create]}
  - {apiGroups: [""], resources: [configmaps], resourceNames: [ballast-roller-ca], verbs: [get]}
  - {apiGroups: [""], resources: [pods], verbs: [get, list]}
  - {apiGroups: [""], resources: [pods/portforward], verbs: [get, create]}
{{- end }}
