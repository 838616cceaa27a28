//! Searching for a few swaps that make a deck better.
//!
//! Each round races many legal swaps on the same seeds, dropping the worse half again and again.
//! The best few are then kept only if they clearly beat the deck on seeds of their own. At the end
//! each swap must earn its place among the others. The figure that is reported comes from yet other
//! seeds, on which nothing was chosen.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::compare::{Measure, Played, Stop};
use super::worth::against;
use super::{Comparison, Estimate, Opposition, Progress};
use crate::games::require_ruleset;
use crate::model::{Catalogue, Deck, DeckChange, Dice, Result, Row, Text, fold, msg};
use crate::query::Query;
use crate::rules::{CardPreference, Format, LegalDeck, Stock, USUAL_COPIES};

const CANDIDATES: usize = 48;
const FINALISTS: usize = 3;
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

/// Takes copies of one line out, and puts as many of another card in.
type DeckEditor = [DeckChange; 2];

#[derive(Debug, Clone)]
pub struct Swap {
    pub edits: DeckEditor,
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

impl Tuning<'_> {
    pub fn run(&self, progress: &Progress) -> Result<Proposal> {
        let mut dice = Dice::new(self.seed);
        let measure = Measure::of(&self.field.setups(self.deck)?[0]);
        let [played, saved] = Default::default();
        let trials =
            SwapTester { field: self.field, measure, games: self.games, progress, played, saved };
        let confirming_seed = dice.seed();
        let pruning_seed = dice.seed();
        let (found, rounds) = self.search(&trials, &mut dice)?;
        let mut swaps = self.pruned(found, &trials, pruning_seed)?;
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
        swaps.sort_by(|a, b| b.worth.value.total_cmp(&a.worth.value));
        Ok(Proposal {
            swaps,
            measure: measure.for_choosing(),
            confirmed,
            against: self.field.names(),
            rounds,
            games: trials.played.into_inner(),
            games_saved: trials.saved.into_inner(),
        })
    }

    /// The swaps that each beat the deck as it then stood, and the rounds that this took.
    fn search(&self, trials: &SwapTester, dice: &mut Dice) -> Result<(Vec<DeckEditor>, u32)> {
        let started = Instant::now();
        let cards = self.deck.cards();
        let mut reported = 0;
        let sample = self.games.div_ceil(10);
        trials.merit(self.deck, sample, dice.seed())?;
        let one_comparison = started.elapsed() * 20;
        trials.progress.expect(self.budget.as_millis().try_into().unwrap_or(u64::MAX));
        // Time is kept back for weighing each swap, and for the confirmation.
        let mut in_time = |found: usize| {
            let now = started.elapsed();
            let millis = now.as_millis() as u64;
            trials.progress.advance(millis - std::mem::replace(&mut reported, millis))?;
            Ok::<_, crate::model::Error>(
                now + one_comparison * (found as u32 / 2 + 2) < self.budget
                    || found == 0 && now < self.budget / 2,
            )
        };
        let ruleset = require_ruleset(&cards.game)?;
        let is_playable = |&row: &Row| {
            Stock::is_complete(cards, row) && !ruleset.description().is_unscripted(cards, row)
        };
        let offer: Vec<_> = self.stock.offer(cards).filter(is_playable).collect();

        let mut best = self.deck.clone();
        let mut found = Vec::<DeckEditor>::new();
        let mut rounds = 0;
        while self.rounds.is_none_or(|most| rounds < most) && in_time(found.len())? {
            let taste = CardPreference::of(best.deck(), cards);
            let suited: Vec<_> = offer.iter().copied().filter(|&row| taste.can_pay(row)).collect();
            let tries =
                (0..CANDIDATES * 20).filter_map(|_| self.swap(best.deck(), &found, &suited, dice));
            let mut field: Vec<_> = tries
                .filter_map(|swap| Some((0.0, self.swapped(&best, &swap)?, swap)))
                .take(CANDIDATES)
                .collect();
            if field.is_empty() {
                break;
            }
            let mut games = self.games.div_ceil(50);
            while field.len() > FINALISTS && in_time(found.len())? {
                let seed = dice.seed();
                // A card that the referee cannot play simply loses the race.
                field.par_iter_mut().for_each(|(total, deck, _)| {
                    *total += trials.merit(deck, games, seed).unwrap_or(f64::MIN);
                });
                field.sort_by(|a, b| b.0.total_cmp(&a.0));
                field.truncate(field.len().div_ceil(2));
                games += games / 2;
            }
            for (_, _, swap) in field.into_iter().take(FINALISTS) {
                if in_time(found.len())?
                    && self.may_follow(&found, &swap)
                    && let Some(deck) = self.swapped(&best, &swap)
                    && trials.gain([&best, &deck], dice.seed()).is_ok_and(|gain| gain.low > 0.0)
                {
                    best = deck;
                    found.push(swap);
                }
            }
            rounds += 1;
        }
        Ok((found, rounds))
    }

