# Kubernetes' short names, for when there is no cluster to ask.
- source: kubectl api-resources, as listed in https://gist.github.com/jeyaramashok/13fbdae77fa4a01e0b9318a7b575a163
  entries:
    - {short: cj, kind: CronJob}
    - {short: cm, kind: ConfigMap}
    - {short: deploy, kind: Deployment}
    - {short: ds, kind: DaemonSet}
    - {short: "no", kind: Node}
    - {short: ns, kind: Namespace}
    - {short: po, kind: Pod}
    - {short: pv, kind: PersistentVolume}
    - {short: pvc, kind: PersistentVolumeClaim}
    - {short: rs, kind: ReplicaSet}
    - {short: sa, kind: ServiceAccount}
    - {short: sts, kind: StatefulSet}
    - {short: svc, kind: Service}
