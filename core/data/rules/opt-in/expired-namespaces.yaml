apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: expired-namespaces
spec:
  description: Namespaces that are past the TTL or the expiry date in their annotations.
  reason: expired {age} ago
  grace: 10m
  target:
    kind: Namespace
    excludeNamespaces: [default, kube-node-lease, kube-public, kube-system]
    when: expiry(object.metadata).hasValue()
  expires: expiry(object.metadata).value()
  brake: {count: 10, percent: 25}
  irreversible: true
