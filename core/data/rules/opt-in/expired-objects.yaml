apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: expired-objects
spec:
  description: Objects of any kind that are past the TTL or the expiry date in their annotations.
  reason: expired {age} ago
  grace: 10m
  target:
    kind: '*'
    # An owner hands its annotations down, as a Deployment does to its ReplicaSets. Namespaces have
    # a rule of their own.
    when: >-
      !has(object.metadata.ownerReferences) && expiry(object.metadata).hasValue() &&
      object.kind != 'Namespace' && !isSystem(object.metadata)
  expires: expiry(object.metadata).value()
  brake: {count: 10, percent: 25}
  irreversible: true
