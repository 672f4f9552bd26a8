//! Sexton's rules and its judge. Nothing here has a client, waits, or reads a clock.
//!
//! Each module uses only those before it: [`text`], [`object`], [`cel`], [`rule`], [`judge`], [`takes`].

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

pub mod cel;
pub mod judge;
pub mod object;
pub mod rule;
pub mod takes;
pub mod text;
