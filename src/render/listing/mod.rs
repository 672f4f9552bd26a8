//! Findings for people: in groups, the most costly first.

mod rows;

use std::{cmp::Ordering, fmt};

use jiff::Timestamp;

use self::rows::{Columns, Row};
use super::{
    output::{counted, size},
    terminal::{STRONG, Screen},
};
use crate::{
    cost::{Details, Prices, Totals},
    scan::Finding,
};

/// A longer list is cut short, where that is allowed.
const LONG: usize = 100;
const SHOWN_OF_A_GROUP: usize = 10;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Grouping {
    #[default]
    Rule,
    Namespace,
    Owner,
}

pub(crate) struct Group<'a> {
    pub name: &'a str,
    pub findings: Vec<&'a Finding>,
    pub totals: Totals,
}

impl Grouping {
    /// What costs most comes first, among the groups and in each. Ties keep their order.
    pub(crate) fn apply<'a>(
        self,
        findings: impl IntoIterator<Item = &'a Finding>,
    ) -> Vec<Group<'a>> {
        let mut by_name = indexmap::IndexMap::<&str, Vec<&Finding>>::new();
        for finding in findings {
            by_name.entry(self.name_for(finding)).or_default().push(finding);
        }
        if self != Self::Rule {
            by_name.sort_keys();
        }
        let group = |(name, mut findings): (_, Vec<&'a Finding>)| {
            let weight = |Details { monthly_cost, bytes, .. }: &Details| (*monthly_cost, *bytes);
            findings.sort_by(|a, b| dearer_first(weight(&a.details), weight(&b.details)));
            Group { name, totals: findings.iter().map(|it| &it.details).collect(), findings }
        };
        let mut groups = Vec::from_iter(by_name.into_iter().map(group));
        let weight = |group: &Group<'_>| (group.totals.monthly_cost, group.totals.bytes);
        groups.sort_by(|a, b| dearer_first(weight(a), weight(b)));
        groups
    }

    fn name_for(self, finding: &Finding) -> &str {
        match (self, finding.id.key.namespace(), &*finding.details.owner) {
            (Self::Rule, ..) => finding.rule_name(),
            (Self::Namespace, "", _) => "(no namespace)",
            (Self::Owner, _, "") => "(no owner)",
            (Self::Namespace, name, _) | (Self::Owner, _, name) => name,
        }
    }
}

fn dearer_first<T: PartialOrd>(a: T, b: T) -> Ordering {
    b.partial_cmp(&a).unwrap_or(Ordering::Equal)
}

/// Such as "2 objects, 10.0 GiB, an estimated 0.80 USD a month".
pub(crate) fn in_words(Totals { count, bytes, monthly_cost }: Totals, prices: &Prices) -> String {
    let cost =
        monthly_cost.map(|cost| format!("an estimated {cost:.2} {} a month", prices.currency));
    let parts = [Some(counted(count, "object")), bytes.map(size), cost];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

/// How findings are listed.
#[derive(Clone, Copy)]
pub(crate) struct Layout<'a> {
    /// With `None` there are no headings, and the findings of a rule still stand together.
    pub by: Option<Grouping>,
    pub prices: &'a Prices,
    pub now: Timestamp,
    pub screen: Screen,
    pub may_abridge: bool,
}

impl<'a> Layout<'a> {
    /// Nothing if there are none. Otherwise it ends with an empty line.
    pub(crate) fn list(self, found: Vec<&'a Finding>, unknown: &'a [Finding]) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write(f, &found, unknown))
    }

    fn write(
        self,
        f: &mut fmt::Formatter<'_>,
        found: &[&Finding],
        unknown: &[Finding],
    ) -> fmt::Result {
        let groups = self.by.unwrap_or_default().apply(found.iter().copied());
        let most =
            if self.may_abridge && found.len() > LONG { SHOWN_OF_A_GROUP } else { usize::MAX };
        let mut sections = Vec::new();
        for Group { name, findings, totals } in &groups {
            let (shown, rest) = findings.split_at(findings.len().min(most));
            let mut rows = Vec::from_iter(shown.iter().map(|it| Row::found(it, self.now)));
            rows.extend(Row::standing_for(rest));
            let heading = self.by.map(|_| format!("{name}: {}", in_words(*totals, self.prices)));
            sections.push((heading, rows));
        }
        let heading = self.by.map(|_| "Could not be judged".to_owned());
        sections.extend((!unknown.is_empty()).then(|| (heading, Row::unknown(unknown, self.now))));

        let rows = || sections.iter().flat_map(|(_, rows)| rows);
        let columns = Columns::new(rows(), &self.prices.currency, self.by, self.screen);
        if self.by.is_none() {
            return columns.write(f, rows());
        }
        for (heading, rows) in &sections {
            let heading = heading.as_deref().unwrap_or_default();
            writeln!(f, "{}", self.screen.wrap(STRONG.underline(), heading, 0, 2))?;
            columns.write(f, rows.iter())?;
        }
        Ok(())
    }
}
