//! Where the journal is, and how much it keeps.

use std::{fmt, path::PathBuf, str::FromStr, sync::Arc};

use sexton_core::text::Period;

use crate::state::{
    cluster::{SecretStorage, StateLocation},
    journal::{Directory, Journal, JournalStorage, SAFE_FOR, Secrets},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Journal")]
pub(super) struct JournalFlags {
    /// Where objects are copied before they are deleted
    #[arg(long, env = "SEXTON_JOURNAL", default_value = "cluster", value_name = "cluster|off|DIR")]
    pub journal: JournalLocation,
    /// How long copies are kept; at least 24h
    #[arg(long, env = "SEXTON_JOURNAL_RETENTION", default_value = "7d", value_name = "DURATION", value_parser = retention)]
    journal_retention: Period,
    /// How much each rule may store; a rule whose journal is full waits
    #[arg(long, env = "SEXTON_JOURNAL_BUDGET", default_value = "32Mi", value_name = "SIZE", value_parser = size)]
    journal_budget: usize,
    /// Whether a Secret's data is copied. No Secret is deleted until this is given
    #[arg(long, env = "SEXTON_JOURNAL_SECRETS", value_name = "WHAT")]
    pub journal_secrets: Option<Secrets>,
}

impl JournalFlags {
    pub(super) fn open(&self, location: &StateLocation) -> Option<Journal> {
        let storage = self.journal.storage(location)?;
        Some(Journal { storage, retention: self.journal_retention.0, budget: self.journal_budget })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum JournalLocation {
    Cluster,
    Off,
    Directory(PathBuf),
}

impl JournalLocation {
    pub(super) fn storage(&self, location: &StateLocation) -> Option<Arc<dyn JournalStorage>> {
        match self {
            Self::Cluster => Some(Arc::new(SecretStorage::new(location.clone()))),
            Self::Directory(path) => Some(Arc::new(Directory(path.clone()))),
            Self::Off => None,
        }
    }
}

impl FromStr for JournalLocation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "cluster" => Ok(Self::Cluster),
            "off" => Ok(Self::Off),
            // A slip such as `of` must not quietly become a directory that ends with the Pod.
            _ if !text.contains(std::path::is_separator)
                && !std::path::Path::new(text).is_dir() =>
            {
                Err(format!("write `cluster`, `off`, or the path of a directory such as ./{text}"))
            }
            _ => std::path::absolute(text).map(Self::Directory).map_err(|error| error.to_string()),
        }
    }
}

impl fmt::Display for JournalLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cluster => f.write_str("cluster"),
            Self::Off => f.write_str("off"),
            Self::Directory(path) => path.display().fmt(f),
        }
    }
}

fn retention(text: &str) -> Result<Period, String> {
    let period: Period = text.parse()?;
    if period.0 < SAFE_FOR { Err("copies are kept for at least 24h".into()) } else { Ok(period) }
}

fn size(text: &str) -> Result<usize, String> {
    let (digits, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let factor = match unit.trim().to_lowercase().trim_end_matches('b') {
        "" => Some(1),
        "k" => Some(1_000),
        "m" => Some(1_000_000),
        "g" => Some(1_000_000_000),
        "ki" => Some(1 << 10),
        "mi" => Some(1 << 20),
        "gi" => Some(1 << 30),
        _ => None,
    };
    let bytes = factor.and_then(|factor| digits.parse::<usize>().ok()?.checked_mul(factor));
    bytes
        .filter(|bytes| *bytes > 0)
        .ok_or_else(|| "write a size above zero, such as 512Ki or 32Mi".into())
}

#[cfg(test)]
mod tests {
    use super::size;

    #[test]
    fn sizes_read_as_kubernetes_and_people_write_them() {
        for (text, bytes) in [("100", 100), ("32Mi", 32 << 20), ("32 MiB", 32 << 20), ("2kB", 2000)]
        {
            assert_eq!(size(text), Ok(bytes));
        }
        for text in ["", "0", "Mi", "-1", "1.5Gi", "99999999999999999999Gi"] {
            assert!(size(text).is_err(), "{text}");
        }
    }
}
