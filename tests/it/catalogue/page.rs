//! `docs/catalogue.md`, from its marker on, is written from the rules and their fixtures.

use std::path::Path;

use indexmap::IndexSet;
use sexton::rule::{Brake, Period, Plan, builtin};

use super::fixture::{self, Fixture, note};

const MARKER: &str = "<!-- Generated from here on: SEXTON_BLESS=1 cargo test catalogue::page -->";

#[test]
fn the_catalogue_page_is_true_to_the_rules() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/catalogue.md");
    let written = std::fs::read_to_string(&path).unwrap();
    let (introduction, _) = written.split_once(MARKER).expect("the marker");
    let page = format!("{introduction}{MARKER}\n{}", generate());
    if std::env::var_os("SEXTON_BLESS").is_some() {
        std::fs::write(&path, page).unwrap();
    } else {
        assert!(written == page, "docs/catalogue.md is out of date; run with SEXTON_BLESS=1");
    }
}

#[test]
fn the_overview_of_the_catalogue_page_leads_to_every_rule() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/catalogue.md");
    let written = std::fs::read_to_string(path).unwrap();
    let (introduction, _) = written.split_once(MARKER).expect("the marker");
    for rule in builtin::all() {
        assert!(introduction.contains(&format!("[`{0}`](#{0})", rule.name)), "{}", rule.name);
    }
}

fn generate() -> String {
    let mut sections = "\n## The rules\n".to_owned();
    for rule in builtin::all() {
        let (name, plan) = (rule.name, fixture::plan(&rule));
        let folder = if rule.by_default { "default" } else { "opt-in" };
        let description = &plan.description;
        sections += &format!("\n### {name}\n\n{description} ");
        sections += &format!("([source](../src/rule/builtin/{folder}/{name}.yaml))\n\n");
        for (label, text) in facts(plan).into_iter().filter(|(_, text)| !text.is_empty()) {
            sections += &format!("- **{label}:** {text}\n");
        }
    }
    sections
}

fn facts(plan: Plan) -> Vec<(&'static str, String)> {
    let keepers = |optional| {
        let keepers = plan.keepers.iter().filter(|keeper| keeper.optional == optional);
        let keepers = keepers.filter(|keeper| keeper.subject.kind.name() != "*");
        let kinds: IndexSet<_> = keepers.map(|keeper| keeper.subject.kind.to_string()).collect();
        Vec::from_iter(kinds).join(", ")
    };
    let mut facts = vec![
        ("Target", target(&plan)),
        ("Kept by", keepers(false)),
        ("Kept by, where installed", keepers(true)),
        ("Timing", timing(&plan)),
        ("Brake", plan.brake.map_or("off".into(), brake)),
    ];
    if plan.keepers.iter().any(|keeper| keeper.subject.kind.name() == "*") {
        facts.insert(
            3,
            ("Also kept by", "[an object of any kind](rules.md#keepers-of-any-kind)".into()),
        );
    }
    if plan.is_advisory {
        facts.insert(0, ("Findings", "for review".into()));
    }
    if fixture::takes_snapshots(&plan) {
        facts.push(("Undone by", "[a snapshot](snapshots.md), kept for 14 days".into()));
    } else if plan.target.subject.kind.has_contents() || plan.target.subject.kind.is_cloud() {
        facts.push(("Irreversible", "see [what cannot be undone](#what-cannot-be-undone)".into()));
    }
    let Fixture { objects, .. } = Fixture::of(plan);
    let reasons: IndexSet<_> = objects.iter().filter_map(|object| note(object, "keep")).collect();
    // Beyond this, the fixture itself is easier to read.
    if reasons.len() <= 16 {
        facts.push(("Tested to stay when", Vec::from_iter(reasons).join("; ")));
    }
    facts
}

fn target(Plan { target, .. }: &Plan) -> String {
    let mut text = target.subject.kind.to_string().replace('*', "any kind");
    if let Some(namespaces) = target.namespaces.listed() {
        text += &format!(" in `{}`", namespaces.join("`, `"));
    }
    if !target.selector.is_empty() {
        text += &format!(" that matches `{}`", target.selector);
    }
    text
}

fn timing(plan: &Plan) -> String {
    let mut text = format!("interval {}, grace {}", Period(plan.interval), Period(plan.grace));
    if let Some(age) = &plan.age {
        text += &format!(", minimum age {}", Period(age.min));
    }
    if let Some(warmup) = plan.warmup {
        text += &format!("; the first {} sweeps are {} apart", warmup.sweeps, warmup.interval);
    }
    text
}

fn brake(Brake { count, percent, max, none_kept }: Brake) -> String {
    let mut text = format!("holds above both {count} and {percent}%");
    if let Some(max) = max {
        text += &format!(", or above {max}");
    }
    if none_kept {
        text += ", or when no target has a keeper";
    }
    text
}
