apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: finished-jobs
spec:
  description: Jobs that finished over a week ago and that have no TTL, owner or tool to remove them.
  interval: 30m
  target:
    group: batch
    kind: Job
    # The workflow controller finds its Jobs by these labels, and would run a missing one again.
    selector: "!kubernetes.io/workflow,!kubernetes.io/DaemonSetJob"
    # So would Argo CD and Flux. A count of failed Pods is no finish: the Job may be retrying.
    when: >-
      !has(object.spec.ttlSecondsAfterFinished) &&
      !isManaged(object.metadata) &&
      object.?status.conditions.orValue([])
        .exists(c, c.type in ['Complete', 'Failed'] && c.status == 'True')
  age:
    min: 7d
    since: >-
      object.status.conditions
        .filter(c, c.type in ['Complete', 'Failed'] && c.status == 'True')
        .map(c, timestamp(c.?lastTransitionTime.or(object.status.?completionTime).value()))
        .max()
  brake: {count: 100, percent: 50}
