//! Histories that are too rare to be left to the dice.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use serde_json::json;
use sexton::{
    judge::Key,
    state::{Marks, Store},
};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::{
    link::Link,
    process,
    scenario::{Scenario, Story, object},
    world::World,
};

#[tokio::test(start_paused = true)]
async fn no_keeper_is_forgotten_when_a_leader_loses_its_term() {
    let scenario = Scenario::find(Story::Named, true, false);
    let world = World::new(scenario, 0, 0.0);
    let at = |second| sleep(Duration::from_secs(second).saturating_sub(world.elapsed()));
    let (target, keeper) = (Key::new("a", "t"), Key::new("a", "k"));
    world.put("user", &scenario.target, object(&target, json!({"keeper": "k"}), json!({})));
    let link = Link::new(&world, "sexton".into());
    tokio::spawn(process::run(link.clone(), true, CancellationToken::new()));

    at(2).await;
    let store: Arc<dyn Store> = world.store.clone();
    let mut marks = Marks::document(&store, &scenario.plan.name);
    let marked = marks.load().await.unwrap().intact().expect("the target is marked");
    link.is_cut_off.store(true, Ordering::Relaxed);
    at(7).await;
    world.put("user", &scenario.keeper, object(&keeper, json!({}), json!({})));
    world.remove("user", &scenario.keeper, &keeper);
    // As if the write that cleared the mark had never arrived.
    at(11).await;
    assert_eq!(marks.load().await.unwrap().intact(), None);
    marks.save(&marked).await.unwrap();
    link.is_cut_off.store(false, Ordering::Relaxed);

    at(90).await;
    let violation = world.state.lock().record.violation.take();
    violation.iter().for_each(|violation| println!("broken: {violation}"));
    assert!(violation.is_none() && world.get(&scenario.target, &target).is_none());
}
