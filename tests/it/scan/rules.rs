//! `rules` and `completions`, with no cluster.

use sexton_testbed::{Invocation, ScratchDir};

use super::{part, saved};
use crate::{common::*, rule_crd::rule, sexton_offline};

#[test]
fn a_built_in_rule_is_listed_and_shown_as_a_file_that_passes_the_check() {
    let listed = sexton_offline("rules list -o json").output().exits(0).json();
    assert_eq!(part(&listed, "cilium-nodes")["default"], true);
    assert_eq!(part(&listed, "finished-jobs")["mode"], "Report");
    sexton_offline("rules list").output().exits(0).prints("helm-history");

    let shown = sexton_offline("rules show finished-jobs").output().exits(0).stdout;
    let check = sexton_offline("rules check -").stdin(&shown).output().exits(0);
    check.prints("finished-jobs is valid; it reports Job.batch objects");
    sexton_offline("rules show finished-job").output().exits(2).complains("`finished-jobs`?");
}

#[test]
fn the_check_reports_every_mistake_in_every_file() {
    let typo = rule("typo", &NAMED_SPEC.replace("object.", "objet."));
    sexton_offline("rules check a b absent")
        .file("a", &saved([rule(NAMED, NAMED_SPEC), typo]))
        .file("b", &saved([rule(NAMED, REFERS_SPEC)]))
        .output()
        .exits(2)
        .prints("a: named is valid")
        .complains("a:4: spec.keptBy[0].named: unknown variable `objet`")
        .complains("b:2: metadata.name: `named` is also the name of a rule in a")
        .complains("absent: cannot read it");
}

#[test]
fn as_a_plugin_it_calls_itself_kubectl_sexton() {
    let dir = ScratchDir::new();
    let plugin = dir.join("kubectl-sexton");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_sexton"), &plugin).unwrap();
    let help = Invocation::new(&plugin, "scan --help").output().exits(0);
    help.prints("Usage: kubectl sexton scan").prints("\n  kubectl sexton scan -n shop");
    Invocation::new(&plugin, "scam").output().exits(2).complains("Usage: kubectl sexton");
}

#[test]
fn the_completion_script_completes_in_bash() {
    let script = sexton_offline("completions bash").output().exits(0).stdout;
    let press_tab = "source ./script; COMP_WORDS=(sexton scan --exi); COMP_CWORD=2
        _sexton sexton --exi scan; echo \"${COMPREPLY[@]}\"";
    let bash = Invocation::new("/bin/bash", "-c").arg(press_tab).file("script", &script);
    assert_eq!(bash.output().exits(0).stdout, "--exit-code\n");
    for shell in ["zsh", "fish", "powershell"] {
        sexton_offline("completions").arg(shell).output().exits(0).prints("exit-code");
    }
}
