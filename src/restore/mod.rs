//! Makes an object again from its journal entry.
//!
//! A *remark* names a way in which the new object differs from the old. A *defect* is a part of
//! the restore that failed after the object was made.

mod claim;
mod disk;
mod draft;
mod kinds;
mod object;
mod order;
mod outcome;
mod references;
mod service;
mod session;

pub(crate) use kinds::keeps_status;
pub use kinds::{KindsOfGroup, STATUS_KEPT_ONLY_BY};
pub use object::restore;
pub use outcome::{Restored, Restorer};
pub(crate) use session::Session;
