//! Which rules, and what to change about them.

use std::{collections::BTreeMap, path::PathBuf, str::FromStr, sync::Arc};

use clap::builder::BoolishValueParser;
use sexton_core::{
    object::{Namespaces, is_namespace_name, is_namespace_pattern},
    rule::{
        self, BrakeOverride, CheckedRule, Definition, Invalid, KeeperSpec, Mode, Overrides,
        RuleOverride, SnapshotOverride, SnapshotSpec, builtin,
    },
    text::{Period, hint},
};

use crate::render::failure::Failure;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// The built-in rules to use, or `none`; `sexton rules list` shows them. Scan, explain and clean also take Rule objects
    #[arg(long, env = "SEXTON_RULES", value_delimiter = ',', value_name = "NAME,…")]
    rules: Option<Vec<String>>,
    /// A file of rules, or a directory of such files. Without --rules, only the files' rules are used
    #[arg(long, env = "SEXTON_RULE_FILE", value_delimiter = ',', value_name = "FILE|DIR")]
    rule_file: Vec<PathBuf>,
    /// The time between sweeps, for one rule or for all
    #[arg(long, env = "SEXTON_INTERVAL", value_delimiter = ',', value_name = "[RULE=]DURATION", value_parser = interval)]
    interval: Vec<(Option<String>, Period)>,
    /// How long an object must stay an orphan
    #[arg(long, env = "SEXTON_GRACE", value_delimiter = ',', value_name = "RULE=DURATION", value_parser = period)]
    grace: Vec<(String, Period)>,
    /// Tell an orphan's owner this long before it is deleted
    #[arg(long, env = "SEXTON_NOTICE", value_delimiter = ',', value_name = "RULE=DURATION", value_parser = period)]
    notice: Vec<(String, Period)>,
    /// How long a rule keeps the snapshot of a claim or disk, and of which class; `off` deletes the data for good
    #[arg(long, env = "SEXTON_SNAPSHOT", value_delimiter = ',', value_name = "RULE=off|[KEEP][:CLASS]", value_parser = snapshot)]
    snapshot: Vec<(String, SnapshotOverride)>,
    /// How old an object must be
    #[arg(long, env = "SEXTON_MIN_AGE", value_delimiter = ',', value_name = "RULE=DURATION", value_parser = period)]
    min_age: Vec<(String, Period)>,
    /// Whether a rule deletes
    #[arg(long, env = "SEXTON_MODE", value_delimiter = ',', value_name = "RULE=report|delete", value_parser = mode)]
    mode: Vec<(String, Mode)>,
    /// When a mass deletion waits for a person
    #[arg(long, env = "SEXTON_BRAKE", value_name = "RULE=off|COUNT,PERCENT", value_parser = brakes)]
    brake: Vec<Brakes>,
    /// More keepers for a rule: one entry of keptBy, or a list of them
    #[arg(long, env = "SEXTON_KEPT_BY", value_name = "RULE=YAML", value_parser = keepers)]
    kept_by: Vec<(String, Vec<KeeperSpec>)>,
    /// Let one rule collect only in these namespaces
    #[arg(long, env = "SEXTON_RULE_NAMESPACES", value_name = "RULE=NAME,…", value_parser = rule_namespaces)]
    rule_namespaces: Vec<RuleNamespaces>,
    /// Never let one rule collect in these namespaces
    #[arg(long, env = "SEXTON_RULE_EXCLUDE_NAMESPACES", value_name = "RULE=NAME,…", value_parser = rule_namespaces)]
    rule_exclude_namespaces: Vec<RuleNamespaces>,
    /// Delete nothing and write no state; only say what would be deleted
    #[arg(long, env = "SEXTON_DRY_RUN", value_parser = BoolishValueParser::new())]
    pub dry_run: bool,
    /// Collect only in these namespaces, and so nothing that is cluster-scoped; `pr-*` is a pattern
    #[arg(long, env = "SEXTON_NAMESPACES", value_delimiter = ',', value_name = "NAME,…", value_parser = namespace_pattern)]
    pub namespaces: Vec<String>,
    /// Never collect in these namespaces
    #[arg(long, env = "SEXTON_EXCLUDE_NAMESPACES", value_delimiter = ',', value_name = "NAME,…", value_parser = namespace_pattern)]
    pub exclude_namespaces: Vec<String>,
}

/// The built-in rules that a command uses if none is asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unasked {
    Defaults,
    All,
}

