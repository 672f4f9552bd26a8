apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: lease-candidates
spec:
  description: LeaseCandidates that have not been renewed for 30 minutes.
  mode: Delete
  interval: 30m
  grace: 0s
  target:
    group: coordination.k8s.io
    kind: LeaseCandidate
  age:
    min: 30m
    # One that was never renewed has expired.
    since: object.?spec.renewTime.orValue('1970-01-01T00:00:00Z')
  owns: []
