apiVersion: v1
kind: Node
metadata:
  name: live
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: gone
  namespace: kube-node-lease
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: its Node is gone}
spec: {holderIdentity: gone, renewTime: "2020-01-01T00:00:00.000000Z"}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: live
  namespace: kube-node-lease
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: "its Node exists, though it is down"}
spec: {holderIdentity: live, renewTime: "2020-01-01T00:00:00.000000Z"}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: beating
  namespace: kube-node-lease
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: a kubelet still renews it}
spec: {holderIdentity: beating, renewTime: "2099-01-01T00:00:00.000000Z"}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: joining
  namespace: kube-node-lease
  creationTimestamp: "2099-01-01T00:00:00Z"
  annotations: {keep: it was just made}
spec: {holderIdentity: joining}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: reboot-lock
  namespace: kube-node-lease
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is another program's lock}
spec: {holderIdentity: updater, renewTime: "2020-01-01T00:00:00.000000Z"}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: leader
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {ignore: it is in another namespace}
spec: {holderIdentity: leader, renewTime: "2020-01-01T00:00:00.000000Z"}
