apiVersion: v1
kind: Node
metadata:
  name: live
---
apiVersion: cilium.io/v2
kind: CiliumNode
metadata:
  name: gone
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: its Node is gone}
spec: {}
---
apiVersion: cilium.io/v2
kind: CiliumNode
metadata:
  name: live
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its Node exists}
spec: {}
---
apiVersion: cilium.io/v2
kind: CiliumNode
metadata:
  name: external
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it has an owner}
  ownerReferences: [{apiVersion: cilium.io/v2, kind: CiliumExternalWorkload, name: vm, uid: "1"}]
spec: {}
---
apiVersion: cilium.io/v2
kind: CiliumNode
metadata:
  name: pinned
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: "Cilium's own opt-out, in any case", cilium.io/do-not-gc: "True"}
spec: {}
