//! Messages as frames: JSON, compressed with zstd.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::model::{Result, error};

/// In bytes, both compressed and not. The longest from a guest is its deck, and the longest from
/// a host is a replay with its scripts.
pub const LONGEST_TO_HOST: usize = 1 << 20;
pub const LONGEST_FROM_HOST: usize = 12 << 20;

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    zstd::bulk::compress(&serde_json::to_vec(message).unwrap_or_default(), 3).unwrap_or_default()
}

pub fn decode<T: DeserializeOwned>(frame: &[u8], longest: usize) -> Result<T> {
    let json = zstd::bulk::decompress(frame, longest).ok();
    json.and_then(|json| serde_json::from_slice(&json).ok())
        .ok_or_else(|| error!("online.nonsense"))
}

/// Takes the bytes as an invitation, and as each kind of frame with and without compression.
#[cfg(feature = "probes")]
pub fn fuzz(bytes: &[u8]) {
    use super::{FromHost, Invitation, ToHost};

    drop(Invitation::find(&String::from_utf8_lossy(bytes)));
    for frame in [bytes.to_vec(), zstd::bulk::compress(bytes, 1).unwrap_or_default()] {
        drop(decode::<ToHost>(&frame, LONGEST_TO_HOST));
        if let Ok(message) = decode::<FromHost>(&frame, LONGEST_FROM_HOST) {
            drop(super::client::Client::default().receive(message));
        }
    }
}
