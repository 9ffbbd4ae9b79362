{{- /* Templates, unlike a crds/ folder, are upgraded. Deleting a CRD would delete every cluster, so they are kept. */}}
{{- range $path, $_ := .Files.Glob "files/crds/*.yaml" }}
{{- $crd := $.Files.Get $path | fromYaml }}
{{- if eq $crd.spec.group "ballast.io" | ternary $.Values.crds.installBallast (and $.Values.crds.install (not $.Values.besideStrimzi)) }}
{{- $keep := dict "helm.sh/resource-policy" "keep" "argocd.argoproj.io/sync-options" "Delete=false,Prune=false" }}
{{- $_ := set $crd.metadata "annotations" (merge $keep ($crd.metadata.annotations | default dict)) }}
---
{{ toYaml $crd }}
{{- end }}
{{- end }}
