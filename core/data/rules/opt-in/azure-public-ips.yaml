apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: azure-public-ips
spec:
  description: Public IP addresses that the cloud controller made for Services that are gone.
  reason: it is attached to nothing, and there is no Service {keeper}
  interval: 30m
  # An address has no creation time.
  grace: 1d
  target:
    cloud: AzurePublicIP
    # The cloud controller calls its cluster `kubernetes` unless it is told otherwise.
    selector: sexton.dev/cluster in (kubernetes,$CLUSTER_NAME)
    # One that names no Service was made by a person.
    when: >-
      object.metadata.labels[?'sexton.dev/service'].orValue('').contains('/') &&
      !has(object.properties.ipConfiguration) && !has(object.properties.natGateway)
  keptBy:
    # Services can share an address.
    - kind: Service
      named: >-
        object.metadata.labels['sexton.dev/service'].lowerAscii().split(',')
          .map(it, {'namespace': it.split('/')[0].trim(), 'name': it.split('/')[1].trim()})
    # A Service can also ask for one by its address or its name.
    - kind: Service
      key: object.properties.?ipAddress.orValue('-').lowerAscii()
      refers: >-
        ([?object.spec.?loadBalancerIP,
          ?object.metadata.?annotations['service.beta.kubernetes.io/azure-load-balancer-ipv4'],
          ?object.metadata.?annotations['service.beta.kubernetes.io/azure-load-balancer-ipv6']] +
         object.?status.loadBalancer.ingress.orValue([]).map(it, it.?ip.orValue('')))
          .map(address, address.lowerAscii())
    - kind: Service
      key: object.metadata.name.lowerAscii()
      refers: >-
        [?object.metadata.?annotations['service.beta.kubernetes.io/azure-pip-name'],
         ?object.metadata.?annotations['service.beta.kubernetes.io/azure-pip-name-ipv6']]
          .map(name, name.lowerAscii())
  brake: {count: 3, percent: 10, noneKept: true}
  irreversible: true
