//! `sexton rbac`: the least permissions for the operator, and for the people who work with it.

use std::{collections::BTreeMap, sync::Arc};

use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};
use k8s_openapi::api::rbac::v1::Subject;
use sexton_core::rule::{CheckedRule, Mode};

use super::{
    cluster_rules_flag::ClusterRulesFlag,
    failure::Failure,
    journal_flags::Location,
    output,
    rule_flags::{RuleFlags, Unasked, dns_label},
};
use crate::{
    rbac::owners,
    rbac::{ANY, Grant, Manifest, Need, Policy, Purpose, needs},
    state::{cluster::StateLocation, journal::Secrets},
};

const DEFAULT_ACCOUNT: &str = "sexton";

const EXAMPLES: &str = "\
Examples:
  sexton rbac --rules cilium-nodes --leader-elect | kubectl apply -f -
  sexton rbac --rules daemonsetjob-jobs --namespaces batch --cluster-rules=false
  sexton rbac --for approver --instance sexton --group platform
  sexton rbac --rule-file my-rule.yaml --aggregate-to sexton";

/// Print the least permissions that some rules need. It needs no cluster
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    grantee: GranteeFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    operator: OperatorFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For whom")]
struct GranteeFlags {
    /// Whose permissions
    #[arg(long = "for", value_enum, default_value_t, value_name = "WHOM")]
    part: Part,
    /// Bind them to this ServiceAccount [default for the operator: a new one named sexton]
    #[arg(long, value_name = "[NAMESPACE:]NAME", value_parser = account)]
    service_account: Vec<(Option<String>, String)>,
    /// Bind them to this user
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    user: Vec<String>,
    /// Bind them to this group
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    group: Vec<String>,
    /// Print only a ClusterRole for each rule, labelled so that this release of the chart takes it in
    #[arg(long, value_name = "INSTANCE", value_parser = dns_label)]
    #[arg(conflicts_with_all = ["part", "service_account", "user", "group"])]
    aggregate_to: Option<String>,
    /// Grant wildcards, which take in Secrets: `list` for keepers of kind '*', and what a target of kind '*' needs
    #[arg(long)]
    search_all_kinds: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// `run`
    #[default]
    Operator,
    /// `status`, and `scan` and `explain` with these rules
    Viewer,
    /// `status`, `approve`, `pause` and `resume`
    Approver,
    /// `status`, reading the journal, and `restore` for these rules
    Restorer,
}

#[derive(clap::Args)]
#[command(next_help_heading = "As given to `sexton run`")]
struct OperatorFlags {
    /// Where state is kept
    #[arg(long, env = "SEXTON_STATE_NAMESPACE", default_value = "sexton", value_name = "NAME", value_parser = dns_label)]
    state_namespace: String,
    /// Tells this installation's state from that of others
    #[arg(long, env = "SEXTON_INSTANCE", default_value = "default", value_name = "NAME", value_parser = dns_label)]
    instance: String,
    /// Where objects are copied before they are deleted
    #[arg(long, env = "SEXTON_JOURNAL", default_value = "cluster", value_name = "cluster|off|DIR")]
    journal: Location,
    /// Whether a Secret's data is copied; with `omit` no Secret can be brought back
    #[arg(long, env = "SEXTON_JOURNAL_SECRETS", value_name = "WHAT")]
    journal_secrets: Option<Secrets>,
    /// It holds a Lease
    #[arg(long, env = "SEXTON_LEADER_ELECT", value_parser = BoolishValueParser::new())]
    leader_elect: bool,
    #[command(flatten)]
    cluster_rules: ClusterRulesFlag,
    /// It does not look at the Pods of a machine
    #[arg(long, env = "SEXTON_DELETE_BUSY_NODES", value_parser = BoolishValueParser::new())]
    delete_busy_nodes: bool,
    /// Under --dry-run, it still writes its status
    #[arg(long, env = "SEXTON_WRITE_STATUS", value_parser = BoolishValueParser::new())]
    write_status: bool,
    /// It looks for an object's owner on its Namespace, under this key
    #[arg(long, env = "SEXTON_OWNER_FROM", value_delimiter = ',', value_name = "KEY")]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    owner_from: Vec<String>,
}

pub(super) fn execute(args: &Args) -> Result<(), Failure> {
    let rules = args.rules.rules(Unasked::Defaults, &args.rules.overrides())?;
    if !args.grantee.search_all_kinds {
        warn_of_wildcards(&rules, args.grantee.part);
    }
    rules.iter().for_each(|rule| super::rule_flags::warn_of(rule));
    let manifests = match &args.grantee.aggregate_to {
        Some(instance) => args.aggregated(&rules, instance),
        None => args.bound(&rules),
    };
    manifests.iter().try_for_each(|manifest| output::line("---").and(output::yaml(manifest)))
}

