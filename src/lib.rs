//! Sexton collects the garbage that Kubernetes' own collector cannot see.
pub mod judge;
pub mod rule;
pub mod source;
pub mod telemetry;
