//! What each card is worth to its deck.
//!
//! The deck plays some games, and then the same games with that card's copies changed for others of
//! its own cards. Its size and its shuffles stay the same, so only the card makes the difference.

use rayon::prelude::*;

use super::compare::Measure;
use super::margins::PileCards;
use super::swaps::swapped;
use super::{Batch, Estimate, Opposition};
use crate::model::{DeckChange, DeckLine, Dice, Label, Progress, Result, Text, bail, msg};
use crate::referee::{Player, Setup};
use crate::rules::{Format, LegalDeck, Stock};

const MOST_GAMES: u64 = 1_000_000;
/// The games are played in about so many runs, each with stand-ins and an opponent of its own.
const RUNS: u64 = 120;
/// One copy makes a small difference, so measuring it takes so many times the games.
const MARGIN_GAMES: u64 = 6;

#[derive(Debug, Clone, PartialEq)]
pub struct CardWorth {
    pub name: Label,
    pub copies: usize,
    /// With its copies, less without them.
    pub difference: Estimate,
    /// The share of the games in which it was drawn that ended with it still in hand.
    pub dead: f64,
    /// What one more copy would gain, in place of another of the deck's cards.
    pub margin: Estimate,
    pub advice: CopyAdvice,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Worth {
    /// The best first.
    pub cards: Vec<CardWorth>,
    pub measure: Measure,
    pub against: Vec<String>,
    pub games: u64,
}

/// Whether a clearly better deck has one copy more of a card, or one fewer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CopyAdvice {
    More,
    Fewer,
    Keep,
}

impl From<CopyAdvice> for Text {
    fn from(advice: CopyAdvice) -> Self {
        match advice {
            CopyAdvice::More => msg!("lab.one-more"),
            CopyAdvice::Fewer => msg!("lab.one-fewer"),
            CopyAdvice::Keep => "".into(),
        }
    }
}

/// Whether the rules and their advice let one more copy take some other card's place.
fn has_room_for(name: &str, deck: &LegalDeck, format: &Format) -> bool {
    let lines = &deck.deck().lines;
    let Some(own) = lines.iter().find(|line| line.card.name == name) else { return false };
    let change = |line: &DeckLine, change| DeckChange {
        section: line.section.clone(),
        card: line.card.clone(),
        change,
    };
    let mut others =
        lines.iter().filter(|line| line.section == own.section && line.card.name != name);
    others.any(|other| {
        swapped(deck, &[change(other, -1), change(own, 1)], format, Stock::default()).is_some()
    })
}

impl Worth {
    pub fn of(
        deck: &LegalDeck,
        format: &Format,
        field: &Opposition,
        games: u64,
        seed: u64,
        progress: &Progress,
    ) -> Result<Self> {
        if !(2..=MOST_GAMES).contains(&games) {
            bail!("lab.two-games", limit = MOST_GAMES);
        }
        let pile = PileCards::of(deck, field)?;
        let PileCards { setups, by_name, .. } = &pile;
        let measure = Measure::of(&setups[0]).for_choosing();
        let cards = setups[0].catalogue();
        let rows: Vec<_> = cards.rows().collect();

        if by_name.len() < 2 {
            bail!("lab.too-few-cards");
        }
        progress.expect(games * (by_name.len() as u64 + 2 + MARGIN_GAMES));
        let margins = pile.margins(games * MARGIN_GAMES, seed, progress)?;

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
        for (stored_name, copies) in by_name {
            let others: Vec<_> =
                by_name.values().filter(|other| *other != copies).flatten().copied().collect();
            let lacking = play(&|setup, dice| {
                let mut changed = setup.clone();
                for card in pile.copies_in(&mut changed).filter(|card| copies.contains(card)) {
                    *card = dice.pick(&others).copied().unwrap_or(*card);
                }
                changed
            })?;
            // A run's games share their stand-ins, so it is the runs that are independent.
            let runs = whole.iter().zip(&lacking).map(|(with, without)| (with - without, 1));
            let difference = Estimate::mean(runs);
            let name = cards.title(rows[copies[0].index()]);
            let lines =
                reports.iter().flat_map(|report| &report.cards).filter(|line| line.name == name);
            let dead = Estimate::mean(lines.map(|line| (line.dead, line.drawn.count))).value;
            let margin = margins[stored_name];
            let advice = if margin.low > 0.0 && has_room_for(stored_name, deck, format) {
                CopyAdvice::More
            } else if margin.high < 0.0 {
                CopyAdvice::Fewer
            } else {
                CopyAdvice::Keep
            };
            measured.push(CardWorth {
                name,
                copies: copies.len(),
                difference,
                dead,
                margin,
                advice,
            });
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
