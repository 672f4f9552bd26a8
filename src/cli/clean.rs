//! `sexton clean`: deletes, once, what a person has seen and agreed to.

use std::{path::PathBuf, sync::Arc};

use clap::{Arg, ValueHint};
use sexton_core::{object::kubectl, rule::CheckedRule};

use super::{
    cluster_flags::ClusterFlags,
    consent::Consent,
    journal_flags::JournalLocation,
    program,
    scan_flags::{ScanFlags, ScanResult},
    signal::stop_signal,
};
use crate::{
    clean::{
        Candidate, Choice, Cleaner, Outcomes, Shortlist, candidates, permissions, plan::PlanFile,
        spare,
    },
    render::{
        clean::{Preview, Summary, Words},
        failure::Failure,
        listing::Layout,
        output::{self, counted},
        terminal::{Screen, with_progress},
    },
    scan::{Extent, ScanInput},
    source::cluster::{Cluster, ClusterId},
    state::journal::{Secrets, approver_in_run, local},
};

const EXAMPLES: &str = "\
It scans, shows what it would delete, and asks. Each object is then proved again, and copied to a
journal on this machine. It needs no operator, and leaves nothing in the cluster but the
snapshots of the claims that it deletes.

Examples:
  sexton clean
  sexton clean -n shop --rules finished-jobs,helm-history
  sexton scan -o plan > plan.txt
  sexton clean --plan plan.txt --yes";

/// Delete the garbage that a scan finds, once, after asking
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_args = adapt)]
pub(super) struct Args {
    /// Also delete what is only for review
    #[arg(long, conflicts_with = "plan")]
    review: bool,
    /// Delete only what this file lists; `scan -o plan` writes it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "selector")]
    plan: Option<PathBuf>,
    /// Do not ask. What cannot be undone is spared, unless --irreversible is given too
    #[arg(long, short)]
    yes: bool,
    /// Agree to the deletes that cannot be undone, such as those of Namespaces and load balancers
    #[arg(long)]
    irreversible: bool,
    /// Where to keep the copies [default: under your state home, for 30 days]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    journal: Option<JournalLocation>,
    /// Whether a Secret's data is copied
    #[arg(long, env = "SEXTON_JOURNAL_SECRETS", default_value = "copy", value_name = "WHAT")]
    journal_secrets: Secrets,
    #[command(flatten)]
    find: ScanFlags,
}

fn adapt(flag: Arg) -> Arg {
    match flag.get_long() {
        Some("dry-run") => {
            flag.hide(false).help_heading(None).help("Prove each object, and delete nothing")
        }
        Some("delete-busy-nodes" | "snapshot") => flag.hide(false),
        Some("from") => flag.hide(true),
        _ => flag,
    }
}

