# Approximate list prices for a month of 730 hours, in the providers' cheapest US regions.
# They leave out traffic, provisioned IOPS, discounts and taxes.
date: 2025-01-01
currency: USD

# Disks, for each GiB. `class/NAME` prices a StorageClass, whatever makes its disks.
perGiB:
  aws/gp2: 0.10
  aws/gp3: 0.08
  aws/io1: 0.125
  aws/io2: 0.125
  aws/sc1: 0.015
  aws/st1: 0.045
  aws/standard: 0.05
  # Azure sells disks in fixed sizes. These are the prices of its 128 GiB disks, divided by 128.
  azure/Premium_LRS: 0.154
  azure/Premium_ZRS: 0.231
  azure/Standard_LRS: 0.046
  azure/StandardSSD_LRS: 0.075
  azure/StandardSSD_ZRS: 0.113
  gcp/pd-balanced: 0.10
  gcp/pd-ssd: 0.17
  gcp/pd-standard: 0.04

# Everything else, apiece. `load-balancer` prices those that no other line does.
each:
  aws/load-balancer: 16.43
  aws/classic-load-balancer: 18.25
  azure/public-ip: 3.65
  # On Azure all Services share one load balancer, and each adds an address to it.
  azure/load-balancer: 3.65
  gcp/load-balancer: 18.25
  aws/c5.large: 62.05
  aws/c5.xlarge: 124.10
  aws/m5.large: 70.08
  aws/m5.xlarge: 140.16
  aws/m5.2xlarge: 280.32
  aws/m6i.large: 70.08
  aws/m6i.xlarge: 140.16
  aws/r5.large: 91.98
  aws/t3.medium: 30.37
  aws/t3.large: 60.74
  azure/Standard_D2s_v3: 70.08
  azure/Standard_D4s_v3: 140.16
  azure/Standard_D2s_v5: 70.08
  azure/Standard_D4s_v5: 140.16
  azure/Standard_D8s_v5: 280.32
