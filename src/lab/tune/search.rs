//! The search for a plan of swaps, within its time.
//!
//! It first tries other cards for those that are not drawn. It then measures what one copy of each of the
//! deck's own cards is worth, and moves copies from the worst to the best. Each further round races many
//! changes to that plan. A plan is kept only if it clearly beats the last on seeds of its own.

use super::Tuning;
use super::tester::SwapTester;

use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::lab::swaps::SwapEdits;
use crate::model::{Dice, Result};
use crate::rules::LegalDeck;

const CANDIDATES: usize = 48;
const FINALISTS: usize = 2;
/// The most games for the margins, in comparisons' worth.
const MARGIN_GAMES: f64 = 5.0;
/// A search has settled once so many rounds in a row have found nothing.
const SETTLED: u32 = 2;

pub struct SearchResult {
    pub plan: Vec<SwapEdits>,
    pub rounds: u32,
    pub ran_short: bool,
}

struct SwapSearch<'a> {
    tuning: &'a Tuning<'a>,
    trials: &'a SwapTester<'a>,
    dice: Dice,
    started: Instant,
    /// The milliseconds that the progress has been told of.
    reported: u64,
    one_comparison: Duration,
    plan: Vec<SwapEdits>,
    /// The deck with the plan's swaps.
    best: LegalDeck,
}

pub fn run(tuning: &Tuning, trials: &SwapTester, mut dice: Dice) -> Result<SearchResult> {
    // The first games also load the referee, so they are not timed.
    let started = Instant::now();
    trials.merit(tuning.deck, tuning.games.div_ceil(50), dice.seed())?;
    let loaded = Instant::now();
    trials.merit(tuning.deck, tuning.games.div_ceil(10), dice.seed())?;
    trials.progress.expect(tuning.budget.as_millis().try_into().unwrap_or(u64::MAX));
    let search = SwapSearch {
        tuning,
        trials,
        dice,
        started,
        reported: 0,
        one_comparison: loaded.elapsed() * 20,
        plan: Vec::new(),
        best: tuning.deck.clone(),
    };
    search.run()
}

impl SwapSearch<'_> {
    fn run(mut self) -> Result<SearchResult> {
        let tuning = self.tuning;
        if tuning.rounds == Some(0) || !self.has_time()? {
            return Ok(SearchResult {
                plan: self.plan,
                rounds: 0,
                ran_short: tuning.rounds != Some(0),
            });
        }
        let mut leaders = tuning.swaps_outside_the_pile()?;
        self.dice.shuffle(&mut leaders);
        self.race(leaders)?;

        // The margins get at most a quarter of the time.
        let affordable =
            (tuning.budget.div_duration_f64(self.one_comparison) / 2.0).min(MARGIN_GAMES);
        let games = (tuning.games as f64 * affordable) as u64;
        let ranking = tuning.ranking(&self.best, games, self.dice.seed())?;
        let obvious = tuning.obvious_swaps(self.plan.clone(), &ranking);
        if obvious != self.plan
            && let Some(deck) = tuning.with(&obvious)
        {
            self.keep_if_better(obvious, deck);
        }

        let mut rounds = 0;
        let mut fruitless = 0;
        while tuning.rounds.is_none_or(|most| rounds < most) {
            if !self.has_time()? {
                return Ok(SearchResult {
                    plan: self.plan,
                    rounds,
                    ran_short: fruitless < SETTLED,
                });
            }
            let plans: Vec<_> = (0..CANDIDATES * 20)
                .filter_map(|_| tuning.varied(&self.plan, &ranking, &mut self.dice))
                .collect();
            if !plans.iter().any(|plan| tuning.with(plan).is_some()) {
                break;
            }
            fruitless = if self.race(plans)? { 0 } else { fruitless + 1 };
            rounds += 1;
        }
        Ok(SearchResult { plan: self.plan, rounds, ran_short: false })
    }

    /// Time is kept back for weighing each swap, and for the confirmation.
    fn has_time(&mut self) -> Result<bool> {
        let now = self.started.elapsed();
        let millis = now.as_millis() as u64;
        self.trials.progress.advance(millis - std::mem::replace(&mut self.reported, millis))?;
        let budget = self.tuning.budget;
        let kept_back = self.one_comparison * (self.plan.len() as u32 + 1);
        Ok(now + kept_back < budget || self.plan.is_empty() && now < budget / 2)
    }

    /// Plays the first legal plans on the same seeds, and drops the worse half again and again. Says
    /// whether one of the last was kept.
    fn race(&mut self, plans: Vec<Vec<SwapEdits>>) -> Result<bool> {
        let legal =
            plans.into_iter().filter_map(|plan| Some((0.0, self.tuning.with(&plan)?, plan)));
        let mut field: Vec<_> = legal.take(CANDIDATES).collect();
        let mut games = self.tuning.games.div_ceil(50);
        while field.len() > FINALISTS && self.has_time()? {
            let seed = self.dice.seed();
            // A card that the referee cannot play simply loses the race.
            field.par_iter_mut().for_each(|(total, deck, _)| {
                *total += self.trials.merit(deck, games, seed).unwrap_or(f64::MIN);
            });
            field.sort_by(|one, other| other.0.total_cmp(&one.0));
            field.truncate(field.len().div_ceil(2));
            games += games / 2;
        }
        for (_, deck, plan) in field.into_iter().take(FINALISTS) {
            if self.has_time()? && self.keep_if_better(plan, deck) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn keep_if_better(&mut self, plan: Vec<SwapEdits>, deck: LegalDeck) -> bool {
        let gain = self.trials.gain([&self.best, &deck], self.dice.seed());
        let is_better = gain.is_ok_and(|gain| gain.low > 0.0);
        if is_better {
            self.plan = plan;
            self.best = deck;
        }
        is_better
    }
}
