# Where a Pod's spec names a Secret.
# A path goes through every item of each list on its way.
- source: the k8s-openapi crate 0.29, src/v1_37
  entries:
    - containers.env.valueFrom.secretKeyRef.name
    - containers.envFrom.secretRef.name
    - initContainers.env.valueFrom.secretKeyRef.name
    - initContainers.envFrom.secretRef.name
    - ephemeralContainers.env.valueFrom.secretKeyRef.name
    - ephemeralContainers.envFrom.secretRef.name
    - imagePullSecrets.name
    - volumes.secret.secretName
    - volumes.projected.sources.secret.name
    - volumes.csi.nodePublishSecretRef.name
- source: unconfirmed
  entries:
    - volumes.csi.volumeAttributes.secretName
- source: the k8s-openapi crate 0.29, src/v1_37
  entries:
    - volumes.azureFile.secretName
    - volumes.cephfs.secretRef.name
    - volumes.cinder.secretRef.name
    - volumes.flexVolume.secretRef.name
    - volumes.iscsi.secretRef.name
    - volumes.rbd.secretRef.name
    - volumes.scaleIO.secretRef.name
    - volumes.storageos.secretRef.name
