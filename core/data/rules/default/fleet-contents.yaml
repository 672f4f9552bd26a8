apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: fleet-contents
spec:
  description: Fleet Contents that no Bundle or BundleDeployment refers to.
  mode: Delete
  interval: 5m
  target:
    group: fleet.cattle.io
    kind: Content
    scope: Cluster
    # With finalizers or a reference count, a Content is Fleet's to manage. The count is read
    # only before a delete, so that the contents themselves are never watched.
    when: size(object.metadata.?finalizers.orValue([])) == 0
    confirm: object.?status.referenceCount.orValue(0) <= 0
  keptBy:
    - group: fleet.cattle.io
      kind: BundleDeployment
      # A deployment ID is the Content's name, a colon, and a hash of the options.
      refers: >-
        [?object.?spec.deploymentID, ?object.?spec.stagedDeploymentID, ?object.?status.appliedDeploymentID]
          .map(id, id.split(':')[0])
        + [?object.metadata.?labels['fleet.cattle.io/content-name']]
    - group: fleet.cattle.io
      kind: Bundle
      refers: >-
        [?object.?status.resourcesSha256Sum]
          .filter(sum, sum != '')
          .map(sum, 's-' + sum.find('^.{0,61}'))
  brake: {count: 10, percent: 90}
  owns: []
