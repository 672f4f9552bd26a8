apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: azure-vms
spec:
  description: Karpenter's Azure VMs that no NodeClaim claims.
  mode: Delete
  interval: 2m
  warmup: {interval: 10s, sweeps: 20}
  grace: 0s
  target:
    cloud: AzureVM
    selector: karpenter.sh_nodepool,karpenter.azure.com_cluster=$CLUSTER_NAME
    # The AKS machine API owns these, and they must never be deleted directly.
    when: "!('karpenter.azure.com_aksmachine_nodeclaim' in object.metadata.labels)"
    key: object.providerID.lowerAscii()
  age: {min: 5m}
  keptBy:
    - group: karpenter.sh
      kind: NodeClaim
      scope: Cluster
      # A claim names its VM by provider ID, and until it has one by its own name. One keeper asks
      # both: a claim that gains its ID between the reads of two could be missed by each.
      key: object.metadata.name.lowerAscii()
      refers: >-
        [object.?status.providerID.orValue('')]
          .map(id, id == '' ? 'aks-' + object.metadata.name : id.find('[^/]+$').lowerAscii())
  node:
    refers: "[object.?spec.providerID.orValue('').lowerAscii()]"
  brake: {count: 10, percent: 25, noneKept: true}
