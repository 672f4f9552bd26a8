//! What a trace needs to know of its target.

use std::sync::Arc;

use sexton_core::{object::Object, rule::CheckedRule, takes::Taken};

const POD_SPECS: [&str; 3] =
    ["/spec", "/spec/template/spec", "/spec/jobTemplate/spec/template/spec"];

#[derive(Clone)]
pub(crate) struct Root {
    pub rule: Arc<CheckedRule>,
    pub target: Taken,
    /// Its Pods own claims, whatever its rule says that it owns.
    pub(super) has_ephemeral_volumes: bool,
}

impl Root {
    /// `object` should be whole, and must be if its kind [`Taken::is_judged_whole`].
    pub(crate) fn new(rule: &Arc<CheckedRule>, object: &Object) -> Self {
        let specs = POD_SPECS.iter().filter_map(|at| object.0.pointer(at));
        let mut volumes = specs.filter_map(|spec| spec["volumes"].as_array()).flatten();
        Self {
            rule: rule.clone(),
            target: Taken::of_target(rule, object),
            has_ephemeral_volumes: volumes.any(|volume| volume["ephemeral"].is_object()),
        }
    }

    /// For a target of which no more is remembered.
    pub(crate) fn of(rule: &Arc<CheckedRule>, target: Taken) -> Self {
        Self { rule: rule.clone(), target, has_ephemeral_volumes: false }
    }

    pub(super) fn namespace(&self) -> &str {
        self.target.id.key.namespace()
    }
}
