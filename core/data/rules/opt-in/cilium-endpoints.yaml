apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: cilium-endpoints
spec:
  description: CiliumEndpoints whose Pod is gone or has finished.
  reason: its Pod is gone or has finished
  target:
    group: cilium.io
    kind: CiliumEndpoint
    # With any other owner it is not simply the endpoint of the Pod of its name.
    when: >-
      object.metadata.?ownerReferences.orValue([])
        .all(owner, owner.kind == 'Pod' && owner.name == object.metadata.name)
  age: {min: 5m}
  keptBy:
    - kind: Pod
      named: object.metadata.name
      # A Pending Pod has its endpoint already. A finished one has given its address back.
      when: "!(object.?status.phase.orValue('') in ['Succeeded', 'Failed'])"
  owns: []
  brake: {count: 10, percent: 50, noneKept: true}
