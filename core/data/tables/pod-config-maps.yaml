# Where a Pod's spec names a ConfigMap.
# A path goes through every item of each list on its way.
- source: the k8s-openapi crate 0.29, src/v1_37
  entries:
    - containers.env.valueFrom.configMapKeyRef.name
    - containers.envFrom.configMapRef.name
    - initContainers.env.valueFrom.configMapKeyRef.name
    - initContainers.envFrom.configMapRef.name
    - ephemeralContainers.env.valueFrom.configMapKeyRef.name
    - ephemeralContainers.envFrom.configMapRef.name
    - volumes.configMap.name
    - volumes.projected.sources.configMap.name
