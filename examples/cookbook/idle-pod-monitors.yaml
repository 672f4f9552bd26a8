apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata: {name: idle-pod-monitors}
spec:
  advisory: true
  reason: it selects no Pod and no Pod template
  target:
    group: monitoring.coreos.com
    kind: PodMonitor
    when: "!has(object.spec.namespaceSelector)"
  keptBy:
    - {podTemplates: true, matching: object.spec.selector}
  owns: []
