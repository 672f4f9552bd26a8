apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: azure-nics
spec:
  description: Karpenter's Azure network interfaces that have neither a VM nor a NodeClaim.
  reason: it has neither a VM nor a NodeClaim
  interval: 5m
  # An interface has no creation time. This outlasts the 180 seconds for which Azure reserves one
  # after a failed VM create.
  grace: 5m
  target:
    cloud: AzureNIC
    selector: karpenter.sh_nodepool,karpenter.azure.com_cluster=$CLUSTER_NAME
    when: >-
      !('karpenter.azure.com_aksmachine_nodeclaim' in object.metadata.labels) &&
      !has(object.properties.virtualMachine)
    key: object.metadata.name.lowerAscii()
  keptBy:
    - group: karpenter.sh
      kind: NodeClaim
      scope: Cluster
      refers: "['aks-' + object.metadata.name]"
    - cloud: AzureVM
      refers: "[object.metadata.name.lowerAscii()]"
