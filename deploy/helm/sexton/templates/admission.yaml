{{- with $guarded := include "sexton.guarded" . | fromJsonArray }}
{{- $name := printf "%s.%s.marks" $.Release.Namespace (include "sexton.fullname" $) }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ quote $name }}
  labels:
    {{- include "sexton.labels" $ | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      {{- range $guarded }}
      - operations: [UPDATE]
        apiGroups: [{{ quote .group }}]
        apiVersions: ["*"]
        {{- /* A write to a subresource such as `status` can change annotations too. */}}
        resources: [{{ if ne .resource "*" }}{{ quote .resource }}, {{ end }}{{ print .resource "/*" | quote }}]
      {{- end }}
  matchConditions:
    - name: has-a-mark
      expression: >-
        object.?metadata.?labels[?'kor/used'].hasValue() ||
        ['sexton.dev/ttl', 'sexton.dev/expires', 'janitor/ttl', 'janitor/expires']
          .exists(key, object.?metadata.?annotations[?key].hasValue())
    {{- with $.Values.namespaces }}
    - name: is-within-reach
      expression: >-
        object.?metadata.?namespace.orValue(request.?name.orValue('')).matches({{ include "sexton.anyOf" . | squote }})
    {{- end }}
  variables:
    - name: before
      expression: oldObject.?metadata.?annotations.orValue({})
    - name: after
      expression: object.?metadata.?annotations.orValue({})
    # The latest time counts, so taking one of several away can shorten a life too.
    - name: changed
      expression: >-
        ['sexton.dev/ttl', 'sexton.dev/expires', 'janitor/ttl', 'janitor/expires']
          .filter(key, variables.before[?key] != variables.after[?key])
          .map(key, {'key': key, 'old': string(variables.before[?key].orValue('')), 'new': string(variables.after[?key].orValue(''))})
    - name: hasExpiry
      expression: >-
        ['sexton.dev/ttl', 'sexton.dev/expires', 'janitor/ttl', 'janitor/expires'].exists(key, key in variables.after)
    - name: seconds
      expression: "{'s': 1, 'm': 60, 'h': 3600, 'd': 86400, 'w': 604800}"
    # What cannot be compared counts as shorter.
    - name: onlyExtends
      expression: >-
        variables.changed.all(it, it.key.endsWith('/ttl')
          ? it.new == 'forever' ||
            [it.old, it.new].all(ttl, ttl.matches('^[1-9][0-9]{0,8}[smhdw]$')) &&
            [it.old, it.new].map(ttl, int(ttl.find('[0-9]+')) * variables.seconds[ttl.find('[a-z]')]).isSorted()
          : [it.old, it.new].all(date, date.matches('^[0-9]{4}(-[0-9]{2}){2}(T[0-9]{2}:[0-9]{2}(:[0-9]{2}Z)?)?$')) &&
            it.old < it.new)
    # Sexton's TTL counts from the last write of its manager, and whoever may patch can edit that record.
    - name: ttlWrites
      expression: >-
        [oldObject, object].map(it, it.?metadata.?managedFields.orValue([])
          .filter(entry, has(entry.time) && entry.?fieldsV1[?'f:metadata'][?'f:annotations'][?'f:sexton.dev/ttl'].hasValue())
          .map(entry, timestamp(entry.time)))
    - name: backdates
      expression: >-
        'sexton.dev/ttl' in variables.after && variables.ttlWrites[0].exists(was,
          was > timestamp(oldObject.metadata.creationTimestamp) + duration('1s') && variables.ttlWrites[1].all(now, now < was))
    - name: marksUnused
      expression: >-
        object.?metadata.?labels[?'kor/used'].orValue('') == 'false' &&
        oldObject.?metadata.?labels[?'kor/used'].orValue('') != 'false'
  validations:
    - expression: >-
        !variables.marksUnused && !variables.backdates && (!variables.hasExpiry || variables.onlyExtends) ||
        authorizer.group(request.resource.group).resource(request.resource.resource)
          .namespace(request.?namespace.orValue('')).name(request.name).check('delete').allowed()
      reason: Forbidden
      message: >-
        Sexton deletes objects by their TTL, their expiry date and the label kor/used=false,
        so only someone who may delete this object may set or shorten one
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ quote $name }}
  labels:
    {{- include "sexton.labels" $ | nindent 4 }}
spec:
  policyName: {{ quote $name }}
  validationActions: [Deny]
{{- end }}
