//! Probes, metrics and Events, and the dashboard and alerts that are built on them.

use std::collections::BTreeSet;
use std::process::Command;

use regex::Regex;
use sexton_testbed::prelude::*;
use sexton_testbed::{Process, Reply, free_port, http_get, tool};

use crate::common::{self, NAMED, REFERS, settings_of, shared_settings};

const DASHBOARD: &str = include_str!("../../deploy/helm/sexton/files/dashboard.json");
const ALERTS: &str = include_str!("../../deploy/helm/sexton/files/alerts.yaml");

fn get(run: &Running, path: &str) -> Reply {
    let address = run.wait_for("listen").text("address").to_owned();
    http_get(&format!("http://{address}{path}")).expect("an answer")
}

/// Waits until the sample `sexton_{series}` has this value.
#[track_caller]
fn wait_metric(run: &Running, series: &str, value: u32) {
    let sample = format!("sexton_{series} {value}");
    wait_until(&sample, || get(run, "/metrics").text.lines().any(|line| line == sample));
}

#[test]
fn probes_metrics_and_events_follow_what_a_rule_goes_through() {
    let cluster = common::cluster();
    cluster.create(tenant("alive"));
    cluster.create(settings_of("alive", "kept-settings"));
    let orphans = cluster.create_all(["orphan-a", "orphan-b"].map(|it| settings_of("gone", it)));
    let event = |reason: &str, at_least: u64| {
        eventually(&format!("there is an Event {reason} with a count of {at_least}"), || {
            let mut events = cluster.list("v1", "Event", cluster.state_namespace());
            events.retain(|event| event["reason"] == reason);
            assert!(events.len() <= 1, "they are not aggregated: {events:?}");
            events.pop().filter(|event| event["count"].as_u64() >= Some(at_least))
        })
    };
    let first_list = cluster.proxy().on(Match::list("tenants")).hold();
    let refusal = cluster.proxy().on(Match::delete_of(&orphans[0])).fail(500);

    let run = common::named_rule(&cluster, "--listen 127.0.0.1:0").start();
    first_list.wait_hits(1);
    let starting = get(&run, "/readyz");
    assert_eq!((starting.status, starting.text.trim()), (503, "starting: named"));
    assert_eq!(get(&run, "/healthz").status, 200);
    first_list.lift();
    wait_until("it is ready", || get(&run, "/readyz").status == 200);

    let failed = event("DeleteFailed", 2);
    assert_eq!(
        (&failed["type"], &failed["involvedObject"]["name"]),
        (&json!("Warning"), &json!(NAMED))
    );
    assert!(failed["message"].as_str().unwrap().contains("orphan-a"));
    refusal.lift();
    assert_eq!(event("Deleted", 2)["type"], "Normal");
    wait_metric(&run, r#"deletes_total{rule="named",outcome="deleted"}"#, 2);
    wait_metric(&run, r#"objects{rule="named",verdict="keep"}"#, 1);
    wait_metric(&run, r#"objects{rule="named",verdict="orphan"}"#, 0);
    wait_metric(&run, r#"rule_state{rule="named",state="active"}"#, 1);
    wait_metric(&run, "leader", 1);
    let metrics = get(&run, "/metrics").text;
    assert!(metrics.contains(r#"api_requests_total{api="kubernetes",verb="delete",code="500"}"#));
    assert!(!metrics.contains("orphan-a") && !metrics.contains("kept-settings"), "{metrics}");

    let tenants_up = r#"watch_up{kind="Tenant.example.com",watched_namespace=""}"#;
    wait_metric(&run, tenants_up, 1);
    let outage = cluster.proxy().on(Match::resource("tenants")).fail(403);
    cluster.proxy().cut_watches("tenants");
    wait_metric(&run, tenants_up, 0);
    wait_metric(&run, r#"rule_state{rule="named",state="blind"}"#, 1);
    event("Blind", 1);
    // A restart would not help, and a rollout must be able to go on.
    assert_eq!(["/healthz", "/readyz"].map(|path| get(&run, path).status), [200, 200]);
    outage.lift();
    wait_metric(&run, r#"rule_state{rule="named",state="active"}"#, 1);
}

#[test]
fn prometheus_finds_data_for_every_panel_and_alert_and_every_metric_is_documented() {
    let cluster = common::cluster();
    let orphan = cluster.create(settings_of("gone", "orphan"));
    let announced = cluster.create(shared_settings("announced"));
    let flags = format!("--listen 127.0.0.1:0 --metrics-by-namespace --notice {REFERS}=1h");
    let receiver = sexton_testbed::Inbox::start().url("all");
    let run = common::both_rules(&cluster, &flags).arg("--notify").arg(receiver).start();
    run.wait_for(line("delete").about(&orphan));
    run.wait_for(line("notice").about(&announced));
    run.wait_sweeps(NAMED, 1);

    let target =
        json!({"targets": [run.wait_for("listen")["address"]], "labels": {"namespace": "sexton"}});
    let config = json!({
        "global": {"scrape_interval": "1s"},
        "rule_files": [cluster.dir().write("alerts.yaml", ALERTS)],
        "scrape_configs": [{"job_name": "sexton", "static_configs": [target]}],
    });
    cluster.dir().write("prometheus.yml", config.to_string());
    let address = format!("127.0.0.1:{}", free_port());
    let _prometheus = Process::logging_to(
        &cluster.dir().join("prometheus.log"),
        Command::new(tool("prometheus"))
            .args(["--web.listen-address", &address])
            .current_dir(cluster.dir().path()),
    );
    let wait_for_data = |query: &str| {
        let encoded: String = form_urlencoded::byte_serialize(query.as_bytes()).collect();
        wait_until(&format!("there is data for {query}"), || {
            let reply = http_get(&format!("http://{address}/api/v1/query?query={encoded}"));
            let reply = reply.map(|reply| reply.json()).unwrap_or_default();
            assert_ne!(reply["errorType"], "bad_data", "{query}: {reply}");
            reply["data"]["result"][0].is_object()
        });
    };

    let dashboard: Value = serde_json::from_str(DASHBOARD).unwrap();
    let windows = Regex::new(r"\$__(range|rate_interval)").unwrap();
    let variables = Regex::new(r"\$(namespace|job|rule)").unwrap();
    for panel in dashboard["panels"].as_array().unwrap() {
        let query = panel["targets"][0]["expr"].as_str().unwrap();
        wait_for_data(&variables.replace_all(&windows.replace_all(query, "1m"), ".*"));
    }
    // A healthy Sexton fires no alert, but each series that an alert selects must exist.
    let (selectors, runbook) =
        (Regex::new(r"sexton_\w+(\{[^}]*\})?").unwrap(), include_str!("../../docs/monitoring.md"));
    for alert in from_yaml(ALERTS)[0]["groups"][0]["rules"].as_array().unwrap() {
        let (name, query) = (alert["alert"].as_str().unwrap(), alert["expr"].as_str().unwrap());
        selectors.find_iter(query).for_each(|selector| wait_for_data(selector.as_str()));
        assert!(runbook.contains(&format!("### {name}\n")), "docs/monitoring.md lacks {name}");
    }

    let families = |pattern: &str, text: &str| -> BTreeSet<String> {
        Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
    };
    assert_eq!(
        families(r"# TYPE (\w+)", &get(&run, "/metrics").text),
        families(r"[|,] `(sexton_\w+?)(_total|_info)?`", include_str!("../../docs/monitoring.md")),
    );
}
