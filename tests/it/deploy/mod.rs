//! The Helm chart, the kustomize base and overlay, and the image.

mod admission;
mod chart;
mod generated;
mod image;
mod install;

use std::path::{Path, PathBuf};

use sexton_testbed::{Invocation, Output, prelude::*, tool};

const CHART: &str = "deploy/helm/sexton";
/// The user of a release `sexton` in the namespace `sexton`.
const ACCOUNT: &str = "system:serviceaccount:sexton:sexton";

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// `helm VERB` of the release `sexton` in the namespace `sexton`, with `values` in YAML.
fn helm(verb: &str, values: &str) -> Invocation {
    (Invocation::new(tool("helm"), verb).arg("sexton").arg(in_project(CHART)))
        .file("values.yaml", values)
        .words("--namespace sexton --values values.yaml")
}

fn render(values: &str) -> Vec<Value> {
    manifests(helm("template", values).output())
}

fn manifests(output: Output) -> Vec<Value> {
    from_yaml(&output.exits(0).stdout)
}

fn kustomize(directory: &str) -> Vec<Value> {
    let path = in_project("deploy/kustomize").join(directory);
    manifests(Invocation::new(tool("kustomize"), "build").arg(path).output())
}

/// The first of this kind.
fn the<'a>(kind: &str, manifests: &'a [Value]) -> &'a Value {
    manifests.iter().find(|it| it["kind"] == kind).unwrap_or_else(|| panic!("no {kind}"))
}

fn pod_spec(deployment: &Value) -> &Value {
    &deployment["spec"]["template"]["spec"]
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn args(deployment: &Value) -> impl Iterator<Item = &str> {
    items(&pod_spec(deployment)["containers"][0]["args"]).map(|arg| arg.as_str().unwrap())
}

/// With no network namespace of its own, the container's port could be taken.
fn on_loopback(arg: &str) -> &str {
    if arg.starts_with("--listen=") { "--listen=127.0.0.1:0" } else { arg }
}
