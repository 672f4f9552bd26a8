{{- if .Values.customRules -}}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "sexton.metadata" . | nindent 2 }}
    sexton.dev/keep: "true"
data:
  rules.yaml: |
    {{- include "sexton.customRules" . | trim | nindent 4 }}
{{- end }}
