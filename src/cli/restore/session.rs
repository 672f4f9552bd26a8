//! Restores many entries, and says what became of each.

use std::{collections::HashMap, time::Duration};

use futures::{FutureExt, StreamExt, stream};
use serde_json::Value;
use tokio::time::{Instant, sleep};

use super::order::{self, Reference};
use crate::{
    cli::{failure::Failure, output},
    restore::{Restoration, Restored, Restorer},
    source::{Error, Query, Router, Source},
    state::journal::Entry,
    telemetry::log::printable,
};

const AT_ONCE: usize = 8;
/// How long a CRD that was just restored may take to be served.
const TIME_TO_SERVE: Duration = Duration::from_secs(15);
/// How long admission plugins may take to learn of an object.
const TIME_TO_ADMIT: Duration = Duration::from_secs(2);

pub(super) struct Session<'a> {
    source: Router,
    dry_run: bool,
    /// Whoever names an object wants to know if it was not made. A wider restore can be repeated.
    is_named: bool,
    /// What has been restored, and when.
    made: HashMap<Reference<'a>, Instant>,
}

enum Fate {
    Made {
        remarks: Vec<String>,
        defect: Option<String>,
    },
    LeftAlone,
    /// A disk is there, by this restore or an earlier one, and needs this PersistentVolume.
    Disk {
        remarks: Option<Vec<String>>,
        volume: Value,
    },
    Failed(&'static str),
}

impl<'a> Session<'a> {
    pub(super) fn new(source: Router, dry_run: bool, is_named: bool) -> Self {
        Self { source, dry_run, is_named, made: HashMap::new() }
    }

    /// Gives the number that failed. A webhook may demand any other object, so what is refused is
    /// tried again for as long as others come back.
    pub(super) async fn restore(mut self, mut entries: Vec<&'a Entry>) -> Result<usize, Failure> {
        let mut failed = 0;
        loop {
            let (made_before, mut errors) = (self.made.len(), Vec::new());
            for stage in order::stages(entries) {
                failed += self.restore_stage(stage, &mut errors).await?;
            }
            if errors.is_empty() || self.dry_run || self.made.len() == made_before {
                errors.iter().for_each(|(entry, error)| not_restored(entry, &error.to_string()));
                return Ok(failed + errors.len());
            }
            entries = Vec::new();
            for (entry, error) in errors {
                // After any other error the object may be there, and would pass for a namesake.
                if error.is_refused() {
                    entries.push(entry);
                } else {
                    not_restored(entry, &error.to_string());
                    failed += 1;
                }
            }
        }
    }

    async fn restore_stage(
        &mut self,
        entries: Vec<&'a Entry>,
        errors: &mut Vec<(&'a Entry, Error)>,
    ) -> Result<usize, Failure> {
        let (mut made, mut failed) = (Vec::new(), 0);
        let restore = |entry| self.restore_one(entry).map(move |fate| (entry, fate));
        let mut fates = stream::iter(entries).map(restore).buffered(AT_ONCE);
        while let Some((entry, fate)) = fates.next().await {
            let object = title(entry);
            match fate {
                Ok(Fate::Made { remarks, defect }) => {
                    made.push((entry, Instant::now()));
                    let remarks: String = remarks.iter().flat_map(|text| ["; ", text]).collect();
                    if let Some(defect) = defect {
                        output::warning(&format!("{object} is back, but {defect}{remarks}"));
                        failed += 1;
                    } else {
                        let deed = if self.dry_run { "would be restored" } else { "restored" };
                        output::sentence(&format!("{object} {deed}{remarks}"))?;
                    }
                }
                Ok(Fate::Disk { remarks, volume }) => {
                    // As a comment, so that the whole can be piped into kubectl.
                    let deed = remarks.map_or("was restored before".into(), |it| {
                        format!("restored; {}", it.join("; "))
                    });
                    output::line(format_args!(
                        "# {}\n---",
                        printable(&format!("{object} {deed}"))
                    ))?;
                    output::yaml(&volume)?;
                }
                Ok(Fate::LeftAlone) => {
                    output::sentence(&format!("{object} already exists, and is left as it is"))?;
                }
                Ok(Fate::Failed(problem)) => {
                    not_restored(entry, problem);
                    failed += 1;
                }
                Err(error) => errors.push((entry, error)),
            }
        }
        drop(fates);
        for (entry, at) in made {
            self.made.extend(order::names(entry).into_iter().map(|name| (name, at)));
        }
        Ok(failed)
    }

    async fn restore_one(&self, entry: &'a Entry) -> Result<Fate, Error> {
        let newest_need = order::needs(entry).filter_map(|it| self.made.get(&it).copied()).max();
        if self.dry_run && newest_need.is_some() && entry.obstacle().is_none() {
            let remarks = vec!["it cannot be checked before what it needs is back".into()];
            return Ok(Fate::Made { remarks, defect: None });
        }
        let may_pass = |error: &Error| {
            let patience = match error {
                _ if error.is_refused() => TIME_TO_ADMIT,
                _ => TIME_TO_SERVE,
            };
            newest_need.is_some_and(|made| made.elapsed() < patience)
        };
        let Restoration { outcome, defect, volume } = loop {
            match Restoration::of(&self.source, entry, Restorer::Person, self.dry_run).await {
                Err(error) if may_pass(&error) => sleep(Duration::from_millis(200)).await,
                restoration => break restoration?,
            }
        };
        Ok(match (outcome, volume) {
            (Restored::Created { remarks }, None) => Fate::Made { remarks, defect },
            (Restored::Created { remarks }, Some(volume)) => {
                Fate::Disk { remarks: Some(remarks), volume }
            }
            (Restored::Impossible(obstacle), _) => Fate::Failed(obstacle),
            (Restored::Exists, Some(volume)) => Fate::Disk { remarks: None, volume },
            (Restored::Exists, None) => self.beside_namesake(entry).await,
        })
    }

    async fn beside_namesake(&self, Entry { kind, object, .. }: &Entry) -> Fate {
        let query = Query { whole: false, ..Query::new(kind, object.namespace()) };
        let is_going = match self.source.read(&query, object.name()).await {
            Ok(namesake) => namesake.is_none_or(|it| it.is_terminating()),
            // Creating takes no permission to read.
            Err(_) => false,
        };
        if is_going {
            Fate::Failed("an object of its name is still terminating; try again once that is gone")
        } else if self.is_named {
            Fate::Failed("it already exists, and is never overwritten")
        } else {
            Fate::LeftAlone
        }
    }
}

fn title(entry: &Entry) -> String {
    format!("{} {}", entry.kind.name(), entry.object.key())
}

fn not_restored(entry: &Entry, problem: &str) {
    output::warning(&format!("{} is not restored: {problem}", title(entry)));
}
