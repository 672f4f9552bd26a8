apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: unused-secrets
spec:
  description: Generated Secrets, with a content hash in the name, that nothing refers to or tracks.
  reason: generated {age} ago, and nothing refers to it
  interval: 30m
  grace: 1d
  target:
    kind: Secret
    # The hash is that of kustomize and `kubectl create --append-hash`. Any other Secret may be
    # one that a program reads by name. Jenkins finds its own by label, as do the sidecars of
    # Grafana, Loki and others, whose labels have an underscore.
    when: >-
      object.metadata.name.matches('-[2456789bcdfghkmt]{10}$') &&
      !isManaged(object.metadata) &&
      !object.metadata.?labels.orValue({}).exists(key, key.matches('^[a-z]+_|jenkins'))
    # Tokens, registry logins and custom types are in use without being referred to. Not in
    # `when`, which would have the data of all Secrets watched.
    confirm: object.type in ['Opaque', 'kubernetes.io/tls', 'kubernetes.io/basic-auth', 'kubernetes.io/ssh-auth']
  age: {min: 7d}
  brake: {count: 10, percent: 50, max: 100}
  keptBy:
    # Old ReplicaSets and ControllerRevisions count, because a rollback needs what they name. So
    # do owners: deleting one would take its dependents along.
    - kind: Pod
      refers: podSecrets(object.spec) + owners(object.metadata, 'Secret')
    - group: apps
      kind: Deployment
      refers: &workload podSecrets(object.?spec.template.spec) + owners(object.metadata, 'Secret')
    - {group: apps, kind: StatefulSet, refers: *workload}
    - {group: apps, kind: DaemonSet, refers: *workload}
    - {group: batch, kind: Job, refers: *workload}
    - {kind: ReplicationController, refers: *workload}
    - group: apps
      kind: ReplicaSet
      # The suffix of a ReplicaSet's name looks like a hash, also on what is named after it.
      refers: >-
        podSecrets(object.?spec.template.spec) + owners(object.metadata, 'Secret') + [object.metadata.name]
    - group: batch
      kind: CronJob
      refers: podSecrets(object.spec.jobTemplate.spec.template.spec) + owners(object.metadata, 'Secret')
    - kind: PodTemplate
      refers: podSecrets(object.?template.spec)
    - group: apps
      kind: ControllerRevision
      refers: podSecrets(object.?data.spec.template.spec)
    - kind: Secret
      refers: &owned owners(object.metadata, 'Secret')
    - {kind: Service, refers: *owned}
    - {kind: PersistentVolumeClaim, refers: *owned}
    - {kind: ConfigMap, refers: *owned}

    # Leave to read one by name is a sign that a program does.
    - group: rbac.authorization.k8s.io
      kind: Role
      refers: &role >-
        namesIn(object.?rules.orValue([])
          .filter(rule, rule.?resources.orValue([]).exists(resource, resource in ['secrets', '*']))
          .map(rule, rule.?resourceNames))
    - {group: rbac.authorization.k8s.io, kind: ClusterRole, refers: *role}
    - group: networking.k8s.io
      kind: IngressClass
      refers: "[?object.?spec.parameters]"
    # A binding that selects its parameters by label keeps all that it could select from.
    - &by-name
      group: admissionregistration.k8s.io
      kind: ValidatingAdmissionPolicyBinding
      optional: true
      refers: "[?object.?spec.paramRef].filter(ref, has(ref.name))"
    - &by-label
      group: admissionregistration.k8s.io
      kind: ValidatingAdmissionPolicyBinding
      optional: true
      key: "'*'"
      refers: >-
        [?object.?spec.paramRef].filter(ref, has(ref.selector))
          .map(ref, {?'namespace': ref.?namespace, 'name': '*'})
    - {<<: *by-name, kind: MutatingAdmissionPolicyBinding}
    - {<<: *by-label, kind: MutatingAdmissionPolicyBinding}

    - kind: ServiceAccount
      refers: namesIn([object.?secrets, object.?imagePullSecrets])
    - group: networking.k8s.io
      kind: Ingress
      # Each controller has annotations of its own, such as auth-secret or auth-tls-secret.
      refers: >-
        object.?spec.tls.orValue([]).map(tls, tls.?secretName.orValue(''))
        + object.metadata.?annotations.orValue({}).filter(key, key.endsWith('secret'))
          .map(key, splitName(object.metadata.annotations[key]))
        + namesIn([object.?spec.defaultBackend.resource] + object.?spec.rules.orValue([])
          .map(rule, rule.?http.paths.orValue([]).map(path, path.?backend.resource)))
    # The fallback certificate of ingress-nginx is named only on its command line.
    - kind: Pod
      refers: >-
        object.spec.containers.map(container, container.?args.orValue([])).flatten()
          .filter(arg, arg.startsWith('--default-ssl-certificate='))
          .map(arg, splitName(arg.split('=')[1].replace('$(POD_NAMESPACE)/', '')))
    - kind: PersistentVolume
      refers: >-
        volumeSecrets(object.spec)
        + [?object.metadata.?annotations['volume.kubernetes.io/provisioner-deletion-secret-name']]
    - group: storage.k8s.io
      kind: VolumeAttachment
      refers: volumeSecrets(object.spec.source.?inlineVolumeSpec)
    # The namespace may be a template, so the name is kept in all of them.
    - group: storage.k8s.io
      kind: StorageClass
      refers: >-
        object.?parameters.orValue({}).filter(key, key.matches('(?i)secret(-?name|ref)?$'))
          .map(key, object.parameters[key])
    - &gateway
      group: gateway.networking.k8s.io
      kind: Gateway
      optional: true
      refers: >-
        object.?spec.listeners.orValue([]).map(listener, listener.?tls.certificateRefs.orValue([])).flatten()
        + [?object.?spec.tls.backend.clientCertificateRef]
    - {<<: *gateway, kind: ListenerSet}
    # Istio looks in the namespace of the proxy's Pods, which the object does not tell.
    - &istio
      group: networking.istio.io
      kind: Gateway
      optional: true
      refers: >-
        namesIn([object.?spec.servers.orValue([]).map(server, server.?tls), object.?spec.trafficPolicy, object.?spec.subsets])
          .map(name, [{'namespace': '*', 'name': name}, {'namespace': '*', 'name': name + '-cacert'}])
          .flatten()
    - {<<: *istio, kind: DestinationRule}
    - group: projectcontour.io
      kind: HTTPProxy
      optional: true
      refers: >-
        [?object.?spec.virtualhost.tls.secretName, ?object.?spec.virtualhost.tls.clientValidation.caSecret]
          .map(name, splitName(name))
    - group: trust.cert-manager.io
      kind: Bundle
      scope: Cluster
      optional: true
      selects: object.?spec.sources.orValue([]).map(source, [?source.?secret.selector]).flatten()

    # These specs grow with each release, so any mention of the name counts.
    - &mention {group: argoproj.io, kind: Rollout, optional: true, refers: namesIn(object.?spec)}
    - {<<: *mention, kind: Experiment}
    - {<<: *mention, kind: AnalysisTemplate}
    - {<<: *mention, kind: ClusterAnalysisTemplate, scope: Cluster}
    - {<<: *mention, group: helm.toolkit.fluxcd.io, kind: HelmRelease}
    - {<<: *mention, group: kustomize.toolkit.fluxcd.io, kind: Kustomization}
    - {<<: *mention, group: postgresql.cnpg.io, kind: Cluster}
    - {<<: *mention, group: trust.cert-manager.io, kind: Bundle, scope: Cluster}
    - {<<: *mention, group: source.toolkit.fluxcd.io, kind: GitRepository}
    - {<<: *mention, group: source.toolkit.fluxcd.io, kind: HelmRepository}
    - {<<: *mention, group: source.toolkit.fluxcd.io, kind: OCIRepository}
    - {<<: *mention, group: traefik.io, kind: IngressRoute}
    - {<<: *mention, group: traefik.io, kind: IngressRouteTCP}
    - {<<: *mention, group: traefik.io, kind: TLSStore}
    - {<<: *mention, group: cert-manager.io, kind: Certificate}
    - {<<: *mention, group: cert-manager.io, kind: Issuer}
    - {<<: *mention, group: cert-manager.io, kind: ClusterIssuer, scope: Cluster}

    # No list of kinds is ever complete.
    - {kind: '*', optional: true}
