{{- range $name := include "ballast.services" . | splitList " " }}
{{- $service := dict "root" $ "name" $name }}
{{- $settings := include "ballast.settings" $service | fromYaml }}
{{- $callsRoller := ne $name "roller" }}
---
apiVersion: apps/v1
kind: Deployment
{{ include "ballast.metadata" $service }}
spec:
  replicas: {{ $settings.replicas }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {{- include "ballast.selector" $service | nindent 6 }}
  template:
    metadata:
      {{- $labels := merge (include "ballast.labels" $service | fromYaml) ($settings.podLabels | default dict) }}
      labels: {{- include "ballast.strings" $labels | nindent 8 }}
      {{- with $settings.podAnnotations }}
      annotations: {{- include "ballast.strings" . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: ballast-{{ $name }}
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext: {{- toYaml $settings.podSecurityContext | nindent 8 }}
      {{- with $.Values.image.imagePullSecrets }}
      imagePullSecrets: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with $settings.nodeSelector }}
      nodeSelector: {{- include "ballast.strings" . | nindent 8 }}
      {{- end }}
      {{- range $key := list "tolerations" "affinity" "priorityClassName" }}
      {{- with get $settings $key }}
      {{ $key }}: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
      topologySpreadConstraints:
      {{- with $settings.topologySpreadConstraints }}
        {{- toYaml . | nindent 8 }}
      {{- else }}
        {{- /* Only a preference: a replica that could not be scheduled would use up the budget and stall the next drain. */}}
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels: {{- include "ballast.selector" $service | nindent 14 }}
        {{- end }}
      {{- end }}
      containers:
        - name: {{ $name }}
          image: {{ include "ballast.image" $service | quote }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args:
            - --log-level={{ $settings.logLevel }}
            - --service=ballast-{{ $name }}
            {{- if eq $name "cluster-operator" }}
            - --webhook-configuration=ballast-cluster-operator.{{ $.Release.Namespace }}
            - {{ print "--helper-image=" (include "ballast.image" $service) | quote }}
            - {{ print "--kafka-image=" $.Values.kafkaImage | quote }}
            {{- if $.Values.besideStrimzi }}
            - --beside-strimzi
            {{- end }}
            {{- end }}
            {{- with $settings.tlsSecret }}
            - {{ print "--tls-secret=" . | quote }}
            {{- end }}
            {{- if eq $name "drain-cleaner" }}
            - --webhook-configuration=ballast-drain-cleaner.{{ $.Release.Namespace }}
            {{- with $settings.clientCA }}
            - {{ print "--client-ca=" . | quote }}
            - {{ print "--client-name=" ($settings.clientName | default "kube-apiserver") | quote }}
            {{- end }}
            {{- end }}
          env:
            - name: BALLAST_NAMESPACE
              valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
            - name: BALLAST_POD
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - name: BALLAST_MEMORY_LIMIT
              valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: "1"}}
            - name: BALLAST_WATCH_NAMESPACES
              value: {{ include "ballast.watched" $ | default "*" | quote }}
            {{- range $settings.extraEnvs }}
            {{- if has .name (list "BALLAST_NAMESPACE" "BALLAST_POD" "BALLAST_MEMORY_LIMIT" "BALLAST_WATCH_NAMESPACES") }}
            {{- fail (printf "extraEnvs may not set %s: the chart sets it from the release, watchNamespaces and resources" .name) }}
            {{- end }}
            {{- $env := omit . "value" }}
            {{- if hasKey . "value" }}{{ $_ := set $env "value" (include "ballast.text" .value | fromJsonArray | first) }}{{ end }}
            - {{ toJson $env }}
            {{- end }}
          ports:
            - {name: metrics, containerPort: 8080}
            - {name: probes, containerPort: 8081}
            - {name: tls, containerPort: 8443}
          startupProbe:
            httpGet: {path: /readyz, port: probes}
            periodSeconds: 1
            timeoutSeconds: 3
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /readyz, port: probes}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: probes}
            periodSeconds: 20
            timeoutSeconds: 10
          {{- /* The operator has no pause, which would delay its successor's lead. Its webhook may be skipped. */}}
          {{- if ne $name "cluster-operator" }}
          lifecycle:
            {{- /* Keeps answering until every node has taken this pod out of the Service. */}}
            preStop: {sleep: {seconds: 3}}
          {{- end }}
          resources: {{- toYaml $settings.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
      {{- if $callsRoller }}
          volumeMounts:
            - {name: roller-token, mountPath: /var/run/secrets/ballast, readOnly: true}
      volumes:
        - name: roller-token
          projected:
            sources:
              - serviceAccountToken: {audience: ballast-roller, path: token, expirationSeconds: 3600}
      {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ include "ballast.metadata" $service }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "ballast.selector" $service | nindent 6 }}
---
apiVersion: v1
kind: Service
{{ include "ballast.metadata" $service }}
spec:
  selector: {{- include "ballast.selector" $service | nindent 4 }}
  ports:
    {{- if eq $name "roller" }}
    {{- /* Istio goes by the name, and would expect clear text on a port named grpc. */}}
    - {name: tls-grpc, port: 8443, targetPort: tls}
    {{- else }}
    - {name: webhook, port: 443, targetPort: tls}
    {{- end }}
    - {name: metrics, port: 8080, targetPort: metrics}
{{- end }}
