apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: ballast-cluster-operator.{{ .Release.Namespace }}
  labels: {{- include "ballast.labels" (dict "root" . "name" "cluster-operator") | nindent 4 }}
  annotations:
    {{- /* AKS would otherwise edit the namespaceSelector, and the next upgrade would conflict. */}}
    admissions.enforcer/disabled: "true"
webhooks:
{{- range $path := list "fields" "preview" }}
  - name: {{ $path }}.ballast.io
    admissionReviewVersions: [v1]
    sideEffects: None
    {{- /* An operator that is down stops no apply. It holds what a typo would remove once it is back. */}}
    failurePolicy: Ignore
    timeoutSeconds: {{ eq $path "fields" | ternary 5 30 }}
    {{- /* caBundle is the operator's field. */}}
    clientConfig:
      service: {namespace: {{ $.Release.Namespace | quote }}, name: ballast-cluster-operator, path: /{{ $path }}, port: 443}
    rules:
      - apiGroups: [kafka.strimzi.io]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [kafkas, kafkanodepools, kafkatopics, kafkausers]
        scope: Namespaced
    {{- with include "ballast.watched" $ }}
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: In, values: {{ splitList "," . | toJson }}}
    {{- end }}
    matchConditions:
    {{- if eq $path "fields" }}
      - name: not-the-operators-own-write
        expression: request.userInfo.username != 'system:serviceaccount:{{ $.Release.Namespace }}:ballast-cluster-operator'
    {{- else }}
      - name: asked-by-kubectl-ballast-plan
        expression: request.dryRun && has(object.metadata.annotations) && 'ballast.io/preview' in object.metadata.annotations
    {{- end }}
{{- end }}
