kind: AWSInstance
metadata:
  name: i-01
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: no NodeClaim claims it}
  labels: {karpenter.sh/nodepool: general, karpenter.k8s.aws/ec2nodeclass: default, "eks:eks-cluster-name": shop}
---
kind: AWSInstance
metadata:
  name: i-02
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: a NodeClaim has its ID}
  labels: {karpenter.sh/nodepool: general, karpenter.k8s.aws/ec2nodeclass: default, "eks:eks-cluster-name": shop}
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: running
status: {providerID: "aws:///eu-west-1a/i-02"}
---
kind: AWSInstance
metadata:
  name: i-03
  creationTimestamp: "2099-01-01T00:00:00Z"
  annotations: {keep: it was just launched}
  labels: {karpenter.sh/nodepool: general, karpenter.k8s.aws/ec2nodeclass: default, "eks:eks-cluster-name": shop}
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: launching
---
kind: AWSInstance
metadata:
  name: i-04
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {ignore: it is of another cluster}
  labels: {karpenter.sh/nodepool: general, karpenter.k8s.aws/ec2nodeclass: default, "eks:eks-cluster-name": other}
---
kind: AWSInstance
metadata:
  name: i-05
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {ignore: it is of a managed node group}
  labels: {"eks:eks-cluster-name": shop}
