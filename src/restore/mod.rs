//! Makes objects again from their journal entries.
//!
//! A *remark* names a way in which the new object differs from the old. A *defect* is a part of
//! the restore that failed after the object was made. Nothing is remembered between two restores:
//! each step sees in the cluster whether it has been taken, so a second restore finishes the first.

mod claim;
mod disk;
mod draft;
mod group;
mod kinds;
mod managers;
mod object;
mod order;
mod outcome;
mod owners;
mod ready;
mod references;
mod service;
mod session;
mod status;

pub use group::{Group, Role};
pub(crate) use kinds::keeps_status;
pub use kinds::{KindsOfGroup, STATUS_KEPT_ONLY_BY};
pub use outcome::{Back, Restored, Restorer};
pub(crate) use references::is_restored_from;
pub use session::Session;
