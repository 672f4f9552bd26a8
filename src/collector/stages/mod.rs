//! The way from an orphan that is due to a delete.
//!
//! Each type can be made only in its own module, and only from the type before it:
//! `Due` → [`Cleared`] → `Read` → [`Copied`] → `Proved`. The delete takes the last.

mod clear;
mod copy;
mod delete;
mod prove;
mod read;

pub use clear::Cleared;
pub use copy::Copied;
pub use delete::Leftovers;
