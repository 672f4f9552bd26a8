apiVersion: v1
kind: Service
metadata:
  {{- include "sexton.metadata" . | nindent 2 }}
spec:
  clusterIP: None
  selector:
    {{- include "sexton.selector" . | nindent 4 }}
  ports:
    - name: metrics
      port: {{ int .Values.listen.port }}
      targetPort: metrics
