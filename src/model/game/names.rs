//! What a game's sets and symbols are called.

use serde::{Deserialize, Serialize};

use super::{Game, is_default};
use crate::model::Label;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetInfo {
    pub code: String,
    pub name: Label,
    /// The cards of this set are invented, and say so on their faces.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unofficial: bool,
    /// The English names of its cards are the pack's own readings, not the publisher's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub own_readings: bool,
    /// Its cards are made during play, and are neither collected nor put in decks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tokens: bool,
}

impl SetInfo {
    pub fn new(code: &str, name: Label) -> Self {
        Self { code: code.to_owned(), name, unofficial: false, own_readings: false, tokens: false }
    }
}

impl Game {
    pub fn set_name<'a>(&'a self, code: &'a str) -> &'a str {
        self.sets.iter().find(|set| set.code == code).map_or(code, |set| set.name.get())
    }

    /// "61 · First Set", with whichever parts there are. The number leads, since long names get cut.
    pub fn printing_label(&self, set: &str, number: &str) -> String {
        let parts = [number, self.set_name(set)].into_iter().filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join(" · ")
    }

    pub fn is_unofficial(&self, set: &str) -> bool {
        self.sets.iter().any(|info| info.unofficial && info.code == set)
    }

    pub fn has_practice_cards(&self) -> bool {
        self.sets.iter().any(|info| info.unofficial)
    }

    pub fn has_own_readings(&self, set: &str) -> bool {
        self.sets.iter().any(|info| info.own_readings && info.code == set)
    }

    /// An empty name leaves the set to go by its code.
    pub fn name_set(&mut self, code: &str, name: &str) {
        let name = Label::new(if name.trim().is_empty() { code } else { name.trim() });
        match self.sets.iter_mut().find(|set| set.code == code) {
            Some(set) => set.name = name,
            None => self.sets.push(SetInfo::new(code, name)),
        }
    }

    /// An empty name leaves the mark to show as it is.
    pub fn name_symbol(&mut self, mark: &str, name: &str) {
        if mark.is_empty() || name.trim().is_empty() {
            self.symbols.remove(mark);
        } else {
            self.symbols.insert(mark.to_owned(), name.trim().to_owned());
        }
    }

    /// In one pass, so that a name is never taken for a mark.
    pub fn with_symbols_named(&self, text: String) -> String {
        if self.symbols.is_empty() {
            return text;
        }
        let mut named = String::new();
        let mut rest = text.as_str();
        while let Some(next) = rest.chars().next() {
            let symbol =
                self.symbols.iter().find(|(mark, _)| !mark.is_empty() && rest.starts_with(*mark));
            let (read, written) = symbol
                .map_or((next.len_utf8(), &rest[..next.len_utf8()]), |(mark, name)| {
                    (mark.len(), name)
                });
            named.push_str(written);
            rest = &rest[read..];
        }
        named
    }
}

/// What a practice card is called once a real card has its name.
pub fn practice_name(name: &str) -> String {
    format!("{name} (practice)")
}
