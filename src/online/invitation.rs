//! The text that a host sends to a friend, by any chat.

use std::fmt;

use data_encoding::BASE32_DNSSEC;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use super::protocol::{PROTOCOL, Secret, require_protocol};
use crate::model::{Result, Text, digest, error, msg};
use crate::net::{HostAddress, Relay, is_relay_url};

const PREFIX: &str = "shoebox:";
const CHECK: usize = 3;
const LONGEST: usize = 2_000;
pub(super) const MOST_SOCKETS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Player,
    Spectator,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Invitation {
    pub address: HostAddress,
    pub(super) secret: Secret,
    /// A player's may also be used to watch.
    pub role: Role,
}

/// Whom hosting contacts, and what they can see.
pub fn contacts_of_host(relay: Option<&Relay>) -> Text {
    match relay {
        None => msg!("online.hosting-locally"),
        Some(Relay::Public) => msg!("online.hosting-publicly"),
        Some(Relay::At(url)) => {
            msg!("online.hosting-through", relay = url.host_str().unwrap_or_default())
        }
    }
}

/// All those of one game.
#[derive(Debug, Clone, PartialEq)]
pub struct Invitations {
    /// One for each seat but the host's.
    pub seats: Vec<Invitation>,
    pub spectators: Invitation,
}

/// Only digits and small letters, which no chat takes for formatting.
impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Any version can check the whole, and so tell damage from another version.
        let contents = postcard::to_stdvec(self).map_err(|_| fmt::Error)?;
        let mut bytes = postcard::to_stdvec(&(PROTOCOL, contents)).map_err(|_| fmt::Error)?;
        bytes.extend(&Sha256::digest(&bytes)[..CHECK]);
        // It ends with a whole group of letters, so words that follow it change nothing.
        bytes.resize(bytes.len().next_multiple_of(5), 0);
        write!(f, "{PREFIX}{}", BASE32_DNSSEC.encode(&bytes))
    }
}

impl Invitation {
    pub fn is_in(text: &str) -> bool {
        let lower = text.to_ascii_lowercase();
        lower
            .split(PREFIX)
            .skip(1)
            .any(|rest| rest.chars().take_while(char::is_ascii_alphanumeric).count() >= 16)
    }

    /// The first in a message, which may have other words around it and may have been wrapped.
    pub fn find(text: &str) -> Result<Self> {
        let lower = text.to_ascii_lowercase();
        let found = lower
            .split(PREFIX)
            .skip(1)
            .map(Self::read)
            .reduce(|first, next| first.or_else(|error| next.map_err(|_| error)));
        found.unwrap_or_else(|| Err(error!("online.not-an-invitation")))
    }

    fn read(text: &str) -> Result<Self> {
        let damaged = || error!("online.damaged-invitation");
        let unbroken = text
            .chars()
            .filter(|letter| !letter.is_whitespace() && !['>', '\u{200b}'].contains(letter));
        let mut letters: String = unbroken
            .take_while(|letter| matches!(letter, '0'..='9' | 'a'..='v'))
            .take(LONGEST)
            .collect();
        letters.truncate(letters.len() / 8 * 8);
        let bytes = BASE32_DNSSEC.decode(letters.as_bytes()).map_err(|_| damaged())?;
        let ((protocol, contents), rest): ((u32, &[u8]), _) =
            postcard::take_from_bytes(&bytes).map_err(|_| damaged())?;
        if !rest.starts_with(&Sha256::digest(&bytes[..bytes.len() - rest.len()])[..CHECK]) {
            return Err(damaged());
        }
        require_protocol(protocol, msg!("online.the-host"))?;

        let invitation: Self = postcard::from_bytes(contents).map_err(|_| damaged())?;
        let HostAddress { relay, sockets, .. } = &invitation.address;
        let is_sound = sockets.len() <= MOST_SOCKETS && relay.as_ref().is_none_or(is_relay_url);
        if is_sound { Ok(invitation) } else { Err(damaged()) }
    }

    /// The same for every invitation to one seat, though the host's address may change.
    pub(super) fn fingerprint(&self) -> String {
        digest(
            &postcard::to_stdvec(&(self.address.key, self.secret, self.role)).unwrap_or_default(),
        )
    }

    /// Whom accepting it contacts, and what they can see.
    pub fn contacts(&self) -> Text {
        let addresses =
            Text::list(self.address.sockets.iter().map(|socket| socket.ip().to_string()));
        match self.address.relay.as_ref().and_then(|relay| relay.host_str()) {
            Some(relay) if self.address.sockets.is_empty() => {
                msg!("online.contacts-relay", relay = relay)
            }
            Some(relay) => msg!("online.contacts-both", relay = relay, addresses = addresses),
            None => msg!("online.contacts-host", addresses = addresses),
        }
    }
}
