# A small cluster, as `kubectl get tenants,configmaps,pods --all-namespaces -o yaml` would
# save it, less what does not matter.
apiVersion: example.com/v1
kind: Tenant
metadata: {name: acme, namespace: tenants}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: acme-settings
  namespace: shop
  labels: {example.com/tenant: acme}
---
# The leak: there is no Tenant globex.
apiVersion: v1
kind: ConfigMap
metadata:
  name: globex-settings
  namespace: shop
  labels: {example.com/tenant: globex}
---
# A look-alike: its Tenant is gone too, but a Pod still reads it.
apiVersion: v1
kind: ConfigMap
metadata:
  name: initech-settings
  namespace: shop
  labels: {example.com/tenant: initech}
---
apiVersion: v1
kind: Pod
metadata: {name: final-invoice, namespace: shop}
spec:
  containers:
    - name: main
      image: example.com/invoice
      envFrom: [{configMapRef: {name: initech-settings}}]
