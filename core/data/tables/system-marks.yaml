# Labels and annotations that mark an object as the system's.
# An entry is a whole name, or with a final * the start of one.
- source: kubernetes/website, content/en/docs/reference/labels-annotations-taints/_index.md
  entries:
    - "addonmanager.kubernetes.io/*"
- source: k0sproject/k0s, pkg/applier/meta.go
  entries:
    - k0s.k0sproject.io/stack
- source: unconfirmed
  entries:
    - kubernetes.io/bootstrapping
    - kubernetes.io/cluster-service
    - kube-aggregator.kubernetes.io/automanaged
    - rbac.authorization.kubernetes.io/autoupdate
    - eks.amazonaws.com/component
    - kubernetes.azure.com/managedby
    - "components.gke.io/*"
    - "include.release.openshift.io/*"
    - "release.openshift.io/*"
    - "authz.management.cattle.io/*"
