apiVersion: workflow.k8s.io/v1
kind: DaemonSetJob
metadata:
  name: live
  namespace: shop
---
apiVersion: batch/v1
kind: Job
metadata:
  name: left
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: its DaemonSetJob is gone}
  labels: {kubernetes.io/DaemonSetJob: gone}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: idle}]}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: owned
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: an ownerReference does not keep it}
  labels: {kubernetes.io/DaemonSetJob: gone}
  ownerReferences: [{apiVersion: workflow.k8s.io/v1, kind: DaemonSetJob, name: gone, uid: "1"}]
spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: idle}]}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: elsewhere
  namespace: other
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: the DaemonSetJob of that name is in another namespace}
  labels: {kubernetes.io/DaemonSetJob: live}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: idle}]}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: step
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its DaemonSetJob exists}
  labels: {kubernetes.io/DaemonSetJob: live}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: idle}]}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: blank
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {unknown: an empty label names nothing}
  labels: {kubernetes.io/DaemonSetJob: ""}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: idle}]}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: plain
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {ignore: it has no label}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: idle}]}}}
