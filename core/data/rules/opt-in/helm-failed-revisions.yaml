apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: helm-failed-revisions
spec:
  description: Failed Helm revisions that are over a week old and not among the newest three of their release.
  reason: a Helm revision that failed {age} ago, and has been followed by others
  interval: 30m
  target:
    kind: Secret
    selector: owner=helm,name,version
    when: >-
      object.metadata.name.startsWith('sh.helm.release.v1.') &&
      object.metadata.labels.?status.orValue('') == 'failed'
    # Not in `when`, which would have the releases themselves watched.
    confirm: object.type == 'helm.sh/release.v1'
  age: {min: 7d}
  # Helm numbers the next revision after the last one.
  keepNewest:
    count: 3
    groupBy: object.metadata.labels.name
    orderBy: int(object.metadata.labels.version)
  brake: {count: 100, percent: 50}
