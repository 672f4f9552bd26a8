//! The least permissions that rules need, for the operator and for the people who work with it.

pub mod needs;
mod policy;
mod roles;

pub(crate) use policy::subject;
pub(crate) use roles::{Grantee, Roles};
