//! Sexton collects the garbage that Kubernetes' own collector cannot see.
//!
//! This library is the `sexton` binary without its `main`. It is public so that a program can
//! parse and check [rules](rule), [judge] objects by them, read the [journal](state::journal), or
//! run the [collector] against a [`source::Source`] of its own, as the simulation does. What has
//! been public in a release stays so; `make compat` checks that.
//!
//! Each module uses only those before it: [`rule`], [`judge`], [`telemetry`], [`source`],
//! `details`, [`state`], `snapshot`, `notify`, [`collector`], [`cli`].

#![cfg_attr(
    not(test),
    deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::print_stdout)
)]

pub mod cli;
pub mod collector;
mod details;
pub mod judge;
mod notify;
pub mod rule;
mod snapshot;
pub mod source;
pub mod state;
pub mod telemetry;
