apiVersion: v1
kind: Node
metadata:
  name: live
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata:
  name: csi-left
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: its Node is gone}
spec: {attacher: csi.example.com, nodeName: gone, source: {persistentVolumeName: disk}}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata:
  name: live
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: its own name is no Node's name}
spec: {attacher: csi.example.com, nodeName: gone, source: {persistentVolumeName: disk}}
---
apiVersion: v1
kind: Pod
metadata:
  name: done
  namespace: shop
spec: {nodeName: gone, containers: [{name: main, image: idle}]}
status: {phase: Succeeded}
---
apiVersion: v1
kind: Pod
metadata:
  name: unscheduled
  namespace: shop
spec: {containers: [{name: main, image: idle}]}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata:
  name: csi-used
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its Node exists}
spec: {attacher: csi.example.com, nodeName: live, source: {persistentVolumeName: disk}}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata:
  name: csi-new
  creationTimestamp: "2099-01-01T00:00:00Z"
  annotations: {keep: it was just made}
spec: {attacher: csi.example.com, nodeName: gone, source: {persistentVolumeName: disk}}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata:
  name: csi-writing
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: a Pod still runs on the machine}
spec: {attacher: csi.example.com, nodeName: unregistered, source: {persistentVolumeName: disk}}
---
apiVersion: v1
kind: Pod
metadata:
  name: writer
  namespace: shop
spec: {nodeName: unregistered, containers: [{name: main, image: idle}]}
status: {phase: Running}
