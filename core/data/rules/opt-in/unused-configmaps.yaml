apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: unused-configmaps
spec:
  description: Generated ConfigMaps, with a content hash in the name, that nothing refers to or tracks.
  reason: generated {age} ago, and nothing refers to it
  interval: 30m
  grace: 1d
  target:
    kind: ConfigMap
    # The hash is that of kustomize and `kubectl create --append-hash`. Any other ConfigMap may be
    # one that a program reads by name. OPA and Jenkins find theirs by label, as do the
    # sidecars of Grafana, Loki and others, whose labels have an underscore.
    when: >-
      object.metadata.name.matches('-[2456789bcdfghkmt]{10}$') &&
      !isManaged(object.metadata) &&
      !object.metadata.?labels.orValue({}).exists(key, key.matches('^[a-z]+_|^openpolicyagent[.]org/|jenkins'))
  age: {min: 7d}
  brake: {count: 10, percent: 50, max: 100}
  keptBy:
    # Old ReplicaSets and ControllerRevisions count, because a rollback needs what they name. So
    # do owners: deleting one would take its dependents along.
    - kind: Pod
      refers: podConfigMaps(object.spec) + owners(object.metadata, 'ConfigMap')
    - group: apps
      kind: Deployment
      refers: &workload podConfigMaps(object.?spec.template.spec) + owners(object.metadata, 'ConfigMap')
    - {group: apps, kind: StatefulSet, refers: *workload}
    - {group: apps, kind: DaemonSet, refers: *workload}
    - {group: batch, kind: Job, refers: *workload}
    - {kind: ReplicationController, refers: *workload}
    - group: apps
      kind: ReplicaSet
      # The suffix of a ReplicaSet's name looks like a hash, also on what is named after it.
      refers: >-
        podConfigMaps(object.?spec.template.spec) + owners(object.metadata, 'ConfigMap') + [object.metadata.name]
    - group: batch
      kind: CronJob
      refers: podConfigMaps(object.spec.jobTemplate.spec.template.spec) + owners(object.metadata, 'ConfigMap')
    - kind: PodTemplate
      refers: podConfigMaps(object.?template.spec)
    - group: apps
      kind: ControllerRevision
      refers: podConfigMaps(object.?data.spec.template.spec)
    - kind: ConfigMap
      refers: &owned owners(object.metadata, 'ConfigMap')
    - {kind: Service, refers: *owned}
    - {kind: PersistentVolumeClaim, refers: *owned}

    # Leave to read one by name is a sign that a program does.
    - group: rbac.authorization.k8s.io
      kind: Role
      refers: &role >-
        namesIn(object.?rules.orValue([])
          .filter(rule, rule.?resources.orValue([]).exists(resource, resource in ['configmaps', '*']))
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

    - group: networking.k8s.io
      kind: Ingress
      refers: >-
        namesIn([object.?spec.defaultBackend.resource] + object.?spec.rules.orValue([])
          .map(rule, rule.?http.paths.orValue([]).map(path, path.?backend.resource)))
    - kind: Node
      refers: >-
        [?object.?spec.configSource.configMap, ?object.?status.config.assigned.configMap,
         ?object.?status.config.active.configMap, ?object.?status.config.lastKnownGood.configMap]
    - group: trust.cert-manager.io
      kind: Bundle
      scope: Cluster
      optional: true
      selects: object.?spec.sources.orValue([]).map(source, [?source.?configMap.selector]).flatten()

    # These specs grow with each release, so any mention of the name counts.
    - &mention {group: argoproj.io, kind: Rollout, optional: true, refers: namesIn(object.?spec)}
    - {<<: *mention, kind: Experiment}
    - {<<: *mention, kind: AnalysisTemplate}
    - {<<: *mention, kind: ClusterAnalysisTemplate, scope: Cluster}
    - {<<: *mention, group: helm.toolkit.fluxcd.io, kind: HelmRelease}
    - {<<: *mention, group: kustomize.toolkit.fluxcd.io, kind: Kustomization}
    - {<<: *mention, group: postgresql.cnpg.io, kind: Cluster}
    - {<<: *mention, group: trust.cert-manager.io, kind: Bundle, scope: Cluster}
    - {<<: *mention, group: gateway.networking.k8s.io, kind: Gateway}
    - {<<: *mention, group: gateway.networking.k8s.io, kind: BackendTLSPolicy}

    # No list of kinds is ever complete.
    - {kind: '*', optional: true}
