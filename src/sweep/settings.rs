//! What the flags say about all rules alike.

use std::sync::Arc;

use sexton_core::judge::Windows;

use crate::{cost::Method, notify::Notifier, state::journal::Secrets};

#[derive(Clone, Debug)]
pub struct Settings {
    /// Requests that one rule has in flight at once.
    pub concurrency: usize,
    pub delete_busy_nodes: bool,
    /// Until this is chosen, no Secret is deleted.
    pub secrets: Option<Secrets>,
    /// Who this process is, for the status.
    pub identity: String,
    /// Where the journal is, for the status.
    pub journal: String,
    /// The flags with which `sexton approve` and `sexton resume` find this instance.
    pub instance_flags: String,
}

/// The settings that came after [`Settings`], which cannot take a field.
#[derive(Default)]
pub(crate) struct Options {
    pub method: Method,
    pub notifier: Option<Arc<Notifier>>,
    pub windows: Windows,
    pub has_namespace_gauges: bool,
}