/// Names the rules that lack a wildcard, and what it would grant.
fn warn_of_wildcards(rules: &[Arc<CheckedRule>], part: Part) {
    let names = |lacks: fn(&CheckedRule) -> bool| {
        Vec::from_iter(rules.iter().filter(|it| lacks(it)).map(|it| &*it.name)).join(", ")
    };
    let (searchers, of_any_kind) = (names(searches), names(|rule| rule.is_of_any_kind));
    if part.judges() && !searchers.is_empty() {
        output::warning(&format!(
            "these roles do not cover the search of all kinds by {searchers}: an optional keeper \
             skips what it may not list, and any other keeps everything; --search-all-kinds \
             grants `list` on every kind, Secrets included"
        ));
    }
    if part != Part::Approver && !of_any_kind.is_empty() {
        output::warning(&format!(
            "these roles do not cover the targets of {of_any_kind}, which may be of any kind; \
             --search-all-kinds grants a target's verbs on every kind, Secrets included"
        ));
    }
}

fn searches(rule: &CheckedRule) -> bool {
    rule.keepers.iter().any(|keeper| keeper.kind().is_any())
}

impl Args {
    fn bound(&self, rules: &[Arc<CheckedRule>]) -> Vec<Manifest> {
        let OperatorFlags { state_namespace: home, instance, cluster_rules, .. } = &self.operator;
        let cluster_rules = cluster_rules.is_on(&self.rules);
        let part = self.grantee.part;
        let (mut manifests, mut subjects) = (Vec::new(), self.grantee.subjects(home));
        if part == Part::Operator && subjects.is_empty() {
            manifests.push(Manifest::service_account(DEFAULT_ACCOUNT, home));
            subjects.push(subject("ServiceAccount", DEFAULT_ACCOUNT, Some(home)));
        }

        let mut policies: BTreeMap<Option<String>, Policy> = BTreeMap::new();
        let mut grants = Vec::from_iter(rules.iter().flat_map(|rule| self.grants(rule)));
        // A Rule object may have targets wherever the process may collect.
        if cluster_rules && self.reads_owners() {
            grants.extend(owners::to_read_namespaces(self.rules.overrides().namespaces.listed()));
        }
        for Grant { namespace, group, resource, verbs } in grants {
            policies.entry(namespace).or_default().allow(&verbs, &group, &resource);
        }
        if part == Part::Viewer {
            // A scan asks whether its namespace exists. A Role allows that of its own only.
            policies.values_mut().for_each(|policy| policy.allow(&["get"], "", "namespaces"));
        }
        let everywhere = policies.entry(None).or_default();
        // Whatever the rules here: a Rule object may search too.
        if self.grantee.search_all_kinds && part.judges() {
            everywhere.allow(&["list"], ANY, ANY);
        }
        match part {
            Part::Operator if cluster_rules => {
                everywhere.allow(&["list", "watch"], "sexton.dev", "rules");
                if self.writes_status() {
                    everywhere.allow(&["patch"], "sexton.dev", "rules/status");
                }
            }
            Part::Viewer if cluster_rules => {
                everywhere.allow(&["get", "list"], "sexton.dev", "rules");
            }
            _ => {}
        }

        let name = format!("sexton-{}:{home}:{instance}", part.name());
        for (namespace, policy) in policies {
            manifests.extend(policy.bound(&name, namespace.as_deref(), &subjects));
        }
        manifests.extend(self.state().bound(&format!("{name}:state"), Some(home), &subjects));
        manifests
    }

    fn aggregated(&self, rules: &[Arc<CheckedRule>], instance: &str) -> Vec<Manifest> {
        let role = |rule: &Arc<CheckedRule>| {
            let mut policy = Policy::default();
            for grant in self.grants(rule) {
                policy.allow(&grant.verbs, &grant.group, &grant.resource);
            }
            if self.grantee.search_all_kinds && searches(rule) {
                policy.allow(&["list"], ANY, ANY);
            }
            policy.aggregated(&format!("sexton-rule:{instance}:{}", rule.name), instance)
        };
        rules.iter().filter_map(role).collect()
    }

    /// What is needed for one rule.
    fn grants(&self, rule: &CheckedRule) -> Vec<Grant> {
        let limit = rule.target_namespaces(rule.target.subject.likely_scope());
        // A rule with nothing within its reach is idle.
        if limit.as_ref().is_some_and(Vec::is_empty) {
            return Vec::new();
        }
        let (part, mut grants) = (self.grantee.part, Vec::new());
        let is_granted = |need: &Need| {
            self.serves(need.purpose, rule) && (need.group != ANY || self.grantee.search_all_kinds)
        };
        for need in needs(rule).into_iter().filter(is_granted) {
            let within = limit.clone().filter(|_| need.local);
            grants.extend(Grant::within(within, &need.verbs(part), &need.group, &need.resource));
        }
        if part == Part::Operator {
            grants.extend(owners::to_give_notice(rule));
        }
        if self.reads_owners() {
            grants.extend(owners::to_find_owners(rule));
        }
        // A price is not worth a ClusterRole to an installation that is kept to some namespaces.
        if part.judges() && self.rules.namespaces.is_empty() {
            grants.extend(owners::to_find_prices(rule));
        }
        grants
    }

