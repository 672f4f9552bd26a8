apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: k3s-node-passwords
spec:
  description: Node passwords of K3s and RKE2 whose Node is gone, which bar its name from reuse.
  reason: its Node {keeper} is gone
  target:
    kind: Secret
    namespaces: [kube-system]
    # By name, because older releases give these Secrets no type of their own.
    when: object.metadata.name.matches('[.]node-password[.](k3s|rke2)$')
  # The password is stored when an agent first calls, well before its kubelet registers.
  age: {min: 10m}
  keptBy:
    - kind: Node
      named: object.metadata.name.substring(0, object.metadata.name.lastIndexOf('.node-password.'))
  brake: {count: 10, percent: 25, noneKept: true}