impl RuleFlags {
    pub(super) fn overrides(&self) -> Overrides {
        let mut every_interval = None;
        let mut rules = BTreeMap::<String, RuleOverride>::new();
        let mut change = |rule: &String, change: &dyn Fn(&mut RuleOverride)| {
            change(rules.entry(rule.clone()).or_default());
        };
        for (rule, interval) in &self.interval {
            match rule {
                Some(rule) => change(rule, &|it| it.interval = Some(*interval)),
                None => every_interval = Some(*interval),
            }
        }
        self.grace.iter().for_each(|(rule, time)| change(rule, &|it| it.grace = Some(*time)));
        self.notice.iter().for_each(|(rule, time)| change(rule, &|it| it.notice = Some(*time)));
        self.min_age.iter().for_each(|(rule, time)| change(rule, &|it| it.min_age = Some(*time)));
        self.mode.iter().for_each(|(rule, mode)| change(rule, &|it| it.mode = Some(*mode)));
        for (rule, brake) in self.brake.iter().flat_map(|it| &it.0) {
            change(rule, &|it| it.brake = Some(*brake));
        }
        for (rule, snapshot) in &self.snapshot {
            change(rule, &|it| it.snapshot = Some(snapshot.clone()));
        }
        for (rule, keepers) in &self.kept_by {
            change(rule, &|it| it.kept_by.extend_from_slice(keepers));
        }
        for (rule, name) in self.rule_namespaces.iter().flat_map(|it| &it.0) {
            change(rule, &|it| it.namespaces.push(name.clone()));
        }
        for (rule, name) in self.rule_exclude_namespaces.iter().flat_map(|it| &it.0) {
            change(rule, &|it| it.exclude_namespaces.push(name.clone()));
        }
        let namespaces = Namespaces::new(&self.namespaces, &self.exclude_namespaces);
        Overrides { rules, every_interval, dry_run: self.dry_run, namespaces, ..Default::default() }
    }

    /// Whether the flags say which rules to use.
    pub(super) fn is_choice_made(&self) -> bool {
        self.rules.is_some() || !self.rule_file.is_empty()
    }

    /// Whether only the rules of files are asked for.
    pub(super) fn are_files_alone(&self) -> bool {
        self.rules.is_none() && !self.rule_file.is_empty()
    }

    /// Reads and checks the rules.
    pub(super) fn rules(
        &self,
        unasked: Unasked,
        overrides: &Overrides,
    ) -> Result<Vec<Arc<CheckedRule>>, Failure> {
        self.rules_beside(&[], unasked, overrides)
    }

    /// The same, where the flags may also name these Rule `objects`.
    pub(super) fn rules_beside(
        &self,
        objects: &[&str],
        unasked: Unasked,
        overrides: &Overrides,
    ) -> Result<Vec<Arc<CheckedRule>>, Failure> {
        if let Some(name) = self.not_built_in().find(|name| !objects.contains(name)) {
            let hint = hint(name, builtin::all().map(|rule| rule.name));
            return Err(Failure::Usage(format!(
                "--rules: there is no built-in rule `{name}`; {hint}"
            )));
        }
        let mut definitions = Vec::new();
        for rule in self.builtins(unasked) {
            definitions.extend(rule.definitions()?);
        }
        for path in &self.rule_file {
            for file in rule::files_at(path)? {
                definitions.extend(rule::load(&file)?);
            }
        }
        let mut by_name: BTreeMap<&str, &Definition> = BTreeMap::new();
        for definition in &definitions {
            if let Some(first) = by_name.insert(definition.name(), definition) {
                let problem = format!(
                    "`{}` is also the name of a rule in {}; rename one",
                    first.name(),
                    first.file
                );
                return Err(definition.blame(&Invalid::new("metadata.name", problem)).into());
            }
        }
        // `overrides` may also have what an operator says of rules that are not in use here.
        let own = self.overrides();
        let mut named = own.rules.keys().map(String::as_str);
        if let Some(name) =
            named.find(|name| !by_name.contains_key(name) && !objects.contains(name))
        {
            return Err(Failure::Usage(match builtin::find(name) {
                Some(_) => format!(
                    "a flag names the rule `{name}`, which is not in use; add it to --rules"
                ),
                None => format!(
                    "a flag names the unknown rule `{name}`; {}",
                    hint(name, by_name.into_keys())
                ),
            }));
        }
        definitions.iter().map(|definition| Ok(Arc::new(definition.check(overrides)?))).collect()
    }

    fn builtins(&self, unasked: Unasked) -> impl Iterator<Item = builtin::Builtin> {
        builtin::all().filter(move |rule| match self.rules {
            Some(_) => self.names().any(|name| name == rule.name),
            None => self.rule_file.is_empty() && (rule.by_default || unasked == Unasked::All),
        })
    }

    /// The names in `--rules` that can only be those of Rule objects.
    pub(super) fn not_built_in(&self) -> impl Iterator<Item = &str> {
        self.names().filter(|name| builtin::find(name).is_none())
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let names = self.rules.iter().flatten().map(|name| name.trim());
        names.filter(|name| !matches!(*name, "" | "none"))
    }
}

/// For a command that has no other place for a rule's warnings.
pub(super) fn warn_of(rule: &CheckedRule) {
    for warning in &rule.warnings {
        crate::render::output::warning(&format!("{}: {warning}", rule.name));
    }
}

