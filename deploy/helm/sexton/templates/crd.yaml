{{- /* A template and not in crds/, so that upgrades reach it. */}}
{{- if and .Values.clusterRules .Values.crd.install }}
{{- $crd := .Files.Get "files/rules.sexton.dev.yaml" | fromYaml }}
{{- /* Removing a CRD removes every Rule that users wrote. */}}
{{- $keep := dict "helm.sh/resource-policy" "keep" "argocd.argoproj.io/sync-options" "Prune=false,Delete=false" "kustomize.toolkit.fluxcd.io/prune" "disabled" }}
{{- merge $crd (dict "metadata" (dict "annotations" $keep)) | toYaml }}
{{- end }}
