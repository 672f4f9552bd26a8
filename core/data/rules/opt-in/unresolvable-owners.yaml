apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: unresolvable-owners
spec:
  description: Objects whose owners Kubernetes' collector can never resolve, such as those of a kind that is gone.
  reason: its owner {keeper} cannot be found, so Kubernetes will never collect it
  advisory: true
  interval: 30m
  grace: 1d
  target:
    kind: '*'
    # The kinds of the groups without a dot are always served, so the collector deals with those
    # owners, unless a cluster-scoped object names a namespaced one.
    when: >-
      has(object.metadata.ownerReferences) && size(object.metadata.ownerReferences) > 0 &&
      (!has(object.metadata.namespace) || object.metadata.ownerReferences.all(owner, owner.apiVersion.contains('.'))) &&
      !isSystem(object.metadata)
  age: {min: 1d}
  keptBy:
    - kind: '*'
      optional: true
      # Nothing is remembered for the many Pods that `when` keeps.
      named: >-
        object.metadata.ownerReferences.filter(owner, owner.apiVersion.contains('.') || !has(object.metadata.namespace))
  brake: {count: 10, percent: 50, noneKept: true}
