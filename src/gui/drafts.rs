//! What has been typed into a game's forms and not yet saved. It is kept with the window's settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::PrintingId;

/// Values by field id.
pub type CardDraft = BTreeMap<String, String>;

/// A box of the game's set-up form.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SetupBox {
    Name,
    Hand,
    Draw,
    Copies,
    /// A section, and 0 for its minimum or 1 for its maximum.
    Size(usize, usize),
    NewSection,
    NewField,
    CardSize,
}

/// A box of the form for the game's table. Counters and sections go by name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum TableBox {
    Phases,
    NewZone,
    NewCounter,
    Counter(String),
    FaceDown(String),
    Admits(String),
    Redraws,
    Condition,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct DeckWords {
    pub name: String,
    pub tags: String,
    pub notes: String,
}

/// Names by set code, and by mark.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NamesDraft {
    pub sets: BTreeMap<String, String>,
    pub symbols: BTreeMap<String, String>,
}

impl NamesDraft {
    pub fn is_empty(&self) -> bool {
        self.sets.is_empty() && self.symbols.is_empty()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Drafts {
    /// For each printing that was being edited, and for a new card.
    cards: Vec<(Option<PrintingId>, CardDraft)>,
    /// By the deck's id.
    pub decks: BTreeMap<i64, DeckWords>,
    pub rules: Option<String>,
    pub form: Vec<(SetupBox, String)>,
    pub names: NamesDraft,
    pub table: Vec<(TableBox, String)>,
}

impl Drafts {
    pub fn card(&self, of: Option<PrintingId>) -> Option<&CardDraft> {
        self.cards.iter().find(|(id, _)| *id == of).map(|(_, draft)| draft)
    }

    /// An empty draft is none.
    pub fn set_card(&mut self, of: Option<PrintingId>, draft: CardDraft) {
        self.cards.retain(|(id, _)| *id != of);
        if !draft.is_empty() {
            self.cards.push((of, draft));
        }
    }
}
