//! Findings as a plan for `clean`.

use std::fmt;

use super::{
    listing::{Layout, in_words},
    output::size,
};
use crate::{
    clean::plan::{header, line},
    scan::Finding,
    source::cluster::ClusterId,
    telemetry::log::printable,
};

pub(crate) fn text<'a>(
    cluster: &'a ClusterId,
    findings: impl Iterator<Item = &'a Finding>,
    Layout { by, prices, now, .. }: Layout<'a>,
) -> impl fmt::Display {
    let (review, orphans): (Vec<_>, Vec<_>) = findings.partition(|it| it.is_for_review());
    let sections = [
        ("Orphans", by.unwrap_or_default().apply(orphans)),
        ("For review", by.unwrap_or_default().apply(review)),
    ];
    fmt::from_fn(move |f| {
        writeln!(f, "# What `sexton clean` is to delete, as found at {now:.0}.")?;
        writeln!(f, "# Delete a line, or put # before it, to spare its object.")?;
        write!(f, "{}", header(cluster))?;
        for (title, groups) in &sections {
            for group in groups {
                let totals = in_words(group.totals, prices);
                write!(f, "\n\n# {}", printable(&format!("{title}, {}: {totals}", group.name)))?;
                group.findings.iter().try_for_each(|finding| write_line(f, finding))?;
            }
        }
        Ok(())
    })
}

fn write_line(f: &mut fmt::Formatter<'_>, finding: &Finding) -> fmt::Result {
    let Finding { id, reason, details, .. } = finding;
    let notes = [
        finding.is_for_review().then(|| "for review".to_owned()),
        details.bytes.map(size),
        Some(reason.to_string()),
    ];
    let notes = Vec::from_iter(notes.into_iter().flatten()).join("; ");
    write!(f, "\n{}  # {}", line(&finding.rule, id), printable(&notes))
}
