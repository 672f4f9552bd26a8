apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: node-leases
spec:
  description: Heartbeat Leases whose Node is gone.
  reason: its Node is gone, and it was last renewed {age} ago
  target:
    group: coordination.k8s.io
    kind: Lease
    namespaces: [kube-node-lease]
    # A kubelet holds the Lease of its own name. Other programs put their locks here too.
    when: object.?spec.holderIdentity.orValue(object.metadata.name) == object.metadata.name
  age:
    # A kubelet that still renews is alive, and would only make the Lease again.
    min: 10m
    since: object.?spec.renewTime.orValue(object.metadata.creationTimestamp)
  keptBy:
    - kind: Node
      named: object.metadata.name
  brake: {count: 10, percent: 50, noneKept: true}
