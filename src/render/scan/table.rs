//! A scan for people: orphans, what is for review, what is stuck, each rule's totals, and then
//! what needs attention.

use std::{cmp::Reverse, fmt};

use sexton_core::rule::Mode;

use super::causes::write_causes;
use crate::{
    cost::Totals,
    render::{
        listing::{Layout, in_words},
        output::{age, counted},
        terminal::{ALARM, DOUBT, FAINT, STRONG},
    },
    scan::{Findings, Summary, stuck::Stuck},
    state::State,
};

/// More rules, causes or kinds than this are summed up.
const FEW: usize = 5;

pub(crate) struct Table<'a> {
    pub findings: &'a Findings,
    pub layout: Layout<'a>,
    pub program: &'a str,
}

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { findings, layout, .. } = *self;
        layout.list(findings.orphans().collect(), &findings.unknown).fmt(f)?;
        let review = Vec::from_iter(findings.for_review());
        if !review.is_empty() {
            let title = "For review: these look unused, but only their owners can tell";
            writeln!(f, "{}", layout.screen.wrap(DOUBT.bold(), title, 0, 0))?;
            layout.list(review, &[]).fmt(f)?;
        }
        self.stuck(f)?;
        self.totals(f)?;
        self.remarks(f)?;
        self.not_examined(f)?;
        self.amounts(f)?;
        self.conclusion(f)
    }
}

