# Known finalizers: how the name begins, what it waits for, and the risk of removing it.
# The source confirms only the name.
- source: kubernetes/cloud-provider, service/helpers/helper.go
  entries:
    - prefix: service.kubernetes.io/load-balancer-cleanup
      awaits: the cloud controller
      risk: "a cloud load balancer may be left, and go on being billed"
- source: kubernetes-sigs/aws-load-balancer-controller, pkg/shared_constants/finalizers.go
  entries:
    - prefix: service.k8s.aws/
      awaits: the AWS Load Balancer Controller
      risk: "a cloud load balancer may be left, and go on being billed"
    - prefix: ingress.k8s.aws/
      awaits: the AWS Load Balancer Controller
      risk: "a cloud load balancer may be left, and go on being billed"
    - prefix: group.ingress.k8s.aws/
      awaits: the AWS Load Balancer Controller
      risk: "a cloud load balancer may be left, and go on being billed"
- source: kubernetes-sigs/aws-load-balancer-controller, controllers/elbv2/targetgroupbinding_controller.go
  entries:
    - prefix: elbv2.k8s.aws/
      awaits: the AWS Load Balancer Controller
      risk: targets and security group rules may be left in AWS
- source: kubernetes/kubernetes, pkg/volume/util/finalizer.go
  entries:
    - prefix: kubernetes.io/pvc-protection
      awaits: the Pods that use the claim to go
      risk: a Pod may lose its data while it runs
    - prefix: kubernetes.io/pv-protection
      awaits: the volume's claim to go
      risk: "the disk may be left, and go on being billed"
- source: kubernetes-csi/external-attacher, pkg/controller/util.go
  entries:
    - prefix: external-attacher/
      awaits: the CSI driver to detach the disk
      risk: the disk may stay attached
- source: kubernetes-csi/external-snapshotter, pkg/utils/util.go
  entries:
    - prefix: snapshot.storage.kubernetes.io/
      awaits: the snapshot controller
      risk: a snapshot may be left or cut short
- source: kubernetes/api, batch/v1/types.go
  entries:
    - prefix: batch.kubernetes.io/job-tracking
      awaits: the Job controller
      risk: its Job may miscount its Pods
- source: argoproj/argo-cd, pkg/apis/application/v1alpha1/application_defaults.go
  entries:
    - prefix: resources-finalizer.argocd.argoproj.io
      awaits: Argo CD
      risk: what it deployed is left running
- source: fluxcd/kustomize-controller, api/v1/kustomization_types.go
  entries:
    - prefix: finalizers.fluxcd.io
      awaits: Flux
      risk: what it deployed is left running
- source: crossplane/crossplane-runtime, pkg/reconciler/managed/reconciler.go
  entries:
    - prefix: finalizer.managedresource.crossplane.io
      awaits: its Crossplane provider
      risk: the cloud resource is left
- source: kubernetes-sigs/karpenter, pkg/apis/v1/labels.go
  entries:
    - prefix: karpenter.sh/termination
      awaits: Karpenter
      risk: "the machine may be left, and go on being billed"
- source: unconfirmed
  entries:
    - prefix: networking.gke.io/
      awaits: GKE's load balancer controller
      risk: "a cloud load balancer may be left, and go on being billed"
    - prefix: gke.networking.io/
      awaits: GKE's load balancer controller
      risk: "a cloud load balancer may be left, and go on being billed"
    - prefix: kubernetes.io/pv-controller
      awaits: the disk to be deleted
      risk: "the disk may be left, and go on being billed"
    - prefix: external-provisioner.volume.kubernetes.io/
      awaits: the CSI driver to delete the disk
      risk: "the disk may be left, and go on being billed"
    - prefix: customresourcecleanup.apiextensions.k8s.io
      awaits: the objects of its kind to go
      risk: those objects are stranded in etcd
    - prefix: foregroundDeletion
      awaits: its dependents to go
      risk: its dependents outlive it