    fn reads_owners(&self) -> bool {
        self.grantee.part.judges() && !self.operator.owner_from.is_empty()
    }

    fn writes_status(&self) -> bool {
        !self.rules.dry_run || self.operator.write_status
    }

    fn serves(&self, purpose: Purpose, rule: &CheckedRule) -> bool {
        let OperatorFlags { journal, journal_secrets, delete_busy_nodes, .. } = &self.operator;
        let is_omitted = rule.kind().is_core("Secret") && *journal_secrets == Some(Secrets::Omit);
        let mode = rule.mode;
        match (self.grantee.part, purpose) {
            (Part::Operator | Part::Viewer, Purpose::Judge) => true,
            (Part::Operator | Part::Viewer, Purpose::SpareBusy) => !delete_busy_nodes,
            (Part::Operator, Purpose::Delete) => mode == Mode::Delete,
            (Part::Operator, Purpose::LookAgain) => {
                mode == Mode::Delete && *journal != Location::Off && !is_omitted
            }
            // Whatever the mode: a rule that did harm is the first to be switched to Report.
            (Part::Restorer, Purpose::Restore) => true,
            _ => false,
        }
    }

    /// What is needed in the state namespace.
    fn state(&self) -> Policy {
        let OperatorFlags { instance, journal, leader_elect, .. } = &self.operator;
        let has_secrets = *journal == Location::Cluster;
        let mut policy = Policy::default();
        match self.grantee.part {
            Part::Operator if !self.writes_status() => {}
            Part::Operator => {
                policy.allow(&["get", "list", "watch", "create", "update"], "", "configmaps");
                if !self.rules.dry_run {
                    policy.allow(&["delete"], "", "configmaps");
                    policy.allow(&["create", "patch"], "", "events");
                    if has_secrets {
                        policy.allow(&["get", "list", "create", "delete"], "", "secrets");
                    }
                }
                if *leader_elect {
                    let (group, lease) =
                        ("coordination.k8s.io", StateLocation::object_name(instance, "leader"));
                    // RBAC cannot limit a create to a name.
                    policy.allow(&["create"], group, "leases");
                    policy.allow_one(&["get", "update"], group, "leases", lease);
                }
            }
            person => {
                policy.allow(&["get", "list"], "", "configmaps");
                let lease = StateLocation::object_name(instance, "leader");
                policy.allow_one(&["get"], "coordination.k8s.io", "leases", lease);
                if person == Part::Approver {
                    let orders = StateLocation::object_name(instance, "orders");
                    policy.allow_one(&["update"], "", "configmaps", orders);
                }
                if person == Part::Restorer && has_secrets {
                    policy.allow(&["get", "list"], "", "secrets");
                }
            }
        }
        policy
    }
}

impl Need {
    /// Only the operator watches.
    fn verbs(&self, part: Part) -> Vec<&'static str> {
        let is_used = |verb: &&str| part == Part::Operator || *verb != "watch";
        self.verbs.iter().copied().filter(is_used).collect()
    }
}

impl Part {
    fn judges(self) -> bool {
        matches!(self, Self::Operator | Self::Viewer)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Operator => "operator",
            Self::Viewer => "viewer",
            Self::Approver => "approver",
            Self::Restorer => "restorer",
        }
    }
}

impl GranteeFlags {
    fn subjects(&self, home: &str) -> Vec<Subject> {
        let accounts = self.service_account.iter().map(|(namespace, name)| {
            subject("ServiceAccount", name, Some(namespace.as_deref().unwrap_or(home)))
        });
        let users = self.user.iter().map(|name| subject("User", name, None));
        let groups = self.group.iter().map(|name| subject("Group", name, None));
        accounts.chain(users).chain(groups).collect()
    }
}

fn subject(kind: &str, name: &str, namespace: Option<&str>) -> Subject {
    Subject {
        api_group: namespace.is_none().then(|| "rbac.authorization.k8s.io".into()),
        kind: kind.into(),
        name: name.into(),
        namespace: namespace.map(str::to_owned),
    }
}

fn account(text: &str) -> Result<(Option<String>, String), String> {
    let (namespace, name) = match text.split_once(':') {
        Some((namespace, name)) => (Some(dns_label(namespace)?), name),
        None => (None, text),
    };
    let labels: Vec<_> = name.split('.').map(dns_label).collect::<Result<_, _>>()?;
    Ok((namespace, labels.join(".")))
}
