//! Undo and redo.

use super::{Change, Direction, Library};
use crate::model::{Result, Text, msg};

impl Direction {
    /// What to say once a change has been undone or redone, or there was none to flip.
    pub fn report(self, change: Option<&Change>) -> Text {
        match (self, change.map(|change| change.what.clone())) {
            (Self::Undo, Some(what)) => msg!("store.undone", what = what),
            (Self::Undo, None) => msg!("store.nothing-to-undo"),
            (Self::Redo, Some(what)) => msg!("store.redone", what = what),
            (Self::Redo, None) => msg!("store.nothing-to-redo"),
        }
    }
}

impl Library {
    /// Undoes or redoes the nearest change, if there is one.
    pub fn undo_or_redo(&self, direction: Direction) -> Result<Option<Change>> {
        let change = self.store.undo_or_redo(direction, |tx, number| {
            self.imports().upgrade_again(tx, number)?;
            // A change that an earlier version made may have merged them.
            if tx.has_touched_cards()? {
                self.cards().keep_practice_cards_apart(tx)?;
            }
            Ok(())
        })?;
        Ok(change.inspect(|change| self.recount(&change.touched)))
    }

    /// What undo and redo would each do.
    pub fn undo_and_redo(&self) -> Result<[Option<Text>; 2]> {
        self.store.undo_and_redo()
    }
}
