apiVersion: cilium.io/v2
kind: CiliumEndpoint
metadata:
  name: gone
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: its Pod is gone}
---
apiVersion: cilium.io/v2
kind: CiliumEndpoint
metadata:
  name: owned
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: the Pod that owns it is gone}
  ownerReferences: [{apiVersion: v1, kind: Pod, name: owned, uid: "1"}]
---
apiVersion: cilium.io/v2
kind: CiliumEndpoint
metadata:
  name: succeeded
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: its Pod has finished}
---
apiVersion: v1
kind: Pod
metadata:
  name: succeeded
  namespace: shop
spec: {containers: [{name: main, image: idle}]}
status: {phase: Succeeded}
---
apiVersion: cilium.io/v2
kind: CiliumEndpoint
metadata:
  name: failed
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: its Pod has failed}
---
apiVersion: v1
kind: Pod
metadata:
  name: failed
  namespace: shop
spec: {containers: [{name: main, image: idle}]}
status: {phase: Failed}
---
apiVersion: cilium.io/v2
kind: CiliumEndpoint
metadata:
  name: running
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its Pod runs}
---
apiVersion: v1
kind: Pod
metadata:
  name: running
  namespace: shop
spec: {containers: [{name: main, image: idle}]}
status: {phase: Running}
---
apiVersion: cilium.io/v2
kind: CiliumEndpoint
metadata:
  name: pending
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its Pod is starting}
---
apiVersion: v1
kind: Pod
metadata:
  name: pending
  namespace: shop
spec: {containers: [{name: main, image: idle}]}
status: {phase: Pending}
---
apiVersion: cilium.io/v2
kind: CiliumEndpoint
metadata:
  name: unknown
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its Pod may be running}
---
apiVersion: v1
kind: Pod
metadata:
  name: unknown
  namespace: shop
spec: {containers: [{name: main, image: idle}]}
status: {phase: Unknown}
---
apiVersion: cilium.io/v2
kind: CiliumEndpoint
metadata:
  name: running
  namespace: other
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: the Pod of that name is in another namespace}
---
apiVersion: cilium.io/v2
kind: CiliumEndpoint
metadata:
  name: new
  namespace: shop
  creationTimestamp: "2099-01-01T00:00:00Z"
  annotations: {keep: it was just made}
---
apiVersion: cilium.io/v2
kind: CiliumEndpoint
metadata:
  name: vm
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its owner is no Pod}
  ownerReferences: [{apiVersion: cilium.io/v2, kind: CiliumNode, name: vm, uid: "1"}]
---
apiVersion: cilium.io/v2
kind: CiliumEndpoint
metadata:
  name: running-eth1
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it belongs to a Pod of another name}
  ownerReferences: [{apiVersion: v1, kind: Pod, name: running, uid: "1"}]
