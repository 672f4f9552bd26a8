//! Turns what a rule has done into news for the digests.

use std::sync::Arc;

use sexton_core::object::{Identity, Kind, kubectl::quoted};

use super::Descriptions;
use crate::{
    notify::{Alert, Fate, Item, Notifier},
    report::{Action, Observer},
    snapshot,
    source::Clock,
    state::journal::Secrets,
};

pub(crate) struct DigestFeed {
    pub rule: Arc<str>,
    pub takes_snapshots: bool,
    pub notifier: Arc<Notifier>,
    pub descriptions: Arc<Descriptions>,
    pub clock: Arc<dyn Clock>,
    /// The flags with which `sexton restore` finds the journal, if there is one.
    pub journal_flags: Option<String>,
    pub secrets: Secrets,
}

impl Observer for DigestFeed {
    fn object(&self, kind: &Kind, id: &Identity, action: Action, reason: &str) {
        let (word, message) = action.words();
        match action {
            Action::Delete => self.notifier.tell_deleted(Item {
                rule: self.rule.to_string(),
                kind: kind.name().to_owned(),
                namespace: id.key.namespace().to_owned(),
                name: id.key.name().to_owned(),
                uid: id.uid.clone(),
                reason: reason.to_owned(),
                details: self.descriptions.details(kind, id),
                fate: Fate::Deleted {
                    deleted_at: self.clock.now().unwrap_or_default(),
                    restore: self.restore_command(kind, id),
                },
            }),
            Action::Restore | Action::Needed => {
                self.alert(word, format!("{kind} {}: {message}: {reason}", id.key));
            }
            _ => {}
        }
    }

    fn brake_holds(&self, message: &str) {
        self.alert("brake", message.to_owned());
    }
}

impl DigestFeed {
    fn alert(&self, r#type: &str, message: String) {
        self.notifier.alert(Alert { rule: self.rule.to_string(), r#type: r#type.into(), message });
    }

    fn restore_command(&self, kind: &Kind, id: &Identity) -> Option<String> {
        let flags = self.journal_flags.as_ref()?;
        let is_lost = kind.is_spent_once_done()
            || (kind.is_cloud() && !self.takes_snapshots)
            || (kind.is_core("Secret") && self.secrets == Secrets::Omit)
            || kind.group() == snapshot::GROUP;
        (!is_lost).then(|| format!("sexton restore --uid {} {flags}", quoted(&id.uid.to_string())))
    }
}
