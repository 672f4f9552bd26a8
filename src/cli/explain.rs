//! `sexton explain`: each rule's verdict on one object, and its evidence.

use std::fmt;

use serde::{Serialize, Serializer};
use sexton_core::{
    object::{CloudType, Key, Kind, Scope, Uid},
    rule::Mode,
};

use super::{
    cluster_flags::ClusterFlags,
    failure::Failure,
    look_flags::{Chosen, Input, LookFlags},
    output::{self, Format},
    rule_flags::dns_label,
    terminal::{ALARM, DOUBT, FAINT, GOOD, PLAIN, STRONG, Screen},
};
use crate::{
    render::scan::{causes::write_causes, document::StuckObject},
    scan::{Explanation, Outcome, Search, stuck::Stuck},
    source::{Error, Query},
};

const EXAMPLES: &str = "\
Examples:
  sexton explain cm/settings -n shop
  sexton explain jobs.batch/backup -o json
  sexton explain ConfigMap shop/settings       as `scan` prints it";

/// Show why one object stays or goes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The object, with its kind as kubectl takes it: cm/a, configmaps/a, ConfigMap/a, jobs.batch/a
    #[arg(value_name = "KIND/NAME")]
    object: String,
    /// The name, if only the kind came before
    #[arg(value_name = "[NAMESPACE/]NAME")]
    name: Option<String>,
    /// The object's namespace [default: the context's]
    #[arg(short, long, value_name = "NAME", value_parser = dns_label)]
    namespace: Option<String>,
    /// How to print the result
    #[arg(short, long, value_enum, default_value_t, value_name = "FORMAT")]
    output: Format,
    #[command(flatten)]
    look: LookFlags,
}

#[derive(Serialize)]
struct Explained<'a> {
    kind: &'a str,
    namespace: &'a str,
    name: &'a str,
    uid: Uid,
    rules: Vec<Explanation>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_in_a_scan")]
    stuck: Option<Stuck>,
}

fn as_in_a_scan<S: Serializer>(stuck: &Option<Stuck>, serializer: S) -> Result<S::Ok, S::Error> {
    stuck.as_ref().map(StuckObject::new).serialize(serializer)
}

pub(super) async fn execute(cluster: &ClusterFlags, args: Args) -> Result<(), Failure> {
    let Args { look, output, .. } = &args;
    let words = [Some(args.object.as_str()), args.name.as_deref()];
    let parts: Vec<&str> = words.into_iter().flatten().flat_map(|word| word.split('/')).collect();
    let (word, namespace, name) = split(&parts, args.namespace.as_deref())?;

    let input = look.input(cluster).await?;
    let (kind, scope) = resolve(&input, word).await?;
    let namespace = namespace.unwrap_or(match &input {
        Input::Cluster(cluster) => cluster.api().default_namespace(),
        Input::Files(_) => "default",
    });
    let namespace = &namespace.to_owned();
    // Narrowed, it needs no permission in other namespaces unless a keeper could be there.
    let within = (scope == Some(Scope::Namespaced)).then_some(namespace.as_str());
    let Chosen { mut rules, invalid } = look.rules(&input, within).await?;
    for Outcome { name, reason, .. } in invalid {
        output::warning(&format!(
            "the Rule {name} is invalid, and left out: {}",
            reason.unwrap_or_default()
        ));
    }
    rules
        .iter_mut()
        .for_each(|rule| *rule = rule.for_kind(&kind).map_or_else(|| rule.clone(), Into::into));
    rules.retain(|rule| *rule.kind() == kind);
    let absent = look.absent_namespaces(&input, within).await;
    absent.iter().for_each(|problem| output::warning(problem));
    let scan_source = look.scan_source(input, &rules, Some(namespace)).await?;
    scan_source.warn_of(&rules).await;

    let is_namespaced = scan_source.source.discover(&kind).await? == Scope::Namespaced;
    let key = Key::new(if is_namespaced { namespace } else { "" }, name);
    let query = Query { whole: false, ..Query::new(&kind, key.namespace()) };
    let object = scan_source.source.read(&query, name).await?.ok_or_else(|| {
        let within =
            if is_namespaced { format!(" in namespace {namespace}") } else { String::new() };
        Failure::Failed(format!("there is no {kind} named {name}{within}"))
    })?;
    let rules = scan_source.with_progress(scan_source.scanner().explain(&rules, &object)).await;
    let stuck = scan_source.with_progress(scan_source.scanner().why_stuck(&kind, &object)).await;
    let (namespace, name) = (object.namespace(), object.name());
    let explained =
        Explained { kind: kind.name(), namespace, name, uid: object.uid(), rules, stuck };
    output.print(&explained, || output::line(&explained))
}

/// The kind, the namespace if one is given, and the name.
fn split<'a>(
    parts: &[&'a str],
    flag: Option<&'a str>,
) -> Result<(&'a str, Option<&'a str>, &'a str), Failure> {
    match *parts {
        [kind, name] if !parts.contains(&"") => Ok((kind, flag, name)),
        [_, namespace, _] if flag.is_some_and(|flag| flag != namespace) => {
            Err(Failure::Usage(format!("-n names another namespace than `{namespace}`")))
        }
        [kind, namespace, name] if !parts.contains(&"") => Ok((kind, Some(namespace), name)),
        _ => Err(Failure::Usage("name one object as KIND/NAME, such as cm/settings".into())),
    }
}

