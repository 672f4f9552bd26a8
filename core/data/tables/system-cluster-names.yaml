# Cluster-scoped objects of these names are the system's.
# An entry is a whole name, or with a final * the start of one.
- source: unconfirmed
  entries:
    - "system-*"
    - "openshift-*"
    - "gke-*"
    - "aks-*"
    - "eks-*"
    - "k3s-*"
    - "rke2-*"
    - "cattle-*"
    - "kube-apiserver*"
    - "kubelet-*"
    - "konnectivity-*"
    - "vpc-resource-*"
    - aws-node
