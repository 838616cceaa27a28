//! Searching for a few swaps that make a deck better.
//!
//! After the search, each swap must earn its place among the others. The figure that is reported comes
//! from yet other seeds, on which nothing was chosen.

mod candidates;
mod search;
mod tester;

use std::time::{Duration, Instant};

use super::compare::{Measure, Stop};
use super::swaps::{SwapEdits, swapped};
use super::worth::against;
use super::{Comparison, Estimate, Opposition};
use crate::model::{DeckChange, Dice, Progress, Result, Text, msg};
use crate::rules::{Format, LegalDeck, Stock};
use search::SearchResult;
use tester::SwapTester;

pub const USUAL_SWAPS: u32 = 6;

pub struct Tuning<'a> {
    pub deck: &'a LegalDeck,
    pub format: &'a Format,
    pub field: &'a Opposition,
    pub stock: Stock<'a>,
    /// Names of cards that must stay.
    pub locked: &'a [String],
    /// How many copies may go out.
    pub swaps: u32,
    pub budget: Duration,
    /// The most games for any one comparison. A first heat plays a fiftieth as many.
    pub games: u64,
    /// Stops after this many rounds. With time to spare, a seed then gives the same result anywhere.
    pub rounds: Option<u32>,
    pub seed: u64,
}

#[derive(Debug, Clone)]
pub struct Swap {
    pub edits: SwapEdits,
    /// With it, less without it, when all the others are made.
    pub worth: Estimate,
}

#[derive(Debug, Clone)]
pub struct Proposal {
    /// The most valuable first. Empty if nothing held up on the fresh seeds.
    pub swaps: Vec<Swap>,
    /// What their worth is measured in.
    pub measure: Measure,
    /// The deck as it is against the best found, on fresh seeds.
    pub confirmed: Comparison,
    pub against: Vec<String>,
    pub rounds: u32,
    /// The time ended while the search was still finding things, or before it had properly looked.
    pub ran_short: bool,
    /// The games that comparisons played, and those that stopping early spared them.
    pub games: u64,
    pub games_saved: u64,
}

impl Proposal {
    /// The edits of the swaps at these positions, with those of one card added up.
    pub fn edits(&self, is_taken: impl Fn(usize) -> bool) -> Vec<DeckChange> {
        let mut edits = Vec::<DeckChange>::new();
        let taken = self.swaps.iter().enumerate().filter(|(at, _)| is_taken(*at));
        for edit in taken.flat_map(|(_, swap)| &swap.edits) {
            match edits
                .iter_mut()
                .find(|known| (&known.section, &known.card) == (&edit.section, &edit.card))
            {
                Some(known) => known.change += edit.change,
                None => edits.push(edit.clone()),
            }
        }
        edits.sort_by_key(|edit| edit.change > 0);
        edits
    }

    pub fn warning(&self) -> Option<Text> {
        self.ran_short.then(|| msg!("lab.ran-short"))
    }

    pub fn summary(&self) -> Text {
        match self.swaps.len() {
            0 => msg!("lab.nothing-better"),
            _ => msg!(
                "lab.confirmed-against",
                games = self.confirmed.games,
                against = against(&self.against)
            ),
        }
    }
}

impl Tuning<'_> {
    pub fn run(&self, progress: &Progress) -> Result<Proposal> {
        let started = Instant::now();
        let mut dice = Dice::new(self.seed);
        let measure = Measure::of(&self.field.setups(self.deck)?[0]);
        let trials = SwapTester::new(self.field, measure, self.games, progress);
        let confirming_seed = dice.seed();
        let pruning_seed = dice.seed();
        let SearchResult { plan, rounds, ran_short } = search::run(self, &trials, dice)?;
        let mut swaps = self.pruned(plan, &trials, pruning_seed, started)?;
        let tuned =
            self.with(swaps.iter().map(|swap| &swap.edits)).unwrap_or_else(|| self.deck.clone());
        let decks = [self.deck, &tuned];
        let confirmed = trials.compare_by(measure, Stop::AtTheEnd, decks, confirming_seed)?;
        // The turn of the win leaves lost games out, so it cannot settle this by itself.
        let gain = if measure == measure.for_choosing() {
            confirmed.difference
        } else {
            trials.gain(decks, confirming_seed)?
        };
        swaps.retain(|_| gain.low > 0.0);
        if let [only] = &mut swaps[..] {
            only.worth = gain;
        }
        swaps.sort_by(|a, b| b.worth.value.total_cmp(&a.worth.value));
        Ok(Proposal {
            swaps,
            measure: measure.for_choosing(),
            confirmed,
            against: self.field.names(),
            rounds,
            ran_short,
            games: trials.played.into_inner(),
            games_saved: trials.saved.into_inner(),
        })
    }

    /// Drops the weakest swap for as long as one is not clearly worth making beside the rest.
    fn pruned(
        &self,
        mut found: Vec<SwapEdits>,
        trials: &SwapTester,
        seed: u64,
        started: Instant,
    ) -> Result<Vec<Swap>> {
        while let Some(tuned) = self.with(&found) {
            let weigh = |(at, edits): (usize, &SwapEdits)| {
                let others = found.iter().enumerate().filter(|(other, _)| *other != at);
                // Where the others are not legal without it, it is weighed by itself.
                let (lacking, having) = match self.with(others.map(|(_, edits)| edits)) {
                    Some(lacking) => (lacking, tuned.clone()),
                    None => {
                        (self.deck.clone(), self.with([edits]).unwrap_or_else(|| tuned.clone()))
                    }
                };
                Ok(Swap { edits: edits.clone(), worth: trials.gain([&lacking, &having], seed)? })
            };
            let weighing = Instant::now();
            let swaps = found.iter().enumerate().map(weigh).collect::<Result<Vec<_>>>()?;
            // With no time to weigh them again and then confirm, all the doubtful ones go at once.
            if started.elapsed() + weighing.elapsed().mul_f64(1.5) > self.budget {
                let clear: Vec<_> =
                    swaps.iter().filter(|swap| swap.worth.low > 0.0).cloned().collect();
                if self.with(clear.iter().map(|swap| &swap.edits)).is_some() {
                    return Ok(clear);
                }
            }
            let doubtful = (0..swaps.len()).filter(|&at| swaps[at].worth.low <= 0.0);
            match doubtful.min_by(|&a, &b| swaps[a].worth.value.total_cmp(&swaps[b].worth.value)) {
                Some(weakest) => drop(found.remove(weakest)),
                None => return Ok(swaps),
            }
        }
        Ok(Vec::new())
    }

    fn with<'e>(&self, swaps: impl IntoIterator<Item = &'e SwapEdits>) -> Option<LegalDeck> {
        swaps.into_iter().try_fold(self.deck.clone(), |deck, swap| self.swapped(&deck, swap))
    }

    fn swapped(&self, deck: &LegalDeck, swap: &SwapEdits) -> Option<LegalDeck> {
        swapped(deck, swap, self.format, self.stock)
    }
}
