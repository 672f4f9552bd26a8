//! Tables of names, embedded from the YAML files in `core/data/tables`.
//!
//! A file is a list of groups. Each has `entries`, and the `source` that confirms them: a
//! repository and a path, a page, or `unconfirmed`.

use std::sync::OnceLock;

use serde::{Deserialize, de::DeserializeOwned};

use super::yaml;

/// Declares a [`Table`] from a file, given from the root of the crate, and a test that it loads.
#[macro_export]
macro_rules! table {
    ($visibility:vis $name:ident: $entry:ty = $path:literal) => {
        $visibility static $name: $crate::text::Table<$entry> = $crate::text::Table::new(
            $path,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)),
        );

        #[cfg(test)]
        #[allow(non_snake_case)]
        mod $name {
            #[test]
            fn table_loads() {
                assert!(!super::$name.entries().unwrap().is_empty());
            }
        }
    };
}

/// It is read when it is first used.
pub struct Table<T> {
    path: &'static str,
    yaml: &'static str,
    entries: OnceLock<Result<Vec<T>, String>>,
}

#[derive(Debug, thiserror::Error)]
#[error("the built-in table {path} is broken: {problem}")]
pub struct BrokenTable {
    path: &'static str,
    problem: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SourcedEntries<T> {
    #[serde(rename = "source")]
    _source: String,
    entries: Vec<T>,
}

impl<T: DeserializeOwned> Table<T> {
    pub const fn new(path: &'static str, yaml: &'static str) -> Self {
        Self { path, yaml, entries: OnceLock::new() }
    }

    /// In the order of the file. On an error the caller must do what keeps the most.
    pub fn entries(&self) -> Result<&[T], BrokenTable> {
        let entries = self.entries.get_or_init(|| load(self.yaml)).as_deref();
        entries.map_err(|problem| BrokenTable { path: self.path, problem: problem.clone() })
    }
}

impl Table<String> {
    pub fn contains(&self, name: &str) -> Result<bool, BrokenTable> {
        Ok(self.entries()?.iter().any(|entry| entry == name))
    }
}

fn load<T: DeserializeOwned>(text: &str) -> Result<Vec<T>, String> {
    let mut entries = Vec::new();
    for (_, group) in yaml::objects(text).map_err(|syntax| syntax.problem)? {
        let group = SourcedEntries::deserialize(group).map_err(|error| error.to_string())?;
        entries.extend::<Vec<T>>(group.entries);
    }
    Ok(entries)
}

#[cfg(test)]
mod tests {
    use super::Table;

    #[test]
    fn a_broken_table_is_an_error_and_not_an_empty_one() {
        for yaml in ["[", "- entries: [a]", "- {source: s, entries: [[a]]}"] {
            assert!(Table::new("t.yaml", yaml).contains("a").is_err(), "{yaml}");
        }
    }
}
