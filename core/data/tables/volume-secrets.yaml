# Where a PersistentVolume's spec names a Secret: the path to a map, and the keys of that map.
- source: the k8s-openapi crate 0.29, src/v1_37
  entries:
    - {path: csi.controllerPublishSecretRef, namespace: namespace, name: name}
    - {path: csi.controllerExpandSecretRef, namespace: namespace, name: name}
    - {path: csi.nodeStageSecretRef, namespace: namespace, name: name}
    - {path: csi.nodePublishSecretRef, namespace: namespace, name: name}
    - {path: csi.nodeExpandSecretRef, namespace: namespace, name: name}
    - {path: cephfs.secretRef, namespace: namespace, name: name}
    - {path: cinder.secretRef, namespace: namespace, name: name}
    - {path: flexVolume.secretRef, namespace: namespace, name: name}
    - {path: iscsi.secretRef, namespace: namespace, name: name}
    - {path: rbd.secretRef, namespace: namespace, name: name}
    - {path: scaleIO.secretRef, namespace: namespace, name: name}
    - {path: storageos.secretRef, namespace: namespace, name: name}
    - {path: azureFile, namespace: secretNamespace, name: secretName}
- source: unconfirmed
  entries:
    - {path: csi.volumeAttributes, namespace: secretNamespace, name: secretName}
