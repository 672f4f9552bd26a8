apiVersion: v2
name: sexton
description: Collects the garbage that Kubernetes' own collector cannot see
type: application
version: 0.1.0
appVersion: "0.1.0"
keywords: [garbage-collection, operator]
