apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: csi-nodes
spec:
  description: CSINodes whose Node is gone.
  reason: its Node is gone
  target:
    group: storage.k8s.io
    kind: CSINode
  age: {min: 10m}
  keptBy:
    - kind: Node
      named: object.metadata.name
    # To detach a volume, the attacher looks up the machine's ID in the CSINode.
    - group: storage.k8s.io
      kind: VolumeAttachment
      refers: "[object.spec.nodeName]"
  brake: {count: 10, percent: 50, noneKept: true}
