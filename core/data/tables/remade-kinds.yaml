# Kinds whose objects are made again without a copy. With `by`, only those that have an owner
# of that kind are, or with '*' any controller.
- source: unconfirmed
  entries:
    - {kind: Pod, by: '*'}
    - {kind: Pod, by: Job}
    - {kind: ReplicaSet.apps, by: '*'}
    - {kind: ControllerRevision.apps, by: '*'}
    - {kind: Job.batch, by: CronJob}
    - {kind: EndpointSlice.discovery.k8s.io, by: '*'}
    - {kind: ResourceClaim.resource.k8s.io, by: Pod}
    - {kind: CSIStorageCapacity.storage.k8s.io}
    - {kind: Lease.coordination.k8s.io}
    - {kind: CiliumEndpoint.cilium.io}
