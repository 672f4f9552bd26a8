//! A Namespace with a Helm release and its data goes, and comes back with one command.

use sexton_testbed::{Driver, Invocation, prelude::*, tool};

use crate::{Stage, heading};

const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/demo/chart");
const ORDERS: &str = "1042 orders";

pub(crate) fn delete_and_restore(stage: &Stage) {
    let cluster = &stage.cluster;
    let name = cluster.namespace();
    let find = |kind, object| cluster.find("v1", kind, name, object).expect("it is there");
    let colour = || find("ConfigMap", "shop")["data"]["colour"].clone();
    let driver = Driver::start(cluster, Driver::KNOWN);

    heading("A Namespace with a Helm release and a claim has expired");
    helm(cluster, "install shop ./chart --set colour=blue");
    let claim = find("PersistentVolumeClaim", "orders");
    driver.write(&claim, ORDERS);
    println!("  the claim holds: {ORDERS}");
    let expired = json!({}).annotation("sexton.dev/expires", "2020-01-01");
    let namespace = cluster.patch(&find("Namespace", name), expired);
    stage.tell("clean --rules expired-namespaces --journal-secrets copy --yes");
    cluster.wait_gone(&namespace);

    heading("Taking the whole of it back");
    stage.tell(&format!("restore namespace/{name}"));
    println!("  the claim holds: {}", driver.read(&claim));
    assert_eq!(driver.read(&claim), ORDERS);

    heading("Helm goes on as before");
    helm(cluster, "upgrade shop ./chart --set colour=green");
    assert_eq!(colour(), "green");
    helm(cluster, "rollback shop 1");
    assert_eq!(colour(), "blue");
}

/// Runs Helm, and shows the first line that it prints.
fn helm(cluster: &Cluster, words: &str) {
    println!("  $ helm {words}");
    let helm = Invocation::new(tool("helm"), "").env("KUBECONFIG", cluster.kubeconfig());
    let words = words.split(' ').map(|word| if word == "./chart" { CHART } else { word });
    let printed = words.fold(helm, Invocation::arg).output().exits(0).stdout;
    println!("  {}", printed.lines().next().unwrap_or_default());
}
