# Objects of these names are the system's, in any namespace or none.
# An entry is a whole name, or with a final * the start of one.
- source: unconfirmed
  entries:
    - default
    - kubernetes
    - kube-root-ca.crt
    - openshift-service-ca.crt
    - istio-ca-root-cert
    - istio-ca-crl
    - "system:*"
    - "kubeadm:*"
    - "eks:*"
    - "gce:*"
