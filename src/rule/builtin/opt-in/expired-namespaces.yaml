apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: expired-namespaces
spec:
  description: Namespaces that are past the TTL or the expiry date in their annotations.
  grace: 10m
  target:
    kind: Namespace
    excludeNamespaces: [default, kube-node-lease, kube-public, kube-system]
    # The janitor/ annotations are kube-janitor's. A TTL of 0 means "never" to too many tools.
    when: >-
      object.metadata.?annotations.orValue({})
        .exists(key, key in ['sexton.dev/ttl', 'sexton.dev/expires', 'janitor/ttl', 'janitor/expires']) &&
      ['sexton.dev/ttl', 'janitor/ttl']
        .all(key, !object.metadata.annotations[?key].orValue('').trim().lowerAscii().matches('^(forever|0+[a-z]*)$'))
  # The latest wins, so that adding an annotation can only extend a life.
  expires: >-
    ([?object.metadata.annotations[?'sexton.dev/ttl'], ?object.metadata.annotations[?'janitor/ttl']]
       .map(ttl, timestamp(object.metadata.creationTimestamp) + duration(ttl))
     + [?object.metadata.annotations[?'sexton.dev/expires'], ?object.metadata.annotations[?'janitor/expires']]
       .map(date, timestamp(date))
    ).max()
  brake: {count: 10, percent: 25}
  irreversible: true
