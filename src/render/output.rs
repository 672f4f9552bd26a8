//! Results, on stdout.

use std::io::{BufWriter, ErrorKind, Write, stderr, stdout};

use comfy_table::{Table, presets::NOTHING};
use serde::Serialize;

use super::{
    failure::Failure,
    terminal::{PLAIN, Screen},
};
use crate::telemetry::log::printable;

const GAP: u16 = 2;
/// The least room in which a table's last column is still wrapped.
const NARROWEST_COLUMN: usize = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Table,
    Json,
    Yaml,
}

impl Format {
    /// Prints `value`, or leaves it to `for_people`.
    pub(crate) fn print(
        self,
        value: &impl Serialize,
        for_people: impl FnOnce() -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        match self {
            Self::Table => for_people(),
            Self::Json => json(value),
            Self::Yaml => yaml(value),
        }
    }
}

/// Prints `text` and a line break. A reader that has had enough, such as `head`, is no failure.
pub(crate) fn line(text: impl std::fmt::Display) -> Result<(), Failure> {
    let mut out = BufWriter::new(stdout().lock());
    match writeln!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(cannot_print(error)),
        _ => Ok(()),
    }
}

/// One line with words in it that came from elsewhere.
pub(crate) fn sentence(text: &str) -> Result<(), Failure> {
    line(printable(text))
}

/// On stderr, beside the result. With stderr closed there is nobody to warn.
pub(crate) fn warning(text: &str) {
    let _ = writeln!(stderr(), "warning: {}", printable(text));
}

/// In the largest unit of which there are at least two.
pub(crate) fn age(since: jiff::Timestamp, now: jiff::Timestamp) -> String {
    let seconds = now.duration_since(since).as_secs().max(0);
    let units = [("y", 365 * 86_400), ("d", 86_400), ("h", 3600), ("m", 60)];
    let (unit, length) = units.into_iter().find(|unit| seconds >= 2 * unit.1).unwrap_or(("s", 1));
    format!("{}{unit}", seconds / length)
}

pub(crate) fn size(bytes: u64) -> String {
    bytesize::ByteSize(bytes).display().iec().to_string()
}

/// Such as "1 object" or "2 objects".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn json(value: &impl Serialize) -> Result<(), Failure> {
    line(serde_json::to_string_pretty(value).map_err(cannot_print)?)
}

pub(crate) fn json_line(value: &impl Serialize) -> Result<(), Failure> {
    line(serde_json::to_string(value).map_err(cannot_print)?)
}

pub(crate) fn yaml(value: &impl Serialize) -> Result<(), Failure> {
    line(serde_saphyr::to_string(value).map_err(cannot_print)?.trim_end())
}

/// Columns as kubectl prints them. In a terminal the last one is wrapped between words, and rows
/// that still do not fit are printed a field to a line. No name is broken, so each can be copied.
pub(crate) fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Result<(), Failure> {
    let printable = |row: [String; N]| row.map(|cell| printable(&cell).into_owned());
    let mut rows: Vec<_> = rows.into_iter().map(printable).collect();
    let screen = Screen::of_stdout();
    if let Some(width) = screen.width {
        let widths = columns(header, &rows).column_max_content_widths();
        let Some((last, others)) = widths.split_last() else { return Ok(()) };
        let start = others.iter().map(|it| usize::from(*it) + usize::from(GAP)).sum();
        let room = width.saturating_sub(start);
        if room < usize::from(*last).min(NARROWEST_COLUMN) && !rows.is_empty() {
            return line(records(screen, header, &rows));
        }
        for cell in rows.iter_mut().filter_map(|row| row.last_mut()) {
            *cell = Screen { width: Some(room), ..screen }.wrap(PLAIN, cell, 0, 0);
        }
    }
    line(columns(header, &rows).trim_fmt())
}

fn columns<const N: usize>(header: [&str; N], rows: &[[String; N]]) -> Table {
    let mut table = Table::new();
    table.load_preset(NOTHING).set_header(header).add_rows(rows);
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, GAP)));
    table
}

fn records<const N: usize>(screen: Screen, header: [&str; N], rows: &[[String; N]]) -> String {
    let indent = header.iter().map(|name| name.len()).max().unwrap_or(0) + usize::from(GAP);
    let field = |(name, cell): (&&str, &String)| {
        format!("{name:indent$}{}", screen.wrap(PLAIN, cell, indent, indent))
    };
    let record = |row: &[String; N]| {
        let fields = header.iter().zip(row).filter(|(_, cell)| !cell.is_empty());
        fields.map(field).collect::<Vec<_>>().join("\n")
    };
    rows.iter().map(record).collect::<Vec<_>>().join("\n\n")
}

pub(crate) fn cannot_print(error: impl std::fmt::Display) -> Failure {
    Failure::Failed(format!("cannot print the result: {error}"))
}
