apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: daemonsetjob-jobs
spec:
  description: Jobs whose DaemonSetJob is gone.
  mode: Delete
  interval: 10s
  grace: 0s
  target:
    group: batch
    kind: Job
    selector: kubernetes.io/DaemonSetJob
  keptBy:
    - group: workflow.k8s.io
      kind: DaemonSetJob
      named: object.metadata.labels['kubernetes.io/DaemonSetJob']
  owns: [{kind: Pod}]
  propagation: Foreground
  gracePeriodSeconds: 0
  # One DaemonSetJob has a Job on every node, so its Jobs always go by the dozen.
  brake: {enabled: false}
