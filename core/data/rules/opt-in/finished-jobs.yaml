apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: finished-jobs
spec:
  description: Jobs that finished over a week ago and that have no TTL, owner or tool to remove them.
  reason: finished {age} ago, and nothing will remove it
  interval: 30m
  target:
    group: batch
    kind: Job
    # The workflow controller finds its Jobs by these labels, and would run a missing one again.
    selector: "!kubernetes.io/workflow,!kubernetes.io/DaemonSetJob"
    # So would Argo CD and Flux. A count of failed Pods is no finish: the Job may be retrying.
    # An ephemeral volume's claim, and its data, would go with the Job's Pods.
    when: >-
      !has(object.spec.ttlSecondsAfterFinished) &&
      !isManaged(object.metadata) &&
      !object.spec.?template.spec.volumes.orValue([]).exists(volume, has(volume.ephemeral)) &&
      object.?status.conditions.orValue([])
        .exists(c, c.type in ['Complete', 'Failed'] && c.status == 'True')
  age:
    min: 7d
    since: >-
      object.status.conditions
        .filter(c, c.type in ['Complete', 'Failed'] && c.status == 'True')
        .map(c, timestamp(c.?lastTransitionTime.or(object.status.?completionTime).value()))
        .max()
  # Something may wait for it, as `kubectl wait job/migrate` in an init container does.
  keptBy: [{kind: '*', optional: true}]
  # A Job that sets something up may own what it made.
  owns:
    - {kind: Pod}
    - {kind: PersistentVolumeClaim}
    - {kind: ConfigMap}
    - {kind: Secret}
    - {kind: '*', optional: true}
  brake: {count: 100, percent: 50}
