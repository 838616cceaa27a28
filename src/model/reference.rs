//! How decks, wants and files refer to a card.

use serde::{Deserialize, Serialize};

/// A card as some file or person named it.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct CardRef {
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub set: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub number: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub source_id: String,
}

impl CardRef {
    pub fn named(name: &str) -> Self {
        Self { name: name.trim().to_owned(), ..Self::default() }
    }

    pub fn names_a_printing(&self) -> bool {
        !(self.set.is_empty() && self.number.is_empty() && self.source_id.is_empty())
    }

    /// `Name (SET) 12`, with whichever parts there are.
    pub fn label(&self) -> String {
        match (self.set.as_str(), self.number.as_str()) {
            ("", _) => self.name.clone(),
            (set, "") => format!("{} ({set})", self.name),
            (set, number) => format!("{} ({set}) {number}", self.name),
        }
    }
}
