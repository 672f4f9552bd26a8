//! What `scan` and `clean` have in common: the search for garbage, and how to show what it finds.

use std::sync::Arc;

use sexton_core::{object::Selector, rule::CheckedRule};

use super::{
    details_flags::DetailsFlags,
    failure::Failure,
    listing::Grouping,
    look_flags::{Chosen, Input, LookFlags, ScanSource},
    output,
    rule_flags::dns_label,
};
use crate::{
    cost::Prices,
    scan::{Extent, Findings},
};

#[derive(clap::Args)]
pub(super) struct FindFlags {
    /// Only targets in this namespace; their keepers may be anywhere [default: all]
    #[arg(short, long, value_name = "NAME", value_parser = dns_label)]
    namespace: Option<String>,
    /// The default already; kubectl's users type it by habit
    #[arg(short = 'A', long, hide = true, conflicts_with = "namespace")]
    all_namespaces: bool,
    /// Only findings with these labels, as kubectl selects them
    #[arg(short = 'l', long, value_name = "SELECTOR", value_parser = Selector::for_labels)]
    selector: Option<Selector>,
    /// Group the findings, with totals for each group
    #[arg(long, value_enum, value_name = "WHAT")]
    pub by: Option<Grouping>,
    #[command(flatten)]
    details: DetailsFlags,
    #[command(flatten)]
    pub look: LookFlags,
}

pub(super) struct Found {
    pub findings: Findings,
    pub rules: Vec<Arc<CheckedRule>>,
    pub scan_source: ScanSource,
    pub prices: Prices,
    /// What to say if a flag names a namespace that does not exist.
    pub absent: Option<String>,
}

impl FindFlags {
    /// Judges by the rules that `choose` leaves. `extent` overrides the flags'.
    pub(super) async fn find(
        &self,
        input: Input,
        extent: Option<Extent>,
        choose: impl FnOnce(&mut Vec<Arc<CheckedRule>>),
    ) -> Result<Found, Failure> {
        let (look, namespace) = (&self.look, self.namespace.as_deref());
        let method = self.details.method()?;
        let Chosen { mut rules, invalid } = look.rules(&input, namespace).await?;
        choose(&mut rules);
        let absent = look.absent_namespaces(&input, namespace).await;
        let scan_source = look.scan_source(input, &rules, namespace).await?;

        let (scanner, reach) = (scan_source.scanner(), look.reach(namespace));
        let shown = self.selector.clone().unwrap_or_default();
        let find = scanner.find(&rules, &reach, &shown, extent.unwrap_or(look.extent()));
        let mut findings = scan_source.with_progress(find).await;
        invalid.into_iter().for_each(|rule| findings.add_invalid(rule));
        if let Some(error) = findings.add_details(&*scan_source.source, &method).await {
            output::warning(&format!("some owners are only the names of namespaces: {error}"));
        }
        Ok(Found { findings, rules, scan_source, prices: method.prices, absent })
    }
}
