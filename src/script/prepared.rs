//! Two decks at a table, ready for any number of games.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::manifest::ScriptManifest;
use super::state::PreparedLine;
use crate::model::{Card, Scripts, Text};
use crate::referee::Seat;
use crate::table::Table;

pub struct Prepared {
    pub scripts: Arc<Scripts>,
    pub manifest: Arc<ScriptManifest>,
    pub cards: Vec<Card>,
    /// The id of the field that has their rules text.
    pub text_field: String,
    /// Of both decks, as the table numbers them.
    pub lines: Vec<PreparedLine>,
    /// With seat A going first, and with seat B. The game may deal them different hands.
    pub tables: [Table; 2],
    pub names: [Text; 2],
    pub goldfish: bool,
    pub options: BTreeMap<String, String>,
}

impl Prepared {
    /// The table as it is dealt from this seed.
    pub fn deal(&self, first: Seat, seed: u64) -> Table {
        self.tables[first].restarted(seed)
    }

    /// For what is the same in every deal: its zones, its counters and the cards that there are.
    pub fn any_table(&self) -> &Table {
        &self.tables[Seat::A]
    }
}
