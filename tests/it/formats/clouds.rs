//! The snapshots of Azure disks and EBS volumes, and the journal entries of cloud resources.

use jiff::SignedDuration;
use sexton_testbed::{Front, Invocation, Moto, arm::Arm, prelude::*};

use super::{DAY, Scene};

struct Clouds {
    arm: Arm,
    moto: Moto,
    front: Front,
}

impl Clouds {
    fn of(scene: &Scene) -> Self {
        let arm = Arm::start();
        scene.list("azure.json").into_iter().for_each(|resource| arm.put(resource));

        let moto = Moto::start();
        let front = Front::start(&moto);
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let adopt = |id: &str, frozen: &Value| {
            front.alias(id, &text(&frozen["id"]));
            for (key, value) in frozen["tags"].as_object().unwrap() {
                moto.tag(id, key, &text(value));
            }
        };
        for frozen in scene.list("aws.json") {
            let volume = moto.volume(&[], &[]);
            adopt(&volume, &frozen["volume"]);
            adopt(&moto.snapshot(&volume), &frozen["snapshot"]);
            if frozen["volume"]["deleted"] == true {
                moto.ec2("DeleteVolume", &[("VolumeId", &volume)]);
            }
        }
        // moto makes them today, which for the scene is in the future.
        front.rewrite("DescribeVolumes", |_, xml| {
            let times = regex::Regex::new("<createTime>[^<]*").unwrap();
            times.replace_all(&xml, "<createTime>2026-01-01T00:00:00Z").into_owned()
        });
        Self { arm, moto, front }
    }

    fn serve(&self, sexton: Invocation) -> Invocation {
        self.front.serve(self.moto.serve(self.arm.serve(sexton), &["ec2:*"]))
    }
}

#[test]
fn deleted_disks_are_shown_as_they_were_and_restored_from_their_snapshots() {
    let scene = Scene::open("clouds");
    let clouds = Clouds::of(&scene);
    scene.assert_prints_the_same(|sexton| clouds.serve(sexton));

    let restore = clouds.serve(scene.sexton("restore --since 1h"));
    restore.output().exits(0);
    let disk = clouds.arm.all("disks").into_iter().find(|it| it["name"] == "Deleted").unwrap();
    assert_eq!(disk["data"], "the ledger");
    assert!(disk["tags"]["sexton.dev_restored-from"].is_string(), "{disk}");
    let [request] = &clouds.front.requests("CreateVolume")[..] else { panic!("one volume") };
    assert_eq!(scene.json("aws.json")[0]["snapshot"]["id"], request["SnapshotId"]);
}

#[test]
fn the_operator_knows_the_snapshots_that_were_under_way_for_its_own_and_replaces_them() {
    let scene = Scene::open("clouds");
    let clouds = Clouds::of(&scene);
    for snapshot in clouds.arm.all("snapshots") {
        let done = json!({"properties": {"completionPercent": 100}});
        clouds.arm.patch(snapshot["name"].as_str().unwrap(), &done);
    }

    // Only a Node bears out that the volumes are this cluster's.
    let instance = clouds.moto.launch(&[("kubernetes.io/cluster/prod", "owned")]);
    let machine = json!({"spec": {"providerID": clouds.moto.provider_id(&instance)}});
    scene.cluster.create(node("new").with(machine));

    let operator = clouds.serve(scene.operator());
    // moto is slow to start, and the outage is to be a short one.
    scene.set_clock(SignedDuration::ZERO);
    let run = operator.start();
    run.wait_for(line("delete").rule("disks"));
    run.wait_for(line("delete").rule("volumes"));
    // A disk may have been written to between the two releases.
    assert_eq!((run.count("snapshot-remove"), run.count("snapshot")), (2, 2));
}

#[test]
fn snapshots_expire_without_their_rules() {
    let scene = Scene::open("clouds");
    let clouds = Clouds::of(&scene);
    scene.set_clock(31 * DAY);

    let run = clouds.serve(scene.sexton("run --rules none")).start();
    for kind in ["AzureSnapshot", "AWSSnapshot"] {
        run.wait_for_nth(2, line("snapshot-expire").field("kind", kind));
    }
    assert_eq!(clouds.arm.deletes().len(), 2);
    assert_eq!(clouds.front.requests("DeleteSnapshot").len(), 2);
}
