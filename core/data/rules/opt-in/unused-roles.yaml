apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: unused-roles
spec:
  description: Roles that no RoleBinding grants.
  reason: no RoleBinding grants it
  advisory: true
  interval: 30m
  grace: 1d
  target:
    group: rbac.authorization.k8s.io
    kind: Role
    when: >-
      !has(object.metadata.ownerReferences) && !isSystem(object.metadata)
  age: {min: 7d}
  keptBy:
    - group: rbac.authorization.k8s.io
      kind: RoleBinding
      when: object.roleRef.kind == 'Role'
      refers: "[object.roleRef.name]"
    # Among Kubernetes' own kinds, any other mention is of something else with the same name.
    - kind: '*'
      optional: true
      when: object.apiVersion.matches('[.].*/') && !object.apiVersion.matches('(authorization|admissionregistration|apiextensions|apiregistration|discovery|^networking)[.]k8s[.]io/')
  brake: {count: 10, percent: 50, noneKept: true}
