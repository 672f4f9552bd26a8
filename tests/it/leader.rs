//! Of several replicas, one acts.

use std::time::Instant;

use sexton_testbed::Proxy;
use sexton_testbed::prelude::*;

use crate::common::{self, settings_of};

struct Replica {
    run: Running,
    proxy: Proxy,
}

impl Replica {
    fn start(cluster: &Cluster) -> Self {
        let proxy = cluster.new_proxy();
        let run = common::named_rule(cluster, "--leader-elect").through(&proxy).start();
        proxy.wait_watching("tenants");
        Self { run, proxy }
    }

    /// Sends `signal` to `leader`, and waits until this one leads. `--nocapture` shows the time.
    fn succeed(&self, leader: &Self, signal: &str) {
        let (terms, start) = (self.run.count("lead"), Instant::now());
        leader.run.signal(signal);
        self.run.wait_for_nth(terms + 1, "lead");
        println!("took over {:.1?} after SIG{signal}", start.elapsed());
    }
}

#[test]
fn a_standby_takes_over_however_the_leader_ends_and_a_deposed_one_deletes_nothing() {
    let cluster = common::cluster();
    let orphan = |name| cluster.create(settings_of(name, name));
    let first = Replica::start(&cluster);
    first.run.wait_for("lead");
    let second = Replica::start(&cluster);
    second.run.wait_for("standby");
    cluster.wait_gone(&orphan("under-first"));
    assert_eq!(second.proxy.count(Match::when(|request| request.is_write())), 0);

    let lists = second.proxy.count(Match::list("tenants"));
    second.succeed(&first, "TERM");
    first.run.wait().exits(0);
    let last_write = first.proxy.requests(Match::write("leases")).pop().unwrap();
    assert_eq!(last_write.body["spec"]["holderIdentity"], Value::Null, "it handed the Lease back");
    cluster.wait_gone(&orphan("under-second"));
    assert_eq!(second.proxy.count(Match::list("tenants")), lists, "its caches were warm");

    // It is frozen while the last reply that its proof needs is on the way.
    let reply = second.proxy.on(Match::get("tenants").named("proved")).hold_reply();
    let proved = orphan("proved");
    reply.wait_hits(1);
    let third = Replica::start(&cluster);
    let delete = third.proxy.on(Match::delete_of(&proved)).hold();
    third.succeed(&second, "STOP");
    reply.lift();
    let standbys = second.run.count("standby");
    second.run.signal("CONT");
    second.run.wait_for_nth(standbys + 1, "standby");
    delete.lift();
    third.run.wait_for(line("delete").about(&proved));
    assert_eq!(second.proxy.count(Match::delete_of(&proved)), 0);

    second.succeed(&third, "KILL");
    cluster.wait_gone(&orphan("under-second-again"));
}
