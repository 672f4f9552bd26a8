# Marks of tools outside the domains in tool-domains.yaml. The first is all that Argo CD leaves
# before version 3.
- source: argoproj/argo-cd, common/common.go
  entries:
    - app.kubernetes.io/instance
- source: unconfirmed
  entries:
    - olm.owner
    - olm.managed
