//! The opponents against which versions of one deck are measured.

use std::ops::Range;

use super::Batch;
use super::compare::{Comparison, Measure, Played, Stop};
use crate::model::{Dice, Progress, Result};
use crate::referee::{Opponent, Options, Player, Setup};
use crate::rules::LegalDeck;

#[derive(Debug, Clone, Default)]
pub struct Opposition {
    /// None means the goldfish.
    pub decks: Vec<LegalDeck>,
    pub options: Options,
}

impl Opposition {
    pub fn names(&self) -> Vec<String> {
        self.decks.iter().map(|deck| deck.deck().name.clone()).collect()
    }

    pub(super) fn setups(&self, deck: &LegalDeck) -> Result<Vec<Setup>> {
        let goldfish = self.decks.is_empty().then_some(Opponent::Goldfish);
        let opponents = self.decks.iter().map(Opponent::Deck).chain(goldfish);
        opponents.map(|opponent| Setup::new(deck, opponent, self.options.clone())).collect()
    }

    /// Both decks play the same games against it.
    pub fn compare(
        &self,
        decks: [&LegalDeck; 2],
        games: u64,
        seed: u64,
        stop: Stop,
        progress: &Progress,
    ) -> Result<Comparison> {
        progress.expect(games.saturating_mul(2));
        let setups = [self.setups(decks[0])?, self.setups(decks[1])?];
        let measure = Measure::of(&setups[0][0]);
        Comparison::run(measure, games, stop, |games| {
            let [one, other] = setups
                .clone()
                .map(|setups| Self::play(setups, games.clone(), seed, measure, progress));
            Ok([one?, other?])
        })
    }

    /// `greedy` plays these games of an endless series, which goes round the opponents in turn.
    pub(super) fn play(
        setups: Vec<Setup>,
        games: Range<u64>,
        seed: u64,
        measure: Measure,
        progress: &Progress,
    ) -> Result<Vec<Played>> {
        let count = setups.len() as u64;
        let mut played = Vec::new();
        for (setup, at) in setups.into_iter().zip(0..) {
            let own = |game: u64| (game + count - 1 - at) / count;
            let batch = Batch {
                setup,
                bots: [Player::Greedy; 2],
                games: games.end,
                seed: Dice::derive(seed, at),
            };
            played.extend(batch.played(own(games.start)..own(games.end), measure, progress)?);
        }
        Ok(played)
    }
}
