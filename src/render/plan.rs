//! Findings as a plan for `clean`.

use std::fmt;

use super::{
    fields::PLAN,
    listing::{Layout, in_words},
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
    layout: Layout<'a>,
) -> impl fmt::Display {
    let Layout { by, prices, now, .. } = layout;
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
                group.findings.iter().try_for_each(|finding| write_line(f, finding, layout))?;
            }
        }
        Ok(())
    })
}

fn write_line(f: &mut fmt::Formatter<'_>, finding: &Finding, layout: Layout<'_>) -> fmt::Result {
    let review = finding.is_for_review().then(|| "for review".to_owned());
    let fields = PLAN.iter().map(|field| field.text(finding, layout.prices, layout.now));
    let notes =
        Vec::from_iter(review.into_iter().chain(fields.filter(|it| !it.is_empty()))).join("; ");
    write!(f, "\n{}  # {}", line(&finding.rule, &finding.id), printable(&notes))
}
