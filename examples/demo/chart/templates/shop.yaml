apiVersion: v1
kind: ConfigMap
metadata: {name: shop}
data: {colour: {{ .Values.colour | quote }}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: orders}
spec:
  storageClassName: deleted
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
