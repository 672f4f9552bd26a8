apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: aws-load-balancers
spec:
  description: Load balancers whose Service, Ingresses or Gateway are gone.
  reason: what it was made for is gone, and nothing in the cluster has its address; it was made {age} ago
  interval: 30m
  grace: 1d
  target:
    cloud: AWSLoadBalancer
    # The Load Balancer Controller tags it with what it is for. The cloud controller names it after
    # its Service's uid, so that a Service made again has the same tag and another balancer.
    when: >-
      ['sexton.dev/service', 'sexton.dev/ingress', 'sexton.dev/gateway']
        .exists(tag, object.metadata.labels[?tag].orValue('') != '') ||
      'kubernetes.io/service-name' in object.metadata.labels &&
        object.metadata.name.matches('^a[0-9a-f]{31}$')
    key: "'dns:' + object.dnsName.lowerAscii()"
  age: {min: 1h}
  keptBy:
    - kind: Service
      key: object.metadata.labels[?'sexton.dev/service'].orValue(object.metadata.name)
      refers: >-
        [object.metadata.namespace + '/' + object.metadata.name,
         'a' + object.metadata.uid.replace('-', '').find('^.{0,31}')]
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
    # Whatever shows its address uses it, whatever the tags say.
    - kind: Service
      refers: object.?status.loadBalancer.ingress.orValue([]).map(it, 'dns:' + it.?hostname.orValue('').lowerAscii())
    - group: networking.k8s.io
      kind: Ingress
      refers: object.?status.loadBalancer.ingress.orValue([]).map(it, 'dns:' + it.?hostname.orValue('').lowerAscii())
    - group: gateway.networking.k8s.io
      kind: Gateway
      optional: true
      refers: object.?status.addresses.orValue([]).map(it, 'dns:' + it.value.lowerAscii())
  brake: {count: 3, percent: 10, noneKept: true}
  irreversible: true
