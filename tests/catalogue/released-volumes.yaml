apiVersion: v1
kind: PersistentVolume
metadata:
  name: released
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: it was released long ago}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  nfs: {server: nfs.example.com, path: /data}
status: {phase: Released, lastPhaseTransitionTime: "2020-01-01T00:00:00Z"}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: undated
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {unknown: Kubernetes did not date its release, offline: the server dates it}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  nfs: {server: nfs.example.com, path: /data}
status: {phase: Released}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: recent
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: "it is old, but was just released"}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  nfs: {server: nfs.example.com, path: /data}
status: {phase: Released, lastPhaseTransitionTime: "2099-01-01T00:00:00Z"}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: bound
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is in use}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  nfs: {server: nfs.example.com, path: /data}
status: {phase: Bound, lastPhaseTransitionTime: "2020-01-01T00:00:00Z"}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: available
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it waits for a claim}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  nfs: {server: nfs.example.com, path: /data}
status: {phase: Available, lastPhaseTransitionTime: "2020-01-01T00:00:00Z"}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: failed
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its reclaiming failed}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  nfs: {server: nfs.example.com, path: /data}
status: {phase: Failed, lastPhaseTransitionTime: "2020-01-01T00:00:00Z"}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: deleting
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its provisioner still has to remove the disk}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  nfs: {server: nfs.example.com, path: /data}
status: {phase: Released, lastPhaseTransitionTime: "2020-01-01T00:00:00Z"}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: local
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its data would be offered to the next claim, pv.kubernetes.io/provisioned-by: local-volume-provisioner-node1}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  nfs: {server: nfs.example.com, path: /data}
status: {phase: Released, lastPhaseTransitionTime: "2020-01-01T00:00:00Z"}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: charted
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: Helm tracks it, meta.helm.sh/release-name: db}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  nfs: {server: nfs.example.com, path: /data}
status: {phase: Released, lastPhaseTransitionTime: "2020-01-01T00:00:00Z"}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: attached
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is still attached}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  nfs: {server: nfs.example.com, path: /data}
status: {phase: Released, lastPhaseTransitionTime: "2020-01-01T00:00:00Z"}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata:
  name: csi-1
spec: {attacher: csi.example.com, nodeName: live, source: {persistentVolumeName: attached}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: wanted
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: a claim asks for it}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  nfs: {server: nfs.example.com, path: /data}
status: {phase: Released, lastPhaseTransitionTime: "2020-01-01T00:00:00Z"}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: rescue
  namespace: shop
spec: {volumeName: wanted, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: retained-for-a-restore
  creationTimestamp: "2020-01-01T00:00:00Z"
  labels: {sexton.dev/retained-by: another}
  annotations: {keep: a delete can still be taken back with it}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  nfs: {server: nfs.example.com, path: /data}
status: {phase: Released, lastPhaseTransitionTime: "2020-01-01T00:00:00Z"}
