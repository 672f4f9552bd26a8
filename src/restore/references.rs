//! What an object says of others, which may have gone or been made again since. Kubernetes deletes
//! an object whose ServiceAccount, Node or claim are not the ones that it names.

use sexton_core::object::{Kind, Object, Scope, Uid};

use super::{draft::Draft, outcome::RESTORED_FROM};
use crate::{
    source::{Error, Query, Source},
    state::journal::Entry,
};

const ACCOUNT_NAME: &str = "/metadata/annotations/kubernetes.io~1service-account.name";
const ACCOUNT_UID: &str = "kubernetes.io/service-account.uid";

pub(super) enum Referent {
    Found(Object),
    Gone,
    Forbidden,
}

pub(super) async fn renew(
    source: &dyn Source,
    kind: &Kind,
    draft: &mut Draft,
) -> Result<(), Error> {
    match (kind.group(), kind.name()) {
        ("", "Pod") => check_node(source, draft).await,
        ("", "Secret") => renew_token(source, draft).await,
        ("", "PersistentVolume") => renew_claim(source, draft).await,
        _ => Ok(()),
    }
}

pub(crate) fn is_restored_from(object: &Object, old: &Uid) -> bool {
    object.0["metadata"]["annotations"][RESTORED_FROM]
        .as_str()
        .is_some_and(|uid| *old == uid.into())
}

/// Whatever has the entry's name now.
pub(super) async fn namesake(source: &dyn Source, entry: &Entry) -> Result<Option<Object>, Error> {
    source.read(&Query::new(&entry.kind, entry.object.namespace()), entry.object.name()).await
}

/// The object that a restore has made from `entry`, as it is now.
pub(super) async fn restored(source: &dyn Source, entry: &Entry) -> Result<Object, Error> {
    let found = namesake(source, entry).await?;
    found
        .filter(|it| is_restored_from(it, &entry.object.uid()) && !it.is_terminating())
        .ok_or_else(|| Error::Refused("it has been deleted again".into()))
}

pub(super) async fn find(
    source: &dyn Source,
    kind: &Kind,
    namespace: &str,
    name: &str,
) -> Result<Referent, Error> {
    let found = async {
        let namespace =
            if source.discover(kind).await? == Scope::Namespaced { namespace } else { "" };
        source.read(&Query { whole: false, ..Query::new(kind, namespace) }, name).await
    };
    match found.await {
        Ok(Some(found)) if !found.is_terminating() => Ok(Referent::Found(found)),
        Err(error) if error.is_refused() => Ok(Referent::Forbidden),
        Err(error) if !error.is_not_served() => Err(error),
        _ => Ok(Referent::Gone),
    }
}

async fn check_node(source: &dyn Source, pod: &Draft) -> Result<(), Error> {
    let Some(node) = pod.text("/spec/nodeName") else { return Ok(()) };
    match find(source, &Kind::core("Node"), "", &node).await? {
        Referent::Gone => {
            Err(Error::Refused(format!("it is pinned to Node {node}, which is gone")))
        }
        Referent::Found(_) | Referent::Forbidden => Ok(()),
    }
}

async fn renew_token(source: &dyn Source, secret: &mut Draft) -> Result<(), Error> {
    let is_token = secret.object.0["type"] == "kubernetes.io/service-account-token";
    let Some(name) = secret.text(ACCOUNT_NAME).filter(|_| is_token) else { return Ok(()) };
    let uid = &secret.object.0["metadata"]["annotations"][ACCOUNT_UID];
    match find(source, &Kind::core("ServiceAccount"), secret.object.namespace(), &name).await? {
        Referent::Gone => {
            return Err(Error::Refused(format!(
                "its ServiceAccount {name} is gone, so Kubernetes would delete it at once"
            )));
        }
        Referent::Found(account) if account.0["metadata"]["uid"] != *uid => {
            secret.remove("/metadata/annotations", &[ACCOUNT_UID]);
            if secret.remove("/data", &["token"]) {
                secret.remark(format!("it gets a new token, as ServiceAccount {name} is new"));
            }
        }
        Referent::Found(_) => {}
        Referent::Forbidden => secret.remark(format!(
            "it stays only if ServiceAccount {name}, which may not be read, is still the same"
        )),
    }
    Ok(())
}

/// With the uid of a claim that is gone, a volume is released, and its policy may delete the data.
async fn renew_claim(source: &dyn Source, volume: &mut Draft) -> Result<(), Error> {
    volume.remark("whether its storage still exists is not checked");
    let field = |field| volume.text(&format!("/spec/claimRef/{field}"));
    let [Some(namespace), Some(name), Some(uid)] = ["namespace", "name", "uid"].map(field) else {
        return Ok(());
    };
    let claim = find(source, &Kind::core("PersistentVolumeClaim"), &namespace, &name).await?;
    if !matches!(claim, Referent::Found(claim) if claim.0["metadata"]["uid"] == *uid) {
        volume.remove("/spec/claimRef", &["uid", "resourceVersion"]);
        volume.remark(format!("it is reserved for a claim named {namespace}/{name}"));
    }
    Ok(())
}
