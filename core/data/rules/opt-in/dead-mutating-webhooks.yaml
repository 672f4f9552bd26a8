apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata:
  name: dead-mutating-webhooks
spec:
  description: MutatingWebhookConfigurations whose Services are all gone.
  reason: every Service that it calls is gone ({keeper})
  # Removing a webhook that fails closed lets through all that it would refuse, so an operator that
  # is being reinstalled gets time.
  grace: 1h
  target:
    group: admissionregistration.k8s.io
    kind: MutatingWebhookConfiguration
    # Nothing in the cluster tells whether a URL answers.
    when: >-
      !isSystem(object.metadata) &&
      size(object.?webhooks.orValue([])) > 0 &&
      object.webhooks.all(webhook, has(webhook.clientConfig.service))
  age: {min: 1h}
  keptBy:
    - kind: Service
      named: object.webhooks.map(webhook, webhook.clientConfig.service)
  brake: {count: 10, percent: 50, noneKept: true}
