# CSI drivers whose snapshots are stored apart from the volume, and outlive it.
# The source confirms only the name of the driver.
- source: kubernetes-csi/docs, book/src/drivers.md
  entries:
    - ebs.csi.aws.com
    - disk.csi.azure.com
    - pd.csi.storage.gke.io
- source: unconfirmed
  entries:
    - ebs.csi.eks.amazonaws.com
