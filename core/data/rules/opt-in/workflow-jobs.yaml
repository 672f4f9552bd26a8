apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: workflow-jobs
spec:
  description: Jobs whose Workflow is gone.
  reason: its Workflow {keeper} is gone
  interval: 1m
  target:
    group: batch
    kind: Job
    selector: kubernetes.io/workflow
  keptBy:
    - group: workflow.k8s.io
      kind: Workflow
      named: object.metadata.labels['kubernetes.io/workflow']
  owns:
    - {kind: Pod}
    - {kind: '*', optional: true}
  propagation: Foreground
  gracePeriodSeconds: 0
