apiVersion: v1
kind: Node
metadata:
  name: live
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata:
  name: gone
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: its Node is gone}
spec: {drivers: []}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata:
  name: live
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its Node exists}
spec: {drivers: []}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata:
  name: joining
  creationTimestamp: "2099-01-01T00:00:00Z"
  annotations: {keep: it was just made}
spec: {drivers: []}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata:
  name: detaching
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: a volume is still attached there}
spec: {drivers: []}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata:
  name: csi-1
spec: {attacher: csi.example.com, nodeName: detaching, source: {persistentVolumeName: disk}}