pub(super) async fn execute(flags: &ClusterFlags, args: Args) -> Result<(), Failure> {
    let plan = args.plan.as_deref().map(PlanFile::load).transpose().map_err(Failure::Usage)?;
    let ScanInput::Cluster(cluster) = args.find.input.open(flags).await? else {
        return Err(Failure::Usage("clean works on a cluster, and does not take --from".into()));
    };
    let id = ClusterId::of(&cluster).await;
    if let Some(plan) = plan.as_ref().filter(|plan| !plan.cluster.is(&id)) {
        return Err(Failure::Usage(format!(
            "the plan was made for another cluster, at {}; choose that one with --context, \
             or make a new plan",
            plan.cluster.address
        )));
    }
    let directory = match &args.journal {
        None => local::for_writing(&id).map_err(Failure::Usage)?,
        Some(JournalLocation::Directory(path)) => path.clone(),
        Some(other) => {
            return Err(Failure::Usage(format!("--journal: give a directory, not `{other}`")));
        }
    };

    let found = args.search(&cluster, plan.as_ref()).await?;
    let summary = Summary::new(&found.findings, args.journal_secrets);
    let findings = &found.findings.found;
    let going = match &plan {
        Some(plan) => candidates::of_plan(plan, &found.rules, findings).map_err(Failure::Usage)?,
        None => findings.iter().map(Candidate::from).collect(),
    };
    let mut list = Shortlist { going, settled: Vec::new() };
    spare::what_is_not_ours(&cluster, &mut list).await;
    spare::what_is_held(&mut list);
    for (refusal, count) in permissions::screen(&cluster, &mut list).await {
        output::warning(&format!("{refusal}, so {} must stay", counted(count, "object")));
    }

    let by = args.find.by;
    let now = found.scanner.now;
    let screen = Screen::of_stdout();
    let preview = Preview {
        rules: &found.findings.rules,
        layout: Layout { by, prices: &found.prices, now, screen, may_abridge: false },
        secrets: args.journal_secrets,
    };
    let dry_run = args.find.input.rules.dry_run;
    Consent { cluster: &id, preview }.put(&mut list, args.yes || dry_run, args.irreversible)?;
    spare::what_holds_the_rest(findings, &mut list);

    let run = format!("{:08x}", fastrand::u32(..));
    if !list.going.is_empty() {
        let cleaner = Cleaner {
            source: found.scanner.source.clone(),
            clock: cluster.api().clock(),
            journal: (!dry_run).then(|| local::open(directory)).transpose()?,
            secrets: args.journal_secrets,
            delete_busy_nodes: args.find.input.clouds.delete_busy_nodes,
            agreed_losses: list
                .going
                .iter()
                .filter(|it| args.irreversible || it.is_irreversible(args.journal_secrets))
                .map(|it| it.choice.id.uid.clone())
                .collect(),
            approver: approver_in_run(&cluster.user().await, &run),
        };
        // A directory that was named may be someone else's to expire.
        if args.journal.is_none()
            && let Err(error) = cleaner.expire_journal().await
        {
            output::warning(&error.to_string());
        }
        clean(cleaner, &mut list).await?;
    }
    let journal =
        args.journal.map(|path| format!(" --journal {}", kubectl::quoted(&path.to_string())));
    let undo_flags = format!("--run {run}{}", journal.unwrap_or_default());
    let words = Words {
        program: program::name().to_string(),
        run: undo_flags,
        cluster: flags.words(),
        clouds: args.find.input.clouds.words(),
    };
    summary.conclude(&list.settled, &found.prices, &words)
}

impl Args {
    async fn search(
        &self,
        cluster: &Cluster,
        plan: Option<&PlanFile>,
    ) -> Result<ScanResult, Failure> {
        let is_planned = |rule: &str| plan.is_none_or(|plan| plan.uses(rule));
        let choose = |rules: &mut Vec<Arc<CheckedRule>>| match plan {
            None => rules.retain(|rule| self.review || !rule.is_advisory),
            // Only what is for review can hold other findings, whose lines may have been struck out.
            Some(plan) if rules.iter().any(|it| it.is_advisory && plan.uses(&it.name)) => {}
            Some(plan) => rules.retain(|rule| plan.uses(&rule.name)),
        };
        let input = ScanInput::Cluster(cluster.clone());
        let mut found = self.find.find(input, Some(Extent::WhatRulesList), choose).await?;
        found.findings.rules.retain(|rule| is_planned(&rule.name));
        if found.rules.is_empty() && plan.is_none() {
            output::warning(
                "no rule is in use; those that only find things for review need --review",
            );
        }
        found.absent.take().map_or(Ok(found), |problem| Err(Failure::Usage(problem)))
    }
}

/// From here on Ctrl-C lets the deletes in flight end, so that the summary is true.
async fn clean(cleaner: Cleaner, list: &mut Shortlist<'_>) -> Result<(), Failure> {
    let stop = stop_signal()?;
    let choices: Vec<Choice> = list.going.iter().map(|it| it.choice.clone()).collect();
    let outcomes = Arc::new(Outcomes::new(choices.iter().map(|it| it.id.uid.clone())));
    let progress = || format!("cleaning: {} of {}", outcomes.reached(), choices.len());
    with_progress(progress, cleaner.clean(&choices, &stop, &outcomes)).await;
    list.settle_each(|it| Some(outcomes.of(&it.choice.id.uid)));
    Ok(())
}
