//! One typed, versioned value in a [`Store`].

use std::{io::Read, marker::PhantomData, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Error, Store};
use crate::source;

/// The newest format that this release reads, and the one that it writes.
pub(super) const FORMAT: u32 = 1;
/// Nothing that Sexton writes unpacks to more.
const LARGEST_UNPACKED: u64 = 64 << 20;

pub struct Document<T> {
    store: Arc<dyn Store>,
    name: String,
    /// What the store held when it was last read or written.
    known: Option<super::Stored>,
    value: PhantomData<fn() -> T>,
}

#[derive(Debug, PartialEq)]
pub enum Found<T> {
    Intact(T),
    /// Absent, or empty.
    Missing,
    Damaged,
}

#[derive(Serialize)]
struct Envelope<'a, T> {
    format: u32,
    #[serde(flatten)]
    value: &'a T,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub format: u32,
}

impl<T> Found<T> {
    pub fn intact(self) -> Option<T> {
        if let Self::Intact(value) = self { Some(value) } else { None }
    }
}

impl<T: Serialize + DeserializeOwned> Document<T> {
    pub(super) fn new(store: &Arc<dyn Store>, name: String) -> Self {
        Self { store: store.clone(), name, known: None, value: PhantomData }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub async fn load(&mut self) -> Result<Found<T>, Error> {
        // Forgotten first, so that what proves to be newer can never be written over.
        self.known = None;
        let stored = self.store.read(&self.name).await?;
        let found = match stored.as_ref().map(|stored| &stored.bytes[..]) {
            None | Some([]) => Found::Missing,
            Some(bytes) => match serde_json::from_slice(bytes) {
                Ok(Header { format }) if format > FORMAT => {
                    return Err(Error::Newer(format!("the state `{}`", self.name)));
                }
                Ok(_) => serde_json::from_slice(bytes).map_or(Found::Damaged, Found::Intact),
                Err(_) => Found::Damaged,
            },
        };
        self.known = stored;
        Ok(found)
    }

    /// Writes `value` unless it is there already. False if someone wrote since the last `load`.
    pub async fn try_save(&mut self, value: &T) -> Result<bool, Error> {
        let bytes = serde_json::to_vec(&Envelope { format: FORMAT, value });
        self.write(bytes.map_err(|_| Error::Damaged(self.name.clone()))?).await
    }

    /// Writes `value` over anything but a newer format.
    pub async fn save(&mut self, value: &T) -> Result<(), Error> {
        if self.try_save(value).await? {
            return Ok(());
        }
        self.load().await?;
        let reason = format!(
            "the state `{}` has another writer; run replicas with --leader-elect",
            self.name
        );
        if self.try_save(value).await? {
            Ok(())
        } else {
            Err(source::Error::Refused(reason).into())
        }
    }

    /// Like [`Self::save`], but a value that says nothing leaves nothing in the store.
    pub async fn save_or_remove(&mut self, value: Option<&T>) -> Result<(), Error> {
        match value {
            Some(value) => self.save(value).await,
            None if self.known.is_none() => Ok(()),
            None => {
                self.store.remove(&self.name).await?;
                self.known = None;
                Ok(())
            }
        }
    }

    /// Makes it exist, so that others can write it without the right to create.
    pub async fn reserve(&mut self) -> Result<(), Error> {
        if self.known.is_none() {
            self.write(Vec::new()).await?;
        }
        Ok(())
    }

    async fn write(&mut self, bytes: Vec<u8>) -> Result<bool, Error> {
        if self.known.as_ref().is_some_and(|known| known.bytes == bytes) {
            return Ok(true);
        }
        let over = self.known.as_ref().map(|known| known.version.clone());
        // A write that fails may have happened, so the old bytes no longer excuse one.
        self.known.iter_mut().for_each(|known| known.bytes.clear());
        let Some(version) = self.store.write(&self.name, &bytes, over.as_deref()).await? else {
            return Ok(false);
        };
        self.known = Some(super::Stored { bytes, version });
        Ok(true)
    }
}

pub(super) fn gzip(bytes: &[u8], level: flate2::Compression) -> Vec<u8> {
    let mut packed = Vec::new();
    // Reading from memory into memory cannot fail.
    let _ = flate2::bufread::GzEncoder::new(bytes, level).read_to_end(&mut packed);
    packed
}

/// `None` unless all of it is there and its checksum is right.
pub(super) fn gunzip(packed: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let size = flate2::bufread::GzDecoder::new(packed)
        .take(LARGEST_UNPACKED)
        .read_to_end(&mut bytes)
        .ok()?;
    ((size as u64) < LARGEST_UNPACKED).then_some(bytes)
}
