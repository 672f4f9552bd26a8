apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata: {name: tenant-settings}
spec:
  target: {kind: ConfigMap, selector: example.com/tenant}
  keptBy:
    - group: example.com
      kind: Tenant
      named: "{'namespace': 'tenants', 'name': object.metadata.labels['example.com/tenant']}"
