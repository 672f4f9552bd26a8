apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: apiserver-leases
spec:
  description: Identity Leases of API servers that have stopped renewing them.
  reason: its API server stopped renewing it, and it expired {age} ago
  target:
    group: coordination.k8s.io
    kind: Lease
    namespaces: [kube-system]
    selector: apiserver.kubernetes.io/identity=kube-apiserver
  # As for Kubernetes, a Lease that lacks either field has expired.
  expires: >-
    object.?spec.renewTime.hasValue() && object.?spec.leaseDurationSeconds.hasValue()
      ? timestamp(object.spec.renewTime) + duration(string(object.spec.leaseDurationSeconds) + 's')
      : timestamp(object.metadata.creationTimestamp)
  # Some API server is alive, even if every Lease in a saved dump has run out since.
  keepNewest:
    count: 1
    orderBy: timestamp(object.?spec.renewTime.orValue(object.metadata.creationTimestamp))
