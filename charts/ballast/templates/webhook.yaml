{{- if .Values.drainCleaner.enabled }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: ballast-drain-cleaner.{{ .Release.Namespace }}
  labels: {{- include "ballast.labels" (dict "root" . "name" "drain-cleaner") | nindent 4 }}
  annotations:
    {{- /* AKS would otherwise rewrite the namespaceSelector, and the next upgrade would conflict with that. */}}
    admissions.enforcer/disabled: "true"
webhooks:
  - name: evictions.ballast.io
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    failurePolicy: {{ .Values.drainCleaner.failurePolicy }}
    timeoutSeconds: 10
    {{- /* caBundle is the drain cleaner's field. Naming it here, even empty, would have each upgrade fight for it. */}}
    clientConfig:
      service: {namespace: {{ .Release.Namespace | quote }}, name: ballast-drain-cleaner, path: /evictions, port: 443}
    rules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods/eviction], scope: Namespaced}
    {{- with include "ballast.watched" . }}
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: In, values: {{ splitList "," . | toJson }}}
    {{- end }}
    {{- /* An Eviction does not carry its pod's labels, so only the name can keep other pods away from the webhook. */}}
    matchConditions:
      - name: named-like-a-kafka-pod
        expression: request.name.matches('-[0-9]+$')
      - name: not-one-of-ballasts-own
        expression: >-
          request.namespace != '{{ .Release.Namespace }}' ||
          !request.name.matches('^ballast-(cluster-operator|roller|drain-cleaner)-[a-z0-9]+-[0-9]{5}$')
{{- end }}
