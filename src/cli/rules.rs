//! `sexton rules`: the built-in rules, and a check of one's own. It needs no cluster.

use std::{collections::BTreeMap, path::PathBuf};

use clap::{Subcommand, ValueHint};
use serde::Serialize;
use sexton_core::{
    rule::{self, FileError, Invalid, Mode, Overrides, builtin},
    text::hint,
};

use crate::render::{
    failure::Failure,
    output::{self, Format},
};

const EXAMPLES: &str = "\
Examples:
  sexton rules list
  sexton rules show finished-jobs > my-jobs.yaml
  sexton rules check my-jobs.yaml";

/// List and show the built-in rules, or check your own
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(subcommand)]
    command: RulesCommand,
}

#[derive(Subcommand)]
enum RulesCommand {
    /// List the built-in rules
    List {
        /// How to print them
        #[arg(short, long, value_enum, default_value_t, value_name = "FORMAT")]
        output: Format,
    },
    /// Print a built-in rule as YAML
    Show {
        /// The rule's name
        name: String,
    },
    /// Check files of rules, and name the line of each mistake
    Check {
        /// The files, or directories of them; `-` is standard input
        #[arg(required = true, value_name = "FILE|DIR", value_hint = ValueHint::AnyPath)]
        files: Vec<PathBuf>,
        /// Fail for a warning too
        #[arg(long)]
        strict: bool,
    },
}

#[derive(Serialize)]
struct BuiltInRow {
    name: &'static str,
    default: bool,
    mode: Mode,
    target: String,
    description: String,
}

pub(super) fn execute(Args { command }: Args) -> Result<(), Failure> {
    match command {
        RulesCommand::List { output } => list(output),
        RulesCommand::Show { name } => show(&name),
        RulesCommand::Check { files, strict } => check(&files, strict),
    }
}

fn list(format: Format) -> Result<(), Failure> {
    let mut rules = Vec::new();
    for built_in in builtin::all() {
        for definition in built_in.definitions()? {
            let rule = definition.check(&Overrides::default())?;
            rules.push(BuiltInRow {
                name: built_in.name,
                default: built_in.by_default,
                mode: rule.mode,
                target: rule.kind().to_string(),
                description: rule.description,
            });
        }
    }
    let row = |rule: &BuiltInRow| {
        let runs = if rule.default { "default" } else { "opt-in" };
        [rule.name.into(), runs.into(), format!("{:?}", rule.mode), rule.description.clone()]
    };
    format.print(&BTreeMap::from([("rules", &rules)]), || {
        output::table(["NAME", "RUNS", "MODE", "COLLECTS"], rules.iter().map(row))
    })
}

fn show(name: &str) -> Result<(), Failure> {
    let rule = builtin::find(name).ok_or_else(|| {
        let hint = hint(name, builtin::all().map(|rule| rule.name));
        Failure::Usage(format!("there is no built-in rule `{name}`; {hint}"))
    })?;
    output::line(rule.yaml.trim_end())
}

/// Goes on after a mistake, so that one run shows them all.
fn check(paths: &[PathBuf], is_strict: bool) -> Result<(), Failure> {
    let mut mistakes = Vec::<FileError>::new();
    let mut homes = BTreeMap::new();
    let found = |path: &PathBuf| {
        rule::files_at(path).map_err(|error| mistakes.push(error)).unwrap_or_default()
    };
    let files: Vec<_> = paths.iter().flat_map(found).collect();
    for file in &files {
        for definition in rule::load(file).map_err(|error| mistakes.push(error)).unwrap_or_default()
        {
            let name = definition.name();
            let file = &definition.file;
            if let Some(first) = homes.insert(name.to_owned(), file.clone()) {
                let problem = format!("`{name}` is also the name of a rule in {first}; rename one");
                mistakes.push(definition.blame(&Invalid::new("metadata.name", problem)));
                continue;
            }
            match definition.check(&Overrides::default()) {
                Ok(rule) if is_strict && !rule.warnings.is_empty() => {
                    mistakes.extend(rule.warnings.iter().map(|it| definition.blame(it)));
                }
                Ok(rule) => {
                    for warning in &rule.warnings {
                        output::warning(&definition.blame(warning).to_string());
                    }
                    let verb = if rule.mode == Mode::Delete { "deletes" } else { "reports" };
                    let kind = rule.kind();
                    output::sentence(&format!(
                        "{file}: {name} is valid; it {verb} {kind} objects"
                    ))?;
                }
                Err(error) => mistakes.push(error),
            }
        }
    }
    let last = mistakes.pop();
    mistakes.into_iter().for_each(|mistake| _ = Failure::from(mistake).report());
    last.map_or(Ok(()), |mistake| Err(mistake.into()))
}
