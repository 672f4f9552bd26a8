//! Rule objects. Whoever may write one need not be whoever runs Sexton, so they may do less than
//! the rules that Sexton is started with.

use std::sync::Arc;

use serde_json::Value;

use super::{CheckedRule, Invalid, Overrides, Rule};
use crate::object::Kind;

pub(super) const GROUP: &str = "sexton.dev";
pub(super) const OWN_OBJECTS: &str = "a Rule in the cluster may not target Sexton's own objects";
const STATE_LABELS: [&str; 2] = ["sexton.dev/state", "sexton.dev/instance"];
/// Built-in rules whose names no Rule object may have. The list never grows, since a Rule that
/// exists must not become invalid through an upgrade.
#[rustfmt::skip]
const RESERVED: [&str; 22] = [
    "apiserver-leases", "aws-instances", "azure-nics", "azure-vms", "cert-manager-secrets",
    "cilium-endpoints", "cilium-nodes", "csi-nodes", "daemonsetjob-jobs", "expired-namespaces",
    "finished-jobs", "finished-pods", "fleet-contents", "helm-history", "k3s-node-passwords",
    "lease-candidates", "node-leases", "released-volumes", "unused-configmaps", "unused-secrets",
    "volume-attachments", "workflow-jobs",
];

impl Rule {
    pub fn object_kind() -> Kind {
        Kind::new(GROUP, "Rule")
    }
}

/// Checks a Rule object that is to run beside the rules in `fixed`.
pub fn admit(
    object: &Value,
    fixed: &[Arc<CheckedRule>],
    overrides: &Overrides,
) -> Result<CheckedRule, Invalid> {
    let name = object["metadata"]["name"].as_str().unwrap_or_default();
    if let Some(other) = namesake(name, fixed) {
        let problem = format!("`{name}` is the name of {other}; choose another");
        return Err(Invalid::new("metadata.name", problem));
    }
    let rule = CheckedRule::check(&Rule::from_json(object)?, overrides)?;
    if rule.kind().group() == GROUP {
        return Err(Invalid::new("spec.target.group", OWN_OBJECTS));
    }
    if STATE_LABELS.iter().any(|label| rule.target.selector.requires(label)) {
        return Err(Invalid::new("spec.target.selector", OWN_OBJECTS));
    }
    Ok(rule)
}

/// The rule that has a better right to `name`. Some built-in ones have, even if not in use.
pub fn namesake(name: &str, fixed: &[Arc<CheckedRule>]) -> Option<&'static str> {
    match fixed.iter().find(|rule| *rule.name == *name) {
        Some(rule) if !rule.is_built_in => Some("a rule from a file"),
        in_use => (in_use.is_some() || RESERVED.contains(&name)).then_some("a built-in rule"),
    }
}
