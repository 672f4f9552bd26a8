//! Slips in a user's own rule that show without a cluster.
//!
//! A *slip* is a name so near to a real one that the rule is refused. A *warning* is about a rule
//! that may be meant as it is. Built-in rules are tested instead, and are not reviewed.

use super::CheckedRule;
use crate::rule::{Invalid, Slips, spec::RuleSpec};

impl CheckedRule {
    pub(super) fn reviewed(mut self, spec: &RuleSpec) -> Result<Self, Invalid> {
        let mut slips = Slips::default();
        self.check_kinds(&mut slips);
        self.reads().iter().for_each(|reads| reads.check_metadata(&mut slips));
        let Slips { slips, mut warnings } = slips;
        if let Some(slip) = slips.into_iter().next() {
            return Err(slip);
        }
        if spec.brake.is_none() && self.brake.is_none() && self.goes_by_age_everywhere() {
            let kind = self.kind();
            let problem = format!(
                "by age alone and with no brake, this takes old {kind} objects anywhere; set \
                 target.namespaces or a brake, or if it is meant `brake: {{enabled: false}}`"
            );
            warnings.push(Invalid::new("spec.age", problem));
        }
        // Here and not in the spec, which the rule's version is a hash of.
        let is_unsaid = spec.brake.is_none_or(|brake| brake.none_kept.is_none());
        let takes_contents = spec.irreversible || self.kind().has_contents();
        if let Some(brake) = &mut self.brake {
            brake.none_kept |= is_unsaid && takes_contents && !spec.kept_by.is_empty();
        }
        Ok(Self { is_built_in: false, warnings, ..self })
    }

    fn check_kinds(&self, slips: &mut Slips) {
        for (field, kind) in self.named_kinds().filter(|(_, kind)| !kind.is_of_kubernetes()) {
            if let Some(meant) = kind.meant_of_kubernetes() {
                slips.slips.push(kind.correction(&field, &meant));
            } else if kind.lacks_a_domain() {
                let problem = format!("{kind} is not known; a custom kind needs its whole `group`");
                slips.warnings.push(Invalid::new(field, problem));
            }
        }
    }

    fn goes_by_age_everywhere(&self) -> bool {
        self.age.is_some()
            && self.expires.is_none()
            && self.newest.is_none()
            && self.target.when.is_none()
            && !self.target.namespaces.are_limited()
            && self.namespace_link.is_none()
    }
}
