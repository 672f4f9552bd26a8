apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: evicted-pods
spec:
  description: Evicted and shut-down Pods of ReplicaSets and DaemonSets, but for the newest three of each.
  reason: evicted or shut down {age} ago, and it will never run again
  target:
    kind: Pod
    fieldSelector: status.phase=Failed
    # A Job counts its failed Pods, and a StatefulSet replaces its own. The claim of an ephemeral
    # volume would go with its Pod.
    when: >-
      object.?status.phase.orValue('') == 'Failed' &&
      (object.status.?reason.orValue('').matches('^(Evicted|Shutdown|NodeShutdown|Terminated|NodeAffinity|Preempting|UnexpectedAdmissionError|OutOf.+)$') ||
       object.status.?conditions.orValue([]).exists(c, c.type == 'DisruptionTarget' && c.status == 'True')) &&
      object.metadata.?ownerReferences.orValue([]).exists(owner, owner.kind in ['ReplicaSet', 'DaemonSet']) &&
      !object.spec.?volumes.orValue([]).exists(volume, has(volume.ephemeral)) &&
      !isSystem(object.metadata)
  age:
    min: 1h
    # A Pod has no time of eviction, so take the last thing that happened to it.
    since: >-
      (object.status.?conditions.orValue([]).map(c, c.?lastTransitionTime).unwrapOpt() + [object.metadata.creationTimestamp])
        .map(time, timestamp(time)).max()
  # These tell why the evictions happen.
  keepNewest:
    count: 3
    groupBy: object.metadata.?ownerReferences.orValue([]).map(owner, owner.name).join(',')
    orderBy: timestamp(object.?status.startTime.orValue(object.metadata.creationTimestamp))
  # Its controller may delete such a Pod at any time, so nothing that is to last depends on it.
  owns: []
  brake: {count: 500, percent: 50}
