apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: unused-service-accounts
spec:
  description: ServiceAccounts that no Pod or template runs as, and that have no binding and no token.
  reason: nothing runs as it, and it has no binding and no token
  advisory: true
  interval: 30m
  grace: 1d
  target:
    kind: ServiceAccount
    # OpenShift puts these three into every namespace.
    when: >-
      !has(object.metadata.ownerReferences) && !isSystem(object.metadata) &&
      !(object.metadata.name in ['builder', 'deployer', 'pipeline'])
  age: {min: 7d}
  keptBy:
    - podTemplates: true
      refers: "[object.?spec.serviceAccountName.or(object.?spec.serviceAccount).orValue('')]"
    # Someone outside the cluster may act as it.
    - group: rbac.authorization.k8s.io
      kind: RoleBinding
      refers: &subjects object.?subjects.orValue([]).filter(subject, subject.kind == 'ServiceAccount')
    - {group: rbac.authorization.k8s.io, kind: ClusterRoleBinding, refers: *subjects}
    - kind: Secret
      refers: "[object.metadata.?annotations['kubernetes.io/service-account.name'].orValue('')]"
    # Among Kubernetes' own kinds, any other mention is of something else with the same name.
    - kind: '*'
      optional: true
      when: object.apiVersion.matches('[.].*/') && !object.apiVersion.matches('(authorization|admissionregistration|apiextensions|apiregistration|discovery|^networking)[.]k8s[.]io/')
  brake: {count: 10, percent: 50, noneKept: true}
