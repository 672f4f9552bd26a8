//! What commands print: results on stdout, and warnings and failures on stderr.

pub(crate) mod clean;
pub(crate) mod failure;
pub(crate) mod listing;
pub(crate) mod output;
pub(crate) mod plan;
pub(crate) mod scan;
pub(crate) mod terminal;
