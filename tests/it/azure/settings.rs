//! Flags, and the ways to sign in.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use sexton_testbed::arm::{Answer, vm};
use sexton_testbed::prelude::*;

use super::{RULE, quick, stage};
use crate::{sexton, sexton_offline};

#[test]
fn cloud_flags_that_are_incomplete_or_unsafe_are_usage_errors() {
    let all = "--cluster-name c --azure-subscription-id s --azure-resource-group g";
    for (flags, complaint) in [
        ("--cluster-name c --azure-subscription-id s", "--azure-resource-group"),
        ("--cluster-name c --azure-resource-group g", "--azure-subscription-id"),
        ("--azure-subscription-id s --azure-resource-group g", "--cluster-name"),
        ("--azure-auth cli", "--azure-subscription-id"),
        ("--azure-endpoint https://arm.example", "--azure-subscription-id"),
        (&format!("{all} --azure-endpoint http://arm.example"), "loopback only"),
        ("--cluster-name c --azure-subscription-id s --azure-resource-group ..", "name of"),
        ("--cluster-name c --azure-subscription-id a/b --azure-resource-group g", "ID"),
        ("--aws-region eu-west-1", "--cluster-name"),
        ("--cluster-name c --aws-region a.example/", "eu-west-1"),
    ] {
        sexton_offline("run").words(flags).output().exits(2).complains(complaint);
    }
}

#[test]
fn without_azure_the_rule_is_idle_and_says_so_once() {
    let (cluster, _) = stage();
    let run = sexton(&cluster, "run --rules azure-vms --interval 300ms").start();
    run.wait_for(line("idle").rule(RULE).saying("--azure-subscription-id"));
    run.wait_for_more(2, line("wait").rule(RULE));
    assert_eq!(run.count(line("idle").rule(RULE)), 1);
    assert_eq!(cluster.proxy().count(Match::resource("nodeclaims")), 0);
}

#[test]
fn a_workload_identity_a_secret_and_the_cli_each_sign_in() {
    let (cluster, arm) = stage();
    let authority = arm.authority(&cluster);
    let client = (arm.locate(quick(&cluster)))
        .env("AZURE_AUTHORITY_HOST", authority.url())
        .env("SSL_CERT_FILE", cluster.certificate())
        .env("AZURE_TENANT_ID", "tenant")
        .env("AZURE_CLIENT_ID", "client");
    let secret = client.clone().words("--azure-auth secret");
    client.output().exits(2).complains("AZURE_FEDERATED_TOKEN_FILE is not set");
    secret.output().exits(2).complains("needs AZURE_CLIENT_SECRET");
    let last_sign_in = || arm.requests("token", "").pop().unwrap().parameters;

    arm.put(vm("aks-workload"));
    let workload = client.file("jwt", "projected").env("AZURE_FEDERATED_TOKEN_FILE", "jwt").start();
    arm.wait_gone("aks-workload");
    workload.stop();
    assert!(last_sign_in().contains("client_assertion=projected"));

    let refusal =
        json!({"error_description": "AADSTS7000222: the secret has expired. Trace ID: 1"});
    arm.fail("token", "", 1, Answer::new(401, refusal));
    arm.put(vm("aks-secret"));
    let secret = secret.env("AZURE_CLIENT_SECRET", "hunter2").start();
    let blind = secret.wait_for(line("blind").saying("cannot sign in to Azure"));
    assert!(blind.text("reason").ends_with("the secret has expired."), "{blind}");
    arm.wait_gone("aks-secret");
    assert!(!secret.stop().stderr.contains("hunter2"));
    assert!(last_sign_in().contains("client_secret=hunter2"));

    let token = json!({"accessToken": arm.new_token(), "tokenType": "Bearer", "expires_on": 4_000_000_000_u64});
    let az = cluster.dir().write("az", format!("#!/bin/sh\necho '{token}'\n"));
    fs::set_permissions(az, fs::Permissions::from_mode(0o755)).unwrap();
    arm.put(vm("aks-cli"));
    let cli = arm.locate(quick(&cluster)).words("--azure-auth cli");
    let _cli = cli.env("PATH", cluster.dir().path()).start();
    arm.wait_gone("aks-cli");
}
