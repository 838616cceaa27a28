//! The present values of printings.

use super::{GAME, Store, Transaction};
use crate::model::{GameId, Money, PresentValues, PrintingId, Result};

impl Store {
    pub fn present_values(&self, game: &GameId) -> Result<PresentValues> {
        let sql = format!(
            "SELECT printing_id, price, currency FROM present_value WHERE game_id = {GAME}"
        );
        let values = self.list(&sql, [game], |row| {
            Ok((PrintingId(row.get(0)?), Money { hundredths: row.get(1)?, currency: row.get(2)? }))
        })?;
        Ok(values.into_iter().collect())
    }
}

impl Transaction<'_> {
    pub fn set_present_value(
        &self,
        game: &GameId,
        printing: PrintingId,
        value: Option<&Money>,
    ) -> Result<()> {
        let Some(Money { hundredths, currency }) = value else {
            return self
                .run("DELETE FROM present_value WHERE printing_id = ?1", [printing.0])
                .map(drop);
        };
        let sql = format!("INSERT INTO present_value (game_id, printing_id, price, currency) VALUES ({GAME}, ?2, ?3, ?4)
            ON CONFLICT (printing_id) DO UPDATE SET price = ?3, currency = ?4 WHERE (price, currency) != (?3, ?4)");
        self.run(&sql, (game, printing.0, hundredths, currency)).map(drop)
    }

    /// `kept` takes the value of a printing that is merged into it, unless it has one.
    pub fn pass_on_present_value(&self, gone: PrintingId, kept: PrintingId) -> Result<()> {
        let sql = "UPDATE present_value SET printing_id = ?2
            WHERE printing_id = ?1 AND NOT EXISTS (SELECT 1 FROM present_value WHERE printing_id = ?2)";
        self.run(sql, (gone.0, kept.0)).map(drop)
    }
}
