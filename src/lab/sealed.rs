//! Choosing among decks that could be built from one sealed pool.

use rayon::prelude::*;

use super::Opposition;
use super::compare::Measure;
use crate::model::{Dice, Progress, Result};
use crate::referee::Options;
use crate::rules::LegalDeck;

const FIRST_HEAT: u64 = 36;

/// Races them against the first few, and drops the worse half again and again. The seeds are fixed, so a
/// pool always gives the same deck.
pub fn best_of(decks: Vec<LegalDeck>, options: Options) -> Result<Option<LegalDeck>> {
    let field = Opposition { decks: decks.iter().take(3).cloned().collect(), options };
    let mut racing: Vec<_> = decks.into_iter().map(|deck| (0.0, deck)).collect();
    let mut games = FIRST_HEAT;
    while racing.len() > 1 {
        racing.par_iter_mut().try_for_each(|(total, deck)| -> Result<()> {
            let played = Opposition::play(
                field.setups(deck)?,
                0..games,
                Dice::derive(1, games),
                Measure::WinRate,
                &Progress::default(),
            )?;
            *total += played.iter().map(|game| game.score).sum::<f64>();
            Ok(())
        })?;
        racing.sort_by(|one, other| other.0.total_cmp(&one.0));
        racing.truncate(racing.len().div_ceil(2));
        games += games / 2;
    }
    Ok(racing.pop().map(|(_, deck)| deck))
}
