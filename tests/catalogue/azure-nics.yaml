kind: AzureNIC
metadata:
  name: aks-leaked
  annotations: {orphan: it has neither a VM nor a NodeClaim}
  labels: {karpenter.sh_nodepool: general, karpenter.azure.com_cluster: shop}
properties: {}
---
kind: AzureNIC
metadata:
  name: aks-launching
  annotations: {keep: its NodeClaim exists}
  labels: {karpenter.sh_nodepool: general, karpenter.azure.com_cluster: shop}
properties: {}
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: launching
---
kind: AzureNIC
metadata:
  name: aks-running
  annotations: {keep: a VM has its name}
  labels: {karpenter.sh_nodepool: general, karpenter.azure.com_cluster: shop}
properties: {}
---
kind: AzureVM
metadata:
  name: aks-Running
  creationTimestamp: "2020-01-01T00:00:00Z"
  labels: {karpenter.sh_nodepool: general, karpenter.azure.com_cluster: shop}
providerID: azure:///subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/virtualMachines/aks-Running
---
kind: AzureNIC
metadata:
  name: aks-attached
  annotations: {keep: it is attached to a VM}
  labels: {karpenter.sh_nodepool: general, karpenter.azure.com_cluster: shop}
properties: {virtualMachine: {id: a}}
---
kind: AzureNIC
metadata:
  name: aks-machine
  annotations: {keep: the AKS machine API owns it}
  labels: {karpenter.sh_nodepool: general, karpenter.azure.com_cluster: shop, karpenter.azure.com_aksmachine_nodeclaim: a}
properties: {}
---
kind: AzureNIC
metadata:
  name: aks-foreign
  annotations: {ignore: it is of another cluster}
  labels: {karpenter.sh_nodepool: general, karpenter.azure.com_cluster: other}
properties: {}
