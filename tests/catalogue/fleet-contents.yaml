apiVersion: fleet.cattle.io/v1alpha1
kind: Content
metadata:
  name: s-unused
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: nothing refers to it}
content: c2V4dG9u
---
apiVersion: fleet.cattle.io/v1alpha1
kind: Content
metadata:
  name: s-deployed
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: a BundleDeployment has it deployed}
content: c2V4dG9u
---
apiVersion: fleet.cattle.io/v1alpha1
kind: Content
metadata:
  name: s-staged
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: a BundleDeployment has it staged}
content: c2V4dG9u
---
apiVersion: fleet.cattle.io/v1alpha1
kind: Content
metadata:
  name: s-applied
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: a BundleDeployment has it applied}
content: c2V4dG9u
---
apiVersion: fleet.cattle.io/v1alpha1
kind: Content
metadata:
  name: s-labelled
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: a BundleDeployment has it labelled}
content: c2V4dG9u
---
apiVersion: fleet.cattle.io/v1alpha1
kind: BundleDeployment
metadata:
  name: app
  namespace: shop
  labels: {fleet.cattle.io/content-name: s-labelled}
spec: {deploymentID: "s-deployed:1", stagedDeploymentID: "s-staged:1"}
status: {appliedDeploymentID: "s-applied:1"}
---
apiVersion: fleet.cattle.io/v1alpha1
kind: Content
metadata:
  name: s-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: a Bundle has its sum}
content: c2V4dG9u
---
apiVersion: fleet.cattle.io/v1alpha1
kind: Bundle
metadata:
  name: app
  namespace: shop
status: {resourcesSha256Sum: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
---
apiVersion: fleet.cattle.io/v1alpha1
kind: Content
metadata:
  name: s-counted
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: Fleet counts a reference}
content: c2V4dG9u
status: {referenceCount: 1}
---
apiVersion: fleet.cattle.io/v1alpha1
kind: Content
metadata:
  name: s-held
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it has a finalizer}
  finalizers: [example.com/hold]
content: c2V4dG9u
