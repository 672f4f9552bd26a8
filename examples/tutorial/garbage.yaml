# The objects of docs/tutorial.md: one ConfigMap that is garbage, and two that only look like it.
apiVersion: v1
kind: Namespace
metadata: {name: tutorial}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: load-test
  namespace: tutorial
  annotations: {sexton.dev/expires: "2025-01-01"}
data: {users: "500"}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: preview
  namespace: tutorial
  annotations: {sexton.dev/ttl: 7d}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: audit-notes
  namespace: tutorial
  annotations: {sexton.dev/expires: "2025-01-01", sexton.dev/keep: "true"}
