apiVersion: v1
kind: Namespace
metadata:
  name: ttl
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: its TTL is over, sexton.dev/ttl: 1s}
  managedFields:
    - {manager: helm, operation: Update, time: "2020-01-01T00:00:00Z", apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {"f:metadata": {"f:annotations": {"f:sexton.dev/ttl": {}}}}}
---
apiVersion: v1
kind: Namespace
metadata:
  name: new-ttl
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: "it is old, but its TTL is new", sexton.dev/ttl: 1h}
  managedFields:
    - {manager: helm, operation: Update, time: "2099-01-01T00:00:00Z", apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {"f:metadata": {"f:annotations": {"f:sexton.dev/ttl": {}}}}}
---
apiVersion: v1
kind: Namespace
metadata:
  name: undated-ttl
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {unknown: nothing says when its TTL was set, offline: the server dates it, sexton.dev/ttl: 1s}
---
apiVersion: v1
kind: Namespace
metadata:
  name: date
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: its date is past, sexton.dev/expires: "2020-01-01T00:00:00Z"}
---
apiVersion: v1
kind: Namespace
metadata:
  name: janitor-ttl
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: kube-janitor's TTL is over, janitor/ttl: 1s}
---
apiVersion: v1
kind: Namespace
metadata:
  name: janitor-day
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: kube-janitor takes a bare date, janitor/expires: "2020-01-31"}
---
apiVersion: v1
kind: Namespace
metadata:
  name: janitor-minute
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: kube-janitor takes a time without seconds, janitor/expires: "2020-01-31T09:26"}
---
apiVersion: v1
kind: Namespace
metadata:
  name: long-ttl
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its TTL is not over, sexton.dev/ttl: 5000w}
  managedFields:
    - {manager: helm, operation: Update, time: "2020-01-01T00:00:00Z", apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {"f:metadata": {"f:annotations": {"f:sexton.dev/ttl": {}}}}}
---
apiVersion: v1
kind: Namespace
metadata:
  name: new
  creationTimestamp: "2099-01-01T00:00:00Z"
  annotations: {keep: a TTL counts from its creation, janitor/ttl: 1h}
---
apiVersion: v1
kind: Namespace
metadata:
  name: far-date
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its date is to come, sexton.dev/expires: "2200-01-01"}
---
apiVersion: v1
kind: Namespace
metadata:
  name: extended
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: the latest wins, janitor/ttl: 1s, sexton.dev/expires: "2200-01-01"}
---
apiVersion: v1
kind: Namespace
metadata:
  name: forever
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: forever wins, janitor/ttl: Forever, janitor/expires: "2020-01-31"}
---
apiVersion: v1
kind: Namespace
metadata:
  name: zero
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: 0 may mean never, sexton.dev/ttl: "0"}
---
apiVersion: v1
kind: Namespace
metadata:
  name: zero-hours
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: 0 may mean never in any unit, sexton.dev/ttl: 0h}
---
apiVersion: v1
kind: Namespace
metadata:
  name: pinned
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: a person said so, sexton.dev/ttl: 1s, sexton.dev/keep: "true"}
---
apiVersion: v1
kind: Namespace
metadata:
  name: plain
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it has no such annotation}
---
apiVersion: v1
kind: Namespace
metadata:
  name: labelled
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: a label is no annotation}
  labels: {sexton.dev/ttl: 1s}
---
apiVersion: v1
kind: Namespace
metadata:
  name: no-unit
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {unknown: 7 of what, sexton.dev/ttl: "7"}
---
apiVersion: v1
kind: Namespace
metadata:
  name: months
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {unknown: "a month, not a minute", sexton.dev/ttl: 1M}
---
apiVersion: v1
kind: Namespace
metadata:
  name: blank
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {unknown: the template left it empty, sexton.dev/ttl: ""}
---
apiVersion: v1
kind: Namespace
metadata:
  name: ambiguous
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {unknown: the date cannot be read, sexton.dev/ttl: 1s, sexton.dev/expires: 01/02/2020}
---
apiVersion: v1
kind: Namespace
metadata:
  name: kube-system
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {ignore: it is never a preview, offline: it exists already, sexton.dev/ttl: 1s}
---
apiVersion: v1
kind: Namespace
metadata:
  name: go-zero
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: 0 may mean never in any spelling, sexton.dev/ttl: 0h0m0s}
---
apiVersion: v1
kind: Namespace
metadata:
  name: used
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is marked as used for kor, sexton.dev/ttl: 1s, kor/used: "true"}
---
apiVersion: v1
kind: Namespace
metadata:
  name: two-units
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {unknown: kube-janitor takes one unit, janitor/ttl: 1h30m}
