//! The kinds that `podTemplates` stands for: Pods, and all that may make one later.

use serde::Deserialize;

use super::Keeper;
use crate::{object::Kind, rule::Subject, table};

table!(pub WORKLOADS: Workload = "data/tables/workloads.yaml");

#[derive(Deserialize)]
pub struct Workload {
    pub group: String,
    pub kind: String,
    /// Where its Pod template is, as a JSON pointer.
    template: String,
}

impl Workload {
    /// The same keeper as `pod`, for this workload's template.
    pub(super) fn keeper(&'static self, pod: &Keeper) -> Keeper {
        Keeper {
            subject: Subject::new(Kind::new(&self.group, &self.kind)),
            template: Some(&self.template),
            optional: self.group.contains('.'),
            ..pod.clone()
        }
    }
}
