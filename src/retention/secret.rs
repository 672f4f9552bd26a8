//! The Secret that a driver may need to delete a disk or a snapshot.

use sexton_core::object::{Kind, Object};

use crate::source::{Query, Source};

/// With `-name` and `-namespace`, the annotations of a volume and those of a snapshot's content.
const ANNOTATIONS: [&str; 2] = [
    "volume.kubernetes.io/provisioner-deletion-secret",
    "snapshot.storage.kubernetes.io/deletion-secret",
];

/// What to tell a person, if the data behind `object` has such a Secret and that is known to be gone.
pub(crate) async fn lost_deletion_secret(source: &dyn Source, object: &Object) -> Option<String> {
    let annotation = |name: String| object.annotation(&name).filter(|it| !it.is_empty());
    let (namespace, name) = ANNOTATIONS.iter().find_map(|stem| {
        annotation(format!("{stem}-namespace")).zip(annotation(format!("{stem}-name")))
    })?;
    let is_absent = async |kind: &str, namespace: &str, name: &str| {
        let query = Query { whole: false, ..Query::new(&Kind::core(kind), namespace) };
        matches!(source.read(&query, name).await, Ok(None))
    };
    // Few may read Secrets.
    let is_gone =
        is_absent("Namespace", "", namespace).await || is_absent("Secret", namespace, name).await;
    is_gone.then(|| {
        format!(
            "its driver needs the Secret {namespace}/{name} to delete the data, and that is gone; \
         bring it back, or delete the data in the storage system, where it goes on costing"
        )
    })
}
