//! The command line of `sexton run`, used rightly and wrongly.

use std::{fs, os::unix::fs::symlink};

use sexton_testbed::{Invocation, prelude::*};

use crate::{sexton, sexton_offline};

const RULE: &str = "\
apiVersion: sexton.dev/v1alpha1
kind: Rule
metadata: {name: scratch}
spec:
  mode: Delete
  target:
    kind: ConfigMap
    when: object.metadata.name.startsWith('scratch-')
  interval: 1m
";

#[test]
fn version_and_help_need_no_cluster() {
    sexton_offline("--version").output().exits(0).prints(env!("CARGO_PKG_VERSION"));
    sexton_offline("--help").output().exits(0).prints("Examples");

    let help = sexton_offline("run --help").output().exits(0).prints("Examples");
    let flags = "rules rule-file interval grace min-age mode dry-run namespaces exclude-namespaces \
                 qps concurrency log-format context";
    for flag in flags.split_whitespace() {
        let variable = format!("SEXTON_{}", flag.to_uppercase().replace('-', "_"));
        help.clone().prints(&format!("--{flag}")).prints(&variable);
    }
}

#[test]
fn bad_flags_and_rule_files_exit_2_with_the_cause_before_any_request() {
    let cluster = Cluster::lease();
    let bad_flags: [(&str, &[&str]); 16] = [
        ("--rules cilium-node", &["cilium-node", "cilium-nodes"]),
        ("--grace fleet-content=1m", &["fleet-content", "fleet-contents"]),
        ("--grace 1m", &["--grace", "RULE="]),
        ("--interval soon", &["soon", "duration"]),
        ("--interval 0s", &["interval"]),
        ("--min-age lease-candidates=-5m", &["-5m", "duration"]),
        ("--mode cilium-nodes=destroy", &["destroy", "delete"]),
        ("--namespaces team_*", &["team_*"]),
        ("--rule-namespaces a,b", &["RULE="]),
        ("--rule-namespaces cilium-nodes=", &["1 to 63"]),
        ("--rule-exclude-namespaces cilium-node=a", &["cilium-nodes"]),
        ("--rule-file .", &["no file that ends in .yaml"]),
        ("--concurrency 0", &["--concurrency"]),
        ("--log-format xml", &["xml", "json"]),
        ("--rule-file missing.yaml", &["missing.yaml"]),
        ("--context elsewhere", &["elsewhere"]),
    ];
    for (flags, phrases) in bad_flags {
        let output = sexton(&cluster, "run").words(flags).output().exits(2);
        phrases.iter().fold(output, |output, phrase| output.complains(phrase));
    }

    for (keepers, phrase) in [
        ("{kind: Node, when: a == b}", "RULE=YAML"),
        ("cilium-nodes=", "write a keeper"),
        ("cilium-nodes={kind: Node, nmaed: x}", "did you mean `named`"),
        ("cilium-nodes={kind: Node, named: x, when: }", "keeper.when: it is empty"),
        ("cilium-nodes={kind: Node, when: ! true}", "as a tag"),
        ("cilium-nodes=[{kind: Node}]", "--kept-by cilium-nodes: spec.keptBy[1]"),
        ("cilium-nodes={kind: Nodes, named: object.metadata.name}", "Node"),
        ("finished-jobs={kind: Node, named: object.metadata.name}", "not in use"),
    ] {
        sexton(&cluster, "run --kept-by").arg(keepers).output().exits(2).complains(phrase);
    }

    let bad_rules: [(&str, &str, &[&str]); 5] = [
        ("interval:", "intervall:", &["rule.yaml:9", "intervall", "`interval`"]),
        ("1m", "often", &["rule.yaml:9", "often", "duration"]),
        ("('scratch-')", "('scratch-'", &["rule.yaml:8", "when"]),
        ("startsWith", "startWith", &["rule.yaml:8", "startWith", "startsWith"]),
        ("    when:", "    # when:", &["rule.yaml", "every ConfigMap"]),
    ];
    for (right, wrong, phrases) in bad_rules {
        let run = sexton(&cluster, "run --rules lease-candidates --rule-file rule.yaml");
        let output = run.file("rule.yaml", &RULE.replace(right, wrong)).output().exits(2);
        phrases.iter().fold(output, |output, phrase| output.complains(phrase));
    }

    assert_eq!(cluster.proxy().count(Match::any()), 0);
}

