{{- if .Values.serviceAccount.create }}
{{- $annotations := deepCopy .Values.serviceAccount.annotations }}
{{- if include "sexton.usesWorkloadIdentity" . }}
  {{- $_ := set $annotations "azure.workload.identity/client-id" (required "a workload identity needs azure.clientId" .Values.azure.clientId) }}
  {{- with .Values.azure.tenantId }}{{ $_ := set $annotations "azure.workload.identity/tenant-id" . }}{{ end }}
{{- end }}
{{- with .Values.aws.roleArn }}{{ $_ := set $annotations "eks.amazonaws.com/role-arn" . }}{{ end -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "sexton.serviceAccount" . | quote }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "sexton.labels" . | nindent 4 }}
  {{- with $annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
