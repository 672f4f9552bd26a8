//! What is particular to the snapshots of claims: their class, and their content.

use futures::{TryStreamExt, future};
use serde_json::json;
use sexton_core::{
    object::{Key, Kind, Object},
    table,
};

use super::GROUP;
use crate::source::{Error, Query, Source};

table!(SAFE_DRIVERS: String = "core/data/tables/snapshot-drivers.yaml");
const IS_DEFAULT: &str = "snapshot.storage.kubernetes.io/is-default-class";

/// The name of the VolumeSnapshotClass for `claim`. An error says why it can have no snapshot.
pub(super) async fn class_for(
    source: &dyn Source,
    claim: &Object,
    named: Option<&str>,
) -> Result<String, Error> {
    let classes = Query::new(&Kind::new(GROUP, "VolumeSnapshotClass"), "");
    let classes: Vec<_> = match source.list(&classes).try_collect().await {
        Err(error) if error.is_not_served() => {
            let problem = "the cluster has no VolumeSnapshots; install its snapshot controller";
            return Err(Error::Refused(problem.into()));
        }
        classes => classes?,
    };
    let name =
        claim.0["spec"]["volumeName"].as_str().filter(|_| claim.0["status"]["phase"] == "Bound");
    let name = name.ok_or_else(|| Error::Refused("it is not bound to a volume".into()))?;
    let volume = source.read(&Query::core("PersistentVolume"), name).await?;
    let driver = volume.as_ref().and_then(|it| it.0["spec"]["csi"]["driver"].as_str());
    let driver =
        driver.ok_or_else(|| Error::Refused(format!("its volume {name} has no CSI driver")))?;
    choose(&classes, driver, named).map(str::to_owned).map_err(Error::Refused)
}

fn choose<'a>(classes: &'a [Object], driver: &str, named: Option<&str>) -> Result<&'a str, String> {
    let own = classes.iter().filter(|class| class.0["driver"] == driver);
    if let Some(name) = named {
        let mut names = own.map(Object::name);
        return names
            .find(|it| *it == name)
            .ok_or(format!("there is no VolumeSnapshotClass {name} for its driver {driver}"));
    }
    if !SAFE_DRIVERS.contains(driver).map_err(|broken| broken.to_string())? {
        return Err(format!(
            "the snapshots of {driver} are not known to outlive their volumes; if they do, name a \
             class in snapshot.class or --snapshot"
        ));
    }
    let safe = Vec::from_iter(own.filter(|class| !depends_on_its_volume(class)));
    let is_default = |class: &&Object| class.0["metadata"]["annotations"][IS_DEFAULT] == "true";
    let defaults = Vec::from_iter(safe.iter().copied().filter(is_default));
    match (&safe[..], &defaults[..]) {
        ([class], _) | (_, [class]) => Ok(class.name()),
        ([], _) => Err(format!(
            "there is no VolumeSnapshotClass for {driver} whose snapshots outlive their volumes"
        )),
        _ => Err(format!(
            "{driver} has several VolumeSnapshotClasses; name one in snapshot.class or --snapshot"
        )),
    }
}

/// Google and Azure both offer "instant" snapshots, which are ready before their data is copied.
fn depends_on_its_volume(class: &Object) -> bool {
    let mut parameters = class.0["parameters"].as_object().into_iter().flatten();
    parameters.any(|(name, value)| format!("{name} {value}").to_lowercase().contains("instant"))
}

/// Whether a claim is still to be filled from `snapshot`, which may wait for that claim's first Pod.
pub(super) async fn is_awaited(source: &dyn Source, snapshot: &Object) -> Result<bool, Error> {
    let claims =
        source.list(&Query::new(&Kind::core("PersistentVolumeClaim"), snapshot.namespace()));
    let awaits = |Object(claim): Object| {
        claim["spec"]["dataSource"]["name"] == snapshot.name()
            && claim["status"]["phase"] != "Bound"
    };
    claims.try_any(|claim| future::ready(awaits(claim))).await
}

/// Keeps the data of a `snapshot` of Sexton's when its Namespace goes.
pub(crate) async fn outlive_namespace(source: &dyn Source, snapshot: &Object) -> Result<(), Error> {
    let Some(name) = snapshot.0["status"]["boundVolumeSnapshotContentName"].as_str() else {
        return Ok(());
    };
    let labels = &snapshot.0["metadata"]["labels"];
    let patch = json!({"metadata": {"labels": labels}, "spec": {"deletionPolicy": "Retain"}});
    source.patch(&Kind::new(GROUP, "VolumeSnapshotContent"), &Key::new("", name), &patch).await
}

/// Under a class that retains, the stored data would outlast `snapshot`, and go on costing.
pub(super) async fn free_content(source: &dyn Source, snapshot: &Object) -> Result<(), Error> {
    let Some(name) = snapshot.0["status"]["boundVolumeSnapshotContentName"].as_str() else {
        return Ok(());
    };
    let kind = Kind::new(GROUP, "VolumeSnapshotContent");
    let is_retained_for_it = |Object(content): &Object| {
        content["spec"]["deletionPolicy"] == "Retain"
            && content["spec"]["volumeSnapshotRef"]["uid"] == snapshot.0["metadata"]["uid"]
    };
    let content = source.read(&Query::new(&kind, ""), name).await?;
    let Some(content) = content.filter(is_retained_for_it) else { return Ok(()) };
    let patch = json!({
        "metadata": {"resourceVersion": content.version()},
        "spec": {"deletionPolicy": "Delete"},
    });
    source.patch(&kind, &content.key(), &patch).await
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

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
        for (driver, named, outcome) in [
            (aws, None, Ok("ebs-b")),
            (aws, Some("ebs-a"), Ok("ebs-a")),
            (aws, Some("ceph"), Err("no VolumeSnapshotClass ceph for its driver")),
            (auto, None, Err("several")),
            (azure, None, Err("no VolumeSnapshotClass for")),
            (gcp, None, Ok("standard")),
            ("rbd.csi.ceph.com", None, Err("not known to outlive")),
            ("rbd.csi.ceph.com", Some("ceph"), Ok("ceph")),
        ] {
            match (choose(&classes, driver, named), outcome) {
                (Err(said), Err(phrase)) => assert!(said.contains(phrase), "{said}"),
                (chosen, expected) => assert_eq!(chosen.ok(), expected.ok(), "{driver}"),
            }
        }
    }
}