fn for_rule(text: &str) -> Result<(String, &str), String> {
    let (rule, value) = text
        .split_once('=')
        .ok_or_else(|| format!("name the rule that this is for: RULE={text}"))?;
    Ok((rule.trim().to_owned(), value.trim()))
}

fn period(text: &str) -> Result<(String, Period), String> {
    let (rule, value) = for_rule(text)?;
    Ok((rule, value.parse()?))
}

fn interval(text: &str) -> Result<(Option<String>, Period), String> {
    let (rule, interval) = if text.contains('=') {
        period(text).map(|(rule, p)| (Some(rule), p))?
    } else {
        (None, text.parse()?)
    };
    if interval < CheckedRule::SHORTEST_INTERVAL {
        return Err(format!("an interval must be at least {}", CheckedRule::SHORTEST_INTERVAL));
    }
    Ok((rule, interval))
}

pub(crate) fn snapshot(text: &str) -> Result<(String, SnapshotOverride), String> {
    let (rule, value) = for_rule(text)?;
    if value == "off" {
        return Ok((rule, SnapshotOverride::Off));
    }
    let (keep, class) = value.split_once(':').map_or((value, None), |(keep, it)| (keep, Some(it)));
    let keep = (!keep.is_empty() || class.is_none()).then(|| keep.parse()).transpose()?;
    Ok((rule, SnapshotOverride::On(SnapshotSpec { keep, class: class.map(str::to_owned) })))
}

fn mode(text: &str) -> Result<(String, Mode), String> {
    let (rule, value) = for_rule(text)?;
    match value.to_lowercase().as_str() {
        "report" => Ok((rule, Mode::Report)),
        "delete" => Ok((rule, Mode::Delete)),
        other => Err(hint(other, ["report", "delete"])),
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Brakes(Vec<(String, BrakeOverride)>);

/// A comma stands between a count and its percentage, and also between rules.
fn brakes(text: &str) -> Result<Brakes, String> {
    let mut parts = text.split(',');
    let mut brakes = Vec::new();
    while let Some(part) = parts.next() {
        let (rule, setting) = for_rule(part)?;
        let number = |text: &str| u32::from_str(text.trim().trim_end_matches('%')).ok();
        let mut on = || {
            let count = number(setting)?;
            let percent = number(parts.next()?).filter(|percent| *percent <= 100)?;
            Some(BrakeOverride::On { count, percent })
        };
        let setting = if setting == "off" { Some(BrakeOverride::Off) } else { on() };
        brakes.push((
            rule,
            setting.ok_or("write RULE=off, or a count and a percentage such as RULE=10,50")?,
        ));
    }
    Ok(Brakes(brakes))
}

fn keepers(text: &str) -> Result<(String, Vec<KeeperSpec>), String> {
    // YAML may have a `=` of its own, and its indentation counts.
    let (rule, yaml) = (text.split_once('='))
        .filter(|(rule, _)| !rule.contains(':'))
        .ok_or("name the rule that this is for: RULE=YAML")?;
    Ok((rule.trim().to_owned(), rule::parse_keepers(yaml)?))
}

/// Pairs of a rule and a namespace.
#[derive(Clone, Debug, PartialEq)]
struct RuleNamespaces(Vec<(String, String)>);

/// A comma stands between namespaces, and also between rules: `a=x,y,b=z`.
fn rule_namespaces(text: &str) -> Result<RuleNamespaces, String> {
    let mut pairs: Vec<(String, String)> = Vec::new();
    for part in text.split(',') {
        let (rule, name) = match pairs.last() {
            Some((rule, _)) if !part.contains('=') => (rule.clone(), part),
            _ => for_rule(part)?,
        };
        pairs.push((rule, namespace_pattern(name)?));
    }
    Ok(RuleNamespaces(pairs))
}

fn namespace_pattern(text: &str) -> Result<String, String> {
    let name = text.trim();
    is_namespace_pattern(name).then(|| name.to_owned()).ok_or_else(|| {
        "a name has 1 to 63 lower-case letters, digits and dashes, and `*` stands for any".into()
    })
}

/// The name of a namespace or of an instance.
pub(super) fn dns_label(text: &str) -> Result<String, String> {
    let name = text.trim();
    is_namespace_name(name)
        .then(|| name.to_owned())
        .ok_or_else(|| "a name has 1 to 63 lower-case letters, digits and dashes".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_value_can_set_the_brakes_of_several_rules() {
        let expected = vec![
            ("a".into(), BrakeOverride::On { count: 5, percent: 20 }),
            ("b".into(), BrakeOverride::Off),
        ];
        assert_eq!(brakes("a=5,20%,b=off"), Ok(Brakes(expected)));
        for text in ["off", "a=5", "a=5,101", "a=5,b=off", "a=off,5"] {
            assert!(brakes(text).is_err(), "{text}");
        }
    }
}