/// The kind, and its scope if a cluster has told it.
async fn resolve(input: &Input, word: &str) -> Result<(Kind, Option<Scope>), Failure> {
    if let Some(kind) = CloudType::all().map(Kind::from).find(|kind| kind.is_called(word)) {
        return Ok((kind, None));
    }
    match input {
        Input::Cluster(cluster) => match cluster.resolve(word).await {
            Ok((kind, scope)) => Ok((kind, Some(scope))),
            Err(Error::Absent(problem)) => Err(Failure::Usage(problem)),
            Err(error) => Err(error.into()),
        },
        Input::Files(saved) => {
            let found = saved.kinds().filter(|kind| kind.is_called(word)).min();
            let found = found.map(|kind| (kind.clone(), None));
            found.ok_or_else(|| Failure::Failed(format!("the files hold no kind `{word}`")))
        }
    }
}

impl fmt::Display for Explained<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (screen, kind) = (Screen::of_stdout(), self.kind);
        let title = format!("{kind} {}", Key::new(self.namespace, self.name));
        write!(f, "{}", screen.paint(STRONG, &title))?;
        if let Some(Stuck { since, causes, .. }) = &self.stuck {
            write!(f, "\n\n{}: terminating since {since:.0}", screen.paint(ALARM, "stuck"))?;
            write_causes(f, screen, causes)?;
        }
        if self.rules.is_empty() {
            return write!(f, "\n\nNo rule looks at {} objects.", screen.paint(PLAIN, kind));
        }
        for Explanation { name, mode, grace, verdict, reason, keepers } in &self.rules {
            let style = match *verdict {
                "keep" => GOOD,
                "orphan" => ALARM,
                "unknown" | "review" => DOUBT,
                _ => FAINT,
            };
            let words = if *verdict == "review" { "for review" } else { verdict };
            write!(f, "\n\n{}: {}", screen.paint(STRONG, name), screen.paint(style, words))?;
            write!(f, "\n  {}", screen.wrap(PLAIN, reason, 2, 2))?;
            let mut lines: Vec<_> = keepers.iter().flat_map(evidence).collect();
            lines.sort_by_key(|(finding, _)| *finding);
            lines.dedup();
            if lines.first().is_some_and(|(finding, _)| *finding == Finding::Keeper) {
                lines.retain(|(finding, _)| *finding == Finding::Keeper);
            }
            for (finding, text) in lines {
                let (label, style) = match finding {
                    Finding::Keeper => ("kept by", GOOD),
                    Finding::Doubt => ("unknown", DOUBT),
                    Finding::Nothing => ("found no", FAINT),
                    Finding::NotInstalled => ("skipped", FAINT),
                };
                let label = screen.paint(style, &format!("{label:8}"));
                write!(f, "\n    {label} {}", screen.wrap(PLAIN, &text, 13, 13))?;
            }
            if matches!(*verdict, "orphan" | "review") {
                let fate = match mode {
                    Mode::Report => "The rule only reports it.".to_owned(),
                    Mode::Delete if grace.0.is_zero() => {
                        "Where the rule runs, it is deleted unless the brake holds.".to_owned()
                    }
                    Mode::Delete => format!(
                        "Where the rule runs, it is deleted after a grace of {grace}, unless the brake holds."
                    ),
                };
                write!(f, "\n  {}", screen.wrap(FAINT, &fate, 2, 2))?;
            }
        }
        Ok(())
    }
}

/// In the order of printing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Finding {
    Keeper,
    Doubt,
    Nothing,
    NotInstalled,
}

fn evidence(search: &Search) -> Vec<(Finding, String)> {
    let Search { kind, namespace, named, conditional, installed, found, error } = search;
    // A search says the kind of what it has found.
    if kind == "*" && !found.is_empty() {
        return found.iter().map(|found| (Finding::Keeper, found.clone())).collect();
    }
    let kind = if kind == "*" { "object of any kind" } else { kind };
    if !found.is_empty() {
        return found.iter().map(|key| (Finding::Keeper, format!("{kind} {key}"))).collect();
    }
    let within = match namespace.as_str() {
        "" => "anywhere".to_owned(),
        namespace => format!("in namespace {namespace}"),
    };
    let condition = if *conditional { " and that meets its `when`" } else { "" };
    vec![match (error, named) {
        _ if !installed => (Finding::NotInstalled, format!("{kind} is not installed")),
        (Some(error), _) => (Finding::Doubt, format!("{kind}: {error}")),
        (None, Some(name)) if *conditional => {
            (Finding::Nothing, format!("{kind} named {name} that meets its `when`, {within}"))
        }
        (None, Some(name)) => (Finding::Nothing, format!("{kind} named {name}, {within}")),
        (None, None) => {
            (Finding::Nothing, format!("{kind} that refers to it{condition}, {within}"))
        }
    }]
}
