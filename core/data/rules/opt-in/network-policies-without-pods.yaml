apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: network-policies-without-pods
spec:
  description: NetworkPolicies whose selector matches no Pod and no Pod template.
  reason: its selector matches no Pod, and no workload that could make one
  advisory: true
  interval: 30m
  grace: 1d
  target:
    group: networking.k8s.io
    kind: NetworkPolicy
    # An empty selector is about whatever comes to the namespace, as in a default deny.
    when: >-
      (size(object.?spec.podSelector.matchLabels.orValue({})) > 0 || size(object.?spec.podSelector.matchExpressions.orValue([])) > 0) &&
      !has(object.metadata.ownerReferences) && !isSystem(object.metadata)
  age: {min: 1d}
  keptBy:
    - podTemplates: true
      matching: &selector object.spec.podSelector
    - group: kubevirt.io
      kind: VirtualMachine
      optional: true
      matching: *selector
      labels: object.?spec.template.metadata.labels.orValue({})
  brake: {count: 10, percent: 50, noneKept: true}
