{{- if and .Values.podDisruptionBudget.enabled (gt (int .Values.replicas) 1) -}}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "sexton.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  # A Sexton that cannot start must not hold up a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "sexton.selector" . | nindent 6 }}
{{- end }}
