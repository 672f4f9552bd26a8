//! What is particular to the snapshots of claims: their class, and the claims that wait for them.

use futures::{TryStreamExt, future};
use sexton_core::{
    object::{Key, Kind, Object},
    table,
};

use super::{GROUP, content::revived_name, kinds::claim_kind};
use crate::source::{Error, Query, Source};

table!(SAFE_DRIVERS: String = "core/data/tables/snapshot-drivers.yaml");
const IS_DEFAULT: &str = "snapshot.storage.kubernetes.io/is-default-class";

/// The name of the VolumeSnapshotClass for `claim`, or `None` if the cluster can take no snapshot
/// of it that is sure to outlive its volume. It is an error if a class is `named` and missing.
pub(super) async fn class_for(
    source: &dyn Source,
    claim: &Object,
    named: Option<&str>,
) -> Result<Option<String>, Error> {
    let volume = claim.0["spec"]["volumeName"].as_str();
    let Some(volume) = volume.filter(|_| claim.0["status"]["phase"] == "Bound") else {
        return Ok(None);
    };
    let classes = Query::new(&Kind::new(GROUP, "VolumeSnapshotClass"), "");
    let classes: Vec<_> = match source.list(&classes).try_collect().await {
        Err(error) if error.is_not_served() => Vec::new(),
        classes => classes?,
    };
    if let Some(name) = named.filter(|name| classes.iter().all(|it| it.name() != *name)) {
        return Err(Error::Refused(format!(
            "there is no VolumeSnapshotClass {name}; create it, or name another or none in \
             snapshot.class or --snapshot"
        )));
    }
    let volume = source.read(&Query::core("PersistentVolume"), volume).await?;
    let driver = volume.as_ref().and_then(|it| it.0["spec"]["csi"]["driver"].as_str());
    Ok(driver.and_then(|driver| choose(&classes, driver, named)).map(str::to_owned))
}

fn choose<'a>(classes: &'a [Object], driver: &str, named: Option<&str>) -> Option<&'a str> {
    let own = classes.iter().filter(|class| class.0["driver"] == driver);
    if let Some(name) = named {
        return own.map(Object::name).find(|it| *it == name);
    }
    let is_safe = SAFE_DRIVERS.contains(driver).unwrap_or(false);
    let safe = Vec::from_iter(own.filter(|class| is_safe && !depends_on_its_volume(class)));
    let is_default = |class: &&Object| class.0["metadata"]["annotations"][IS_DEFAULT] == "true";
    let defaults = Vec::from_iter(safe.iter().copied().filter(is_default));
    match (&safe[..], &defaults[..]) {
        ([class], _) | (_, [class]) => Some(class.name()),
        _ => None,
    }
}

/// Google and Azure both offer "instant" snapshots, which are ready before their data is copied.
fn depends_on_its_volume(class: &Object) -> bool {
    let mut parameters = class.0["parameters"].as_object().into_iter().flatten();
    parameters.any(|(name, value)| format!("{name} {value}").to_lowercase().contains("instant"))
}

/// Whether a claim is still to be filled from `snapshot`, which may wait for that claim's first Pod.
pub(super) async fn is_awaited(source: &dyn Source, snapshot: &Key) -> Result<bool, Error> {
    let names = [snapshot.name(), &revived_name(snapshot.name())];
    let awaits = |Object(claim): Object| {
        names.iter().any(|name| claim["spec"]["dataSource"]["name"] == *name)
            && claim["status"]["phase"] != "Bound"
    };
    let claims = source.list(&Query::new(&claim_kind(), snapshot.namespace()));
    claims.try_any(|claim| future::ready(awaits(claim))).await
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn class(name: &str, driver: &str, is_default: bool, parameters: Value) -> Object {
        let metadata = json!({"name": name, "annotations": {IS_DEFAULT: is_default.to_string()}});
        Object(json!({"metadata": metadata, "driver": driver, "parameters": parameters}))
    }

    #[test]
    fn a_class_is_chosen_unasked_only_if_its_snapshots_outlive_their_volumes() {
        let [aws, auto, azure, gcp] = [
            "ebs.csi.aws.com",
            "ebs.csi.eks.amazonaws.com",
            "disk.csi.azure.com",
            "pd.csi.storage.gke.io",
        ];
        let classes = [
            class("ebs-a", aws, false, Value::Null),
            class("ebs-b", aws, true, Value::Null),
            class("auto-a", auto, false, Value::Null),
            class("auto-b", auto, false, Value::Null),
            class("quick", azure, true, json!({"instantAccessDurationMinutes": "60"})),
            class("instant", gcp, true, json!({"snapshot-type": "instant-snapshots"})),
            class("standard", gcp, false, Value::Null),
            class("ceph", "rbd.csi.ceph.com", true, Value::Null),
        ];
        for (driver, named, chosen) in [
            (aws, None, Some("ebs-b")),
            (aws, Some("ebs-a"), Some("ebs-a")),
            (aws, Some("ceph"), None),
            (auto, None, None),
            (azure, None, None),
            (gcp, None, Some("standard")),
            ("rbd.csi.ceph.com", None, None),
            ("rbd.csi.ceph.com", Some("ceph"), Some("ceph")),
        ] {
            assert_eq!(choose(&classes, driver, named), chosen, "{driver}");
        }
    }
}
