{{- if .Values.rbac.create }}
{{- $instance := include "sexton.instance" . }}

{{- range $namespace, $grants := include "sexton.grants" . | fromJson }}
{{- include "sexton.role" (list $ "" $namespace (include "sexton.policy" $grants)) }}
{{- end }}

{{- $state := dict }}
{{- if .Values.leaderElect }}
  {{- /* RBAC cannot limit a create to a name. */}}
  {{- $_ := set $state "coordination.k8s.io leases" (list "create") }}
  {{- $_ := set $state (printf "coordination.k8s.io leases sexton.%s.leader" $instance) (list "get" "update") }}
{{- end }}
{{- if not .Values.dryRun }}
  {{- $_ := set $state " configmaps" (list "create" "delete" "get" "list" "update" "watch") }}
  {{- $_ := set $state " events" (list "create" "patch") }}
  {{- if and .Values.journal.enabled (not .Values.journal.existingClaim) }}
    {{- $_ := set $state " secrets" (list "create" "delete" "get" "list") }}
  {{- end }}
{{- end }}
{{- with $state }}
{{- include "sexton.role" (list $ ":state" (include "sexton.stateNamespace" $) (include "sexton.policy" .)) }}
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
