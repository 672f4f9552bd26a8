apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: aws-volumes
spec:
  description: EBS volumes that a Kubernetes driver made, that are unattached, and that nothing in the cluster names.
  reason: it is unattached, and no PersistentVolume, claim or Pod names it; it was made {age} ago
  interval: 30m
  # AWS does not say since when a volume is unattached, and one that was retained may be wanted.
  grace: 7d
  target:
    cloud: AWSVolume
    selector: sexton.dev/volume
    # One that Velero restored has the tags of the cluster that it came from, and may serve another.
    when: >-
      object.state == 'available' && size(object.attachments) == 0 &&
      !object.metadata.labels.exists(tag, tag.startsWith('velero.io'))
  age: {min: 1d}
  keptBy:
    # In any phase, and whatever its driver is called.
    - kind: PersistentVolume
      refers: >-
        [?object.spec.?csi.volumeHandle, ?object.spec.?awsElasticBlockStore.volumeID]
          .map(id, id.find('vol-[0-9a-f]+'))
    # A disk is made before its volume, under the uid of its claim.
    - kind: PersistentVolumeClaim
      key: "'pvc-' + object.metadata.labels['sexton.dev/volume'].find('[0-9a-f]{8}-[-0-9a-f]{27}$')"
      refers: "['pvc-' + object.metadata.uid]"
    - group: storage.k8s.io
      kind: VolumeAttachment
      refers: >-
        [?object.spec.source.?inlineVolumeSpec.csi.volumeHandle,
         ?object.spec.source.?inlineVolumeSpec.awsElasticBlockStore.volumeID]
          .map(id, id.find('vol-[0-9a-f]+'))
    - podTemplates: true
      refers: >-
        object.?spec.volumes.orValue([]).map(volume, volume.?awsElasticBlockStore.volumeID.orValue(''))
          .map(id, id.find('vol-[0-9a-f]+'))
    # Velero makes disks before their volumes. While it restores, it keeps them all.
    - group: velero.io
      kind: Restore
      optional: true
      when: "!(object.?status.phase.orValue('') in ['Completed', 'PartiallyFailed', 'Failed', 'FailedValidation'])"
      key: "'all'"
      refers: "['all']"
  brake: {count: 5, percent: 10, noneKept: true}
  snapshot: {keep: 14d}
