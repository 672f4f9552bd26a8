apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: released-volumes
spec:
  description: Retained PersistentVolumes that were released over 30 days ago.
  reason: >-
    its claim was deleted {age} ago. Its disk stays, and goes on costing: on AWS the rule aws-volumes
    takes that, and on Azure azure-disks
  interval: 30m
  grace: 1d
  target:
    kind: PersistentVolume
    # Under another policy the provisioner still has to remove the disk, and needs the object for
    # that. The provisioner of local volumes would offer the disk again, with its data.
    # One that Sexton retains gets its own policy back when its time is up.
    when: >-
      object.?status.phase.orValue('') == 'Released' &&
      object.spec.?persistentVolumeReclaimPolicy.orValue('Retain') == 'Retain' &&
      !isManaged(object.metadata) &&
      !object.metadata.?labels['sexton.dev/retained-by'].hasValue() &&
      !object.metadata.?annotations['pv.kubernetes.io/provisioned-by'].orValue('')
        .startsWith('local-volume-provisioner')
  age:
    min: 30d
    # Kubernetes records this since 1.29. Without it, a volume is unknown and stays.
    since: object.status.lastPhaseTransitionTime
  keptBy:
    # A claim that asks for it by name is someone getting their data back.
    - kind: PersistentVolumeClaim
      refers: "[?object.spec.?volumeName]"
    - group: storage.k8s.io
      kind: VolumeAttachment
      refers: "[?object.spec.source.?persistentVolumeName]"
  brake: {count: 5, percent: 10}
  irreversible: true
