//! Whether a cloud resource is *busy*, although nothing keeps it: a machine whose Node is Ready and
//! runs someone's work, or whatever its source says is in use.

use futures::TryStreamExt;
use sexton_core::object::{Identity, Key, Kind, Object};

use crate::source::{Error, Query, Source};

pub(crate) struct Busy {
    /// Whether its source says that it is in use. If not, it is a Node of its that runs work.
    pub is_in_use: bool,
    pub reason: String,
}

/// Asks live whether a target is busy. If not, gives those of `nodes`, which run on it, that exist.
pub(crate) async fn inspect(
    source: &dyn Source,
    kind: &Kind,
    key: &Key,
    nodes: &[Key],
    even_if_nodes_are_busy: bool,
) -> Result<Result<Vec<Identity>, Busy>, Error> {
    if let Some(reason) = source.why_in_use(kind, key).await? {
        return Ok(Err(Busy { is_in_use: true, reason }));
    }
    let mut found = Vec::new();
    for name in nodes.iter().map(Key::name) {
        let Some(node) = source.read(&Query::core("Node"), name).await? else {
            continue;
        };
        if let Some(reason) = why_busy(source, &node, even_if_nodes_are_busy).await? {
            return Ok(Err(Busy { is_in_use: false, reason }));
        }
        found.push(node.identity());
    }
    Ok(Ok(found))
}

/// Why a Node that was just read must stay, if it must.
pub(crate) async fn why_busy(
    source: &dyn Source,
    node: &Object,
    even_if_busy: bool,
) -> Result<Option<String>, Error> {
    let may_be_busy = !even_if_busy && is_ready(node);
    if !may_be_busy {
        return Ok(None);
    }
    let name = node.name();
    let query = Query { fields: Some(format!("spec.nodeName={name}")), ..Query::core("Pod") };
    let mut work = source.list(&query).try_filter(|pod| std::future::ready(is_work(pod)));
    Ok(work.try_next().await?.map(|pod| {
        let pod = pod.key();
        format!(
            "its Node {name} is Ready and runs Pod {pod}; drain it, or give --delete-busy-nodes"
        )
    }))
}

fn is_ready(node: &Object) -> bool {
    let mut conditions = node.0["status"]["conditions"].as_array().into_iter().flatten();
    conditions.any(|it| it["type"] == "Ready" && it["status"] == "True")
}

/// Anything but a DaemonSet's Pod, a static Pod or a finished one.
fn is_work(pod: &Object) -> bool {
    let metadata = &pod.0["metadata"];
    let phase = &pod.0["status"]["phase"];
    let mut owners = metadata["ownerReferences"].as_array().into_iter().flatten();
    let belongs_to_node = owners
        .any(|owner| owner["kind"] == "DaemonSet" || owner["kind"] == "Node")
        || metadata["annotations"]["kubernetes.io/config.mirror"].is_string();
    !belongs_to_node && phase != "Succeeded" && phase != "Failed"
}
