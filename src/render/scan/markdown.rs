//! A scan for a ticket.

use std::fmt;

use crate::{
    render::{
        listing::{Group, Layout, in_words},
        output::{age, size},
    },
    scan::{
        Finding, Findings, Summary,
        stuck::{Cause, Stuck},
    },
    state::State,
    telemetry::log::printable,
};

pub(crate) struct Report<'a> {
    pub findings: &'a Findings,
    pub layout: Layout<'a>,
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { findings, layout: Layout { now, prices, .. } } = self;
        writeln!(f, "# Sexton scan of {}\n", now.strftime("%F %R UTC"))?;
        if findings.found.is_empty() {
            writeln!(f, "Nothing was found.\n")?;
        }
        self.section(f, "Orphans", findings.orphans().collect())?;
        self.section(f, "For review", findings.for_review().collect())?;
        self.stuck(f)?;
        self.gaps(f)?;
        write!(
            f,
            "To keep an object, annotate it with `sexton.dev/keep=true`. \
             Costs are estimates from prices of {}, not a bill.",
            prices.date
        )
    }
}

impl Report<'_> {
    fn section(&self, f: &mut fmt::Formatter<'_>, title: &str, all: Vec<&Finding>) -> fmt::Result {
        let Layout { by, prices, .. } = self.layout;
        if all.is_empty() {
            return Ok(());
        }
        let totals = in_words(all.iter().map(|it| &it.details).collect(), prices);
        writeln!(f, "## {title}: {}\n", text(&totals))?;
        let groups = by.unwrap_or_default().apply(all);
        if by.is_none() {
            return self.table(f, groups.iter().flat_map(|group| &group.findings));
        }
        groups.iter().try_for_each(|Group { name, findings, totals }| {
            writeln!(f, "### {}: {}\n", text(name), text(&in_words(*totals, prices)))?;
            self.table(f, findings.iter())
        })
    }

    fn table<'a>(
        &self,
        f: &mut fmt::Formatter<'_>,
        findings: impl Iterator<Item = &'a &'a Finding>,
    ) -> fmt::Result {
        let cost = format!("Est. {} a month", text(&self.layout.prices.currency));
        writeln!(f, "| Object | Owner | Managed by | Age | Size | {cost} | Rule | Reason |")?;
        writeln!(f, "|---|---|---|--:|--:|--:|---|---|")?;
        for finding @ Finding { id, created, reason, details, .. } in findings {
            let cells = [
                format!("{} {}", finding.kind().name(), id.key),
                details.owner.clone(),
                details.managed_by.clone().unwrap_or_default(),
                created.map(|created| age(created, self.layout.now)).unwrap_or_default(),
                details.bytes.map(size).unwrap_or_default(),
                details.monthly_cost.map(|cost| format!("{cost:.2}")).unwrap_or_default(),
                finding.rule_name().to_owned(),
                reason.to_string(),
            ];
            writeln!(f, "| {} |", cells.map(|cell| text(&cell)).join(" | "))?;
        }
        writeln!(f)
    }

    fn stuck(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.findings.stuck.is_empty() {
            return Ok(());
        }
        writeln!(f, "## Stuck\n")?;
        for Stuck { kind, id, since, causes } in &self.findings.stuck {
            let object = text(&format!("{} {}", kind.name(), id.key));
            writeln!(f, "### {object}, terminating for {}\n", age(*since, self.layout.now))?;
            for Cause { reason, risk, command } in causes {
                let risk = risk.as_ref().map(|risk| format!(" If forced: {risk}."));
                let said = text(&format!("Cause: {reason}.{}", risk.unwrap_or_default()));
                // An indented block has no end mark that a name could forge.
                writeln!(f, "{said}\n\n    {}\n", printable(command))?;
            }
        }
        Ok(())
    }

    fn gaps(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Findings { rules, unknown, not_examined, .. } = self.findings;
        let unseeing = rules.iter().filter(|it| matches!(it.state, State::Blind | State::Invalid));
        let rules = unseeing.map(|Summary { name, state, reason, .. }| {
            format!("The rule {name} is {}: {}", state.as_str(), reason.as_deref().unwrap_or(""))
        });
        let unknown = (!unknown.is_empty()).then(|| format!("Verdicts unknown: {}", unknown.len()));
        let kinds = not_examined.iter().flatten().map(|it| match &it.count {
            Ok(count) => format!("No rule for {}: {count}", it.kind),
            Err(error) => format!("Could not list {}: {error}", it.kind),
        });
        let gaps = Vec::from_iter(rules.chain(unknown).chain(kinds));
        if gaps.is_empty() {
            return Ok(());
        }
        writeln!(f, "## Not examined\n")?;
        gaps.iter().try_for_each(|gap| writeln!(f, "- {}", text(gap)))?;
        writeln!(f)
    }
}

/// Text that makes no markup, no link and no mention, anywhere but at the start of a line.
fn text(text: &str) -> String {
    let mut safe = String::new();
    for c in printable(text).chars() {
        match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' => {
                safe.extend(['\\', c]);
            }
            // Trackers find these after they have undone the escapes. A word joiner shows as nothing.
            '@' | '#' => safe.extend([c, '\u{2060}']),
            _ => safe.push(c),
        }
    }
    safe.replace("://", ":\u{2060}//").replace("www.", "www\u{2060}.")
}
