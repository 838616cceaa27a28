//! Searching for a few swaps that make a deck better.
//!
//! The search starts from what one copy of each of the deck's own cards is worth, and moves copies from
//! the worst to the best. Each round then races many changes to that plan on the same seeds, dropping
//! the worse half again and again. The best few are kept only if they clearly beat the plan on seeds of
//! their own. At the end each swap must earn its place among the others. The figure that is reported
//! comes from yet other seeds, on which nothing was chosen.

use std::ops::Range;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::compare::{Measure, Played, Stop};
use super::margins::PileCards;
use super::swaps::{SwapEdits, swapped};
use super::worth::against;
use super::{Comparison, Estimate, Opposition, Progress};
use crate::games::require_ruleset;
use crate::model::{DeckChange, DeckLine, Dice, Result, Row, Text, fold, msg};
use crate::query::Query;
use crate::rules::{CardPreference, Format, LegalDeck, Stock, USUAL_COPIES};

const CANDIDATES: usize = 48;
const FINALISTS: usize = 2;
/// The games for the margins, in comparisons' worth.
const MARGIN_GAMES: u64 = 5;
/// A search has settled once so many rounds in a row have found nothing.
const SETTLED: u32 = 2;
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

/// Plays versions of the deck against each other, and counts the games.
struct SwapTester<'a> {
    field: &'a Opposition,
    measure: Measure,
    games: u64,
    progress: &'a Progress,
    played: AtomicU64,
    saved: AtomicU64,
}

impl SwapTester<'_> {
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

    fn compare_by(
        &self,
        measure: Measure,
        stop: Stop,
        decks: [&LegalDeck; 2],
        seed: u64,
    ) -> Result<Comparison> {
        let compared = Comparison::run(measure, self.games, stop, |games| {
            let [one, other] = decks.map(|deck| self.play(deck, games.clone(), seed, measure));
            Ok([one?, other?])
        })?;
        self.played.fetch_add(2 * compared.games, Ordering::Relaxed);
        self.saved.fetch_add(2 * (compared.planned - compared.games), Ordering::Relaxed);
        Ok(compared)
    }

    /// How much better the second is.
    fn gain(&self, decks: [&LegalDeck; 2], seed: u64) -> Result<Estimate> {
        Ok(self.compare_by(self.measure.for_choosing(), Stop::WhenClear, decks, seed)?.difference)
    }

    fn merit(&self, deck: &LegalDeck, games: u64, seed: u64) -> Result<f64> {
        Ok(self
            .play(deck, 0..games, seed, self.measure.for_choosing())?
            .iter()
            .filter_map(|game| game.merit)
            .sum())
    }
}

struct SearchResult {
    plan: Vec<SwapEdits>,
    rounds: u32,
    ran_short: bool,
}

/// What the search has learnt of the deck's own cards.
struct Ranking<'a> {
    /// Its lines with their margins, the worst first. Those outside the pile have none, and count as 0.
    lines: Vec<(&'a DeckLine, Estimate)>,
    /// The other cards that it could use.
    offer: Vec<Row>,
}

impl<'a> Ranking<'a> {
    /// At random, but more often from the start: the worst cards, or the best.
    fn pick(&self, best_first: bool, dice: &mut Dice) -> Option<&'a DeckLine> {
        let count = self.lines.len().max(1);
        let at = (0..3).map(|_| dice.below(count)).min()?;
        Some(self.lines.get(if best_first { count - 1 - at } else { at })?.0)
    }
}

