apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: dangling-vpas
spec:
  description: VerticalPodAutoscalers whose target, of any kind, is gone.
  reason: it scales {keeper}, which is gone
  interval: 30m
  target:
    group: autoscaling.k8s.io
    kind: VerticalPodAutoscaler
    when: >-
      !has(object.metadata.ownerReferences) && !isSystem(object.metadata)
  age: {min: 1h}
  keptBy:
    - kind: '*'
      optional: true
      # Without a current API version the group is in doubt, so any object of that name counts.
      # Kubernetes' own workloads are found by their kind alone, whatever the version says.
      named: >-
        cel.bind(ref, object.spec.targetRef, [
          ref.?apiVersion.orValue('').matches('^(extensions/.*|[^/]*)$') ? {'name': ref.name} : ref,
          {'group': ref.kind.endsWith('Job') ? 'batch' : ref.kind == 'ReplicationController' ? '' : 'apps',
           'kind': ref.kind, 'name': ref.name}])
  brake: {count: 10, percent: 50, noneKept: true}
