{{/* Templates that concern one service take (dict "root" $ "name" SERVICE). */}}

{{- define "ballast.selector" -}}
app.kubernetes.io/name: ballast
app.kubernetes.io/component: {{ .name }}
{{- end }}

{{- define "ballast.labels" -}}
{{ include "ballast.selector" . }}
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}

{{/* The metadata of ballast-SERVICE, or ballast-SERVICE-SUFFIX, in the release's namespace or in .namespace. */}}
{{- define "ballast.metadata" -}}
metadata:
  name: {{ list "ballast" .name .suffix | compact | join "-" }}
  namespace: {{ .namespace | default .root.Release.Namespace | quote }}
  labels: {{- include "ballast.labels" . | nindent 4 }}
{{- end }}

{{/* The installed services, separated by spaces. */}}
{{- define "ballast.services" -}}
cluster-operator roller{{ if .Values.drainCleaner.enabled }} drain-cleaner{{ end }}
{{- end }}

{{/* The watched namespaces, separated by commas; empty for all. */}}
{{- define "ballast.watched" -}}
{{- if not .Values.watchAnyNamespace -}}
{{ .Values.watchNamespaces | default (list .Release.Namespace) | uniq | sortAlpha | join "," }}
{{- else if .Values.watchNamespaces -}}
{{ fail "watchAnyNamespace is true and watchNamespaces is set: set watchAnyNamespace=false to serve only those namespaces, or empty the list" }}
{{- end -}}
{{- end }}

{{/* A service's values over the shared ones, as YAML. */}}
{{- define "ballast.settings" -}}
{{- $own := get .root.Values (.name | replace "-" "_" | camelcase | untitle) | default dict }}
{{- $shared := pick .root.Values "replicas" "logLevel" "resources" "nodeSelector" "tolerations" "affinity" "topologySpreadConstraints" "priorityClassName" "podSecurityContext" "podAnnotations" "podLabels" }}
{{- $settings := mergeOverwrite (deepCopy $shared) (deepCopy $own) }}
{{- if .root.Capabilities.APIVersions.Has "security.openshift.io/v1" }}
{{- /* OpenShift assigns ids, and refuses the defaults. */}}
{{- range $id := list "runAsUser" "runAsGroup" }}
{{- if eq (get ($settings.podSecurityContext | default dict) $id | toString) "65532" }}{{ $_ := unset $settings.podSecurityContext $id }}{{ end }}
{{- end }}
{{- end }}
{{- $replaced := list }}
{{- range $own.extraEnvs }}{{ $replaced = append $replaced .name }}{{ end }}
{{- $envs := list }}
{{- range .root.Values.extraEnvs }}{{ if not (has .name $replaced) }}{{ $envs = append $envs . }}{{ end }}{{ end }}
{{- set $settings "extraEnvs" (concat $envs ($own.extraEnvs | default list)) | toYaml }}
{{- end }}

{{- define "ballast.image" -}}
{{- $image := .root.Values.image }}
{{- $tag := include "ballast.text" ($image.tag | default .root.Chart.AppVersion) | fromJsonArray | first }}
{{- /* CRI-O refuses a name without a registry. Other runtimes read it as one of docker.io. */}}
{{- $usual := printf "%s/ballast/%s:%s" ($image.registry | default "docker.io" | trimSuffix "/") .name $tag }}
{{- (include "ballast.settings" . | fromYaml).image | default $usual }}
{{- end }}

{{/* A scalar as a string, in a JSON list. Helm reads numbers as floats, and would print a large one as 1e+06. */}}
{{- define "ballast.text" -}}
{{ list (kindIs "string" . | ternary . (toJson .)) | toJson }}
{{- end }}

{{/* A map whose values must be strings, however they were typed. */}}
{{- define "ballast.strings" -}}
{{- $strings := dict }}
{{- range $key, $value := . }}{{ $_ := set $strings $key (include "ballast.text" $value | fromJsonArray | first) }}{{ end }}
{{- toYaml $strings }}
{{- end }}
