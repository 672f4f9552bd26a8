//! A scan in each format.

pub(crate) mod causes;
pub(crate) mod csv;
pub(crate) mod document;
pub(crate) mod html;
pub(crate) mod markdown;
pub(crate) mod table;
