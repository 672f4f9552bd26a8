# Finalizers that destroy nothing which a restore would not bring back, by how their names begin.
# Any other may, so a delete that meets one cannot be undone.
- source: the k8s-openapi crate 0.29, the description of DeleteOptions
  entries:
    - foregroundDeletion
    - orphan
- source: kubernetes/kubernetes, pkg/volume/util/finalizer.go
  entries:
    - kubernetes.io/pvc-protection
    - kubernetes.io/pv-protection
- source: unconfirmed
  entries:
    - batch.kubernetes.io/job-tracking
    - customresourcecleanup.apiextensions.k8s.io
    - provisioner.storage.kubernetes.io/cloning-protection
    - resource.kubernetes.io/delete-protection
    # They guard snapshots and addresses, which are judged by their kinds.
    - snapshot.storage.kubernetes.io/
    - service.kubernetes.io/load-balancer-cleanup
    - service.k8s.aws/
