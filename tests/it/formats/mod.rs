//! What the release 728c1e0 stored is still read whole, and has the effect that it had.
//!
//! A *scene* is a directory of `tests/fixtures/728c1e0`: what that release left behind at one
//! moment. The server's clock is set back to that moment, so a scene never ages.

mod claims;
mod clean;
mod clouds;
mod owners;
mod versions;

use std::{
    fs,
    path::{Path, PathBuf},
};

use jiff::{SignedDuration, Timestamp};
use sexton_testbed::{Invocation, prelude::*};

use crate::sexton;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/728c1e0");
const SNAPSHOTS: &str = "snapshot.storage.k8s.io/v1";
const HOUR: SignedDuration = SignedDuration::from_hours(1);
const DAY: SignedDuration = SignedDuration::from_hours(24);

struct Scene {
    cluster: Cluster,
    dir: PathBuf,
}

impl Scene {
    /// A cluster with the scene's objects, at the scene's time.
    fn open(name: &str) -> Self {
        let scene = Self { cluster: Cluster::lease(), dir: Path::new(FIXTURES).join(name) };
        scene.cluster.install(&[Crd::Snapshots]);
        scene.cluster.create_all(["sexton", "shop"].map(namespace));
        for object in scene.list("objects.json") {
            scene.cluster.create_verbatim(&object);
        }
        scene.set_clock(SignedDuration::ZERO);
        scene
    }

    fn json(&self, file: &str) -> Value {
        serde_json::from_slice(&fs::read(self.dir.join(file)).unwrap()).unwrap()
    }

    fn list(&self, file: &str) -> Vec<Value> {
        serde_json::from_value(self.json(file)).unwrap()
    }

    /// Sets the server's clock to this long after the scene. No operator may be running.
    fn set_clock(&self, later: SignedDuration) {
        let then: Timestamp =
            serde_json::from_value(self.json("scene.json")["time"].take()).unwrap();
        self.cluster.proxy().skew_date((then + later).duration_since(Timestamp::now()).as_secs());
    }

    fn sexton(&self, words: &str) -> Invocation {
        sexton(&self.cluster, words).context_namespace("sexton")
    }

    fn with_rules(&self, words: &str) -> Invocation {
        self.sexton(words).arg("--rule-file").arg(self.dir.join("rules.yaml"))
    }

    fn operator(&self) -> Invocation {
        self.with_rules("run --interval 300ms")
    }

    /// Runs each command of `scene.json`. It must print all that the release did, and may add fields.
    fn assert_prints_the_same(&self, equip: impl Fn(Invocation) -> Invocation) {
        for (words, then) in self.json("scene.json")["printed"].as_object().unwrap() {
            let printed = equip(self.sexton(words)).output().exits(0).stdout;
            let values = serde_json::Deserializer::from_str(&printed).into_iter();
            let now = Value::Array(values.map(Result::unwrap).collect());
            assert!(includes(&now, then), "`{words}` printed\n{now:#}\ninstead of\n{then:#}");
        }
    }

    #[track_caller]
    fn in_shop(&self, kind: &str, name: &str) -> Object {
        self.cluster.find("v1", kind, "shop", name).expect(name)
    }

    /// Stands in for the provisioner and the volume controller.
    fn bind_when_created(&self, claim: &'static str) {
        self.cluster.proxy().on(Match::verb("create").named(claim)).after(move |api| {
            let claim = api.find("v1", "PersistentVolumeClaim", "shop", claim).unwrap();
            api.patch(&claim, json!({"status": {"phase": "Bound"}}));
        });
    }

    fn snapshot_of(&self, claim: &str) -> Option<Object> {
        let mut all = self.cluster.list(SNAPSHOTS, "VolumeSnapshot", "shop").into_iter();
        all.find(|it| it["spec"]["source"]["persistentVolumeClaimName"] == claim)
    }

    /// Does a storage driver's part.
    fn complete(&self, snapshot: &Object) {
        self.cluster.patch(snapshot, json!({"status": {"readyToUse": true}}));
    }
}

fn includes(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().all(|(name, field)| includes(&whole[name], field))
        }
        (Value::Array(all), Value::Array(items)) => {
            all.len() == items.len() && all.iter().zip(items).all(|(a, b)| includes(a, b))
        }
        _ => whole == part,
    }
}
