//! What printings are worth today.

use super::{Change, Collection};
use crate::model::{GameId, Money, PresentValues, PrintingId, Result, Valuation, msg};

impl Collection<'_> {
    pub fn present_values(&self, game: &GameId) -> Result<PresentValues> {
        self.library.store.present_values(game)
    }

    /// For printings of one card. With no value given, theirs becomes unknown again.
    pub fn set_present_value(
        &self,
        game: &GameId,
        printings: &[PrintingId],
        value: Option<&Money>,
    ) -> Result<Change> {
        self.library.change(|tx| {
            let mut card = String::new();
            for &printing in printings {
                card = self.library.cards().stored_printing(printing)?.card.name;
                tx.set_present_value(game, printing, value)?;
            }
            Ok(match value {
                Some(value) => msg!("holding.valued", card = card, value = value.to_string()),
                None => msg!("holding.unvalued", card = card),
            })
        })
    }

    /// Of the copies that are owned of some printings, such as those of a set.
    pub fn valuation_of(&self, game: &GameId, printings: &[PrintingId]) -> Result<Valuation> {
        let values = self.present_values(game)?;
        let mut valuation = Valuation::default();
        for &printing in printings {
            for holding in self.library.store.holdings_of(game, Some(printing))? {
                valuation.add_held(&holding, holding.quantity, &values);
            }
        }
        Ok(valuation)
    }
}