#[test]
fn a_directory_of_rules_is_read_in_order_even_as_a_mounted_config_map() {
    let mount = tempfile::tempdir().unwrap();
    let at = |name: &str| mount.path().join(name);
    fs::create_dir(at("..2030_01_31")).unwrap();
    symlink("..2030_01_31", at("..data")).unwrap();
    for (key, rule) in [("b.yml", "second"), ("a.yaml", "first"), ("c.txt", "x"), (".d.yaml", "x")]
    {
        fs::write(at("..data").join(key), RULE.replace("scratch}", &format!("{rule}}}"))).unwrap();
        symlink(format!("..data/{key}"), at(key)).unwrap();
    }
    let checked = sexton_offline("rules check").arg(mount.path()).output().exits(0).stdout;
    let names = checked.lines().map(|line| line.split(' ').nth(1).unwrap());
    assert_eq!(Vec::from_iter(names), ["first", "second"]);
    let rbac = sexton_offline("rbac --aggregate-to x --rule-file").arg(mount.path());
    rbac.output().exits(0).prints("x:first").prints("x:second");
}

#[test]
fn every_built_in_rule_takes_one_more_keeper() {
    let names = Vec::from_iter(sexton_core::rule::builtin::all().map(|rule| rule.name));
    let keeper =
        |name| format!("--kept-by={name}={{kind: Node, refers: '[object.metadata.name]'}}");
    let cluster = Cluster::lease();
    let scan = sexton(&cluster, "scan -o json --rules").arg(names.join(","));
    let scan = names.iter().map(keeper).fold(scan, Invocation::arg).output().exits(0).json();
    let states = scan["rules"].as_array().unwrap().iter().map(|rule| &rule["state"]);
    assert!(states.clone().any(|it| it == "active") && states.clone().all(|it| it != "blind"));
}

#[test]
fn a_kubeconfig_that_cannot_be_used_exits_2_and_is_named() {
    sexton_offline("run --kubeconfig missing.conf").output().exits(2).complains("missing.conf");
    sexton_offline("run").env("KUBECONFIG", "lost.conf").output().exits(2).complains("lost.conf");
    let broken = sexton_offline("run --kubeconfig broken.conf").file("broken.conf", "clusters: [");
    broken.output().exits(2).complains("broken.conf");
    sexton_offline("run").output().exits(2).complains("kubeconfig");
}

#[test]
fn kubeconfig_and_context_choose_the_cluster_and_variables_stand_for_flags() {
    let cluster = Cluster::lease();
    let expired = cluster.create(lease_candidate("expired", Some(10)));
    let config = fs::read_to_string(cluster.kubeconfig()).unwrap();
    let config =
        serde_json::from_str::<Value>(&config).unwrap().with(json!({"current-context": "none"}));

    let run = sexton_offline("run --kubeconfig other.conf --context bed")
        .file("other.conf", &config.to_string())
        .env("KUBECONFIG", "overruled.conf")
        .env("SEXTON_RULES", "lease-candidates")
        .env("SEXTON_MIN_AGE", "lease-candidates=5m")
        .env("SEXTON_LOG_FORMAT", "text")
        .start();

    cluster.wait_gone(&expired);
    let log = run.stop().complains("expired").stderr;
    assert!(log.lines().all(|line| !line.starts_with('{') && !line.contains('\x1b')), "{log}");
    assert!(!log.contains("cilium-nodes"), "{log}");
}

#[test]
fn a_wish_to_delete_or_force_is_told_the_truth_and_never_how_to_lift_a_safeguard() {
    for (words, truth) in [
        ("scan --delete", "`sexton scan` changes nothing"),
        ("explain cm/a --force", "`sexton explain` changes nothing"),
        ("delete", "--mode RULE=delete"),
        ("run --force-delete", "no flag forces a delete"),
        ("restore cm/a --force", "never overwrites"),
        ("run --delet-busy", "unexpected argument"),
    ] {
        let told = sexton_offline(words).output().exits(2).complains(truth).stderr;
        assert!(!told.contains("--delete-busy-nodes"), "{told}");
    }
    sexton_offline("run --dry-rum").output().exits(2).complains("--dry-run");
}

#[test]
fn a_port_alone_is_served_on_every_loopback_address_that_the_host_has() {
    let cluster = Cluster::lease();
    let run = crate::common::operator(&cluster, "--rules none --listen :0").start();
    let listening = run.wait_for("listen");
    let address: std::net::SocketAddr = listening["address"].as_str().unwrap().parse().unwrap();
    for host in ["127.0.0.1", "::1"] {
        let has_family = std::net::TcpListener::bind((host, 0)).is_ok();
        let is_served = std::net::TcpStream::connect((host, address.port())).is_ok();
        assert_eq!(is_served, has_family, "{host}");
    }
}
