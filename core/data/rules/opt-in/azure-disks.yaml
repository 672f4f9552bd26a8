apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: azure-disks
spec:
  description: Managed disks that a Kubernetes driver made, that are unattached, and that nothing in the cluster names.
  reason: it has been unattached for {age}, and no PersistentVolume, claim or Pod names it
  interval: 30m
  # One that was retained may be wanted.
  grace: 7d
  target:
    cloud: AzureDisk
    selector: sexton.dev/made-by=kubernetes-azure-dd
    # One that Velero restored may serve another cluster.
    when: >-
      object.properties.diskState == 'Unattached' && size(object.attachments) == 0 &&
      !object.metadata.labels.exists(tag, tag.startsWith('velero.io'))
    key: object.metadata.name.lowerAscii()
  age:
    min: 1d
    since: object.properties.?LastOwnershipUpdateTime.orValue(object.metadata.creationTimestamp)
  keptBy:
    # In any phase, and whatever its driver is called.
    - kind: PersistentVolume
      refers: >-
        [?object.spec.?csi.volumeHandle, ?object.spec.?azureDisk.diskURI]
          .map(id, id.find('[^/]+$').lowerAscii())
    # A disk is made before its volume, under the uid of its claim.
    - kind: PersistentVolumeClaim
      key: "'pvc-' + object.metadata.labels[?'sexton.dev/volume'].orValue(object.metadata.name).find('[0-9a-f]{8}-[-0-9a-f]{27}$')"
      refers: "['pvc-' + object.metadata.uid]"
    - group: storage.k8s.io
      kind: VolumeAttachment
      refers: >-
        [?object.spec.source.?inlineVolumeSpec.csi.volumeHandle,
         ?object.spec.source.?inlineVolumeSpec.azureDisk.diskURI]
          .map(id, id.find('[^/]+$').lowerAscii())
    - podTemplates: true
      refers: >-
        object.?spec.volumes.orValue([]).map(volume, volume.?azureDisk.diskURI.orValue(''))
          .map(id, id.find('[^/]+$').lowerAscii())
    # Velero makes disks before their volumes. While it restores, it keeps them all.
    - group: velero.io
      kind: Restore
      optional: true
      when: "!(object.?status.phase.orValue('') in ['Completed', 'PartiallyFailed', 'Failed', 'FailedValidation'])"
      key: "'all'"
      refers: "['all']"
  brake: {count: 5, percent: 10, noneKept: true}
  snapshot: {keep: 14d}
