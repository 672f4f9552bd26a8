//! An expression is refused, fails or gives a value. It never panics or hangs.
#![no_main]

use serde_json::json;
use sexton_core::cel::{Expr, Yields};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // `dyn` hides the type of the result, which would have most inputs refused before they run.
    let Ok(expr) = Expr::compile("it", &format!("dyn({text})"), Yields::Bool) else { return };
    let object = &json!({
        "metadata": {"name": "é", "labels": {"a": "b"}, "ownerReferences": [{"kind": "A"}, 1]},
        "spec": {"n": u64::MAX, "list": [1, "a", null, [{}]], "containers": [{}], "volumes": [1]},
    });
    drop((expr.bool(object), expr.time(object), expr.order(object), expr.names(object)));
});
