//! Where a game was imported from, and how, so that it can be updated.

use serde::{Deserialize, Serialize};
use url::Url;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OriginPlace {
    /// A link that the user gave, which may therefore be on their own network.
    TypedLink(Url),
    /// Where the game's own files say that their updates are.
    StatedLink(Url),
    Path(String),
}

impl OriginPlace {
    pub fn link(&self) -> Option<&Url> {
        match self {
            Self::TypedLink(link) | Self::StatedLink(link) => Some(link),
            Self::Path(_) => None,
        }
    }

    /// The whole link or path.
    pub fn as_str(&self) -> &str {
        match self {
            Self::TypedLink(link) | Self::StatedLink(link) => link.as_str(),
            Self::Path(path) => path,
        }
    }

    /// The host that the user typed, if they typed one.
    pub fn typed_host(&self) -> Option<&str> {
        match self {
            Self::TypedLink(link) => link.host_str(),
            Self::StatedLink(_) | Self::Path(_) => None,
        }
    }
}

/// The place, with what the user said of the files there.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GameOrigin {
    pub place: OriginPlace,
    pub encoding: Option<String>,
    pub columns: Vec<(String, String)>,
    pub part: Option<String>,
    /// How the names of its scans were read, if it was made from scans.
    pub pattern: Option<String>,
    pub with_decks: bool,
}
