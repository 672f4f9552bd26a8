//! A batch is refused, or its entries can be shown, stored again, and made ready for a restore.
#![no_main]

use std::io::Read;

use flate2::{Compression, bufread::GzEncoder};
use futures::FutureExt;
use sexton::{
    restore::{Group, Session},
    source::Manifests,
    state::journal::{BatchBuilder, decode},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let id = "rule.0.00000000".parse().unwrap();
    // As it is, to try the unpacking; and packed, to get past the checksum.
    let mut packed = Vec::new();
    GzEncoder::new(bytes, Compression::none()).read_to_end(&mut packed).unwrap();
    let Ok(entries) = decode(&id, bytes).or_else(|_| decode(&id, &packed)) else { return };

    let mut builder = BatchBuilder::default();
    for entry in &entries {
        assert_eq!(entry.visible()["metadata"]["name"], entry.object.name());
        let group = [Group { target: entry.clone(), along: Vec::new() }];
        let _ =
            Session::dry_run(&Manifests::default()).restore(&group, |_, _, _| {}).now_or_never();
        builder.add(entry);
    }
    assert!(decode(&id, &builder.encode()).unwrap() == entries);
});
