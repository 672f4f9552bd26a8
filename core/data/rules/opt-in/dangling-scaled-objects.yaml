apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: dangling-scaled-objects
spec:
  description: ScaledObjects whose target, of any kind, is gone.
  reason: it scales {keeper}, which is gone
  interval: 30m
  target:
    group: keda.sh
    kind: ScaledObject
    when: >-
      !has(object.metadata.ownerReferences) && !isSystem(object.metadata)
  age: {min: 1h}
  keptBy:
    - kind: '*'
      optional: true
      named: >-
        cel.bind(ref, object.spec.scaleTargetRef,
          {'apiVersion': ref.?apiVersion.orValue('apps/v1'), 'kind': ref.?kind.orValue('Deployment'), 'name': ref.name})
  owns:
    - {group: autoscaling, kind: HorizontalPodAutoscaler}
    - {kind: '*', optional: true}
  brake: {count: 10, percent: 50, noneKept: true}
