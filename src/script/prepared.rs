//! Two decks at a table, ready for any number of games.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::manifest::ScriptManifest;
use super::state::{ScriptState, TokenId};
use super::usage::UsageRecorder;
use super::wording::ScriptWording;
use crate::model::{Card, Scripts, Text};
use crate::referee::{Arrangement, CardIndex, Seat};
use crate::table::Table;

pub struct Prepared {
    pub scripts: Arc<Scripts>,
    pub manifest: Arc<ScriptManifest>,
    pub cards: Vec<Card>,
    /// The id of the field that has their rules text.
    pub text_field: String,
    /// Of both decks, as the table numbers them, and then each token for either owner.
    pub lines: Vec<PreparedLine>,
    /// With seat A going first, and with seat B. The game may deal them different hands.
    pub tables: [Table; 2],
    pub names: [Text; 2],
    pub goldfish: bool,
    pub options: BTreeMap<String, String>,
    pub arrangement: Option<Arrangement>,
    /// Only in a check.
    pub recorder: Option<UsageRecorder>,
}

/// What a piece is a copy of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LineSource {
    Card(CardIndex),
    Token(TokenId),
}

/// The copies of one card in one section of a deck, or one player's tokens of one kind.
pub struct PreparedLine {
    pub source: LineSource,
    pub owner: Seat,
    pub section: String,
    pub starts_in_play: bool,
}

impl PreparedLine {
    pub fn card(&self) -> Option<CardIndex> {
        if let LineSource::Card(card) = self.source { Some(card) } else { None }
    }
}

impl Prepared {
    pub fn wording<'a>(
        &'a self,
        state: &'a ScriptState,
        reader: Option<Seat>,
    ) -> ScriptWording<'a> {
        ScriptWording {
            manifest: &self.manifest,
            state,
            names: &self.names,
            lines: &self.lines,
            reader,
        }
    }

    pub fn line_of_token(&self, token: TokenId, owner: Seat) -> usize {
        self.lines.len() - 2 * (self.manifest.tokens.len() - token.0) + owner as usize
    }

    /// The table as it is dealt from this seed.
    pub fn deal(&self, first: Seat, seed: u64) -> Table {
        self.tables[first].restarted(seed)
    }

    /// For what is the same in every deal: its zones, its counters and the cards that there are.
    pub fn any_table(&self) -> &Table {
        &self.tables[Seat::A]
    }
}