impl Table<'_> {
    fn stuck(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let screen = self.layout.screen;
        if self.findings.stuck.is_empty() {
            return Ok(());
        }
        let title = "Stuck: mend the cause if you can, since forcing leaves things behind";
        writeln!(f, "{}", screen.wrap(ALARM.bold(), title, 0, 0))?;
        for Stuck { kind, id, since, causes } in &self.findings.stuck {
            let age = age(*since, self.layout.now);
            let title = format!("{} {}, terminating for {age}", kind.name(), id.key);
            write!(f, "{}", screen.wrap(STRONG, &title, 0, 2))?;
            let (shown, others) = causes.split_at(causes.len().min(FEW));
            write_causes(f, screen, shown)?;
            if !others.is_empty() {
                write!(f, "\n  and {} more, which `explain` shows", others.len())?;
            }
            writeln!(f)?;
        }
        writeln!(f)
    }

    fn totals(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Findings { rules, found, unknown, .. } = self.findings;
        let counts =
            |rule: &Summary| [rule.share_of(found).len(), rule.share_of(unknown).len(), rule.kept];
        let mut shown: Vec<_> = rules.iter().map(|rule| (rule, counts(rule))).collect();
        shown.retain(|(_, counts)| *counts != [0; 3]);
        if shown.len() > FEW {
            shown.retain(|(_, [found, unknown, _])| found + unknown > 0);
        }
        let Some(width) = shown.iter().map(|(rule, _)| rule.name.len().max(4)).max() else {
            return Ok(());
        };
        let has_review = shown.iter().any(|(rule, _)| {
            rule.rule.as_ref().is_some_and(|it| it.is_advisory)
                || !rule.split_share_of(found).1.is_empty()
        });
        let review = |cell: &dyn fmt::Display| match has_review {
            true => format!("  {cell:>7}"),
            false => String::new(),
        };
        let header = format!(
            "{:width$}  MODE    ORPHANS{}  UNKNOWN     KEPT  BRAKE",
            "RULE",
            review(&"REVIEW")
        );
        writeln!(f, "{}", self.layout.screen.paint(STRONG, &header))?;
        for (rule, [found, unknown, kept]) in shown {
            let Some(checked) = &rule.rule else { continue };
            let brake = match (&checked.brake, &rule.brake) {
                (None, _) => "off".into(),
                (_, None) => "clear".into(),
                (_, Some(_)) => self.layout.screen.paint(ALARM, "would hold"),
            };
            let (name, mode) = (&rule.name, format!("{:?}", checked.mode));
            let orphans = rule.split_share_of(&self.findings.found).0.len();
            let found = format!("{orphans:7}{}", review(&(found - orphans)));
            writeln!(f, "{name:width$}  {mode:6}  {found}  {unknown:7}  {kept:7}  {brake}")?;
        }
        writeln!(f)
    }

    fn remarks(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = &self.findings.rules;
        let mut remark =
            |style, text: String| writeln!(f, "{}", self.layout.screen.wrap(style, &text, 0, 2));
        let (idle, others): (Vec<_>, Vec<_>) =
            rules.iter().partition(|it| it.state == State::Idle && !it.lacks_a_kind);
        let why = |Summary { name, state, reason, .. }: &Summary| {
            reason.as_ref().map(|reason| format!("{name} is {}: {reason}", state.as_str()))
        };
        // Much of the catalogue is idle in any one cluster, which is worth no more than a line.
        if idle.len() > FEW {
            let names: Vec<&str> = idle.iter().map(|rule| rule.name.as_str()).collect();
            remark(FAINT, format!("Idle, with nothing to look at here: {}", names.join(", ")))?;
        } else {
            idle.into_iter().filter_map(why).try_for_each(|text| remark(FAINT, text))?;
        }
        for rule in others {
            if let Some(text) = why(rule) {
                remark(DOUBT, text)?;
            }
            let deletes = rule.rule.as_ref().is_some_and(|rule| rule.mode == Mode::Delete);
            if let Some(reason) = rule.brake.as_ref().filter(|_| deletes || rules.len() <= FEW) {
                remark(ALARM, format!("{}: the brake would hold: {reason}", rule.name))?;
            }
        }
        for Summary { name, warnings, .. } in rules {
            warnings.iter().try_for_each(|it| remark(DOUBT, format!("{name}: warning: {it}")))?;
        }
        match rules.iter().map(|rule| rule.covered).sum() {
            0 => Ok(()),
            covered => {
                let covered = counted(covered, "finding");
                remark(FAINT, format!("Left out: {covered} that those above repeat or take along."))
            }
        }
    }

    fn not_examined(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut counts, mut failures) = (Vec::new(), Vec::new());
        for it in self.findings.not_examined.iter().flatten() {
            match &it.count {
                Ok(count) => counts.push((Reverse(*count), &it.kind)),
                Err(error) if it.kind.is_any() => {
                    let text = format!("Some kinds could not be discovered: {error}");
                    writeln!(f, "{}", self.layout.screen.wrap(DOUBT, &text, 0, 2))?;
                }
                Err(error) => failures.push((it.kind.to_string(), error)),
            }
        }
        counts.sort();
        if !counts.is_empty() {
            let counts = counts.iter().map(|(count, kind)| format!("{} {}", count.0, kind.name()));
            let counts = Vec::from_iter(counts).join(", ");
            let text = format!("Not examined, with no rule for their kind: {counts}");
            writeln!(f, "{}", self.layout.screen.wrap(FAINT, &text, 0, 2))?;
        }
        let Some((_, error)) = failures.first() else { return Ok(()) };
        let kinds = Vec::from_iter(failures.iter().take(FEW).map(|it| it.0.as_str())).join(", ");
        let more = if failures.len() > FEW { " and more" } else { "" };
        let count = counted(failures.len(), "kind");
        let text = format!("{count} could not be listed ({kinds}{more}): {error}");
        writeln!(f, "{}", self.layout.screen.wrap(DOUBT, &text, 0, 2))
    }

    fn amounts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Layout { screen, prices, .. } = self.layout;
        let orphans: Totals = self.findings.orphans().map(|it| &it.details).collect();
        let review: Totals = self.findings.for_review().map(|it| &it.details).collect();
        for (title, totals) in [("Orphans", orphans), ("For review", review)] {
            if totals.bytes.is_some() || totals.monthly_cost.is_some() {
                let text = format!("{title}: {}.", in_words(totals, prices));
                writeln!(f, "{}", screen.wrap(STRONG, &text, 0, 2))?;
            }
        }
        if orphans.monthly_cost.or(review.monthly_cost).is_some() {
            let text = format!("Costs are estimates from prices of {}, not a bill.", prices.date);
            writeln!(f, "{}", screen.wrap(FAINT, &text, 0, 2))?;
        }
        Ok(())
    }

    fn conclusion(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Findings { rules, found, unknown, kept, stuck, .. } = self.findings;
        let in_state = |state| rules.iter().filter(|it| it.state == state).count();
        let (active, blind) = (in_state(State::Active), in_state(State::Blind));
        let if_any = |count, what| if count > 0 { format!(", {count} {what}") } else { "".into() };
        let text = format!(
            "{}{}{}, {} unknown and {kept} kept, by {}{}. Nothing was changed.",
            counted(self.findings.orphans().count(), "orphan"),
            if_any(self.findings.for_review().count(), "for review"),
            if_any(stuck.len(), "stuck"),
            unknown.len(),
            counted(active + blind, "rule"),
            if blind > 0 { format!(" ({blind} blind)") } else { String::new() },
        );
        write!(f, "{}", self.layout.screen.wrap(STRONG, &text, 0, 0))?;
        if self.layout.screen.width.is_some() && found.len() + unknown.len() > 0 {
            let sexton = self.program;
            let tip = format!(
                "For the evidence: {sexton} explain KIND NAMESPACE/NAME. To delete: {sexton} clean"
            );
            write!(f, "\n{}", self.layout.screen.wrap(FAINT, &tip, 0, 2))?;
        }
        Ok(())
    }
}
