apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: dangling-target-group-bindings
spec:
  description: TargetGroupBindings of the AWS Load Balancer Controller whose Service is gone.
  reason: its Service {keeper} is gone, and it keeps a target group alive
  advisory: true
  interval: 30m
  grace: 1d
  target:
    group: elbv2.k8s.aws
    kind: TargetGroupBinding
    when: "!has(object.metadata.ownerReferences)"
  age: {min: 1d}
  keptBy:
    - kind: Service
      named: object.spec.serviceRef.name
  brake: {count: 5, percent: 25, noneKept: true}
