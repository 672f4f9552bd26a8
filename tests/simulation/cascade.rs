//! Targets that own other objects, a garbage collector that takes its time over them, and what must
//! hold of all that goes along.

use std::{sync::Arc, time::Duration};

use fastrand::Rng;
use serde_json::{Value, json};
use sexton_core::object::{KEEP, Key, Kind, Object};
use tokio::time::sleep;

use crate::{
    dice::chance,
    scenario::{object, pod},
    volumes::{self, claim},
    world::{State, World},
};

pub(crate) fn config_map() -> Kind {
    Kind::core("ConfigMap")
}

/// Gives `owner` a line of ConfigMaps, each owned by the one before, and perhaps a claim at its end.
pub(crate) fn add_dependents(world: &World, owner: &Object, random: &mut Rng) {
    let mut owner = owner.clone();
    for _ in 0..random.u8(..3) {
        let mut part = dependent_of(&owner, "part");
        if chance(random, 0.1) {
            part["metadata"]["labels"][KEEP] = json!("true");
        }
        owner = world.put("user", &config_map(), part);
    }
    if chance(random, 0.7) {
        volumes::put_claim(world, "user", dependent_of(&owner, "data"), random);
    }
}

pub(crate) fn dependent_of(owner: &Object, stem: &str) -> Value {
    let key = Key::new(owner.namespace(), &format!("{stem}-{}", owner.version()));
    let mut dependent = object(&key, json!({}), json!({}));
    let kind = if owner.name().starts_with("part") { "ConfigMap" } else { "App" };
    let version = if kind == "App" { "test.dev/v1" } else { "v1" };
    dependent["metadata"]["ownerReferences"] =
        json!([{"apiVersion": version, "kind": kind, "name": owner.name(), "uid": owner.uid()}]);
    dependent
}

/// A user marks a dependent to be kept, has a Pod use it, or ends one of these.
pub(crate) fn stir(world: &World, random: &mut Rng) {
    let kind = if random.bool() { config_map() } else { claim() };
    let Some(mut dependent) = random.choice(world.all(&kind)) else { return };
    let user = Key::new(dependent.namespace(), &format!("user-{}", random.u8(..2)));
    if random.bool() {
        let labels =
            if dependent.label(KEEP).is_some() { json!({}) } else { json!({KEEP: "true"}) };
        dependent.0["metadata"]["labels"] = labels;
        world.put("user", &kind, dependent.0);
    } else if world.get(&pod(), &user).is_some() {
        world.remove("user", &pod(), &user);
    } else {
        let volume = match kind == claim() {
            true => json!({"persistentVolumeClaim": {"claimName": dependent.name()}}),
            false => json!({"configMap": {"name": dependent.name()}}),
        };
        world.put("user", &pod(), object(&user, json!({}), json!({"volumes": [volume]})));
    }
}

/// All that `owner` owns, however deep, by way of objects that `counts`.
pub(crate) fn dependents<'a>(
    state: &'a State,
    owner: &Object,
    counts: &impl Fn(&Object) -> bool,
) -> Vec<(&'a Kind, &'a Object)> {
    let own =
        state.objects.iter().filter(|(_, it)| *owner_of(it) == json!(owner.uid()) && counts(it));
    own.flat_map(|((kind, _), it)| [(kind, it)].into_iter().chain(dependents(state, it, counts)))
        .collect()
}

fn owner_of(Object(object): &Object) -> &Value {
    &object["metadata"]["ownerReferences"][0]["uid"]
}

/// Whether a dependent is marked to be kept or is in use, by objects that `counts`.
pub(crate) fn must_stay(
    state: &State,
    dependent: &Object,
    counts: &impl Fn(&Object) -> bool,
) -> bool {
    let mut pods = state.objects.iter().filter(|((kind, _), it)| *kind == pod() && counts(it));
    let uses_it = |Object(pod): &Object| {
        let volume = &pod["spec"]["volumes"][0];
        volume["configMap"]["name"] == dependent.name()
            || volume["persistentVolumeClaim"]["claimName"] == dependent.name()
    };
    (dependent.label(KEEP).is_some() && counts(dependent)) || pods.any(|(_, pod)| uses_it(pod))
}

/// Removes what has lost its owner, one by one. Now and then that takes longer than any request.
pub(crate) async fn collect_garbage(world: Arc<World>, mut random: Rng) {
    let mut changes = world.revision.subscribe();
    loop {
        changes.mark_unchanged();
        if next_garbage(&world).is_none() {
            changes.changed().await.unwrap();
            continue;
        }
        let longest = if chance(&mut random, 0.1) { 300_000 } else { 5_000 };
        sleep(Duration::from_millis(random.u64(1..longest))).await;
        if let Some((kind, key)) = next_garbage(&world) {
            world.count("cascade");
            world.remove("the garbage collector", &kind, &key);
        }
    }
}

fn next_garbage(world: &World) -> Option<(Kind, Key)> {
    let objects = &world.state.lock().objects;
    let is_gone = |uid: &str| objects.values().all(|it| it.0["metadata"]["uid"] != uid);
    objects
        .iter()
        .find(|(_, it)| owner_of(it).as_str().is_some_and(is_gone))
        .map(|(at, _)| at.clone())
}
