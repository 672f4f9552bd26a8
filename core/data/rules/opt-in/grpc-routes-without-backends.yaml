apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: grpc-routes-without-backends
spec:
  description: GRPCRoutes whose Services are all gone.
  reason: every Service that it routes to is gone ({keeper})
  advisory: true
  interval: 30m
  grace: 1d
  target:
    group: gateway.networking.k8s.io
    kind: GRPCRoute
    # A rule without backends answers by itself, and a backend of another kind is not looked for.
    when: >-
      !has(object.metadata.ownerReferences) && !isSystem(object.metadata) &&
      size(object.?spec.rules.orValue([])) > 0 &&
      object.spec.rules.all(rule, size(rule.?backendRefs.orValue([])) > 0 &&
        rule.backendRefs.all(ref, ref.?kind.orValue('Service') == 'Service' && ref.?group.orValue('') == ''))
  age: {min: 1d}
  keptBy:
    - kind: Service
      named: object.spec.rules.map(rule, rule.backendRefs).flatten()
  brake: {count: 10, percent: 50, noneKept: true}
