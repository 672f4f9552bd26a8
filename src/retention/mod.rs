//! Keeps the volume of a claim that is deleted, instead of copying it.
//!
//! That works with every driver, holds the very last write, and outlives the Namespace. Just before
//! the DELETE the volume is *retained*: its policy becomes Retain, and a *note* on it says why and
//! until when. So no crash can part the two. To *release* it is to put the old policy back, which
//! destroys the disk if its claim is gone. Only the provisioner does that: deleting the
//! PersistentVolume would leak the disk.

mod expiry;
mod secret;
mod volume;

pub(crate) use expiry::expire_volumes;
pub(crate) use secret::lost_deletion_secret;
pub(crate) use volume::{Purpose, RetainedVolume, Target};
