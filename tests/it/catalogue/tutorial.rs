//! `docs/tutorial.md`, followed to the letter.

use std::process::Command;

use sexton_testbed::{prelude::*, tool};

use crate::{sexton, sexton_offline};

const PAGE: &str = include_str!("../../../docs/tutorial.md");
const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial");

fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = PAGE.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

fn example(file: &str) -> String {
    std::fs::read_to_string(format!("{EXAMPLES}/{file}")).unwrap()
}

#[test]
fn the_tutorial_shows_its_rules_as_they_are_and_its_commands_do_what_it_says() {
    assert_eq!(blocks("yaml")[0], example("draft.yaml"));
    assert_eq!(blocks("yaml").concat(), example("rule.yaml"));

    let cluster = Cluster::lease();
    for step in blocks("console").into_iter().flat_map(|block| block.split("$ ").skip(1)) {
        let (command, shown) = step.split_once('\n').unwrap();
        let printed = match command.split_once(' ').unwrap() {
            ("kubectl", words) => kubectl(&cluster, words),
            ("sexton", words) => follow(&cluster, words),
            _ => panic!("an unknown program in `{command}`"),
        };
        if !shown.is_empty() {
            assert_eq!(printed, shown, "{command}");
        }
    }
}

fn follow(cluster: &Cluster, words: &str) -> String {
    let is_offline = words.contains("--from") || words.starts_with("rules");
    let mut command = if is_offline { sexton_offline(words) } else { sexton(cluster, words) };
    for file in ["cluster.yaml", "draft.yaml", "rule.yaml"] {
        command = command.file(file, &example(file));
    }
    if words.starts_with("run") {
        let run = command.start();
        run.wait_for("delete");
        return run.stop().stdout;
    }
    command.output().exits(0).stdout
}

fn kubectl(cluster: &Cluster, words: &str) -> String {
    let output = Command::new(tool("kubectl"))
        .args(words.split(' '))
        .current_dir(EXAMPLES)
        .env("KUBECONFIG", cluster.kubeconfig())
        .env("KUBECACHEDIR", cluster.dir().path())
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "kubectl {words}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}
