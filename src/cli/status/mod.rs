//! `sexton status`: what each rule is doing, and what holds it.

mod marked;
mod presence;

use jiff::Timestamp;
use serde::Serialize;
use sexton_core::{judge::Counts, rule::Mode};

use self::{marked::Marked, presence::Presence};
use super::{
    cluster_flags::ClusterFlags,
    failure::Failure,
    instance::Instance,
    output::{self, Format},
    rule_flags::dns_label,
    state_flags::StateFlags,
};
use crate::state::{Held, HeldObject, HeldSummary, Orders, Pause, Signature, State, Status};

const EXAMPLES: &str = "\
Examples:
  sexton status
  sexton status finished-jobs -n shop
  sexton status cilium-nodes -o json";

/// Show what each rule of the operator is doing, and what holds it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// One rule, with the objects that it has marked and when each may go
    rule: Option<String>,
    /// Only the marked objects in this namespace
    #[arg(short, long, value_name = "NAME", value_parser = dns_label, requires = "rule")]
    namespace: Option<String>,
    /// How to print it
    #[arg(long, short, value_enum, default_value_t, value_name = "FORMAT")]
    output: Format,
    #[command(flatten)]
    state: StateFlags,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Overview<'a> {
    namespace: &'a str,
    instance: &'a str,
    leader: &'a str,
    /// When the report last changed.
    reported_at: Option<Timestamp>,
    operator: Presence,
    journal: &'a str,
    /// False while there are orders that no leader has put in force.
    acknowledged: bool,
    rules: Vec<RuleRow<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RuleRow<'a> {
    name: &'a str,
    mode: Option<Mode>,
    state: &'static str,
    reason: &'a str,
    #[serde(flatten)]
    counts: Counts,
    held: Option<Holding<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    marked: Option<Marked>,
    paused: Option<Pause>,
    approved: usize,
    approval: Option<&'a Signature>,
}

#[derive(Serialize)]
struct Holding<'a> {
    #[serde(flatten)]
    summary: HeldSummary,
    #[serde(skip_serializing_if = "Option::is_none")]
    objects: Option<&'a [HeldObject]>,
}

pub(super) async fn execute(
    cluster: &ClusterFlags,
    Args { rule, namespace, output, state }: Args,
) -> Result<(), Failure> {
    let instance = Instance::find(cluster, &state).await?;
    let status = &instance.status().await?.ok_or_else(|| {
        Failure::Failed("the status is lost or damaged; a running operator writes it again".into())
    })?;
    let operator = Presence::of(&instance, status).await;
    let held = match &rule {
        Some(rule) => {
            instance.check_name(rule).await?;
            instance.held(rule).await?
        }
        None => None,
    };
    let orders = instance.orders(Some(status)).await?;
    let names = status.names().filter(|name| rule.as_ref().is_none_or(|rule| rule == name));
    let mut rules: Vec<_> =
        names.map(|name| RuleRow::new(name, status, &orders, held.as_ref())).collect();
    if let Some(row) = rules.first_mut().filter(|_| rule.is_some()) {
        let version = status.rules.get(row.name).map(|report| &report.rule_version);
        let upcoming =
            instance.upcoming(row.name).await?.filter(|it| Some(&it.rule_version) == version);
        row.marked = Some(Marked::new(upcoming.unwrap_or_default(), namespace.as_deref()));
    }
    if let Presence::Stopped { .. } = operator {
        let active = rules.iter_mut().filter(|rule| rule.state == State::Active.as_str());
        active.for_each(|rule| rule.state = "stopped");
    }
    let overview = Overview {
        namespace: &instance.location.namespace,
        instance: &instance.location.instance,
        leader: &status.leader,
        reported_at: status.reported_at,
        operator,
        journal: &status.journal,
        acknowledged: status.acknowledged >= orders.serial,
        rules,
    };
    output.print(&overview, || {
        overview.show(&orders, &instance.location.flags(), instance.now())?;
        overview
            .rules
            .iter()
            .flat_map(|rule| &rule.marked)
            .try_for_each(|it| it.show(instance.now()))
    })
}

