//! The way from an orphan that is due to a delete.
//!
//! ```text
//! Due ─notice─▶ Told ─clear─▶ Cleared ─read─▶ Read ─save─▶ Saved
//!     ─copy─▶ Copied<Saved> ─prove─▶ Proved<…> ─▶ delete
//! a Node whose machine is gone ─prove─▶ ProvedNode ─copy─▶ Copied<ProvedNode> ─▶ delete
//! ```
//! Each type can be made only in its own module, and only from the type before it. Each stage is
//! a struct whose fields are all that it can touch.

mod brake;
mod copies;
mod copy;
mod delete;
mod gate;
mod notice;
mod prove;
mod read;
mod snapshot;

pub(crate) use brake::{BrakeCheck, Cleared};
pub(crate) use copies::{Copies, Sent};
pub(crate) use copy::{Copied, Copier, PendingCopies};
pub(crate) use delete::Deleter;
pub(crate) use gate::{Gate, Suspension};
pub(crate) use notice::NoticeCheck;
pub(crate) use prove::{NodeProof, Proved, Prover};
pub(crate) use read::TargetReader;
pub(crate) use snapshot::{SnapshotList, Snapshotted, Snapshotter};
