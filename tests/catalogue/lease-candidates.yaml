apiVersion: coordination.k8s.io/v1beta1
kind: LeaseCandidate
metadata:
  name: stale
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: not renewed for long}
spec: {leaseName: leader, binaryVersion: 1.34.0, emulationVersion: 1.34.0, strategy: OldestEmulationVersion, renewTime: "2020-01-01T00:00:00.000000Z"}
---
apiVersion: coordination.k8s.io/v1beta1
kind: LeaseCandidate
metadata:
  name: never
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: never renewed}
spec: {leaseName: leader, binaryVersion: 1.34.0, emulationVersion: 1.34.0, strategy: OldestEmulationVersion}
---
apiVersion: coordination.k8s.io/v1beta1
kind: LeaseCandidate
metadata:
  name: fresh
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: just renewed}
spec: {leaseName: leader, binaryVersion: 1.34.0, emulationVersion: 1.34.0, strategy: OldestEmulationVersion, renewTime: "2099-01-01T00:00:00.000000Z"}