impl<'a> RuleRow<'a> {
    fn new(name: &'a str, status: &'a Status, orders: &'a Orders, held: Option<&'a Held>) -> Self {
        let (report, paused) =
            (status.rules.get(name), orders.pause(None).or(orders.pause(Some(name))));
        // A rule reports at the end of a sweep, and the orders may have changed since.
        let (state, reason) = match report.map(|report| (report.state, report)) {
            None => ("starting", ""),
            Some((State::Paused, _)) if paused.is_none() => ("resuming", ""),
            Some((State::Paused, _)) => (State::Paused.as_str(), ""),
            Some((state, report)) => (state.as_str(), report.reason.as_str()),
        };
        let is_stopped = paused.is_some()
            && report
                .is_none_or(|report| report.mode == Mode::Delete && report.state < State::Paused);
        let summary = held.map(Held::summary).or_else(|| report?.held.clone());
        Self {
            name,
            mode: report.map(|report| report.mode),
            state: if is_stopped { State::Paused.as_str() } else { state },
            reason: if is_stopped { "" } else { reason },
            counts: report.map(|report| report.counts).unwrap_or_default(),
            held: summary.map(|summary| Holding { summary, objects: held.map(|h| &h.shown[..]) }),
            marked: None,
            paused,
            approved: report.map_or(0, |report| report.approved),
            approval: orders.approvals.get(name).map(|approval| &approval.signature),
        }
    }

    fn row(&self) -> [String; 7] {
        let Counts { kept, orphans, unknown, .. } = self.counts;
        let held = self.held.as_ref().map_or(0, |held| held.summary.count);
        let mode = self.mode.map_or("-".into(), |mode| format!("{mode:?}"));
        let [kept, orphans, unknown, held] = [kept, orphans, unknown, held].map(|n| n.to_string());
        [self.name.into(), mode, self.state.into(), kept, orphans, unknown, held]
    }

    /// Each thing that holds the rule, with what releases it.
    fn remarks(&self, orders: &Orders, flags: &str) -> Vec<String> {
        let (name, mut remarks) = (self.name, Vec::new());
        if !self.reason.is_empty() {
            remarks.push(format!("{name}: {}", self.reason));
        }
        if let Some(pause) = orders.pause(Some(name)) {
            remarks
                .push(format!("{name}: paused {pause}; `sexton resume {name} {flags}` ends that"));
        }
        // The reason tells of the brake, unless something weightier holds the rule too.
        if let Some(held) = self.held.as_ref().filter(|_| self.state != State::Brake.as_str()) {
            remarks.push(format!(
                "{name}: the brake holds {}; if that is right, run `sexton approve {name} {flags}`",
                output::counted(held.summary.count, "object")
            ));
        }
        if let Some(Signature { by, at }) = self.approval.filter(|_| self.approved > 0) {
            let objects = output::counted(self.approved, "object");
            remarks.push(format!("{name}: {objects} approved by {by} at {at:.0}"));
        }
        remarks
    }
}

impl Overview<'_> {
    fn show(&self, orders: &Orders, flags: &str, now: Timestamp) -> Result<(), Failure> {
        let Self { namespace, instance, leader, journal, .. } = self;
        let ago = self.reported_at.map(|at| format!(" {} ago", output::age(at, now)));
        let ago = ago.unwrap_or_default();
        output::sentence(&format!(
            "Instance {instance} in {namespace}, as last reported by {leader}{ago}. Journal: {journal}."
        ))?;
        output::sentence(&self.operator.sentence(now))?;
        output::line("")?;
        let header = ["RULE", "MODE", "STATE", "KEPT", "ORPHANS", "UNKNOWN", "HELD"];
        output::table(header, self.rules.iter().map(RuleRow::row))?;

        let mut remarks = Vec::new();
        if !self.acknowledged {
            remarks
                .push("No leader has acknowledged the last order. Is the operator running?".into());
        }
        if let Some(pause) = orders.pause(None) {
            remarks
                .push(format!("Every rule is paused {pause}; `sexton resume {flags}` ends that"));
        }
        remarks.extend(self.rules.iter().flat_map(|rule| rule.remarks(orders, flags)));
        if !remarks.is_empty() {
            output::line("")?;
        }
        remarks.iter().try_for_each(|remark| output::sentence(remark))
    }
}
