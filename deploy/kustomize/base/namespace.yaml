# It holds the journal, so no pruning takes it. Like the CRD it lacks the label that an uninstall selects by.
apiVersion: v1
kind: Namespace
metadata:
  name: sexton
  labels:
    pod-security.kubernetes.io/enforce: restricted
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
