# The namespaces of Kubernetes and its distributions.
# An entry is a whole name, or with a final * the start of one.
- source: unconfirmed
  entries:
    - "kube-*"
    - openshift
    - "openshift-*"
    - "gke-*"
    - gmp-system
    - gmp-public
    - "aks-*"
    - app-routing-system
    - "amazon-*"
    - "cattle-*"
    - calico-system
    - local-path-storage
