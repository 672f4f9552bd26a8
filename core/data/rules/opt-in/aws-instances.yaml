apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: aws-instances
spec:
  description: Karpenter's EC2 instances that no NodeClaim claims.
  reason: no NodeClaim claims it; it was launched {age} ago
  interval: 2m
  warmup: {interval: 10s, sweeps: 20}
  grace: 0s
  target:
    cloud: AWSInstance
    selector: karpenter.sh/nodepool,karpenter.k8s.aws/ec2nodeclass,eks:eks-cluster-name=$CLUSTER_NAME
  # Nothing ties a new instance to its claim until the claim records it, so only its age keeps it.
  age: {min: 5m}
  keptBy:
    - group: karpenter.sh
      kind: NodeClaim
      scope: Cluster
      # A provider ID ends in the instance ID, which is the instance's name here.
      refers: "[object.?status.providerID.orValue('').find('[^/]+$')]"
  node:
    refers: "[object.?spec.providerID.orValue('').find('[^/]+$')]"
  brake: {count: 10, percent: 25, noneKept: true}
