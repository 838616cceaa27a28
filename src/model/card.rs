//! One printing's values, as they are typed, imported and stored.

use litemap::LiteMap;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PrintingId(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImageId(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Face {
    Front,
    Back,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    pub name: String,
    pub set: String,
    pub number: String,
    /// The id that the card had in the program it came from.
    pub source_id: String,
    /// A sorted vector: a tree's nodes would be a third of a large import's memory.
    pub fields: LiteMap<String, String>,
}

impl Card {
    /// The fields that every game has.
    pub const CORE: [&str; 3] = ["name", "set", "number"];

    pub fn get(&self, field: &str) -> &str {
        match field {
            "name" => &self.name,
            "set" => &self.set,
            "number" => &self.number,
            _ => self.fields.get(field).map_or("", String::as_str),
        }
    }

    pub fn set_field(&mut self, field: &str, value: &str) {
        let value = value.trim().to_owned();
        match field {
            "name" => self.name = value,
            "set" => self.set = value,
            "number" => self.number = value,
            "source_id" => self.source_id = value,
            _ if value.is_empty() => drop(self.fields.remove(field)),
            _ => drop(self.fields.insert(field.to_owned(), value)),
        }
    }

    /// This newer version of `base`, with whatever the user changed in `edited` kept.
    pub fn with_edits(&self, base: &Self, edited: &Self) -> Self {
        let mut merged = self.clone();
        let fields = base.fields.keys().chain(edited.fields.keys()).map(String::as_str);
        for field in fields.chain(Self::CORE).filter(|field| base.get(field) != edited.get(field)) {
            merged.set_field(field, edited.get(field));
        }
        merged
    }
}

/// What a card says in one field.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cell<'a> {
    Value(&'a str),
    /// The card has no such value.
    None,
    /// The card has one, but nobody has recorded it.
    Unknown,
}

impl<'a> Cell<'a> {
    pub fn read(stored: &'a str) -> Self {
        match stored {
            "" | "none" => Self::None,
            "?" => Self::Unknown,
            value => Self::Value(value),
        }
    }

    pub fn value(self) -> Option<&'a str> {
        match self {
            Self::Value(value) => Some(value),
            Self::None | Self::Unknown => None,
        }
    }
}
