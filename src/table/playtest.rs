//! A table that people move freely, with its log, and its actions to take back and redo.

use super::saved::{FORMAT, SavedTable, SavedTableHeader};
use super::{SeatId, Table, TableAction, TableDeck, ZoneId, narrate};
use crate::model::{Result, Text, bail};

#[derive(Debug, Clone)]
pub struct Playtest {
    saved: SavedTable,
    table: Table,
    /// For each action that stands, what each seat was told.
    log: Vec<Vec<Text>>,
    spectators_log: Vec<Text>,
}

impl Playtest {
    pub fn new(table_deck: TableDeck, seed: u64) -> Result<Self> {
        let mut saved =
            SavedTable::new(SavedTableHeader { format: FORMAT, seed, done: 1, hides_hands: false });
        saved.push(SeatId::FIRST, TableAction::Sit(table_deck.into()));
        Self::resume(saved)
    }

    /// The first action seats the first deck.
    pub fn of_actions(seed: u64, actions: Vec<(SeatId, TableAction)>) -> Result<Self> {
        let mut saved = SavedTable::new(SavedTableHeader {
            format: FORMAT,
            seed,
            done: actions.len(),
            hides_hands: false,
        });
        for (seat, action) in actions {
            saved.push(seat, action);
        }
        Self::resume(saved)
    }

    pub fn resume(saved: SavedTable) -> Result<Self> {
        if saved.header.format > FORMAT {
            bail!("error.newer");
        }
        let mut playtest = Self {
            table: Table::empty(saved.header.seed),
            log: Vec::new(),
            spectators_log: Vec::new(),
            saved: SavedTable::new(SavedTableHeader { done: 0, ..saved.header }),
        };
        for (seat, action) in saved.actions() {
            playtest.saved.push(*seat, action.clone());
        }
        for _ in 0..saved.header.done.max(1) {
            playtest.redo()?;
        }
        Ok(playtest)
    }

    pub fn saved(&self) -> &SavedTable {
        &self.saved
    }

    /// The true state. What is shown to a seat must come from its [`Table::view`].
    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn hide_hands(&mut self, hides: bool) {
        self.saved.header.hides_hands = hides;
    }

    /// Oldest first. A seat is told nothing of what was done before it came.
    pub fn log(&self, seat: SeatId) -> impl DoubleEndedIterator<Item = &Text> {
        self.log.iter().filter_map(move |told| told.get(seat.0))
    }

    pub fn spectators_log(&self) -> &[Text] {
        &self.spectators_log
    }

    /// Those that have not been taken back.
    pub fn actions(&self) -> &[(SeatId, TableAction)] {
        &self.saved.actions()[..self.saved.header.done]
    }

    fn advance(&mut self, seat: SeatId, action: &TableAction) -> Result<()> {
        let after = self.table.after(seat, action)?;
        self.log.push(
            after
                .seats()
                .map(|viewer| narrate::tell(&self.table, &after, seat, action, viewer))
                .collect(),
        );
        self.spectators_log.push(narrate::tell(
            &self.table,
            &after,
            seat,
            action,
            SeatId::SPECTATOR,
        ));
        self.table = after;
        self.saved.header.done += 1;
        Ok(())
    }

    pub fn act(&mut self, seat: SeatId, action: TableAction) -> Result<()> {
        let action = self.table.as_meant(action);
        self.advance(seat, &action)?;
        self.saved.truncate(self.saved.header.done - 1);
        self.saved.push(seat, action);
        Ok(())
    }

    /// The hidden pile that has been searched and not yet shuffled, with the seat that searched it.
    pub fn open_search(&self) -> Option<(SeatId, ZoneId)> {
        let mut shuffled = Vec::new();
        for (seat, action) in self.saved.actions()[..self.saved.header.done].iter().rev() {
            match *action {
                TableAction::Shuffle(pile) => shuffled.push(pile),
                TableAction::Mulligan(_) => shuffled.push(self.table[*seat].deck),
                TableAction::Look(pile, u32::MAX) if !shuffled.contains(&pile) => {
                    let is_hidden =
                        !self.table.is_open(pile, *seat) && !self.table[pile].pieces.is_empty();
                    return is_hidden.then_some((*seat, pile));
                }
                TableAction::NextTurn | TableAction::DealAgain => break,
                _ => {}
            }
        }
        None
    }

    /// A search ends with a shuffle, also where the table was left in the middle of one.
    pub fn end_search(&mut self) -> Result<()> {
        match self.open_search() {
            Some((seat, pile)) => self.act(seat, TableAction::Shuffle(pile)),
            None => Ok(()),
        }
    }

    pub fn can_take_back(&self) -> bool {
        self.saved.header.done > 1
    }

    pub fn can_redo(&self) -> bool {
        self.saved.header.done < self.saved.actions().len()
    }

    pub fn take_back(&mut self) -> Result<()> {
        if !self.can_take_back() {
            bail!("playtest.nothing-done");
        }
        let mut table = Table::empty(self.saved.header.seed);
        let standing = &self.saved.actions()[..self.saved.header.done - 1];
        for (seat, action) in standing {
            table.apply(*seat, action)?;
        }
        self.table = table;
        self.saved.header.done -= 1;
        self.log.pop();
        self.spectators_log.pop();
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        let Some((seat, action)) = self.saved.actions().get(self.saved.header.done).cloned() else {
            bail!("playtest.nothing-to-redo");
        };
        self.advance(seat, &action)
    }
}
