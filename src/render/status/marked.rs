//! The objects that one rule has marked, the soonest to go first.

use jiff::Timestamp;
use serde::Serialize;

use crate::{
    render::{failure::Failure, output},
    state::{Upcoming, UpcomingObject},
};

#[derive(Serialize)]
pub(crate) struct MarkedObjects {
    count: usize,
    /// Fewer than `count`, if the rule has very many.
    objects: Vec<UpcomingObject>,
}

impl MarkedObjects {
    pub(crate) fn new(upcoming: Upcoming, namespace: Option<&str>) -> Self {
        let Upcoming { mut count, namespaces, mut objects, .. } = upcoming;
        if let Some(namespace) = namespace {
            objects.retain(|object| object.namespace == namespace);
            count = namespaces.get(namespace).copied().unwrap_or(objects.len());
        }
        objects.sort_by_cached_key(|it| {
            (it.earliest_delete.unwrap_or(Timestamp::MAX), it.namespace.clone(), it.name.clone())
        });
        Self { count, objects }
    }

    pub(super) fn show(&self, now: Timestamp) -> Result<(), Failure> {
        if self.count == 0 {
            return output::line("\nNothing is marked.");
        }
        let row = |it: &UpcomingObject| {
            let earliest = match it.earliest_delete {
                Some(time) if time <= now => "now".into(),
                Some(time) => format!("{time:.0}"),
                None => "-".into(),
            };
            let [kind, namespace, name, owner, reason] =
                [&it.kind, &it.namespace, &it.name, &it.details.owner, &it.reason]
                    .map(String::clone);
            [kind, namespace, name, owner, it.waits_for.join(","), earliest, reason]
        };
        let header =
            ["KIND", "NAMESPACE", "NAME", "OWNER", "WAITS FOR", "EARLIEST DELETE", "REASON"];
        output::line("")?;
        output::table(header, self.objects.iter().map(row))?;
        match self.count.saturating_sub(self.objects.len()) {
            0 => Ok(()),
            more => output::line(format_args!("and {more} more; `sexton scan` lists them all")),
        }
    }
}
