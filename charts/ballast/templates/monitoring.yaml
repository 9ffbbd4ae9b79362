{{- define "ballast.monitoring" -}}
{{- $labels := merge (include "ballast.labels" . | fromYaml) (.labels | default dict) .root.Values.monitoring.labels -}}
metadata:
  name: ballast-{{ .name }}
  namespace: {{ .root.Release.Namespace | quote }}
  labels: {{- include "ballast.strings" $labels | nindent 4 }}
{{- end }}

{{- /* "helm upgrade --reuse-values" brings no defaults for values that the last release lacked. */}}
{{- $monitoring := .Values.monitoring | default dict }}
{{- $_ := set $monitoring "labels" ($monitoring.labels | default dict) }}
{{- if $monitoring.podMonitors }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
{{ include "ballast.monitoring" (dict "root" . "name" "services") }}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: ballast}
  podMetricsEndpoints:
    {{- /* The label "namespace" is a Kafka's, and must not become Ballast's own. */}}
    - {port: metrics, honorLabels: true}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
{{ include "ballast.monitoring" (dict "root" . "name" "kafka") }}
spec:
  namespaceSelector: {{ with include "ballast.watched" . }}{matchNames: {{ splitList "," . | toJson }}}{{ else }}{any: true}{{ end }}
  selector:
    matchLabels: {app.kubernetes.io/managed-by: ballast}
  podMetricsEndpoints:
    - port: tcp-prometheus
      {{- /* The labels by which Strimzi's dashboards and alert rules select. The Prometheus Operator adds namespace and pod. */}}
      relabelings:
        - {action: labelmap, regex: "__meta_kubernetes_pod_label_(strimzi_io_.+)"}
        - {action: replace, sourceLabels: [__meta_kubernetes_pod_name], targetLabel: kubernetes_pod_name}
        - {action: replace, sourceLabels: [__meta_kubernetes_pod_node_name], targetLabel: node_name}
        - {action: replace, sourceLabels: [__meta_kubernetes_pod_host_ip], targetLabel: node_ip}
{{- end }}
{{- if $monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ include "ballast.monitoring" (dict "root" . "name" "alerts") }}
spec: {{- .Files.Get "files/alerts.yaml" | fromYaml | toYaml | nindent 2 }}
{{- end }}
{{- if $monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
{{ include "ballast.monitoring" (dict "root" . "name" "dashboard" "labels" (dict "grafana_dashboard" "1")) }}
data:
  ballast.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
