apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata: {name: sandbox-jobs}
spec:
  target:
    group: batch
    kind: Job
    namespaceSelector: environment=sandbox
    when: object.?status.completionTime.hasValue()
  age: {min: 1d, since: object.status.completionTime}
  owns: [{kind: Pod}, {kind: PersistentVolumeClaim}, {kind: Secret}, {kind: '*', optional: true}]
