apiVersion: v1
kind: Secret
metadata:
  name: web-v1-backup
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: Helm did not make it}
  labels: {owner: helm, name: web, version: "1", status: superseded}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v2
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is not of the type of a release}
  labels: {owner: helm, name: web, version: "2", status: superseded}
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v3
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is not superseded}
  labels: {owner: helm, name: web, version: "3", status: failed}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v4
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: ten are newer}
  labels: {owner: helm, name: web, version: "4", status: superseded}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v5
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: "it is deployed, and all later upgrades failed"}
  labels: {owner: helm, name: web, version: "5", status: deployed}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v9
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: "it is the eleventh, though as text it comes last"}
  labels: {owner: helm, name: web, version: "9", status: superseded}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v10
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is the tenth}
  labels: {owner: helm, name: web, version: "10", status: superseded}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v11
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is among the newest}
  labels: {owner: helm, name: web, version: "11", status: failed}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v12
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is among the newest}
  labels: {owner: helm, name: web, version: "12", status: failed}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v13
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is among the newest}
  labels: {owner: helm, name: web, version: "13", status: failed}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v14
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is among the newest}
  labels: {owner: helm, name: web, version: "14", status: failed}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v15
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is among the newest}
  labels: {owner: helm, name: web, version: "15", status: failed}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v16
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is among the newest}
  labels: {owner: helm, name: web, version: "16", status: failed}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v17
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is among the newest}
  labels: {owner: helm, name: web, version: "17", status: failed}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v18
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is among the newest}
  labels: {owner: helm, name: web, version: "18", status: failed}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v19
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is among the newest}
  labels: {owner: helm, name: web, version: "19", status: failed}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web-api.v1
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is of another release}
  labels: {owner: helm, name: web-api, version: "1", status: superseded}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v1
  namespace: other
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is of a release in another namespace}
  labels: {owner: helm, name: web, version: "1", status: superseded}
type: helm.sh/release.v1
---
apiVersion: v1
kind: Secret
metadata:
  name: plain
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {ignore: it is no release}