impl Tuning<'_> {
    pub fn run(&self, progress: &Progress) -> Result<Proposal> {
        let mut dice = Dice::new(self.seed);
        let measure = Measure::of(&self.field.setups(self.deck)?[0]);
        let [played, saved] = Default::default();
        let trials =
            SwapTester { field: self.field, measure, games: self.games, progress, played, saved };
        let confirming_seed = dice.seed();
        let pruning_seed = dice.seed();
        let SearchResult { plan, rounds, ran_short } = self.search(&trials, &mut dice)?;
        let mut swaps = self.pruned(plan, &trials, pruning_seed)?;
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

    fn search(&self, trials: &SwapTester, dice: &mut Dice) -> Result<SearchResult> {
        let started = Instant::now();
        let mut reported = 0;
        trials.merit(self.deck, self.games.div_ceil(10), dice.seed())?;
        let one_comparison = started.elapsed() * 20;
        trials.progress.expect(self.budget.as_millis().try_into().unwrap_or(u64::MAX));
        // Time is kept back for weighing each swap, and for the confirmation.
        let mut in_time = |swaps: usize| {
            let now = started.elapsed();
            let millis = now.as_millis() as u64;
            trials.progress.advance(millis - std::mem::replace(&mut reported, millis))?;
            Ok::<_, crate::model::Error>(
                now + one_comparison * (swaps as u32 + 1) < self.budget
                    || swaps == 0 && now < self.budget / 2,
            )
        };

        let mut plan = Vec::new();
        let mut rounds = 0;
        let mut fruitless = 0;
        if self.rounds == Some(0) || !in_time(0)? {
            return Ok(SearchResult { plan, rounds, ran_short: self.rounds != Some(0) });
        }
        // The margins get at most a third of the time.
        let affordable =
            (self.budget.div_duration_f64(one_comparison) * 2.0 / 3.0).min(MARGIN_GAMES as f64);
        let ranking = self.ranking((self.games as f64 * affordable) as u64, dice.seed())?;
        let mut best = self.deck.clone();
        let obvious = self.obvious_swaps(&ranking);
        if let Some(deck) = self.with(&obvious).filter(|_| !obvious.is_empty())
            && trials.gain([&best, &deck], dice.seed())?.low > 0.0
        {
            best = deck;
            plan = obvious;
        }
        while self.rounds.is_none_or(|most| rounds < most) {
            if !in_time(plan.len())? {
                return Ok(SearchResult { plan, rounds, ran_short: fruitless < SETTLED });
            }
            let tries = (0..CANDIDATES * 20).filter_map(|_| self.varied(&plan, &ranking, dice));
            let mut field: Vec<_> = tries
                .filter_map(|plan| Some((0.0, self.with(&plan)?, plan)))
                .take(CANDIDATES)
                .collect();
            if field.is_empty() {
                break;
            }
            let mut games = self.games.div_ceil(50);
            while field.len() > FINALISTS && in_time(plan.len())? {
                let seed = dice.seed();
                // A card that the referee cannot play simply loses the race.
                field.par_iter_mut().for_each(|(total, deck, _)| {
                    *total += trials.merit(deck, games, seed).unwrap_or(f64::MIN);
                });
                field.sort_by(|a, b| b.0.total_cmp(&a.0));
                field.truncate(field.len().div_ceil(2));
                games += games / 2;
            }
            fruitless += 1;
            for (_, deck, varied) in field.into_iter().take(FINALISTS) {
                if in_time(plan.len())?
                    && trials.gain([&best, &deck], dice.seed()).is_ok_and(|gain| gain.low > 0.0)
                {
                    best = deck;
                    plan = varied;
                    fruitless = 0;
                    break;
                }
            }
            rounds += 1;
        }
        Ok(SearchResult { plan, rounds, ran_short: false })
    }

    fn ranking(&self, games: u64, seed: u64) -> Result<Ranking<'_>> {
        let cards = self.deck.cards();
        let margins =
            PileCards::of(self.deck, self.field)?.margins(games, seed, &Progress::default())?;
        let margin = |line: &DeckLine| margins.get(&line.card.name).copied().unwrap_or_default();
        let mut lines: Vec<_> =
            self.deck.deck().lines.iter().map(|line| (line, margin(line))).collect();
        lines.sort_by(|one, other| one.1.value.total_cmp(&other.1.value));

        let ruleset = require_ruleset(&cards.game)?;
        let taste = CardPreference::of(self.deck.deck(), cards);
        let suits = |&row: &Row| {
            Stock::is_complete(cards, row)
                && !ruleset.description().is_unscripted(cards, row)
                && taste.can_pay(row)
        };
        Ok(Ranking { lines, offer: self.stock.offer(cards).filter(suits).collect() })
    }

    /// Moves copies from the worst cards to the best, for as long as those are clearly apart.
    fn obvious_swaps(&self, ranking: &Ranking) -> Vec<SwapEdits> {
        let mut plan = Vec::new();
        for &(out, worse) in &ranking.lines {
            for &(added, better) in ranking
                .lines
                .iter()
                .rev()
                .take_while(|(_, better)| better.value > worse.high && better.value > 0.0)
            {
                let Some(row) = added.row(self.deck.cards()).filter(|_| better.low > worse.value)
                else {
                    continue;
                };
                let largest = (1..=USUAL_COPIES + 1)
                    .rev()
                    .filter_map(|copies| self.extended(&plan, out, row, copies))
                    .find(|longer| self.with(longer).is_some());
                plan = largest.unwrap_or(plan);
            }
        }
        plan
    }

    /// The plan with one more swap or, half the time and whenever it is full, with one swap changed.
    fn varied(
        &self,
        plan: &[SwapEdits],
        ranking: &Ranking,
        dice: &mut Dice,
    ) -> Option<Vec<SwapEdits>> {
        let cards = self.deck.cards();
        let mut out = ranking.pick(false, dice)?;
        let mut row = if dice.below(2) == 0 {
            ranking.pick(true, dice)?.row(cards)?
        } else {
            *dice.pick(&ranking.offer)?
        };
        let mut kept = plan.to_vec();
        if !plan.is_empty() && (copies_in(plan) >= self.swaps.into() || dice.below(2) == 0) {
            let [gone, come] = kept.remove(dice.below(plan.len()));
            if dice.below(3) == 0 {
                row = cards.resolve(&come.card)?.row;
            } else {
                out = ranking.lines.iter().find(|(line, _)| line.card == gone.card)?.0;
            }
        }
        let most = if dice.below(4) == 0 { 1 + dice.below(2) as u32 } else { USUAL_COPIES };
        self.extended(&kept, out, row, most).filter(|varied| varied != plan)
    }

    /// The plan with a swap of at most so many copies, if the locks and the limit allow any.
    fn extended(
        &self,
        plan: &[SwapEdits],
        out: &DeckLine,
        row: Row,
        most: u32,
    ) -> Option<Vec<SwapEdits>> {
        let cards = self.deck.cards();
        let section = cards.game.section(&out.section).filter(|section| !section.side)?;
        let gone: i64 = plan
            .iter()
            .filter(|[gone, _]| gone.card == out.card)
            .map(|[_, come]| come.change)
            .sum();
        let copies = i64::from(most)
            .min(i64::from(out.quantity) - gone)
            .min(i64::from(self.swaps) - copies_in(plan));
        let allowed = copies > 0
            && !self.locked.iter().any(|name| fold(name) == fold(&out.card.name))
            && out.row(cards).is_none_or(|out| cards.card_id(out) != cards.card_id(row))
            && Query::parse(&section.admits, cards).ok()?.matches(cards, row);
        let change = |card, change| DeckChange { section: out.section.clone(), card, change };
        let swap = [change(out.card.clone(), -copies), change(cards.any_printing(row), copies)];
        // No swap undoes another, so that any of them can be made without the rest.
        let is_same =
            |one: &DeckChange, other: &DeckChange| fold(&one.card.name) == fold(&other.card.name);
        let undoes =
            plan.iter().any(|[gone, come]| is_same(come, &swap[0]) || is_same(gone, &swap[1]));
        (allowed && !undoes).then(|| plan.iter().cloned().chain([swap]).collect())
    }

    /// Drops the weakest swap for as long as one is not clearly worth making beside the rest.
    fn pruned(
        &self,
        mut found: Vec<SwapEdits>,
        trials: &SwapTester,
        seed: u64,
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
            let swaps = found.iter().enumerate().map(weigh).collect::<Result<Vec<_>>>()?;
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

fn copies_in(plan: &[SwapEdits]) -> i64 {
    plan.iter().map(|[_, added]| added.change).sum()
}
