//! Findings in columns or, in a narrow terminal, one under the other.

use std::{collections::BTreeMap, fmt};

use jiff::Timestamp;

use super::Grouping;
use crate::{
    cost::Totals,
    render::{
        output::{age, size},
        terminal::{DOUBT, FAINT, PLAIN, STRONG, Screen},
    },
    scan::Finding,
    telemetry::log::printable,
};

/// With less room than this, reasons go under their objects instead of beside them.
const NARROWEST_REASON: usize = 30;
/// A saved manifest may have a name of any length, and a format width has a limit.
const WIDEST_COLUMN: usize = 400;
/// More objects than this that are unknown for one reason share a row.
const FEW: usize = 5;

/// A cell is empty where there is nothing to say.
#[derive(Default)]
pub(super) struct Row {
    rule: String,
    object: String,
    age: String,
    /// Only if it is not simply the namespace.
    owner: String,
    size: String,
    cost: String,
    reason: String,
    is_unknown: bool,
}

impl Row {
    pub(super) fn found(finding: &Finding, now: Timestamp) -> Self {
        let Finding { id, created, reason, details, .. } = finding;
        let object = format!("{} {}", finding.kind().name(), id.key);
        let is_own_home = finding.kind().is_core("Namespace") && details.owner == id.key.name();
        let is_obvious = is_own_home || details.owner == id.key.namespace();
        Self {
            rule: finding.rule_name().into(),
            object: printable(&object).into(),
            age: created.map_or("-".into(), |created| age(created, now)),
            owner: if is_obvious { String::new() } else { printable(&details.owner).into() },
            reason: match &details.managed_by {
                Some(manager) => format!("{reason} ({manager})"),
                None => reason.to_string(),
            },
            ..Self::amounts([finding])
        }
    }

    fn amounts<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let totals: Totals = findings.into_iter().map(|it| &it.details).collect();
        Self {
            size: totals.bytes.map(size).unwrap_or_default(),
            cost: totals.monthly_cost.map(|cost| format!("{cost:.2}")).unwrap_or_default(),
            ..Self::default()
        }
    }

    /// One row for findings that are not shown.
    pub(super) fn standing_for(rest: &[&Finding]) -> Option<Self> {
        let rule = rest.first()?.rule_name();
        Some(Self {
            rule: if rest.iter().all(|it| it.rule_name() == rule) { rule } else { "-" }.into(),
            object: format!("and {} more", rest.len()),
            reason: "a pipe or a file gets them all".into(),
            ..Self::amounts(rest.iter().copied())
        })
    }

    pub(super) fn unknown(findings: &[Finding], now: Timestamp) -> Vec<Self> {
        let mut by_reason: BTreeMap<_, Vec<&Finding>> = BTreeMap::new();
        for finding in findings {
            by_reason.entry((finding.rule_name(), &finding.reason)).or_default().push(finding);
        }
        let row = |finding: &Finding| Self {
            reason: format!("unknown: {}", finding.reason),
            is_unknown: true,
            size: String::new(),
            cost: String::new(),
            ..Self::found(finding, now)
        };
        let rows = by_reason.into_values().flat_map(|alike| match alike[..] {
            [first, ..] if alike.len() > FEW => {
                let object = match alike.iter().all(|it| it.kind() == first.kind()) {
                    true => format!("{} {} objects", alike.len(), first.kind().name()),
                    false => format!("{} objects", alike.len()),
                };
                vec![Self { object, age: "-".into(), owner: String::new(), ..row(first) }]
            }
            _ => alike.into_iter().map(row).collect(),
        });
        rows.collect()
    }

    fn reason(&self, screen: Screen, column: usize) -> String {
        screen.wrap(if self.is_unknown { DOUBT } else { FAINT }, &self.reason, column, column)
    }
}

struct Column {
    title: String,
    cell: fn(&Row) -> &str,
    width: usize,
    is_amount: bool,
}

/// Those before the reason in which some row has something.
pub(super) struct Columns<'a> {
    columns: Vec<Column>,
    currency: &'a str,
    screen: Screen,
}

impl<'a> Columns<'a> {
    pub(super) fn new<'r>(
        rows: impl Iterator<Item = &'r Row> + Clone,
        currency: &'a str,
        by: Option<Grouping>,
        screen: Screen,
    ) -> Self {
        let column = |title: &str, cell: fn(&Row) -> &str, is_amount| {
            let widths = rows.clone().map(|row| cell(row).chars().count());
            let widest = widths.max().filter(|widest| *widest > 0)?;
            let width = widest.max(title.chars().count()).min(WIDEST_COLUMN);
            Some(Column { title: title.into(), cell, width, is_amount })
        };
        let columns = [
            column("RULE", |row| &row.rule, false),
            column("OBJECT", |row| &row.object, false),
            column("AGE", |row| &row.age, false),
            column("OWNER", |row| &row.owner, false).filter(|_| by != Some(Grouping::Owner)),
            column("SIZE", |row| &row.size, true),
            column(&format!("EST. {currency}/MO"), |row| &row.cost, true),
        ];
        Self { columns: columns.into_iter().flatten().collect(), currency, screen }
    }

    /// Writes nothing if there are no rows, and otherwise ends with an empty line.
    pub(super) fn write<'r>(
        &self,
        f: &mut fmt::Formatter<'_>,
        rows: impl Iterator<Item = &'r Row>,
    ) -> fmt::Result {
        let (mut rows, screen) = (rows.peekable(), self.screen);
        if rows.peek().is_none() {
            return Ok(());
        }
        let start = self.columns.iter().map(|column| column.width + 2).sum();
        if screen.width.is_some_and(|width| width < start + NARROWEST_REASON) {
            return self.write_stacked(f, rows);
        }
        let header = self.line(|column| &column.title) + "REASON";
        writeln!(f, "{}", screen.paint(STRONG, &header))?;
        for row in rows {
            writeln!(f, "{}{}", self.line(|column| (column.cell)(row)), row.reason(screen, start))?;
        }
        writeln!(f)
    }

    fn line<'c>(&'c self, cell: impl Fn(&'c Column) -> &'c str) -> String {
        let padded = self.columns.iter().map(|column| match (cell(column), column.width) {
            (text, width) if column.is_amount => format!("{text:>width$}  "),
            (text, width) => format!("{text:width$}  "),
        });
        padded.collect()
    }

    fn write_stacked<'r>(
        &self,
        f: &mut fmt::Formatter<'_>,
        rows: impl Iterator<Item = &'r Row>,
    ) -> fmt::Result {
        let (screen, mut rule) = (self.screen, "");
        for row in rows {
            if std::mem::replace(&mut rule, &row.rule) != row.rule {
                writeln!(f, "{}", screen.paint(STRONG, rule))?;
            }
            let cells = [
                (&row.age, row.age.clone()),
                (&row.owner, format!("owner {}", row.owner)),
                (&row.size, row.size.clone()),
                (&row.cost, format!("est. {} {}/mo", row.cost, self.currency)),
            ];
            let known = cells.into_iter().filter(|(cell, _)| !matches!(cell.as_str(), "" | "-"));
            let title = match Vec::from_iter(known.map(|(_, text)| text)).join(", ") {
                notes if notes.is_empty() => row.object.clone(),
                notes => format!("{} ({notes})", row.object),
            };
            writeln!(f, "  {}", screen.wrap(PLAIN, &title, 2, 2))?;
            writeln!(f, "    {}", row.reason(screen, 4))?;
        }
        writeln!(f)
    }
}
