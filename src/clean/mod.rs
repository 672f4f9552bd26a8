//! `sexton clean`: deletes, once, what a person has chosen.
//!
//! A *candidate* is an object that may come to be deleted. A *plan* is a file that lists some.

pub(crate) mod candidates;
mod cleaner;
mod once;
mod outcome;
pub(crate) mod permissions;
pub(crate) mod plan;
pub(crate) mod spare;

pub(crate) use candidates::{Candidate, Shortlist};
pub(crate) use cleaner::{Choice, Cleaner};
pub(crate) use outcome::{Outcome, Outcomes};

const REQUESTS_AT_ONCE: usize = 16;
