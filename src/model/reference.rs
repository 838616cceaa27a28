//! How decks, wants and files refer to a card.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::{CardId, PrintingId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// Any printing will do.
    Card(CardId),
    Printing(PrintingId),
}

/// A card that has taken another name, or become one with a card that has it.
#[derive(Debug, Clone, PartialEq)]
pub struct Renamed {
    pub from: String,
    pub to: String,
}

/// A card, by id once it is known, and in words for people and files.
///
/// The words of a stored reference are looked up from its link whenever it is loaded, so references
/// are compared by their words. One without a link keeps whatever was typed.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CardRef {
    #[serde(skip)]
    pub link: Option<Link>,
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

    /// The sets and numbers that a word could stand for, if it has both letters and digits.
    pub fn readings_of_code(code: &str) -> Vec<Self> {
        if !code.contains(char::is_alphabetic)
            || !code.contains(char::is_numeric)
            || code.contains(char::is_whitespace)
        {
            return Vec::new();
        }
        let split = code.rsplit_once(['-', '#', '_', ':']).filter(|(set, _)| !set.is_empty());
        let parts = [("", code)].into_iter().chain(split);
        parts
            .map(|(set, number)| Self { set: set.into(), number: number.into(), ..Self::default() })
            .collect()
    }

    fn words(&self) -> [&str; 4] {
        [&self.name, &self.set, &self.number, &self.source_id]
    }

    pub fn names_a_printing(&self) -> bool {
        !(self.set.is_empty() && self.number.is_empty() && self.source_id.is_empty())
    }

    /// Whether one printing is meant, by its link or by its words.
    pub fn asks_for_a_printing(&self) -> bool {
        matches!(self.link, Some(Link::Printing(_))) || self.names_a_printing()
    }

    /// `Name (SET) 12`, with whichever parts there are.
    pub fn label(&self) -> String {
        match (self.set.as_str(), self.number.as_str()) {
            ("", _) => self.name.clone(),
            // The set may be what tells the card from others of its name.
            (set, number) if self.name.ends_with(&format!(" ({set})")) => {
                format!("{} {number}", self.name).trim_end().into()
            }
            (set, "") => format!("{} ({set})", self.name),
            (set, number) => format!("{} ({set}) {number}", self.name),
        }
    }
}

impl PartialEq for CardRef {
    fn eq(&self, other: &Self) -> bool {
        self.words() == other.words()
    }
}

impl Eq for CardRef {}

impl Ord for CardRef {
    fn cmp(&self, other: &Self) -> Ordering {
        self.words().cmp(&other.words())
    }
}

impl PartialOrd for CardRef {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for CardRef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words().hash(state);
    }
}
