//! Shows what would go, and lets a person agree, refuse, or strike out what must stay.

use std::{collections::HashSet, io::Write, process::Command};

use sexton_core::{object::Identity, text::Period};

use super::{candidates::Candidate, summary::Summary};
use crate::{
    clean::cleaner::Outcome,
    cli::{
        confirm::{ask, declined, is_yes},
        failure::Failure,
        listing::{Layout, in_words},
        output::{self, counted},
        plan_file::{self, PlanFile},
        terminal::{ALARM, DOUBT, STRONG},
    },
    cost::Totals,
    scan,
    source::cluster::ClusterId,
    state::journal::Secrets,
};

const FOR_GOOD: &str = "These cannot be undone: the journal does not hold what is in them";
const NOT_FOUND_TODAY: &str =
    "In the plan, but not among today's findings. Each is spared unless its rule proves it garbage";
const NEEDS_CONSENT: &str = "its delete cannot be undone, and was not agreed to (--irreversible)";

type Remark = (fn(&Candidate<'_>) -> bool, &'static str);
const REMARKS: [Remark; 3] = [
    (
        |it| it.kind().is_spent_once_done(),
        "A finished Pod or a signing request is recorded, but cannot be restored. Nor can logs.",
    ),
    (
        |it| it.gets_a_snapshot(),
        "A claim or a disk is first saved in a snapshot. That can take hours.",
    ),
    (|it| it.choice.rule.node.is_some(), "If a machine has a Node, that is deleted after it."),
];

pub(super) struct Question<'a> {
    pub cluster: &'a ClusterId,
    pub rules: &'a [scan::Summary],
    pub layout: Layout<'a>,
    pub secrets: Secrets,
}

impl Question<'_> {
    /// Gives those that may go. The flags are answers that were given beforehand.
    pub(super) fn put<'c>(
        &self,
        mut candidates: Vec<Candidate<'c>>,
        yes: bool,
        irreversible: bool,
        summary: &mut Summary<'c>,
    ) -> Result<Vec<Candidate<'c>>, Failure> {
        while !candidates.is_empty() {
            self.show(&candidates)?;
            if yes {
                break;
            }
            let (objects, address) = (counted(candidates.len(), "object"), &self.cluster.address);
            let question =
                format!("Delete {objects} from {address}? [y]es, [N]o, [e]dit the list:");
            match ask(&question, "--yes, or --dry-run")?.as_str() {
                "e" | "edit" => match self.edit(&candidates) {
                    Ok(left) => candidates.retain(|it| left.contains(&it.choice.id)),
                    Err(problem) => output::warning(&format!("the list is unchanged: {problem}")),
                },
                answer if is_yes(answer) => break,
                _ => return Err(declined()),
            }
        }
        let for_good = candidates.iter().filter(|it| it.is_irreversible(self.secrets)).count();
        let ask_again = || {
            let question =
                format!("{for_good} of them cannot be undone. Type `delete` to include those:");
            ask(&question, "--irreversible").map(|answer| answer == "delete")
        };
        if for_good > 0 && !irreversible && (yes || !ask_again()?) {
            let spared = candidates.extract_if(.., |it| it.is_irreversible(self.secrets));
            spared.for_each(|it| summary.add(it, Outcome::Spared(NEEDS_CONSENT.into())));
        }
        Ok(candidates)
    }

    fn show(&self, candidates: &[Candidate<'_>]) -> Result<(), Failure> {
        let Layout { screen, prices, .. } = self.layout;
        let say = |style, text: &str| output::line(screen.wrap(style, text, 0, 2));
        let (for_good, undoable): (Vec<_>, Vec<_>) =
            candidates.iter().partition(|it| it.is_irreversible(self.secrets));
        self.list(&undoable)?;
        if !for_good.is_empty() {
            say(ALARM.bold(), FOR_GOOD)?;
            self.list(&for_good)?;
        }
        for scan::Summary { name, rule, brake, warnings, .. } in self.rules {
            if candidates.iter().any(|it| *it.choice.rule.name == **name) {
                let brake = brake.iter().map(|why| format!("the brake would have held: {why}"));
                let warnings = warnings.iter().map(|it| format!("warning: {it}"));
                let notice = rule.as_ref().and_then(|rule| rule.notice).map(|notice| {
                    format!("it promises owners {} of notice, and clean gives none", Period(notice))
                });
                brake
                    .chain(notice)
                    .chain(warnings)
                    .try_for_each(|it| say(ALARM, &format!("{name}: {it}")))?;
            }
        }
        for (applies, remark) in REMARKS {
            if candidates.iter().any(applies) {
                say(DOUBT, remark)?;
            }
        }
        let details = candidates.iter().filter_map(|it| Some(&it.finding?.details));
        let totals = Totals { count: candidates.len(), ..details.collect() };
        say(STRONG, &format!("To delete: {}.", in_words(totals, prices)))
    }

    fn list(&self, candidates: &[&Candidate<'_>]) -> Result<(), Failure> {
        let found = candidates.iter().filter_map(|it| it.finding).collect();
        let mut text = self.layout.list(found, &[]).to_string();
        let mut others = candidates.iter().filter(|it| it.finding.is_none()).peekable();
        if others.peek().is_some() {
            let screen = self.layout.screen;
            text += &screen.wrap(DOUBT, NOT_FOUND_TODAY, 0, 2);
            text.extend(others.map(|it| format!("\n  {}", screen.paint(DOUBT, &it.title()))));
            text += "\n\n";
        }
        text.strip_suffix('\n').map_or(Ok(()), output::line)
    }

    /// What the person has left in the list. Nothing can be added to it, since it would not have
    /// been shown.
    fn edit(&self, candidates: &[Candidate<'_>]) -> Result<HashSet<Identity>, String> {
        let findings = candidates.iter().filter_map(|it| it.finding);
        let mut text = plan_file::text(self.cluster, findings, self.layout).to_string();
        for Candidate { choice, .. } in candidates.iter().filter(|it| it.finding.is_none()) {
            let line = plan_file::line(&choice.rule, &choice.id);
            text += &format!("\n{line}  # not among today's findings");
        }
        let file = tempfile::Builder::new().prefix("sexton-plan-").suffix(".txt").tempfile();
        let path = file
            .and_then(|mut file| writeln!(file, "{text}").map(|()| file.into_temp_path()))
            .map_err(|error| format!("cannot write it to a file: {error}"))?;

        let mut named =
            ["VISUAL", "EDITOR"].into_iter().filter_map(|name| std::env::var(name).ok());
        let editor = named.find(|it| !it.trim().is_empty()).unwrap_or("vi".into());
        // As for git, the setting is a command line, which may have flags.
        let mut shell = Command::new("sh");
        match shell.arg("-c").arg(format!("{editor} \"$1\"")).arg("sh").arg(&path).status() {
            Ok(status) if status.success() => {}
            Ok(status) => return Err(format!("`{editor}` ended with {status}")),
            Err(error) => return Err(format!("cannot start `{editor}`: {error}")),
        }
        Ok(PlanFile::load(&path)?.lines.into_iter().map(|line| line.id).collect())
    }
}
