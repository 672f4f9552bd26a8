apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata: {name: old-previews}
spec:
  reason: a preview made {age} ago
  target:
    kind: Namespace
    namespaces: [pr-*]
  age: {min: 14d}
  brake: {count: 10, percent: 50}
