# API groups that serve objects which are stored under another group. A rule for '*' skips them.
- source: unconfirmed
  entries:
    - extensions
    - authorization.openshift.io
    - project.openshift.io
