//! `sexton clean`: deletes, once, what a person has chosen.
//!
//! A *candidate* is an object that may come to be deleted. A *plan* is a file that lists some.

pub(crate) mod cleaner;
mod once;
