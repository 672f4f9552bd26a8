//! A Service asks for the address and ports that it had. Only the API server knows which are free.

use super::draft::Draft;
use crate::source::{Allocation, Error};

/// Gives up the address or port that `error` complains of, and says whether there was one.
pub(super) fn give_up(service: &mut Draft, error: &Error) -> bool {
    let Error::NotFree(taken, _) = error else { return false };
    let (what, parent, fields): (_, _, &[_]) = match taken {
        Allocation::NodePort(n) => ("node port", format!("/spec/ports/{n}"), &["nodePort"]),
        Allocation::ClusterIp => ("cluster IP", "/spec".into(), &["clusterIP", "clusterIPs"]),
        Allocation::HealthCheckPort => {
            ("health check port", "/spec".into(), &["healthCheckNodePort"])
        }
    };
    let old = fields.iter().find_map(|it| service.object.0.pointer(&format!("{parent}/{it}")));
    let Some(old) = old.map(|old| old.as_str().map_or_else(|| old.to_string(), str::to_owned))
    else {
        return false;
    };
    service.remark(format!("it has a new {what}, because {old} is not free"));
    service.remove(&parent, fields)
}
