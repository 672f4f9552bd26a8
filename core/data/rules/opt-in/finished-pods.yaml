apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: finished-pods
spec:
  description: Pods that finished over a week ago and that nothing owns or tracks.
  reason: finished {age} ago, and nothing will remove it
  interval: 30m
  target:
    kind: Pod
    # A tool that tracks a Pod would run it again, and the kubelet restores a mirror Pod. The
    # claim of an ephemeral volume goes with its Pod, and no journal brings its disk back.
    when: >-
      object.?status.phase.orValue('') in ['Succeeded', 'Failed'] &&
      !isManaged(object.metadata) &&
      !object.metadata.?annotations['kubernetes.io/config.mirror'].hasValue() &&
      !object.?spec.volumes.orValue([]).exists(volume, has(volume.ephemeral))
  age:
    min: 7d
    # A Pod has no time of finishing, so take the last thing that happened to it. Of a container
    # that it lost track of, the kubelet says that it finished in 1970.
    since: >-
      [(object.status.?containerStatuses.orValue([]) + object.status.?initContainerStatuses.orValue([]))
         .map(container, [?container.?state.terminated.finishedAt]).flatten()
       + object.status.?conditions.orValue([]).map(condition, [?condition.?lastTransitionTime]).flatten()]
        .map(times, times.map(time, timestamp(time)).filter(time, int(time) > 0))
        .map(times, size(times) > 0 ? times.max() : timestamp(object.metadata.creationTimestamp))[0]
  # A Spark driver owns all of these.
  owns:
    - {kind: Pod}
    - {kind: PersistentVolumeClaim}
    - {kind: ConfigMap}
    - {kind: Secret}
    - {kind: Service}
    - {kind: '*', optional: true}
  brake: {count: 100, percent: 50}
