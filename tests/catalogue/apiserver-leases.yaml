apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: apiserver-stopped
  namespace: kube-system
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: it has run out}
  labels: {apiserver.kubernetes.io/identity: kube-apiserver}
spec: {renewTime: "2020-01-01T00:00:00.000000Z", leaseDurationSeconds: 3600}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: apiserver-blank
  namespace: kube-system
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: it was never renewed}
  labels: {apiserver.kubernetes.io/identity: kube-apiserver}
spec: {}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: apiserver-running
  namespace: kube-system
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it was just renewed}
  labels: {apiserver.kubernetes.io/identity: kube-apiserver}
spec: {renewTime: "2099-01-01T00:00:00.000000Z", leaseDurationSeconds: 3600}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: apiserver-patient
  namespace: kube-system
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its duration has not run out}
  labels: {apiserver.kubernetes.io/identity: kube-apiserver}
spec: {renewTime: "2020-01-01T00:00:00.000000Z", leaseDurationSeconds: 2000000000}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: kube-scheduler
  namespace: kube-system
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {ignore: it is a leader's Lease}
spec: {renewTime: "2020-01-01T00:00:00.000000Z", leaseDurationSeconds: 15}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: apiserver-copy
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {ignore: it is in another namespace}
  labels: {apiserver.kubernetes.io/identity: kube-apiserver}
spec: {renewTime: "2020-01-01T00:00:00.000000Z", leaseDurationSeconds: 15}
