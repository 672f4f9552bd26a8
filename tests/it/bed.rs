//! The test bed keeps its own promises. If it did not, other tests would pass for nothing.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};

use sexton_testbed::Proxy;
use sexton_testbed::prelude::*;

use crate::sexton;

/// A GET through the proxy, as the lines of the raw reply.
fn get(proxy: &Proxy, path: &str) -> impl Iterator<Item = String> + use<> {
    let mut stream = TcpStream::connect(proxy.url().trim_start_matches("http://")).unwrap();
    let headers = "host: bed\r\nauthorization: Bearer sexton\r\nconnection: close";
    write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
    BufReader::new(stream).lines().map_while(Result::ok)
}

#[test]
fn a_leased_cluster_holds_nothing_of_the_test_before() {
    for _ in 0..2 {
        let cluster = Cluster::lease();
        assert_eq!(cluster.list("v1", "Node", ""), []);
        assert_eq!(cluster.list("v1", "Namespace", "").len(), 4 + 2);
        let cilium = cluster.request("GET", "/apis/cilium.io/v2", None);
        assert_eq!(cilium.status, 404);
        assert_eq!(cluster.audit(), Vec::<Value>::new());

        cluster.install(&[Crd::CiliumNode, Crd::NodeClaim]);
        cluster.create(node("held").finalizer());
        cluster.create(cilium_node("held").finalizer());
        let claim = cluster.create(node_claim("claim", Some("azure:///vm")));
        assert_eq!(claim["status"]["providerID"], "azure:///vm");

        assert!(get(cluster.proxy(), "/api/v1/nodes").any(|line| line.contains("held")));
        wait_until("the list is audited", || cluster.audit().len() == 1);
        sexton(&cluster, "--version").output().exits(0);
    }
}

#[test]
fn the_proxy_fails_requests_and_holds_and_expires_watches() {
    let cluster = Cluster::lease();
    let proxy = cluster.proxy();
    let status = |path| get(proxy, path).next().unwrap_or_default();

    proxy.on(Match::list("nodes")).skip(1).once().fail(503);
    let statuses = ["/api/v1/nodes"; 3].map(status);
    assert_eq!(statuses.map(|it| it.contains("503")), [false, true, false]);

    proxy.on(Match::get("nodes").named("late")).before(|api| {
        api.create(node("late"));
    });
    assert!(status("/api/v1/nodes/late").contains("200"));

    let mut events = get(proxy, "/api/v1/nodes?watch=true");
    assert!(events.any(|line| line.contains("late")));
    let held = proxy.hold_events("nodes");
    cluster.create(node("unseen"));
    held.wait_hits(1);
    proxy.expire_watches("nodes");
    let rest: String = events.collect();
    assert!(rest.contains("410") && !rest.contains("unseen"), "{rest}");
}

#[test]
fn a_held_write_is_passed_on_only_if_its_sender_still_waits() {
    let cluster = Cluster::lease();
    let proxy = cluster.proxy();
    for (name, waits) in [("waiting", true), ("killed", false)] {
        let fault = proxy.on(Match::write("nodes")).hold();
        let body = node(name).to_string();
        let headers = format!(
            "host: bed\r\nauthorization: Bearer sexton\r\nconnection: close\r\ncontent-length: {}",
            body.len()
        );
        // While hyper has input to spare, here an empty line, it does not look at the socket. So
        // it is always late to see the end, as it is by chance on a busy machine.
        let request = format!("POST /api/v1/nodes HTTP/1.1\r\n{headers}\r\n\r\n{body}\r\n");
        let mut stream = TcpStream::connect(proxy.url().trim_start_matches("http://")).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        fault.wait_hits(1);

        if !waits {
            // To the proxy this is a death, but the test can still see when the proxy is done.
            stream.shutdown(Shutdown::Write).unwrap();
        }
        fault.lift();
        stream.read_to_end(&mut Vec::new()).unwrap();
        assert_eq!(cluster.find("v1", "Node", "", name).is_some(), waits, "{name}");
    }
}

#[test]
fn a_restore_of_etcd_takes_objects_and_revisions_back() {
    let cluster = Cluster::lease();
    let revision = |it: &Object| -> u64 {
        it["metadata"]["resourceVersion"].as_str().unwrap().parse().unwrap()
    };
    let saved = cluster.create(node("saved"));
    let snapshot = cluster.snapshot_etcd();
    // More writes than a restarting API server makes.
    let lost: Vec<_> = (0..100).map(|n| cluster.create(node(&format!("lost-{n}")))).collect();

    cluster.restore_etcd(&snapshot);
    assert_eq!(cluster.list("v1", "Node", ""), [saved]);
    assert!(revision(&cluster.create(node("new"))) < revision(&lost[99]));
    assert!(get(cluster.proxy(), "/api/v1/nodes").any(|line| line.contains("saved")));
}
