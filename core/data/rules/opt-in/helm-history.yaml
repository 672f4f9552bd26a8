apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: helm-history
spec:
  description: Superseded Helm revisions beyond the newest ten of their release.
  reason: a superseded Helm revision, older than the newest ten of its release
  interval: 30m
  target:
    kind: Secret
    selector: owner=helm,name,version
    # The deployed revision may be older than ten failed ones.
    when: >-
      object.metadata.name.startsWith('sh.helm.release.v1.') &&
      object.metadata.labels.?status.orValue('') == 'superseded'
    # Not in `when`, which would have the releases themselves watched.
    confirm: object.type == 'helm.sh/release.v1'
  keepNewest:
    count: 10
    groupBy: object.metadata.labels.name
    # Not by creation: a restore from a backup makes them all anew, in any order.
    orderBy: int(object.metadata.labels.version)
