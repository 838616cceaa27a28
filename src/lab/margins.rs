//! What one more copy of each card would be worth, in place of another of the deck's cards.
//!
//! Each run pairs the cards at random and moves copies within every pair, and then plays the same games
//! with the copies moved the other way. So every game says something about every card.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::compare::Measure;
use super::{Batch, Estimate, Opposition};
use crate::model::{Dice, Progress, Result};
use crate::referee::{CardIndex, Dealer, Player, Seat, Setup};
use crate::rules::LegalDeck;

/// Games with each of a run's two decks.
const RUN: u64 = 4;
const MOST_MOVED: usize = 2;

/// The cards of the pile that a deck draws from.
pub(super) struct PileCards {
    pub setups: Vec<Setup>,
    /// The ids of its sections.
    pub pile: Vec<String>,
    /// The copies of each name. A card that is held out is the game's clock, and is left out.
    pub by_name: BTreeMap<String, Vec<CardIndex>>,
}

impl PileCards {
    pub fn of(deck: &LegalDeck, field: &Opposition) -> Result<Self> {
        // The deck's own cards come first in each setup, and so have the same numbers in all.
        let setups = field.setups(deck)?;
        let dealer = Dealer::new(deck.deck(), deck.cards(), None, None)?;
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for &card in dealer.pile.0.iter().flat_map(|section| setups[0].section(Seat::A, section)) {
            let name = &setups[0].cards[card.index()].name;
            if !dealer.cards.iter().any(|dealt| dealt.held_out && dealt.name == *name) {
                by_name.entry(name.clone()).or_default().push(card);
            }
        }
        Ok(Self { setups, pile: dealer.pile.0, by_name })
    }

    /// The first deck's copies in a setup, to be changed in place so that its shuffles stay the same.
    pub fn copies_in<'a>(&self, setup: &'a mut Setup) -> impl Iterator<Item = &'a mut CardIndex> {
        let sections = setup.decks[Seat::A].sections.iter_mut();
        sections.filter(|(id, _)| self.pile.contains(id)).flat_map(|(_, cards)| cards)
    }

    /// In each pair, copies of the second card become the first.
    fn with_copies_moved<'a>(
        &self,
        setup: &Setup,
        pairs: impl Iterator<Item = [&'a Vec<CardIndex>; 2]>,
    ) -> Setup {
        let mut changed = setup.clone();
        for [gaining, losing] in pairs {
            let leaving = self.copies_in(&mut changed).filter(|card| losing.contains(card));
            leaving.take(moved(gaining, losing)).for_each(|card| *card = gaining[0]);
        }
        changed
    }

    /// By name, from about so many games in all.
    pub fn margins(
        &self,
        games: u64,
        seed: u64,
        progress: &Progress,
    ) -> Result<BTreeMap<String, Estimate>> {
        let measure = Measure::of(&self.setups[0]).for_choosing();
        let cards: Vec<_> = self.by_name.values().collect();
        let run = |run: u64| -> Result<Vec<(usize, f64)>> {
            let mut order: Vec<_> = (0..cards.len()).collect();
            Dice::new(Dice::derive(!seed, run)).shuffle(&mut order);
            let (pairs, _) = order.as_chunks::<2>();
            let merit = |gainer: usize| -> Result<f64> {
                let pairs = pairs.iter().map(|pair| [cards[pair[gainer]], cards[pair[1 - gainer]]]);
                let setup =
                    self.with_copies_moved(&self.setups[run as usize % self.setups.len()], pairs);
                let batch = Batch { setup, bots: [Player::Greedy; 2], games: RUN, seed };
                let played = batch.played(run * RUN..(run + 1) * RUN, measure, progress)?;
                Ok(played.iter().filter_map(|game| game.merit).sum::<f64>() / RUN as f64)
            };
            let difference = merit(0)? - merit(1)?;
            let shares = |&[one, other]: &[usize; 2]| {
                let each = difference / (2 * moved(cards[one], cards[other])) as f64;
                [(one, each), (other, -each)]
            };
            Ok(pairs.iter().flat_map(shares).collect())
        };
        let runs = (0..games.div_ceil(2 * RUN).max(2)).into_par_iter().map(run);
        let samples = runs.collect::<Result<Vec<_>>>()?.concat();
        let margin = |(at, name): (usize, &String)| {
            let own = samples.iter().filter(|sample| sample.0 == at).map(|sample| (sample.1, 1));
            (name.clone(), Estimate::mean(own))
        };
        Ok(self.by_name.keys().enumerate().map(margin).collect())
    }
}

fn moved(one: &[CardIndex], other: &[CardIndex]) -> usize {
    one.len().min(other.len()).min(MOST_MOVED)
}
