//! Logs go to stderr, one line each, whatever the text in them holds.

use std::{
    borrow::Cow,
    fmt,
    io::{IsTerminal, stderr},
};

use tracing::{Level, field::Field};
use tracing_subscriber::{
    Layer,
    field::MakeExt,
    filter::Targets,
    fmt::format::{Writer, debug_fn},
    layer::SubscriberExt,
    util::SubscriberInitExt,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum LogFormat {
    Json,
    Text,
}

/// With no `format`, text for a terminal and JSON for anything else.
pub(crate) fn init(format: Option<LogFormat>, level: Level) {
    let is_terminal = stderr().is_terminal();
    // A closed stderr is no reason to panic, which is what reporting it on stderr would do.
    let layer = tracing_subscriber::fmt::layer()
        .with_writer(stderr)
        .with_target(false)
        .log_internal_errors(false);
    let layer = match format.unwrap_or(if is_terminal { LogFormat::Text } else { LogFormat::Json })
    {
        LogFormat::Json => {
            layer.json().flatten_event(true).with_current_span(false).with_span_list(false).boxed()
        }
        LogFormat::Text => layer
            .with_ansi(is_terminal && wants_color())
            .fmt_fields(debug_fn(text_field).delimited(" "))
            .boxed(),
    };
    // Only our own lines: libraries log bodies and headers, which may hold Secrets and tokens.
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), level);
    // It fails only if logging is set up already.
    let _ = tracing_subscriber::registry().with(layer.with_filter(ours)).try_init();
}

pub(crate) fn wants_color() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

fn text_field(writer: &mut Writer<'_>, field: &Field, value: &dyn fmt::Debug) -> fmt::Result {
    let value = format!("{value:?}");
    match field.name() {
        "message" => writer.write_str(&printable(&value)),
        name => write!(writer, "{name}={}", printable(&value)),
    }
}

/// Text with nothing left in it that a terminal would act on.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_active =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_active) {
        return text.into();
    }
    text.chars()
        .map(|c| if is_active(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_and_line_breaks_stay_text() {
        assert_eq!(super::printable("é\x1b[2J\n\u{202e}"), r"é\u{1b}[2J\n\u{202e}");
    }
}
