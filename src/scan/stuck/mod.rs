//! What is *stuck*: terminating for over ten minutes. This names the causes, and changes nothing.

mod cause;
mod extensions;
mod finalizers;

pub(crate) use cause::StuckCause;

use jiff::Timestamp;
use serde::Serialize;
use sexton_core::object::{Kind, Namespaces, Object, kubectl};

use self::extensions::Extensions;
use super::{
    finding::ObjectName, metadata::items, recording::RecordingSource, scanner::Scanner,
    terminating::Terminating,
};
use crate::source::{Query, Source};

#[derive(Serialize)]
pub(crate) struct Stuck {
    #[serde(flatten)]
    pub object: ObjectName,
    pub since: Timestamp,
    /// Never empty. What to mend first comes first.
    pub causes: Vec<StuckCause>,
}

/// All that has been recorded. What is in a stuck Namespace is among the causes of that.
pub(super) async fn all(recording: &RecordingSource, now: Timestamp) -> Vec<Stuck> {
    let mut stuck: Vec<Terminating> = {
        let notes = recording.notes();
        let all = notes.terminating.values().filter(|it| it.is_stuck(now));
        let all = all.filter(|it| notes.reaches(&it.kind, it.id.key.namespace(), it.id.key.name()));
        all.cloned().collect()
    };
    if stuck.is_empty() {
        return Vec::new();
    }
    let namespaces = stuck.iter().filter(|it| it.is_namespace());
    let namespaces: Vec<String> = namespaces.map(|it| it.id.key.name().to_owned()).collect();
    stuck.retain(|it| !namespaces.iter().any(|name| name == it.id.key.namespace()));

    let mut extensions = Extensions::read(recording).await;
    let mut all = Vec::new();
    for object in stuck {
        all.push(diagnose(object, recording, &mut extensions).await);
    }
    all
}

/// Why `object` is stuck, if it is. Metadata is enough.
pub(super) async fn one(scanner: &Scanner, kind: &Kind, object: &Object) -> Option<Stuck> {
    let stuck = Terminating::of(kind, object).filter(|it| it.is_stuck(scanner.now))?;
    let home = if stuck.is_namespace() { object.name() } else { object.namespace() };
    let reach = Vec::from_iter((!home.is_empty()).then(|| home.to_owned()));
    let recording = RecordingSource::new(scanner, &Namespaces::new(&reach, &[]));
    let has = |finalizer| stuck.finalizers.iter().any(|it| it == finalizer);
    if stuck.is_namespace() || has(finalizers::FOREGROUND) || has(finalizers::DEFINITION) {
        recording.complete().await;
    } else if has(finalizers::CLAIM) {
        let pods = recording.list(&Query::new(&Kind::core("Pod"), home));
        futures::StreamExt::count(pods).await;
    }
    let mut extensions = Extensions::read(&recording).await;
    Some(diagnose(stuck, &recording, &mut extensions).await)
}

async fn diagnose(
    object: Terminating,
    recording: &RecordingSource,
    known: &mut Extensions,
) -> Stuck {
    let mut causes = known.in_the_way_of(&object, recording).await;
    if object.is_namespace() {
        causes.extend(of_namespace(&object, recording, known).await);
    }
    causes.extend(finalizers::causes(&object, &recording.notes()));
    if causes.is_empty() {
        causes.push(StuckCause {
            reason: "nothing was found that holds it; is kube-controller-manager running?".into(),
            risk: None,
            command: kubectl::on("describe", &object.kind, &object.id.key),
        });
    }
    Stuck { object: ObjectName::new(&object.kind, object.id), since: object.since, causes }
}

/// A Namespace waits until every API has answered, and all that is in it has gone.
async fn of_namespace(
    namespace: &Terminating,
    recording: &RecordingSource,
    known: &mut Extensions,
) -> Vec<StuckCause> {
    let name = namespace.id.key.name();
    let whole = recording.read(&Query::new(&namespace.kind, ""), name).await.ok().flatten();
    let conditions = whole.iter().flat_map(|it| items(&it.0["status"]["conditions"]));
    let complaints = conditions.filter(|it| it["status"] == "True");
    let complaints: Vec<&str> = complaints.filter_map(|it| it["message"].as_str()).collect();
    let complaints = complaints.join("; ");

    let mut causes = known.in_the_way_of_namespace(&complaints, recording).await;
    let inside: Vec<Terminating> = {
        let notes = recording.notes();
        notes.terminating.values().filter(|it| it.id.key.namespace() == name).cloned().collect()
    };
    let mut contents = Vec::new();
    for object in &inside {
        for cause in known.in_the_way_of(object, recording).await {
            if !causes.contains(&cause) {
                causes.push(cause);
            }
        }
        let own = finalizers::causes(object, &recording.notes()).into_iter();
        contents.extend(own.map(|cause| cause.within("it holds", object)));
    }
    causes.extend(contents);
    if causes.is_empty() && !complaints.is_empty() {
        causes.push(StuckCause {
            reason: format!("Kubernetes says: {complaints}"),
            risk: Some("clearing the Namespace's own finalizer would strand these in etcd".into()),
            command: kubectl::on("describe", &namespace.kind, &namespace.id.key),
        });
    }
    causes
}
