apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: cilium-nodes
spec:
  description: CiliumNodes that have neither a Node nor an owner.
  mode: Delete
  interval: 5m
  target:
    group: cilium.io
    kind: CiliumNode
    scope: Cluster
    when: >-
      size(object.metadata.?ownerReferences.orValue([])) == 0 &&
      object.metadata.?annotations['cilium.io/do-not-gc'].orValue('').lowerAscii() != 'true'
  keptBy:
    - kind: Node
      named: object.metadata.name
  brake: {count: 10, percent: 50, noneKept: true}
  owns: []
