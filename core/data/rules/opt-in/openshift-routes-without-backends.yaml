apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: openshift-routes-without-backends
spec:
  description: OpenShift's Routes whose Services are all gone.
  reason: every Service that it routes to is gone ({keeper})
  advisory: true
  interval: 30m
  grace: 1d
  target:
    group: route.openshift.io
    kind: Route
    when: >-
      !has(object.metadata.ownerReferences) && !isSystem(object.metadata)
  age: {min: 1d}
  keptBy:
    - kind: Service
      named: ([object.spec.to] + object.spec.?alternateBackends.orValue([])).map(backend, backend.name)
  brake: {count: 10, percent: 50, noneKept: true}
