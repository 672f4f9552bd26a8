apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: aws-target-groups
spec:
  description: Target groups that have no load balancer and no binding, and whose Service, Ingresses or Gateway are gone.
  reason: it has no load balancer and no TargetGroupBinding, and what it was made for is gone
  interval: 30m
  # A target group has no creation time.
  grace: 1d
  target:
    cloud: AWSTargetGroup
    when: >-
      size(object.loadBalancers) <= 1 &&
      ['sexton.dev/service', 'sexton.dev/ingress', 'sexton.dev/gateway', 'kubernetes.io/service-name']
        .exists(tag, object.metadata.labels[?tag].orValue('') != '')
  keptBy:
    - cloud: AWSLoadBalancer
      key: object.loadBalancers[?0].orValue('-')
      refers: "[object.metadata.name]"
    - group: elbv2.k8s.aws
      kind: TargetGroupBinding
      optional: true
      refers: >-
        [object.spec.?targetGroupName.orValue(''),
         object.spec.?targetGroupARN.orValue('').find('[^/]+/[^/]+$').find('^[^/]+')]
    - group: eks.amazonaws.com
      kind: TargetGroupBinding
      optional: true
      refers: >-
        [object.spec.?targetGroupName.orValue(''),
         object.spec.?targetGroupARN.orValue('').find('[^/]+/[^/]+$').find('^[^/]+')]
    - kind: Service
      key: >-
        object.metadata.labels[?'sexton.dev/service']
          .or(object.metadata.labels[?'kubernetes.io/service-name']).orValue('-')
      refers: "[object.metadata.namespace + '/' + object.metadata.name]"
    # An Ingress of a group has that group's finalizer, however it joined. One that has left for
    # a group no longer keeps what it had by itself.
    - group: networking.k8s.io
      kind: Ingress
      key: object.metadata.labels[?'sexton.dev/ingress'].orValue('-')
      refers: >-
        [?object.metadata.?annotations['alb.ingress.kubernetes.io/group.name']] +
        object.metadata.?finalizers.orValue([]).filter(it, it.startsWith('group.ingress.'))
          .map(it, it.find('[^/]+$')) +
        [object.metadata.namespace + '/' + object.metadata.name].filter(own,
          !object.metadata.?finalizers.orValue([]).exists(it, it.startsWith('group.ingress.')) ||
          object.metadata.finalizers.exists(it, it.startsWith('ingress.')))
    - group: gateway.networking.k8s.io
      kind: Gateway
      optional: true
      key: object.metadata.labels[?'sexton.dev/gateway'].orValue('-')
      refers: "[object.metadata.namespace + '/' + object.metadata.name]"
  brake: {count: 5, percent: 10, noneKept: true}
  irreversible: true
