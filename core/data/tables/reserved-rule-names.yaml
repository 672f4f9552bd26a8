# Built-in rules whose names no Rule object may have. The list never grows, since a Rule that
# exists must not become invalid through an upgrade.
- source: Sexton, core/data/rules
  entries:
    - apiserver-leases
    - aws-instances
    - azure-nics
    - azure-vms
    - cert-manager-secrets
    - cilium-endpoints
    - cilium-nodes
    - csi-nodes
    - daemonsetjob-jobs
    - expired-namespaces
    - finished-jobs
    - finished-pods
    - fleet-contents
    - helm-history
    - k3s-node-passwords
    - lease-candidates
    - node-leases
    - released-volumes
    - unused-configmaps
    - unused-secrets
    - volume-attachments
    - workflow-jobs
