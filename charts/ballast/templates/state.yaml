{{- /* The services fill these. The chart names no data in them, so an upgrade leaves it alone and an uninstall removes it. */}}
{{- range $name := include "ballast.services" . | splitList " " }}
{{- if not (include "ballast.settings" (dict "root" $ "name" $name) | fromYaml).tlsSecret }}
---
apiVersion: v1
kind: Secret
{{ include "ballast.metadata" (dict "root" $ "name" $name "suffix" "tls") }}
{{- end }}
{{- if ne $name "cluster-operator" }}
---
apiVersion: v1
kind: ConfigMap
{{ include "ballast.metadata" (dict "root" $ "name" $name "suffix" (eq $name "roller" | ternary "ca" "refusals")) }}
{{- end }}
{{- end }}
