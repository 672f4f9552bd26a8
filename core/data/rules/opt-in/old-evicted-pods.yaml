apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: old-evicted-pods
spec:
  description: Pods of ReplicaSets and DaemonSets that were evicted or shut down over 30 days ago, the newest too.
  reason: evicted or shut down {age} ago
  advisory: true
  interval: 30m
  grace: 1d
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
    min: 30d
    # A Pod has no time of eviction, so take the last thing that happened to it.
    since: >-
      (object.status.?conditions.orValue([]).map(c, c.?lastTransitionTime).unwrapOpt() + [object.metadata.creationTimestamp])
        .map(time, timestamp(time)).max()
  # Its controller may delete such a Pod at any time, so nothing that is to last depends on it.
  owns: []
  brake: {count: 500, percent: 50}