    /// Drops the weakest swap for as long as one is not clearly worth making beside the rest.
    fn pruned(
        &self,
        mut found: Vec<DeckEditor>,
        trials: &SwapTester,
        seed: u64,
    ) -> Result<Vec<Swap>> {
        while let Some(tuned) = self.with(&found) {
            let weigh = |(at, edits): (usize, &DeckEditor)| {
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

    fn with<'e>(&self, swaps: impl IntoIterator<Item = &'e DeckEditor>) -> Option<LegalDeck> {
        swaps.into_iter().try_fold(self.deck.clone(), |deck, swap| self.swapped(&deck, swap))
    }

    /// It keeps to the limit and undoes no other, so that any of them can be made without the rest.
    fn may_follow(&self, found: &[DeckEditor], [out, added]: &DeckEditor) -> bool {
        let copies: i64 = found.iter().map(|[_, added]| added.change).sum();
        let is_same =
            |one: &DeckChange, other: &DeckChange| fold(&one.card.name) == fold(&other.card.name);
        copies + added.change <= self.swaps.into()
            && !found.iter().any(|[gone, come]| is_same(come, out) || is_same(gone, added))
    }

    /// Some swap that the locks and the stock allow. A third bring in more of a card already there.
    fn swap(
        &self,
        deck: &Deck,
        found: &[DeckEditor],
        offer: &[Row],
        dice: &mut Dice,
    ) -> Option<DeckEditor> {
        let cards = self.deck.cards();
        let line = dice.pick(&deck.lines)?;
        let section = cards.game.section(&line.section).filter(|section| !section.side)?;
        let row = if dice.below(3) == 0 {
            dice.pick(&deck.lines)?.row(cards).filter(|row| offer.binary_search(row).is_ok())?
        } else {
            *dice.pick(offer)?
        };
        let left = i64::from(self.swaps) - found.iter().map(|[_, added]| added.change).sum::<i64>();
        let copies = i64::from(line.quantity.min(USUAL_COPIES)).min(left);
        let allowed = copies > 0
            && !self.locked.iter().any(|name| fold(name) == fold(&line.card.name))
            && line.row(cards).is_none_or(|out| cards.card_id(out) != cards.card_id(row))
            && Query::parse(&section.admits, cards).ok()?.matches(cards, row);
        let change = |card, change| DeckChange { section: line.section.clone(), card, change };
        let swap = [change(line.card.clone(), -copies), change(cards.any_printing(row), copies)];
        (allowed && self.may_follow(found, &swap)).then_some(swap)
    }

    /// The deck after a swap, in place, if it is legal, draws no new advice, and the stock has the copies.
    fn swapped(&self, deck: &LegalDeck, swap: &DeckEditor) -> Option<LegalDeck> {
        let cards: &Arc<Catalogue> = deck.cards();
        let mut changed = deck.deck().clone();
        changed.apply(swap).ok()?;
        // Keeping the order keeps the same shuffles, so that luck cancels between the two decks.
        let position = |deck: &Deck, change: &DeckChange| {
            deck.lines
                .iter()
                .position(|line| line.section == change.section && line.card == change.card)
        };
        if let None = position(deck.deck(), &swap[1])
            && let Some(out) = position(deck.deck(), &swap[0])
            && let Some(new) = position(&changed, &swap[1])
        {
            changed.lines[out.min(new)..=new].rotate_right(1);
        }
        let added = cards.resolve(&swap[1].card)?.row;
        let copies: u32 = changed
            .lines
            .iter()
            .filter(|line| fold(&line.card.name) == cards.folded_name(added))
            .map(|line| line.quantity)
            .sum();
        let advice = |deck| self.format.check(deck, cards).advice;
        let known = advice(deck.deck());
        let is_sound = copies <= self.stock.copies(cards, added)
            && advice(&changed).iter().all(|finding| known.contains(finding));
        self.format.admit(&changed, cards).ok().filter(|_| is_sound)
    }
}
