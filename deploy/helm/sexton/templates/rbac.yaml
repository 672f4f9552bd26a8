{{- if .Values.rbac.create }}
{{- $instance := include "sexton.instance" . }}

{{- range $namespace, $grants := include "sexton.grants" . | fromJson }}
{{- include "sexton.role" (list $ "" $namespace (include "sexton.policy" $grants)) }}
{{- end }}

{{- if .Values.rbac.aggregate }}
{{- /* It has no `rules`: they are the controller manager's to write. */}}
{{- $selector := dict "matchLabels" (dict "sexton.dev/aggregate-to" $instance) }}
{{- include "sexton.role" (list . ":aggregate" "" (dict "aggregationRule" (dict "clusterRoleSelectors" (list $selector)) | toYaml)) }}
{{- end }}

{{- with .Values.rbac.extraRules }}
{{- include "sexton.role" (list $ ":extra" "" (dict "rules" . | toYaml)) }}
{{- end }}
{{- end }}
