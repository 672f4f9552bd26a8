//! One simulated Sexton: the real collector and elector, wired to the world through a [`Link`].

mod source;
mod store;

use std::{sync::Arc, time::Duration};

use sexton::{
    operator::{Operator, Rules},
    state::{Elector, Leadership, journal::Journal},
    sweep::Settings,
    world::World,
};
use sexton_core::judge::Windows;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use self::store::{Documents, Leases};
use crate::{
    link::Link,
    scenario::{WINDOWS, Wait},
};

/// Runs until the link's process dies, or until `stop` as for a SIGTERM.
pub(crate) async fn run(link: Link, is_elected: bool, stop: CancellationToken) {
    let (clock, identity) = (link.world.clone(), link.name.to_string());
    let mut elector = is_elected
        .then(|| Elector::new(Arc::new(Leases(link.clone())), clock.clone(), identity.clone()));
    let world = World {
        source: Arc::new(link.clone()),
        clock,
        store: Arc::new(Documents(link.clone())),
        journal: Some(Journal {
            storage: Arc::new(link.clone()),
            retention: Duration::from_secs(7 * 86_400),
            budget: 1 << 20,
        }),
        leadership: elector.as_ref().map_or(Leadership::Unopposed, Elector::leadership),
        metrics: Arc::default(),
        health: Arc::default(),
        events: None,
    };
    let mut windows = Windows::default();
    for window in WINDOWS.iter().filter(|_| link.world.scenario.wait == Wait::Window) {
        windows.add(None, window.parse().unwrap());
    }
    let settings = Settings {
        concurrency: 2,
        identity,
        journal: "memory".into(),
        installation: "simulated".into(),
        windows,
        ..Settings::default()
    };
    let rule = &link.world.scenario.rule;
    let (_rules, rules) = watch::channel(Rules::from([(rule.name.to_string(), Ok(rule.clone()))]));
    let collector = Operator::new(world, settings).run(rules, stop);
    let life = async {
        let Some(elector) = &mut elector else { return collector.await };
        tokio::select! {
            biased;
            () = collector => {}
            never = elector.campaign() => match never {},
        }
        elector.resign().await;
    };
    link.death.run_until_cancelled(life).await;
}
