# What a scratch cluster needs before cluster.yaml can be applied to it.
apiVersion: v1
kind: Namespace
metadata: {name: tenants}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tenants.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Tenant, plural: tenants}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object}}
