apiVersion: v1
kind: Node
metadata:
  name: live.example.com
---
apiVersion: v1
kind: Secret
metadata:
  name: gone.node-password.k3s
  namespace: kube-system
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: its Node is gone}
type: k3s.cattle.io/node-password
---
apiVersion: v1
kind: Secret
metadata:
  name: gone.node-password.rke2
  namespace: kube-system
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: the same in an older RKE2}
---
apiVersion: v1
kind: Secret
metadata:
  name: live.example.com.node-password.k3s
  namespace: kube-system
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: "its Node exists, with dots in its name"}
---
apiVersion: v1
kind: Secret
metadata:
  name: joining.node-password.k3s
  namespace: kube-system
  creationTimestamp: "2099-01-01T00:00:00Z"
  annotations: {keep: its kubelet has yet to register}
---
apiVersion: v1
kind: Secret
metadata:
  name: k3s-serving
  namespace: kube-system
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is no node password}
---
apiVersion: v1
kind: Secret
metadata:
  name: gone.node-password.k3s.backup
  namespace: kube-system
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is someone's copy}
---
apiVersion: v1
kind: Secret
metadata:
  name: gone.node-password.k3s
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {ignore: it is in another namespace}
