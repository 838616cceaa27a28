//! Connections between two computers, which carry frames of bytes in order. It knows nothing of
//! games, and only `endpoint.rs` names the library that it is built on.

mod endpoint;

use std::net::SocketAddr;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use url::Url;

use crate::model::{Error, error};

pub use endpoint::{Connection, Frame, Network};

/// What a computer proves itself with.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PrivateKey([u8; 32]);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PublicKey([u8; 32]);

/// How to reach a host.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HostAddress {
    pub key: PublicKey,
    pub relay: Option<Url>,
    pub sockets: Vec<SocketAddr>,
}

/// A server that passes encrypted traffic on, where two computers cannot reach each other.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Relay {
    /// The nearest of those that the makers of iroh run.
    Public,
    At(Url),
}

impl FromStr for Relay {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let url = Url::parse(typed.trim()).ok().filter(is_relay_url);
        if typed.trim() == "public" {
            Ok(Self::Public)
        } else {
            url.map(Self::At).ok_or_else(|| error!("online.bad-relay", text = typed))
        }
    }
}

pub fn is_relay_url(url: &Url) -> bool {
    ["http", "https"].contains(&url.scheme()) && url.has_host()
}

/// Where a computer takes packets itself.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Listen {
    /// Port 0 is any that is free.
    At(SocketAddr),
    /// All goes through the relay, so the other computer does not learn this one's address.
    Nowhere,
}

impl Default for Listen {
    fn default() -> Self {
        Self::At(([0, 0, 0, 0], 0).into())
    }
}

impl FromStr for Listen {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let with_any_port = || typed.parse().map(|ip| SocketAddr::new(ip, 0));
        match typed.parse().or_else(|_| with_any_port()) {
            Ok(socket) => Ok(Self::At(socket)),
            Err(_) if typed == "none" => Ok(Self::Nowhere),
            Err(_) => Err(error!("online.bad-listen", text = typed)),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConnectionId(pub u64);

pub enum NetEvent {
    /// A host can be reached. Listening in just this way again gives the same address.
    Listening(HostAddress, Listen),
    Opened(Connection, PublicKey),
    Frame(ConnectionId, Frame),
    Closed(ConnectionId),
    /// Nothing more will come.
    Failed(Error),
}
