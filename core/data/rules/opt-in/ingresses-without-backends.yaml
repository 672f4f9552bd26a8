apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: ingresses-without-backends
spec:
  description: Ingresses whose Services are all gone.
  reason: every Service that it routes to is gone ({keeper})
  advisory: true
  interval: 30m
  grace: 1d
  target:
    group: networking.k8s.io
    kind: Ingress
    # A resource, an action of the AWS Load Balancer Controller and a redirect need no Service.
    when: >-
      !has(object.metadata.ownerReferences) && !isSystem(object.metadata) &&
      !object.metadata.?annotations.orValue({}).exists(key, key.matches('(permanent|temporal)-redirect$|-snippet$')) &&
      cel.bind(backends,
        ([?object.?spec.defaultBackend] + object.?spec.rules.orValue([])
          .map(rule, rule.?http.paths.orValue([]).map(path, path.backend)).flatten()),
        size(backends) > 0 &&
        backends.all(backend, has(backend.service) && backend.service.?port.name.orValue('') != 'use-annotation'))
  age: {min: 1d}
  keptBy:
    - kind: Service
      named: >-
        ([?object.?spec.defaultBackend] + object.?spec.rules.orValue([])
          .map(rule, rule.?http.paths.orValue([]).map(path, path.backend)).flatten())
          .map(backend, backend.service.name).distinct()
  # cert-manager makes one for an Ingress that asks, and would renew it for ever if it were left.
  owns:
    - {group: cert-manager.io, kind: Certificate, optional: true}
    - {kind: '*', optional: true}
  brake: {count: 10, percent: 50, noneKept: true}
