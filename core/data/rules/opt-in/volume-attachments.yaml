apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: volume-attachments
spec:
  description: VolumeAttachments whose Node is gone.
  reason: its Node {keeper} is gone
  # The delete makes the driver detach the disk. Kubernetes does that itself after 6 minutes.
  grace: 15m
  target:
    group: storage.k8s.io
    kind: VolumeAttachment
    key: object.spec.nodeName
  age: {min: 10m}
  keptBy:
    - kind: Node
      named: object.spec.nodeName
    # A machine can outlive its Node, and a Pod on it may still be writing.
    - kind: Pod
      when: "!(object.?status.phase.orValue('') in ['Succeeded', 'Failed'])"
      refers: "[?object.spec.?nodeName]"
  brake: {count: 10, percent: 25, noneKept: true}
