//! What a rule says of its work: log lines, metrics, Events and its status.
//!
//! An *action* is what happened to one object. The stages of a sweep note theirs in a
//! [`SweepRecorder`], which becomes the sweep's [`Report`].

mod recorder;
mod reporter;
mod sweep;

pub(crate) use recorder::SweepRecorder;
pub(crate) use reporter::{Observer, Reporter, Reports};
pub(crate) use sweep::{Action, Report};
