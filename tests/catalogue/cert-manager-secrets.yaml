apiVersion: v1
kind: Secret
metadata:
  name: left
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: its Certificate is gone, cert-manager.io/certificate-name: gone}
type: kubernetes.io/tls
data: {tls.crt: "", tls.key: ""}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: web
  namespace: shop
spec: {secretName: web-tls}
---
apiVersion: v1
kind: Secret
metadata:
  name: web-tls
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: its Certificate exists, cert-manager.io/certificate-name: web}
type: kubernetes.io/tls
data: {tls.crt: "", tls.key: ""}
---
apiVersion: v1
kind: Secret
metadata:
  name: web-old
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: "its Certificate exists, and writes elsewhere now", cert-manager.io/certificate-name: web}
type: kubernetes.io/tls
data: {tls.crt: "", tls.key: ""}
---
apiVersion: v1
kind: Secret
metadata:
  name: web-tls
  namespace: other
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {orphan: the Certificate is in another namespace, cert-manager.io/certificate-name: web}
type: kubernetes.io/tls
data: {tls.crt: "", tls.key: ""}
---
apiVersion: v1
kind: Secret
metadata:
  name: adopted
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: another Certificate is taking it over, cert-manager.io/certificate-name: gone}
type: kubernetes.io/tls
data: {tls.crt: "", tls.key: ""}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: renamed
  namespace: shop
spec: {secretName: adopted}
---
apiVersion: v1
kind: Secret
metadata:
  name: new
  namespace: shop
  creationTimestamp: "2099-01-01T00:00:00Z"
  annotations: {keep: it was just made or restored, cert-manager.io/certificate-name: gone}
type: kubernetes.io/tls
data: {tls.crt: "", tls.key: ""}
---
apiVersion: v1
kind: Secret
metadata:
  name: bought
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: cert-manager did not make it}
---
apiVersion: v1
kind: Secret
metadata:
  name: blank
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {unknown: it names no Certificate, cert-manager.io/certificate-name: ""}
type: kubernetes.io/tls
data: {tls.crt: "", tls.key: ""}
---
apiVersion: v1
kind: Secret
metadata:
  name: served
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: an Ingress serves with it, cert-manager.io/certificate-name: gone}
type: kubernetes.io/tls
data: {tls.crt: "", tls.key: ""}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  namespace: shop
spec: {rules: [{host: shop.example.com}], tls: [{secretName: served}]}
---
apiVersion: v1
kind: Secret
metadata:
  name: mounted
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: a Pod mounts it, cert-manager.io/certificate-name: gone}
type: kubernetes.io/tls
data: {tls.crt: "", tls.key: ""}
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec: {volumes: [{name: v, secret: {secretName: mounted}}], containers: [{name: main, image: idle}]}
---
apiVersion: v1
kind: Secret
metadata:
  name: root-ca
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: a ClusterIssuer signs with it, cert-manager.io/certificate-name: gone}
type: kubernetes.io/tls
data: {tls.crt: "", tls.key: ""}
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata:
  name: ca
spec: {ca: {secretName: root-ca}}
---
apiVersion: v1
kind: Secret
metadata:
  name: mesh-cacert
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: Istio finds it by its suffix, cert-manager.io/certificate-name: gone}
type: kubernetes.io/tls
data: {tls.crt: "", tls.key: ""}
---
apiVersion: networking.istio.io/v1
kind: Gateway
metadata:
  name: edge
  namespace: other
spec: {servers: [{tls: {mode: MUTUAL, credentialName: mesh}}]}
---
apiVersion: v1
kind: Secret
metadata:
  name: webhook-ca
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: the CA injector reads it, cert-manager.io/certificate-name: gone, cert-manager.io/allow-direct-injection: "true"}
type: kubernetes.io/tls
data: {tls.crt: "", tls.key: ""}
---
apiVersion: v1
kind: Secret
metadata:
  name: wildcard
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: it is a copy from another namespace, cert-manager.io/certificate-name: gone, reflector.v1.k8s.emberstack.com/reflects: certs/wildcard}
type: kubernetes.io/tls
data: {tls.crt: "", tls.key: ""}
---
apiVersion: v1
kind: Secret
metadata:
  name: owned
  namespace: shop
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {keep: Kubernetes' own collector has it, cert-manager.io/certificate-name: gone}
  ownerReferences: [{apiVersion: cert-manager.io/v1, kind: Certificate, name: gone, uid: "1"}]
type: kubernetes.io/tls
data: {tls.crt: "", tls.key: ""}
