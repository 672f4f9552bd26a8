//! `sexton scan`: what garbage there is, and why. It only reads.

use super::{
    cluster_flags::ClusterFlags,
    failure::Failure,
    find_flags::{FindFlags, Found},
    listing::Layout,
    look_flags::Input,
    output, program,
    terminal::Screen,
};
use crate::{
    render::scan::{csv, document, html, markdown, table},
    scan::{Findings, Summary},
    source::cluster::ClusterId,
    state::State,
};

const EXAMPLES: &str = "\
With no --rules or --rule-file, it uses every built-in rule and the cluster's Rule objects.
It lists orphans, what is only for review, and what is stuck terminating.

Examples:
  sexton scan
  sexton scan -n shop --rules finished-jobs,helm-history
  sexton scan --owner-from team --by owner
  sexton scan -o html > report.html
  sexton scan -o json --exit-code
  sexton scan --rule-file my-rule.yaml --from saved-objects.yaml";

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Table,
    Json,
    Yaml,
    /// One web page, to send on
    Html,
    Csv,
    Markdown,
    /// A list to edit, for `clean --plan`
    Plan,
}

/// Show the garbage in the cluster, and change nothing
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// How to print the result
    #[arg(short, long, value_enum, default_value_t, value_name = "FORMAT")]
    output: Format,
    /// Exit with 3 if there are orphans, or else with 1 if something could not be read
    #[arg(long)]
    exit_code: bool,
    #[command(flatten)]
    find: FindFlags,
}

pub(super) async fn execute(cluster: &ClusterFlags, args: Args) -> Result<(), Failure> {
    let Args { find, output, exit_code } = &args;
    let input = find.look.input(cluster).await?;
    let cluster = match (&input, output) {
        (Input::Cluster(cluster), Format::Plan) => Some(ClusterId::of(cluster).await),
        _ => None,
    };
    let Found { findings, scan_source, prices, absent, .. } =
        find.find(input, None, |_| ()).await?;
    let (findings, prices, now) = (&findings, &prices, scan_source.scanner().now);
    let screen = Screen::of_stdout();
    let layout = Layout { by: find.by, prices, now, screen, may_abridge: screen.width.is_some() };
    let by = find.by.unwrap_or_default();

    match output {
        Format::Table => output::line(table::Table { findings, layout, program: program::name() }),
        Format::Json => output::json(&document::Document::new(findings, prices)),
        Format::Yaml => output::yaml(&document::Document::new(findings, prices)),
        Format::Html => output::line(html::page(findings, prices, now)),
        Format::Csv => {
            output::line(csv::sheet(findings, by, prices).map_err(output::cannot_print)?)
        }
        Format::Markdown => output::line(markdown::Report { findings, layout }),
        Format::Plan => {
            let cluster = cluster.ok_or_else(|| {
                Failure::Usage("a plan is for one cluster, so -o plan does not take --from".into())
            })?;
            output::line(crate::render::plan::text(&cluster, findings.found.iter(), layout))
        }
    }?;
    match (absent, exit_code) {
        (Some(problem), true) => return Err(Failure::Usage(problem)),
        (Some(problem), false) => output::warning(&problem),
        (None, _) => {}
    }
    if *exit_code { all_clear(findings) } else { Ok(()) }
}

/// A check that could not look must not pass.
fn all_clear(findings: &Findings) -> Result<(), Failure> {
    if let Some(invalid) = findings.rules.iter().find(|rule| rule.state == State::Invalid) {
        return Err(Failure::Usage(format!(
            "the rule {} is invalid, and has judged nothing",
            invalid.name
        )));
    }
    if findings.orphans().next().is_some() {
        return Err(Failure::Orphans);
    }
    let unseeing = findings.rules.iter().find(|it| it.state == State::Blind || it.lacks_a_kind);
    unseeing.map_or(Ok(()), |Summary { name, state, .. }| {
        Err(Failure::Failed(format!("no orphans were found, but {name} is {}", state.as_str())))
    })
}
