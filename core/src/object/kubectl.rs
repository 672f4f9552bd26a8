//! Commands for a person to paste into a POSIX shell.

use jiff::civil::Date;
use serde_json::json;

use super::{Identity, KEEP, KEEP_UNTIL, Key, Kind, Uid};

/// As `kind/name`, so that no name can pass for a flag.
pub fn on(verb: &str, kind: &Kind, key: &Key) -> String {
    let object = quoted(&format!("{}/{}", kind.to_string().to_lowercase(), key.name()));
    match key.namespace() {
        "" => format!("kubectl {verb} {object}"),
        namespace => format!("kubectl {verb} {object} -n {}", quoted(namespace)),
    }
}

/// It marks the object so that no rule deletes it.
pub fn keep(kind: &Kind, key: &Key) -> String {
    format!("{} --overwrite {KEEP}=true", on("annotate", kind, key))
}

/// The same until the end of a day.
pub fn keep_until(kind: &Kind, key: &Key, day: Date) -> String {
    format!("{} --overwrite {KEEP_UNTIL}={day}", on("annotate", kind, key))
}

/// It removes that one finalizer, and fails on any other object or in any other cluster.
pub fn remove_finalizer(kind: &Kind, id: &Identity, at: usize, finalizer: &str) -> String {
    let path = format!("/metadata/finalizers/{at}");
    let same_object = (id.uid != Uid::from(""))
        .then(|| json!({"op": "test", "path": "/metadata/uid", "value": id.uid}));
    let removal = [
        json!({"op": "test", "path": path, "value": finalizer}),
        json!({"op": "remove", "path": path}),
    ];
    let patch = json!(Vec::from_iter(same_object.into_iter().chain(removal)));
    format!("{} --type=json -p {}", on("patch", kind, &id.key), quoted(&patch.to_string()))
}

pub fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_ascii_alphanumeric() || "-./:_".contains(c)) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
