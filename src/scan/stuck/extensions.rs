//! *Extensions* are servers that the API server calls: aggregated APIs, admission webhooks and
//! conversion webhooks. One that is dead blocks deletes far from itself.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;
use sexton_core::object::{Key, Kind, Object, kubectl};

use super::cause::StuckCause;
use crate::{
    scan::{
        metadata::items,
        recording::RecordingSource,
        terminating::{API_SERVICE, Terminating, WEBHOOKS},
    },
    source::{Query, Source},
};

pub(super) struct Extensions {
    dead_apis: Vec<StuckCause>,
    /// Those that refuse a request when they cannot be called.
    webhooks: Vec<Webhook>,
    /// For each kind that has been asked about, its conversion webhook if that is dead.
    conversions: HashMap<Kind, Option<StuckCause>>,
}

struct Webhook {
    kind: Kind,
    configuration: Key,
    spec: Value,
    gone_service: Option<Key>,
}

impl Extensions {
    pub(super) async fn read(recording: &RecordingSource) -> Self {
        let mut dead_apis = Vec::new();
        let mut webhooks = Vec::new();
        let kind = Kind::new(API_SERVICE.0, API_SERVICE.1);
        for api in recording.extensions(&kind).await {
            dead_apis.extend(dead_api(&kind, &api, recording).await);
        }
        for kind in WEBHOOKS.map(|(group, kind)| Kind::new(group, kind)) {
            for configuration in recording.extensions(&kind).await {
                let all = items(&configuration.0["webhooks"]).iter();
                for spec in all.filter(|spec| spec["failurePolicy"] != "Ignore") {
                    webhooks.push(Webhook {
                        kind: kind.clone(),
                        configuration: configuration.key(),
                        gone_service: gone(&spec["clientConfig"]["service"], recording).await,
                        spec: spec.clone(),
                    });
                }
            }
        }
        Self { dead_apis, webhooks, conversions: HashMap::new() }
    }

    /// What stops a controller from removing the object's finalizers, which is an update.
    pub(super) async fn in_the_way_of(
        &mut self,
        object: &Terminating,
        source: &dyn Source,
    ) -> Vec<StuckCause> {
        let operation = if object.finalizers.is_empty() { "DELETE" } else { "UPDATE" };
        let dead = self.webhooks.iter().filter(|it| it.gone_service.is_some());
        let dead = dead.filter(|it| it.intercepts(operation, &object.kind));
        let mut causes: Vec<StuckCause> = dead.map(Webhook::cause).collect();
        if !self.conversions.contains_key(&object.kind) {
            let cause = dead_conversion(&object.kind, false, source).await;
            self.conversions.insert(object.kind.clone(), cause);
        }
        causes.extend(self.conversions.get(&object.kind).cloned().flatten());
        causes
    }

    /// `complaints` are the messages of its conditions, which quote the calls that failed.
    pub(super) async fn in_the_way_of_namespace(
        &self,
        complaints: &str,
        source: &dyn Source,
    ) -> Vec<StuckCause> {
        let has_failed = |webhook: &&Webhook| {
            complaints.contains(&format!("failed calling webhook {}", webhook.spec["name"]))
        };
        let mut causes = self.dead_apis.clone();
        causes.extend(self.webhooks.iter().filter(has_failed).map(Webhook::cause));
        // Such as "conversion webhook for example.com/v1, Kind=Widget failed".
        let kinds = complaints.split("conversion webhook for ").skip(1).filter_map(|rest| {
            let (version, rest) = rest.split_once(", Kind=")?;
            Some(Kind::new(version.split('/').next()?, rest.split(' ').next()?))
        });
        for kind in BTreeSet::from_iter(kinds) {
            causes.extend(dead_conversion(&kind, true, source).await);
        }
        causes
    }
}

