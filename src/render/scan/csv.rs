//! A scan for a spreadsheet: a row for each finding, the most costly first.

use crate::{
    cost::Prices,
    render::listing::Grouping,
    scan::{Finding, Findings},
    telemetry::log::printable,
};

const HEADER: [&str; 13] = [
    "verdict",
    "rule",
    "kind",
    "namespace",
    "name",
    "uid",
    "created",
    "owner",
    "managed_by",
    "bytes",
    "estimated_monthly_cost",
    "currency",
    "reason",
];

pub(crate) fn sheet(findings: &Findings, by: Grouping, prices: &Prices) -> csv::Result<String> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    sheet.write_record(HEADER)?;
    for (verdict, findings) in [
        ("orphan", by.apply(findings.orphans())),
        ("review", by.apply(findings.for_review())),
        ("unknown", by.apply(&findings.unknown)),
    ] {
        for finding in findings.iter().flat_map(|group| &group.findings) {
            sheet
                .write_record(row(verdict, finding, &prices.currency).map(|cell| as_text(&cell)))?;
        }
    }
    let bytes = sheet.into_inner().map_err(csv::IntoInnerError::into_error)?;
    Ok(String::from_utf8_lossy(bytes.trim_ascii_end()).into_owned())
}

fn row(verdict: &str, finding: &Finding, currency: &str) -> [String; HEADER.len()] {
    let Finding { id, created, reason, details, .. } = finding;
    [
        verdict.into(),
        finding.rule_name().into(),
        finding.kind().name().into(),
        id.key.namespace().into(),
        id.key.name().into(),
        id.uid.to_string(),
        created.map(|time| time.to_string()).unwrap_or_default(),
        details.owner.clone(),
        details.managed_by.clone().unwrap_or_default(),
        details.bytes.map(|bytes| bytes.to_string()).unwrap_or_default(),
        details.monthly_cost.map(|cost| format!("{cost:.2}")).unwrap_or_default(),
        details.monthly_cost.map(|_| currency.into()).unwrap_or_default(),
        reason.to_string(),
    ]
}

/// Puts an apostrophe before what would begin a formula. That is also done after a semicolon, at
/// which spreadsheets in much of Europe begin a new cell.
fn as_text(cell: &str) -> String {
    let begins_formula = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let guarded = |part| if begins_formula(part) { format!("'{part}") } else { part.to_owned() };
    Vec::from_iter(printable(cell).split(';').map(guarded)).join(";")
}
