//! A Service asks for the address and ports that it had. Only the API server knows which are free.

use super::draft::Draft;
use crate::source::Error;

/// Gives up the address or port that `error` complains of, and says whether there was one.
pub(super) fn give_up(service: &mut Draft, error: &Error) -> bool {
    let complaint = error.to_string();
    let ports = service.object.0["spec"]["ports"].as_array().map_or(0, Vec::len);
    let port = (0..ports).find(|n| complaint.contains(&format!("spec.ports[{n}].nodePort")));
    let (what, parent, fields): (_, _, &[_]) = match port {
        Some(n) => ("node port", format!("/spec/ports/{n}"), &["nodePort"]),
        None if complaint.contains("failed to allocate IP") => {
            ("cluster IP", "/spec".into(), &["clusterIP", "clusterIPs"])
        }
        None if complaint.contains("HealthCheck NodePort") => {
            ("health check port", "/spec".into(), &["healthCheckNodePort"])
        }
        None => return false,
    };
    let old = fields.iter().find_map(|it| service.object.0.pointer(&format!("{parent}/{it}")));
    let Some(old) = old.map(|old| old.as_str().map_or_else(|| old.to_string(), str::to_owned))
    else {
        return false;
    };
    service.remark(format!("it has a new {what}, because {old} is not free"));
    service.remove(&parent, fields)
}
