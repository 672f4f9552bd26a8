# Finalizers that destroy nothing which a restore would not bring back, by how their names begin.
# Any other may, so a delete that meets one cannot be undone.
- source: the k8s-openapi crate 0.29, the description of DeleteOptions
  entries:
    - foregroundDeletion
    - orphan
- source: kubernetes/kubernetes, pkg/volume/util/finalizer.go
  entries:
    - kubernetes.io/pvc-protection
    - kubernetes.io/pv-protection
- source: kubernetes-csi/external-attacher, pkg/controller/util.go
  entries:
    - external-attacher/
- source: argoproj/argo-workflows, workflow/common/common.go
  entries:
    # It holds a Pod until its status is read. The one that ends in `artifact-gc` deletes artifacts.
    - workflows.argoproj.io/status
- source: kedacore/keda, controllers/keda/scaledobject_finalizer.go
  entries:
    - finalizer.keda.sh
- source: tektoncd/chains, pkg/reconciler/taskrun/controller.go
  entries:
    - chains.tekton.dev
- source: tektoncd/results, pkg/watcher/reconciler
  entries:
    - results.tekton.dev/pipelinerun
    - results.tekton.dev/taskrun
- source: openshift-pipelines/pipelines-as-code, pkg/reconciler/finalizer.go
  entries:
    - pipelinesascode.tekton.dev
- source: unconfirmed
  entries:
    - batch.kubernetes.io/job-tracking
    - customresourcecleanup.apiextensions.k8s.io
    - provisioner.storage.kubernetes.io/cloning-protection
    - resource.kubernetes.io/delete-protection
    - acme.cert-manager.io/finalizer
    - argocd.argoproj.io/hook-finalizer
    - kueue.x-k8s.io/managed
    - kueue.x-k8s.io/resource-in-use
    - openshift.io/legacy-token
    # Rancher puts these on every role and binding.
    - wrangler.cattle.io/auth-prov-v2-crb
    - wrangler.cattle.io/auth-prov-v2-crole
    - wrangler.cattle.io/auth-prov-v2-rb
    - wrangler.cattle.io/auth-prov-v2-role
    # They take backends out of a load balancer, which a restore puts back. Those that delete the
    # balancer of an Ingress or a Gateway lose its address, and are not here.
    - elbv2.k8s.aws/resources
    - networking.gke.io/neg-finalizer
    # They guard snapshots and addresses, which are judged by their kinds.
    - snapshot.storage.kubernetes.io/
    - service.kubernetes.io/load-balancer-cleanup
    - service.k8s.aws/
