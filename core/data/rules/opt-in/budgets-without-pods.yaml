apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: budgets-without-pods
spec:
  description: PodDisruptionBudgets whose selector matches no Pod and no Pod template.
  reason: its selector matches no Pod, and no workload that could make one
  advisory: true
  interval: 30m
  grace: 1d
  target:
    group: policy
    kind: PodDisruptionBudget
    # An empty selector is about whatever comes to the namespace.
    when: >-
      (size(object.?spec.selector.matchLabels.orValue({})) > 0 || size(object.?spec.selector.matchExpressions.orValue([])) > 0) &&
      !has(object.metadata.ownerReferences) && !isSystem(object.metadata)
  age: {min: 1d}
  keptBy:
    - podTemplates: true
      matching: &selector object.spec.selector
    - group: kubevirt.io
      kind: VirtualMachine
      optional: true
      matching: *selector
      labels: object.?spec.template.metadata.labels.orValue({})
  brake: {count: 10, percent: 50, noneKept: true}