impl Webhook {
    fn intercepts(&self, operation: &str, kind: &Kind) -> bool {
        let resource = kind.likely_resource();
        let has =
            |list, wanted| items(list).iter().any(|it| it == wanted || it == "*" || it == "*/*");
        items(&self.spec["rules"]).iter().any(|rule| {
            has(&rule["operations"], operation)
                && has(&rule["apiGroups"], kind.group())
                && has(&rule["resources"], resource.as_str())
        })
    }

    fn cause(&self) -> StuckCause {
        let Self { kind, configuration, spec, gone_service } = self;
        let name = spec["name"].as_str().unwrap_or_default();
        let webhook = format!("the webhook {name} of {} {configuration}", kind.name());
        let Some(service) = gone_service else {
            return StuckCause {
                reason: format!("{webhook} does not answer; bring its server back"),
                risk: None,
                command: kubectl::on("describe", kind, configuration),
            };
        };
        let is_selective = !items(&spec["matchConditions"]).is_empty()
            || ["namespaceSelector", "objectSelector"]
                .iter()
                .any(|field| spec[field].as_object().is_some_and(|it| !it.is_empty()));
        let blocks = if is_selective { "blocks what it selects" } else { "blocks it" };
        StuckCause {
            reason: format!("{webhook} {blocks}, since its Service {service} is gone"),
            risk: Some("what its webhooks checked or changed is let through as it is".into()),
            command: kubectl::on("delete", kind, configuration),
        }
    }
}

async fn dead_api(kind: &Kind, api: &Object, source: &dyn Source) -> Option<StuckCause> {
    let conditions = items(&api.0["status"]["conditions"]);
    conditions.iter().find(|it| it["type"] == "Available" && it["status"] == "False")?;
    let blocks = format!("no Namespace can go while APIService {} is not available", api.name());
    Some(match gone(&api.0["spec"]["service"], source).await {
        Some(service) => StuckCause {
            reason: format!("{blocks}, and its Service {service} is gone"),
            risk: Some("any objects that its server stored stay in its storage".into()),
            command: kubectl::on("delete", kind, &api.key()),
        },
        None => StuckCause {
            reason: format!("{blocks}; bring its server back"),
            risk: None,
            command: kubectl::on("describe", kind, &api.key()),
        },
    })
}

/// Unless it is known that it `has_failed`, a webhook is dead only if its Service is gone.
async fn dead_conversion(kind: &Kind, has_failed: bool, source: &dyn Source) -> Option<StuckCause> {
    if !kind.group().contains('.') {
        return None;
    }
    let definitions = Kind::new("apiextensions.k8s.io", "CustomResourceDefinition");
    let name = format!("{}.{}", kind.likely_resource(), kind.group());
    let definition = source.read(&Query::new(&definitions, ""), &name).await.ok()??;
    let service = &definition.0["spec"]["conversion"]["webhook"]["clientConfig"]["service"];
    let trouble = match gone(service, source).await {
        Some(service) => format!("is dead, since its Service {service} is gone"),
        None if has_failed => "does not answer".to_owned(),
        None => return None,
    };
    let no_conversion = r#"'{"spec":{"conversion":{"strategy":"None","webhook":null}}}'"#;
    let patch = kubectl::on("patch", &definitions, &definition.key());
    Some(StuckCause {
        reason: format!("the conversion webhook of CustomResourceDefinition {name} {trouble}"),
        risk: Some("objects stored in another version are misread, in every namespace".into()),
        command: format!("{patch} --type=merge -p {no_conversion}"),
    })
}

/// The Service that `reference` names, if it is sure not to exist.
async fn gone(reference: &Value, source: &dyn Source) -> Option<Key> {
    let namespace = reference["namespace"].as_str()?;
    let name = reference["name"].as_str()?;
    let query = Query { whole: false, ..Query::new(&Kind::core("Service"), namespace) };
    matches!(source.read(&query, name).await, Ok(None)).then(|| Key::new(namespace, name))
}
