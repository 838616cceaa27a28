//! One printing's values, as they are typed, imported and stored.

use litemap::LiteMap;
use serde::{Deserialize, Serialize, Serializer};

use super::Role;

/// What rules count and decks ask for. The printings of a card share its name, and no others have it:
/// different cards that were printed with one name are called `Pounce (Red)` and `Pounce (Blue)`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CardId(pub i64);

/// One edition of a card, with fields and pictures of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PrintingId(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImageId(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Face {
    Front,
    Back,
}

/// A card as one printing has it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    pub name: String,
    pub set: String,
    pub number: String,
    /// The id that the card had in the program it came from.
    pub source_id: String,
    pub fields: Fields,
}

/// Values by field id, in a sorted vector: a tree's nodes would be a third of a large import's memory.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
pub struct Fields(LiteMap<String, String>);

impl Fields {
    pub fn iter(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter()
    }

    /// Lets `edit` change each value, and drops those that it empties.
    pub fn edit_each(&mut self, mut edit: impl FnMut(&str, &mut String)) {
        for (id, value) in self.0.iter_mut() {
            edit(id, value);
        }
        self.0.retain(|_, value| !value.is_empty());
    }
}

/// Always an object, as the database and replays have it; `LiteMap` writes an empty one as a list.
impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl Card {
    /// The fields that every game has.
    pub const CORE: [&str; 3] = ["name", "set", "number"];

    pub fn get(&self, field: &str) -> &str {
        match field {
            "name" => &self.name,
            "set" => &self.set,
            "number" => &self.number,
            _ => self.fields.0.get(field).map_or("", String::as_str),
        }
    }

    /// The name without whatever was added to tell the card from others of that name.
    pub fn printed_name(&self) -> &str {
        Cell::read(self.get(Role::PrintedName.usual_id())).value().unwrap_or(&self.name)
    }

    pub fn set_field(&mut self, field: &str, value: &str) {
        let value = value.trim().to_owned();
        match field {
            "name" => self.name = value,
            "set" => self.set = value,
            "number" => self.number = value,
            "source_id" => self.source_id = value,
            _ if value.is_empty() => drop(self.fields.0.remove(field)),
            _ => drop(self.fields.0.insert(field.to_owned(), value)),
        }
    }

    /// This newer version of `base`, with whatever the user changed in `edited` kept.
    pub fn with_edits(&self, base: &Self, edited: &Self) -> Self {
        let mut merged = self.clone();
        let fields =
            base.fields.iter().chain(edited.fields.iter()).map(|(field, _)| field.as_str());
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
