//! `sexton clean`: deletes, once, what a person has seen and agreed to.

mod candidates;
mod consent;
mod permissions;
mod spare;
mod summary;

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use clap::{Arg, ValueHint};
use sexton_core::{object::kubectl, rule::CheckedRule};

use self::{
    candidates::Candidate,
    consent::Question,
    summary::{Summary, Words},
};
use super::{
    archive::approver_in_run,
    cluster_flags::ClusterFlags,
    failure::Failure,
    find_flags::{FindFlags, Found},
    journal_flags::Location,
    listing::Layout,
    local_journal,
    look_flags::Input,
    output,
    plan_file::PlanFile,
    signal::stop_signal,
    terminal::{Screen, with_progress},
};
use crate::{
    clean::cleaner::{Choice, Cleaner, Outcome},
    scan::Extent,
    source::{
        Clock, Source,
        cluster::{Cluster, ClusterId},
    },
    state::{
        Leadership, MemoryStore,
        journal::{Directory, Journal, Secrets},
    },
    sweep::Settings,
    world::World,
};

const REQUESTS_AT_ONCE: usize = 16;
const RETENTION: Duration = Duration::from_secs(30 * 24 * 60 * 60);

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
    journal: Option<Location>,
    /// Whether a Secret's data is copied
    #[arg(long, env = "SEXTON_JOURNAL_SECRETS", default_value = "copy", value_name = "WHAT")]
    journal_secrets: Secrets,
    #[command(flatten)]
    find: FindFlags,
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
    let Input::Cluster(cluster) = args.find.look.input(flags).await? else {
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
        None => local_journal::for_writing(&id)?,
        Some(Location::Directory(path)) => path.clone(),
        Some(other) => {
            return Err(Failure::Usage(format!("--journal: give a directory, not `{other}`")));
        }
    };

    let found = args.search(&cluster, plan.as_ref()).await?;
    let mut summary = Summary::new(&found.findings, args.journal_secrets);
    let candidates = match &plan {
        Some(plan) => candidates::of_plan(plan, &found).map_err(Failure::Usage)?,
        None => found.findings.found.iter().map(Candidate::from).collect(),
    };
    let candidates = spare::what_is_not_ours(&cluster, candidates, &mut summary).await;
    let candidates = permissions::screen(&cluster, candidates, &mut summary).await;
    let (by, now, screen) = (args.find.by, found.scan_source.scanner().now, Screen::of_stdout());
    let question = Question {
        cluster: &id,
        rules: &found.findings.rules,
        layout: Layout { by, prices: &found.prices, now, screen, may_abridge: false },
        secrets: args.journal_secrets,
    };
    let dry_run = args.find.look.rules.dry_run;
    let agreed = question.put(candidates, args.yes || dry_run, args.irreversible, &mut summary)?;
    let agreed = spare::what_holds_the_rest(&found.findings.found, agreed, &mut summary);

    let run = format!("{:08x}", fastrand::u32(..));
    if !agreed.is_empty() {
        if !dry_run {
            local_journal::create(&directory)?;
        }
        let approver = approver_in_run(&cluster.user().await, &run);
        let cleaner =
            args.cleaner(&cluster, found.scan_source.source.clone(), directory, approver).await;
        let outcomes = clean(cleaner, &agreed).await?;
        agreed.into_iter().zip(outcomes).for_each(|(it, outcome)| summary.add(it, outcome));
    }
    let journal =
        args.journal.map(|path| format!(" --journal {}", kubectl::quoted(&path.to_string())));
    let undo_flags = format!("--run {run}{}", journal.unwrap_or_default());
    let words =
        Words { run: undo_flags, cluster: flags.words(), clouds: args.find.look.clouds.words() };
    summary.conclude(&found.prices, &words)
}

impl Args {
    async fn search(&self, cluster: &Cluster, plan: Option<&PlanFile>) -> Result<Found, Failure> {
        let is_planned = |rule: &str| plan.is_none_or(|plan| plan.uses(rule));
        let choose = |rules: &mut Vec<Arc<CheckedRule>>| match plan {
            None => rules.retain(|rule| self.review || !rule.is_advisory),
            // Only what is for review can hold other findings, whose lines may have been struck out.
            Some(plan) if rules.iter().any(|it| it.is_advisory && plan.uses(&it.name)) => {}
            Some(plan) => rules.retain(|rule| plan.uses(&rule.name)),
        };
        let input = Input::Cluster(cluster.clone());
        let mut found = self.find.find(input, Some(Extent::WhatRulesList), choose).await?;
        found.findings.rules.retain(|rule| is_planned(&rule.name));
        if found.rules.is_empty() && plan.is_none() {
            output::warning(
                "no rule is in use; those that only find things for review need --review",
            );
        }
        found.absent.take().map_or(Ok(found), |problem| Err(Failure::Usage(problem)))
    }

    async fn cleaner(
        &self,
        cluster: &Cluster,
        source: Arc<dyn Source>,
        directory: PathBuf,
        approver: String,
    ) -> Cleaner {
        let dry_run = self.find.look.rules.dry_run;
        let storage = Arc::new(Directory(directory));
        let journal =
            (!dry_run).then_some(Journal { storage, retention: RETENTION, budget: usize::MAX });
        let clock: Arc<dyn Clock> = cluster.api().clock();
        // A directory that was named may be someone else's to expire.
        if let (Some(journal), None, Some(now)) = (&journal, &self.journal, clock.now())
            && let Err(error) = journal.expire(now).await
        {
            output::warning(&error.to_string());
        }
        let world = World {
            source,
            clock,
            store: Arc::new(MemoryStore::default()),
            journal,
            leadership: Leadership::Unopposed,
            metrics: Arc::default(),
            health: Arc::default(),
            notices: None,
        };
        let settings = Settings {
            concurrency: REQUESTS_AT_ONCE,
            delete_busy_nodes: self.find.look.clouds.delete_busy_nodes,
            secrets: Some(self.journal_secrets),
            identity: String::new(),
            journal: String::new(),
            instance_flags: String::new(),
        };
        Cleaner { world, settings, approver, dry_run }
    }
}

/// From here on Ctrl-C lets the deletes in flight end, so that the summary is true.
async fn clean(cleaner: Cleaner, agreed: &[Candidate<'_>]) -> Result<Vec<Outcome>, Failure> {
    let (stop, done) = (stop_signal()?, Arc::new(AtomicUsize::new(0)));
    let choices: Vec<Choice> = agreed.iter().map(|it| it.choice.clone()).collect();
    let counter = done.clone();
    let work =
        cleaner.clean(&choices, &stop, Arc::new(move |n| counter.store(n, Ordering::Relaxed)));
    let progress = || format!("cleaning: {} of {}", done.load(Ordering::Relaxed), choices.len());
    Ok(with_progress(progress, work).await)
}
