//! Playing versions of a deck against the same opponents.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::lab::compare::{Measure, Played, Stop};
use crate::lab::{Comparison, Estimate, Opposition};
use crate::model::{DeckLine, Progress, Result};
use crate::rules::LegalDeck;

/// Plays versions of the deck against each other, and counts the games.
pub struct SwapTester<'a> {
    field: &'a Opposition,
    measure: Measure,
    games: u64,
    pub progress: &'a Progress,
    pub played: AtomicU64,
    pub saved: AtomicU64,
    /// Weighing each swap of a plan plays the whole plan on the same seeds again and again.
    known: Mutex<Vec<KnownGames>>,
}

struct KnownGames {
    lines: Vec<DeckLine>,
    run: (Range<u64>, u64, Measure),
    played: Vec<Played>,
}

impl<'a> SwapTester<'a> {
    pub fn new(
        field: &'a Opposition,
        measure: Measure,
        games: u64,
        progress: &'a Progress,
    ) -> Self {
        Self {
            field,
            measure,
            games,
            progress,
            played: 0.into(),
            saved: 0.into(),
            known: Mutex::default(),
        }
    }

    fn play_once(
        &self,
        deck: &LegalDeck,
        games: Range<u64>,
        seed: u64,
        measure: Measure,
    ) -> Result<Vec<Played>> {
        let lines = &deck.deck().lines;
        let run = (games.clone(), seed, measure);
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(same) = known().iter().find(|same| same.run == run && same.lines == *lines) {
            return Ok(same.played.clone());
        }
        let played = self.play(deck, games, seed, measure)?;
        known().push(KnownGames { lines: lines.clone(), run, played: played.clone() });
        Ok(played)
    }

    fn play(
        &self,
        deck: &LegalDeck,
        games: Range<u64>,
        seed: u64,
        measure: Measure,
    ) -> Result<Vec<Played>> {
        self.progress.advance(0)?;
        Opposition::play(self.field.setups(deck)?, games, seed, measure, &Progress::default())
    }

    pub fn compare_by(
        &self,
        measure: Measure,
        stop: Stop,
        decks: [&LegalDeck; 2],
        seed: u64,
    ) -> Result<Comparison> {
        let compared = Comparison::run(measure, self.games, stop, |games| {
            let [one, other] = decks.map(|deck| self.play_once(deck, games.clone(), seed, measure));
            Ok([one?, other?])
        })?;
        self.played.fetch_add(2 * compared.games, Ordering::Relaxed);
        self.saved.fetch_add(2 * (compared.planned - compared.games), Ordering::Relaxed);
        Ok(compared)
    }

    /// How much better the second is.
    pub fn gain(&self, decks: [&LegalDeck; 2], seed: u64) -> Result<Estimate> {
        Ok(self.compare_by(self.measure.for_choosing(), Stop::WhenClear, decks, seed)?.difference)
    }

    pub fn merit(&self, deck: &LegalDeck, games: u64, seed: u64) -> Result<f64> {
        Ok(self
            .play(deck, 0..games, seed, self.measure.for_choosing())?
            .iter()
            .filter_map(|game| game.merit)
            .sum())
    }
}
