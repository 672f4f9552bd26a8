//! A rule file is read, or refused with its name and a cause.
#![no_main]

use sexton_core::rule::{Overrides, parse};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let checked = parse("f.yaml", text).and_then(|rules| {
        rules.iter().try_for_each(|rule| rule.check(&Overrides::default()).map(drop))
    });
    if let Err(error) = checked {
        assert!(error.to_string().starts_with("f.yaml") && !error.problem.is_empty());
    }
});
