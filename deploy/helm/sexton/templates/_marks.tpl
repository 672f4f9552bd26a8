{{/*
The resources on which a mark can have an object deleted, as JSON: a list of `group` and `resource`.
These are the targets of the rules in Delete mode that go by expiry annotations or by kor's label.
*/}}
{{- define "sexton.markable" -}}
{{- $kinds := .Files.Get "files/kinds.yaml" | fromYaml }}
{{- $rules := include "sexton.rules" . | fromJson }}
{{- range $name, $spec := .Values.customRules }}
  {{- if regexMatch $kinds.goesByMarks (toJson $spec) }}
    {{- $_ := set $rules (print "customRules." $name) (set (include "sexton.row" (list $kinds $spec) | fromJson) "goesByMarks" true) }}
  {{- end }}
{{- end }}
{{- $resources := list }}
{{- range $rule := $rules }}
  {{- if and $rule.goesByMarks (not $.Values.dryRun) (eq "delete" ($rule.settings.mode | default $rule.mode | lower)) }}
    {{- range $rule.parts.target }}{{ $resources = append $resources (pick . "group" "resource") }}{{ end }}
  {{- end }}
{{- end }}
{{- uniq $resources | toJson }}
{{- end }}

{{/* Those that the admission policy covers. After --reuse-values from an older chart, `guardMarks` is missing. */}}
{{- define "sexton.guarded" -}}
{{- $wish := toString .Values.guardMarks }}
{{- if eq $wish "true" }}
  {{- list (dict "group" "*" "resource" "*") | toJson }}
{{- else if and (ne $wish "false") (semverCompare ">=1.30.0-0" .Capabilities.KubeVersion.Version) }}
  {{- include "sexton.markable" . }}
{{- else }}
  {{- toJson list }}
{{- end }}
{{- end }}
