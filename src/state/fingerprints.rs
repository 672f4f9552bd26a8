//! Sets of objects, packed so that the largest fits in one ConfigMap.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use sexton_core::object::Fingerprint;

/// More than this are not stored. At eight bytes each they take 800 kB of the 1 MiB there is.
const MOST: usize = 100_000;
const MOST_TIMES: usize = 2_000;

/// Stored as base64 of the fingerprints, one after the other.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fingerprints(pub BTreeSet<Fingerprint>);

impl FromIterator<Fingerprint> for Fingerprints {
    fn from_iter<I: IntoIterator<Item = Fingerprint>>(fingerprints: I) -> Self {
        Self(fingerprints.into_iter().take(MOST).collect())
    }
}

impl Serialize for Fingerprints {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bytes: Vec<u8> = self.0.iter().flat_map(|fingerprint| fingerprint.0).collect();
        serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
    }
}

impl<'de> Deserialize<'de> for Fingerprints {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes =
            BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(D::Error::custom)?;
        match bytes.as_chunks() {
            (whole, []) => Ok(whole.iter().copied().map(Fingerprint).collect()),
            _ => Err(D::Error::custom("a fingerprint is cut short")),
        }
    }
}

/// A time for each of a set of objects. Stored as a map from times to [`Fingerprints`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timeline(pub BTreeMap<Fingerprint, Timestamp>);

impl Serialize for Timeline {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut by_time: BTreeMap<Timestamp, Vec<Fingerprint>> = BTreeMap::new();
        for (fingerprint, time) in self.0.iter().take(MOST) {
            by_time.entry(*time).or_default().push(*fingerprint);
        }
        // Too many times are merged into the latest of each run: later only ever delays a delete.
        let groups = Vec::from_iter(by_time);
        let runs = groups.chunks(groups.len().div_ceil(MOST_TIMES).max(1));
        serializer.collect_map(runs.filter_map(|run| {
            let all: Fingerprints =
                run.iter().flat_map(|(_, fingerprints)| fingerprints).copied().collect();
            Some((run.last()?.0, all))
        }))
    }
}

impl<'de> Deserialize<'de> for Timeline {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let by_time = BTreeMap::<Timestamp, Fingerprints>::deserialize(deserializer)?;
        let pairs = by_time
            .into_iter()
            .flat_map(|(time, set)| set.0.into_iter().map(move |one| (one, time)));
        Ok(Self(pairs.collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::codec::gzip;

    #[test]
    fn any_number_of_marks_fits_a_config_map_and_none_gets_earlier() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut mark = |second| {
            (Fingerprint(random.u64(..).to_le_bytes()), Timestamp::from_second(second).unwrap())
        };
        let marks = Timeline((0..120_000).map(&mut mark).collect());
        let json = serde_json::to_vec(&marks).unwrap();
        assert!(gzip(&json, flate2::Compression::default()).len() < 900_000);
        let read: Timeline = serde_json::from_slice(&json).unwrap();
        assert_eq!(read.0.len(), MOST);
        assert!(read.0.iter().all(|(fingerprint, time)| *time >= marks.0[fingerprint]));
    }
}
