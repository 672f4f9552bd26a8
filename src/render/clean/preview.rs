//! What would go, as a person sees it before the question.

use sexton_core::text::Period;

use crate::{
    clean::Candidate,
    cost::Totals,
    render::{
        failure::Failure,
        listing::{Layout, in_words},
        output,
        terminal::{ALARM, DOUBT, STRONG},
    },
    scan,
    state::journal::Secrets,
};

const FOR_GOOD: &str = "These cannot be undone, or not wholly";
const NOT_FOUND_TODAY: &str =
    "In the plan, but not among today's findings. Each is spared unless its rule proves it garbage";

type Remark = (fn(&Candidate<'_>) -> bool, &'static str);
const REMARKS: [Remark; 4] = [
    (
        |it| !it.gets_a_snapshot() && it.taken().any(|it| it.volume.is_some()),
        "The volume of each claim is retained, so that a restore has its data.",
    ),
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

pub(crate) struct Preview<'a> {
    pub rules: &'a [scan::RuleSummary],
    pub layout: Layout<'a>,
    pub secrets: Secrets,
}

impl Preview<'_> {
    pub(crate) fn show(&self, candidates: &[Candidate<'_>]) -> Result<(), Failure> {
        let Layout { screen, prices, .. } = self.layout;
        let say = |style, text: &str| output::line(screen.wrap(style, text, 0, 2));
        let (for_good, undoable): (Vec<_>, Vec<_>) =
            candidates.iter().partition(|it| it.is_irreversible(self.secrets));
        self.list(&undoable)?;
        if !for_good.is_empty() {
            say(ALARM.bold(), FOR_GOOD)?;
            self.list(&for_good)?;
        }
        for scan::RuleSummary { name, rule, brake, warnings, .. } in self.rules {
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
}
