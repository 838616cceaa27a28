//! How commands, files and the database refer to a game and to its sections.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::model::Text;

/// It may name a game that does not exist; loading the game is what finds that out.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GameId(String);

impl GameId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for GameId {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl From<String> for GameId {
    fn from(id: String) -> Self {
        Self(id)
    }
}

impl From<&str> for GameId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

impl PartialEq<&str> for GameId {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl From<&GameId> for Text {
    fn from(id: &GameId) -> Self {
        id.as_str().into()
    }
}

impl From<GameId> for Text {
    fn from(id: GameId) -> Self {
        id.0.into()
    }
}

/// A section of a deck as it was asked for: by its id, or by its name in either language.
#[derive(Debug, Clone, Copy)]
pub struct SectionRef<'a>(pub &'a str);
