//! All that is stored of a free table. Playing its actions again gives the rest.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Deserialize, Serialize};

use super::{SeatId, TableAction};

pub(super) const FORMAT: u32 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedTableHeader {
    pub(super) format: u32,
    pub seed: u64,
    /// The actions after so many have been taken back.
    pub(super) done: usize,
    /// Two people share the computer, and must not see each other's cards.
    pub hides_hands: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedTable {
    #[serde(flatten)]
    pub header: SavedTableHeader,
    /// The first seats the first deck.
    actions: Vec<(SeatId, TableAction)>,
    /// For each action, of the seed and of all actions up to it.
    #[serde(skip)]
    checksums: Vec<u64>,
}

/// Differs whenever the table does, and is cheap to compare however long the game is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TableVersion(SavedTableHeader, Option<u64>);

impl SavedTable {
    pub(super) fn new(header: SavedTableHeader) -> Self {
        Self { header, actions: Vec::new(), checksums: Vec::new() }
    }

    pub fn actions(&self) -> &[(SeatId, TableAction)] {
        &self.actions
    }

    pub fn checksums(&self) -> &[u64] {
        &self.checksums
    }

    pub fn version(&self) -> TableVersion {
        TableVersion(self.header, self.checksums.last().copied())
    }

    pub(super) fn truncate(&mut self, length: usize) {
        self.actions.truncate(length);
        self.checksums.truncate(length);
    }

    pub(super) fn push(&mut self, seat: SeatId, action: TableAction) {
        let before = self.checksums.last().unwrap_or(&self.header.seed);
        let json = serde_json::to_string(&(seat, &action)).unwrap_or_default();
        self.checksums.push(BuildHasherDefault::<DefaultHasher>::new().hash_one((before, json)));
        self.actions.push((seat, action));
    }
}
