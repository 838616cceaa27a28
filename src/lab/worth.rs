//! What each card is worth to its deck.
//!
//! The deck plays some games, and then the same games with that card's copies changed for others of
//! its own cards. Its size and its shuffles stay the same, so only the card makes the difference.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::compare::Measure;
use super::{Batch, Estimate, Opposition, Progress};
use crate::model::{Dice, Label, Result, Text, bail, msg};
use crate::referee::{CardIndex, Dealer, Player, Seat, Setup};
use crate::rules::LegalDeck;

const MOST_GAMES: u64 = 1_000_000;
/// The games are played in about so many runs, each with stand-ins and an opponent of its own.
const RUNS: u64 = 120;

#[derive(Debug, Clone, PartialEq)]
pub struct CardWorth {
    pub name: Label,
    pub copies: usize,
    /// With its copies, less without them.
    pub difference: Estimate,
    /// The share of the games in which it was drawn that ended with it still in hand.
    pub dead: f64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Worth {
    /// The best first.
    pub cards: Vec<CardWorth>,
    pub measure: Measure,
    pub against: Vec<String>,
    pub games: u64,
}

/// The setup in which cards drawn from `others` take the places of `copies`.
fn without(
    setup: &Setup,
    pile: &[String],
    copies: &[CardIndex],
    others: &[CardIndex],
    dice: &mut Dice,
) -> Setup {
    let mut changed = setup.clone();
    let sections = changed.decks[Seat::A].sections.iter_mut().filter(|(id, _)| pile.contains(id));
    for card in sections.flat_map(|(_, cards)| cards).filter(|card| copies.contains(card)) {
        *card = dice.pick(others).copied().unwrap_or(*card);
    }
    changed
}

impl Worth {
    pub fn of(
        deck: &LegalDeck,
        field: &Opposition,
        games: u64,
        seed: u64,
        progress: &Progress,
    ) -> Result<Self> {
        if !(2..=MOST_GAMES).contains(&games) {
            bail!("lab.two-games", limit = MOST_GAMES);
        }
        // The deck's own cards come first in each setup, and so have the same numbers in all.
        let setups = field.setups(deck)?;
        let dealer = Dealer::new(deck.deck(), deck.cards(), None, None)?;
        let measure = Measure::of(&setups[0]).for_choosing();
        let cards = setups[0].catalogue();
        let pile = &dealer.pile.0;
        let rows: Vec<_> = cards.rows().collect();
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for &card in pile.iter().flat_map(|section| setups[0].section(Seat::A, section)) {
            // A card that is held out is the game's clock, which no other can stand in for.
            let name = cards.name(rows[card.index()]);
            if !dealer.cards.iter().any(|dealt| dealt.held_out && dealt.name == name) {
                by_name.entry(name).or_default().push(card);
            }
        }
        if by_name.len() < 2 {
            bail!("lab.too-few-cards");
        }
        progress.expect(games * (by_name.len() as u64 + 2));

        // Two games in a run give the deck each seat once.
        let length = if games < RUNS { 1 } else { games.div_ceil(2 * RUNS) * 2 };
        let play = |version: &(dyn Fn(&Setup, &mut Dice) -> Setup + Sync)| -> Result<Vec<f64>> {
            let runs = (0..games.div_ceil(length)).into_par_iter().map(|run| {
                let setup = version(
                    &setups[run as usize % setups.len()],
                    &mut Dice::new(Dice::derive(!seed, run)),
                );
                let batch = Batch { setup, bots: [Player::Greedy; 2], games, seed };
                let played =
                    batch.played(run * length..games.min((run + 1) * length), measure, progress)?;
                Ok(played.iter().filter_map(|game| game.merit).sum::<f64>() / played.len() as f64)
            });
            runs.collect()
        };
        let whole = play(&|setup, _| setup.clone())?;
        let each = games.div_ceil(setups.len() as u64);
        let batch = |setup: &Setup| {
            Batch { setup: setup.clone(), bots: [Player::Greedy; 2], games: each, seed }
                .run(progress)
        };
        let reports = setups.iter().map(batch).collect::<Result<Vec<_>>>()?;

        let mut measured = Vec::new();
        for copies in by_name.values() {
            let others: Vec<_> =
                by_name.values().filter(|other| *other != copies).flatten().copied().collect();
            let lacking = play(&|setup, dice| without(setup, pile, copies, &others, dice))?;
            // A run's games share their stand-ins, so it is the runs that are independent.
            let runs = whole.iter().zip(&lacking).map(|(with, without)| (with - without, 1));
            let difference = Estimate::mean(runs);
            let name = cards.title(rows[copies[0].index()]);
            let lines =
                reports.iter().flat_map(|report| &report.cards).filter(|line| line.name == name);
            let dead = Estimate::mean(lines.map(|line| (line.dead, line.drawn.count))).value;
            measured.push(CardWorth { name, copies: copies.len(), difference, dead });
        }
        measured.sort_by(|a, b| b.difference.value.total_cmp(&a.difference.value));
        Ok(Self { cards: measured, measure, against: field.names(), games })
    }

    pub fn summary(&self) -> Text {
        msg!("lab.worth-summary", games = self.games, against = against(&self.against))
    }
}

pub(super) fn against(names: &[String]) -> Text {
    if names.is_empty() { msg!("table.the-goldfish") } else { Text::list(names) }
}
