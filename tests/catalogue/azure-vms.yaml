kind: AzureVM
metadata:
  name: aks-leaked
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: no NodeClaim claims it}
  labels: {karpenter.sh_nodepool: general, karpenter.azure.com_cluster: shop}
providerID: azure:///subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/virtualMachines/aks-leaked
---
kind: AzureVM
metadata:
  name: aks-Claimed
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: a NodeClaim has its ID in another letter case}
  labels: {karpenter.sh_nodepool: general, karpenter.azure.com_cluster: shop}
providerID: azure:///subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/virtualMachines/aks-Claimed
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: other
status: {providerID: "azure:///subscriptions/s/resourcegroups/g/providers/microsoft.compute/virtualmachines/aks-claimed"}
---
kind: AzureVM
metadata:
  name: aks-launching
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its NodeClaim has no ID yet}
  labels: {karpenter.sh_nodepool: general, karpenter.azure.com_cluster: shop}
providerID: azure:///subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/virtualMachines/aks-launching
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: launching
---
kind: AzureVM
metadata:
  name: aks-new
  creationTimestamp: "2099-01-01T00:00:00Z"
  annotations: {keep: it was just made}
  labels: {karpenter.sh_nodepool: general, karpenter.azure.com_cluster: shop}
providerID: azure:///subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/virtualMachines/aks-new
---
kind: AzureVM
metadata:
  name: aks-machine
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: the AKS machine API owns it}
  labels: {karpenter.sh_nodepool: general, karpenter.azure.com_cluster: shop, karpenter.azure.com_aksmachine_nodeclaim: a}
providerID: azure:///subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/virtualMachines/aks-machine
---
kind: AzureVM
metadata:
  name: aks-undated
  annotations: {unknown: Azure gave no creation time}
  labels: {karpenter.sh_nodepool: general, karpenter.azure.com_cluster: shop}
providerID: azure:///subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/virtualMachines/aks-undated
---
kind: AzureVM
metadata:
  name: aks-foreign
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {ignore: it is of another cluster}
  labels: {karpenter.sh_nodepool: general, karpenter.azure.com_cluster: other}
providerID: azure:///subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/virtualMachines/aks-foreign
---
kind: AzureVM
metadata:
  name: bastion
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {ignore: Karpenter did not make it}
  labels: {}
providerID: azure:///subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/virtualMachines/bastion
