apiVersion: workflow.k8s.io/v1
kind: Workflow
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
  annotations: {orphan: its Workflow is gone}
  labels: {kubernetes.io/workflow: gone}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: idle}]}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: owned
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: an ownerReference does not keep it}
  labels: {kubernetes.io/workflow: gone}
  ownerReferences: [{apiVersion: workflow.k8s.io/v1, kind: Workflow, name: gone, uid: "1"}]
spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: idle}]}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: elsewhere
  namespace: other
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: the Workflow of that name is in another namespace}
  labels: {kubernetes.io/workflow: live}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: idle}]}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: step
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its Workflow exists}
  labels: {kubernetes.io/workflow: live}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: idle}]}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: blank
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {unknown: an empty label names nothing}
  labels: {kubernetes.io/workflow: ""}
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
