apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: role-bindings-without-role
spec:
  description: RoleBindings whose role is gone.
  reason: it grants the role {keeper}, which is gone
  interval: 30m
  target:
    group: rbac.authorization.k8s.io
    kind: RoleBinding
    # Which of its own roles Kubernetes makes depends on its version and settings.
    when: >-
      !has(object.metadata.ownerReferences) && !isSystem(object.metadata) &&
      !isSystem({'name': object.roleRef.name})
  age: {min: 1h}
  keptBy:
    - {group: rbac.authorization.k8s.io, kind: Role, named: object.roleRef.name}
    - {group: rbac.authorization.k8s.io, kind: ClusterRole, named: object.roleRef.name}
  brake: {count: 10, percent: 50, noneKept: true}
