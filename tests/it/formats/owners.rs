//! Notices, the list of what is marked, the outbox, timed pauses and the status.

use sexton_testbed::{Inbox, Invocation, prelude::*};

use super::{DAY, HOUR, Scene};

fn operator(scene: &Scene, inbox: &Inbox) -> Invocation {
    let urls = format!("{}\nblue={}", inbox.url("default"), inbox.url("blue"));
    scene.operator().words("--owner-from team").env("SEXTON_NOTIFY", urls)
}

#[test]
fn the_status_the_marked_objects_and_the_pauses_are_shown_as_they_were() {
    Scene::open("owners").assert_prints_the_same(|sexton| sexton);
}

#[test]
fn the_lease_tells_when_an_elected_operator_crashed() {
    let scene = Scene::open("owners");
    let [status, lease] = &scene.list("while-running.json")[..] else { panic!("two objects") };
    for object in [status, lease] {
        let [api_version, kind, name] =
            [&object["apiVersion"], &object["kind"], &object["metadata"]["name"]]
                .map(|it| it.as_str().unwrap());
        scene.cluster.delete(&scene.cluster.find(api_version, kind, "sexton", name).unwrap());
        scene.cluster.create_verbatim(object);
    }
    scene.set_clock(3 * HOUR + HOUR / 2);
    let status = scene.sexton("status").output().exits(0);
    status.prints("No operator is running").prints("the last was seen 3h");
}

#[test]
fn a_notice_is_not_given_again_and_runs_from_its_delivery() {
    let scene = Scene::open("owners");
    let inbox = Inbox::start();
    let noticed = scene.in_shop("ConfigMap", "noticed");

    scene.set_clock(7 * DAY - HOUR);
    let early = operator(&scene, &inbox).start();
    early.wait_sweeps("noticed", 4);
    early.stop();
    scene.cluster.assert_alive([&noticed]);

    scene.set_clock(7 * DAY + HOUR);
    let late = operator(&scene, &inbox).start();
    late.wait_for(line("delete").about(&noticed));
    assert_eq!(early.count("notice") + late.count("notice"), 0);
}

#[test]
fn each_pause_holds_until_its_own_end() {
    let scene = Scene::open("owners");
    let inbox = Inbox::start();
    let orphan = config_map("new").in_namespace("shop").label("junk", "prompt");
    let orphan = scene.cluster.create(orphan);
    let reason = || {
        let status = scene.sexton("status prompt -o json").output().exits(0).json();
        status["rules"][0]["paused"]["reason"].clone()
    };

    for (later, expected) in [(HOUR, "upgrade"), (3 * HOUR, "migration")] {
        scene.set_clock(later);
        let run = operator(&scene, &inbox).start();
        wait_until(&format!("the {expected} is the reason"), || reason() == expected);
        run.wait_sweeps("prompt", 3);
        run.stop();
        scene.cluster.assert_alive([&orphan]);
    }
    scene.set_clock(5 * HOUR);
    operator(&scene, &inbox).start().wait_for(line("delete").about(&orphan));
}

#[test]
fn the_outbox_is_delivered() {
    let scene = Scene::open("owners");
    let inbox = Inbox::start();
    let _run = operator(&scene, &inbox).start();

    let delivered = scene.json("delivered.json");
    for (receiver, section) in [("blue", "deleted"), ("default", "alerts")] {
        let message = inbox.wait_for(receiver, &format!("/{section}/items/0"));
        assert!(super::includes(&message[section], &delivered[section]), "{message:#}");
    }
    let restore = delivered["deleted"]["items"][0]["restore"].as_str().unwrap();
    scene.sexton(restore.strip_prefix("sexton").unwrap()).output().exits(0);
    assert_eq!(scene.in_shop("ConfigMap", "theme")["data"], json!({"colour": "blue"}));
}
