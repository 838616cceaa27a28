//! Bringing in what printings are worth today.

use super::{ImportPlan, ImportReport};
use crate::exchange::collection::read_values;
use crate::exchange::{Hints, Source};
use crate::library::Imports;
use crate::model::{GameId, Result, msg};

impl Imports<'_> {
    /// The printings in the table get its values, and others keep theirs.
    pub fn plan_values(&self, game: &GameId, source: &Source, hints: &Hints) -> Result<ImportPlan> {
        let mut receipt = ImportReport { name: game.to_string(), ..ImportReport::default() };
        let values =
            read_values(source, &*self.library.catalogue(game)?, hints, &mut receipt.notes)?;
        let what = msg!("import.values", n = values.len());
        receipt.count = values.len() as u64;
        receipt.summary.push(what.clone());
        let game = game.clone();
        self.plan(what, receipt, move |tx| {
            for (&printing, value) in &values {
                tx.set_present_value(&game, printing, Some(value))?;
            }
            Ok(())
        })
    }
}
