//! What Azure can answer instead of the truth.

use std::time::Duration;

use sexton_testbed::arm::{Answer, Arm, vm};
use sexton_testbed::prelude::*;

use super::{RULE, quick, stage, start};

#[test]
fn a_list_that_is_not_complete_deletes_nothing_and_the_token_stays_home() {
    let (cluster, arm) = stage();
    let stranger = Arm::start();
    let names = ["aks-a", "aks-b", "aks-c", "aks-d"];
    names.into_iter().for_each(|name| arm.put(vm(name)));
    let away = format!("{}/next", stranger.url());
    let leading_to = |link: &str| Answer::new(200, json!({"value": [], "nextLink": link}));
    let again = "/subscriptions/11111111-2222-3333-4444-555555555555/resourceGroups/MC_Nodes\
        /providers/Microsoft.Compute/virtualMachines?api-version=2024-07-01&$skiptoken=again";

    for (answer, cause) in [
        (Answer::error(503, "ServiceUnavailable"), "503 ServiceUnavailable"),
        (Answer::new(200, json!({})), "makes no sense"),
        (Answer::new(307, Value::Null).header("location", &away), "307"),
        (leading_to(&away), "the token goes nowhere else"),
        (leading_to(again), "circle"),
    ] {
        arm.fail_later_pages(answer);
        let run = start(&cluster, &arm);
        run.wait_for(line("blind").rule(RULE).saying(cause));
        run.wait_sweeps(RULE, 1);
        assert!(arm.deletes().is_empty(), "{cause}");
    }
    assert!(stranger.log().is_empty());

    let run = start(&cluster, &arm);
    run.wait_for(line("blind").rule(RULE));
    arm.mend("list");
    run.wait_for(line("active").rule(RULE));
    names.into_iter().for_each(|name| arm.wait_gone(name));
}

#[test]
fn a_wrong_subscription_or_resource_group_is_named() {
    let (cluster, arm) = stage();
    for flag in ["--azure-subscription-id", "--azure-resource-group"] {
        let run = arm.serve(quick(&cluster)).arg(flag).arg("wrong").start();
        run.wait_for(line("blind").rule(RULE).saying(&format!("check {flag}")));
    }
}

#[test]
fn retry_after_is_waited_out_and_an_expired_token_is_replaced() {
    let (cluster, arm) = stage();
    let throttled = || Answer::error(429, "TooManyRequests").header("retry-after", 2);
    arm.fail("list", "virtualMachines", 1, throttled());
    arm.fail("delete", "aks-first", 1, throttled());
    arm.put(vm("aks-first"));
    let run = start(&cluster, &arm);
    arm.wait_gone("aks-first");
    let log = arm.log();
    let pauses = log.windows(2).filter(|pair| pair[0].status == 429);
    let pauses: Vec<_> = pauses.map(|pair| pair[1].at - pair[0].at).collect();
    assert!(
        pauses.len() == 2 && pauses.iter().all(|it| *it >= Duration::from_secs(2)),
        "{pauses:?}"
    );

    run.wait_sweeps(RULE, 2);
    arm.expire_tokens();
    arm.put(vm("aks-second"));
    arm.wait_gone("aks-second");
    assert!(arm.requests("token", "").len() >= 2);
    assert_eq!(run.count(line("blind").saying("token")), 0);

    arm.fail("list", "virtualMachines", 1, Answer::error(429, "Busy").header("retry-after", 600));
    run.wait_for(line("blind").saying("throttling"));
    let requests = arm.log().len();
    run.wait_sweeps(RULE, 2);
    assert_eq!(arm.log().len(), requests);
    run.stop();
}
