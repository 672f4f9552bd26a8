//! Why something is stuck, for people.

use std::fmt;

use crate::{
    render::terminal::{DOUBT, FAINT, PLAIN, Screen},
    scan::stuck::StuckCause,
};

/// Each line begins with its line break. A command is never wrapped, so that it can be copied.
pub(in crate::render) fn write_causes(
    f: &mut fmt::Formatter<'_>,
    screen: Screen,
    causes: &[StuckCause],
) -> fmt::Result {
    for StuckCause { reason, risk, command } in causes {
        write!(f, "\n  {}", screen.wrap(PLAIN, reason, 2, 2))?;
        if let Some(risk) = risk {
            write!(f, "\n    {}", screen.wrap(DOUBT, &format!("if forced: {risk}"), 4, 4))?;
        }
        write!(f, "\n    {}", screen.paint(FAINT, command))?;
    }
    Ok(())
}
