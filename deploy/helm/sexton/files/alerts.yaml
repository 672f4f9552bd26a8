# Prometheus alerting rules. docs/monitoring.md says what to do for each.
# The chart narrows the `job` matcher to its own release.
groups:
  - name: sexton
    rules:
      - alert: SextonNeededAfterDelete
        expr: sum by (namespace, job, rule) (increase(sexton_look_again_total{job=~".*sexton.*", outcome="needed"}[1h])) > 0
        labels: {severity: critical}
        annotations:
          summary: Something that rule {{ $labels.rule }} deleted is needed, and Sexton could not bring it back.
      - alert: SextonRestored
        expr: sum by (namespace, job, rule) (increase(sexton_look_again_total{job=~".*sexton.*", outcome="restored"}[1h])) > 0
        labels: {severity: info}
        annotations:
          summary: Rule {{ $labels.rule }} brought back an object that was needed just after its delete.
      - alert: SextonBrakeHolds
        expr: max by (namespace, job, rule) (sexton_rule_state{job=~".*sexton.*", state="brake"}) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Rule {{ $labels.rule }} found so many orphans that it waits for a person.
      - alert: SextonNoLeader
        expr: absent(sexton_leader{job=~".*sexton.*"}) or max by (namespace, job) (sexton_leader{job=~".*sexton.*"}) == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: No replica of Sexton is sweeping.
      - alert: SextonRuleBlind
        expr: max by (namespace, job, rule) (sexton_rule_state{job=~".*sexton.*", state="blind"}) == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Rule {{ $labels.rule }} cannot read what it needs, and keeps what it cannot see.
      - alert: SextonRuleHeld
        expr: |
          max by (namespace, job, rule) (sexton_rule_state{job=~".*sexton.*", state="held"}) == 1
          unless max by (namespace, job, rule) (sexton_notices_undelivered{job=~".*sexton.*"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The deletes of rule {{ $labels.rule }} are held, most often by its journal.
      - alert: SextonNoticesUndelivered
        expr: max by (namespace, job, rule) (sexton_notices_undelivered{job=~".*sexton.*"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Rule {{ $labels.rule }} cannot deliver {{ $value }} notices, and keeps those objects.
      - alert: SextonRuleInvalid
        expr: max by (namespace, job, rule) (sexton_rule_state{job=~".*sexton.*", state="invalid"}) == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Rule {{ $labels.rule }} is invalid, and does not run.
      - alert: SextonRulePaused
        expr: max by (namespace, job, rule) (sexton_rule_state{job=~".*sexton.*", state="paused"}) == 1
        for: 24h
        labels: {severity: info}
        annotations:
          summary: Rule {{ $labels.rule }} has been paused for a day.
      - alert: SextonSweepsStalled
        expr: |
          time() - max by (namespace, job, rule) (sexton_last_success_timestamp_seconds{job=~".*sexton.*"})
            > 2 * max by (namespace, job, rule) (sexton_rule_interval_seconds{job=~".*sexton.*"}) + 3600
          unless max by (namespace, job, rule) (sexton_rule_state{job=~".*sexton.*", state="blind"}) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Rule {{ $labels.rule }} is over an hour late with a sweep.
      - alert: SextonDeletesFailing
        # `for` is longer than the window, so that one failure alone does not fire it.
        expr: sum by (namespace, job, rule) (increase(sexton_deletes_total{job=~".*sexton.*", outcome=~"failed|contended"}[45m])) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Deletes of rule {{ $labels.rule }} keep failing.
      - alert: SextonObjectsUnknown
        expr: |
          max by (namespace, job, rule) (sexton_objects{job=~".*sexton.*", verdict="unknown"}) > 0
          unless max by (namespace, job, rule) (sexton_rule_state{job=~".*sexton.*", state="blind"}) == 1
        for: 2h
        labels: {severity: info}
        annotations:
          summary: Rule {{ $labels.rule }} cannot judge {{ $value }} objects, and keeps them.
      - alert: SextonOrphansWaiting
        expr: max by (namespace, job, rule) (sexton_objects_waiting{job=~".*sexton.*"}) > 0
        for: 2h
        labels: {severity: warning}
        annotations:
          summary: Rule {{ $labels.rule }} leaves {{ $value }} orphans alone, because they are busy or keep coming back.
