# In these API groups a restore brings back the status of only the listed kinds. The others have
# no status, or one that only describes the present.
- source: Sexton's own choice
  entries:
    - {group: "", kinds: [Node]}
    - {group: apiextensions.k8s.io, kinds: []}
    - {group: apiregistration.k8s.io, kinds: []}
    - {group: apps, kinds: []}
    - {group: autoscaling, kinds: []}
    - {group: coordination.k8s.io, kinds: []}
    - {group: networking.k8s.io, kinds: []}
    - {group: policy, kinds: []}
    - {group: rbac.authorization.k8s.io, kinds: []}
    - {group: resource.k8s.io, kinds: []}
    - {group: storage.k8s.io, kinds: [VolumeAttachment]}
