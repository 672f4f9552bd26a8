apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: services-without-pods
spec:
  description: Services whose selector matches no Pod and no Pod template.
  reason: its selector matches no Pod, and no workload that could make one
  advisory: true
  interval: 30m
  grace: 1d
  target:
    kind: Service
    # Without a selector, someone else writes its endpoints.
    when: >-
      size(object.?spec.selector.orValue({})) > 0 && object.spec.?type.orValue('') != 'ExternalName' &&
      !has(object.metadata.ownerReferences) && !isSystem(object.metadata)
  age: {min: 1d}
  # Controllers add some labels to each Pod, so no template has them.
  keptBy:
    - podTemplates: true
      matching: &selector >-
        object.spec.selector.transformMap(key, value,
          !(key in ['statefulset.kubernetes.io/pod-name', 'apps.kubernetes.io/pod-index', 'rollouts-pod-template-hash']), value)
    - group: kubevirt.io
      kind: VirtualMachine
      optional: true
      matching: *selector
      labels: object.?spec.template.metadata.labels.orValue({})
  owns:
    - {group: discovery.k8s.io, kind: EndpointSlice}
    - {kind: '*', optional: true}
  brake: {count: 10, percent: 50, noneKept: true}
