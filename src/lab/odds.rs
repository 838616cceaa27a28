//! Exact chances of what a deck deals, by its game's own procedure.

use std::collections::BTreeMap;

use super::binomials::Binomials;
use super::clock::Clock;
use super::kind_counts::{CardKind, KindCounts, together, without};
use super::{Estimate, Want};
use crate::model::{Catalogue, Dice, Redraw, Result, Text, bail, msg};
use crate::referee::Dealer;

/// Past this many steps of arithmetic a question is simulated instead.
const EXACT_WORK: f64 = 3e7;
const SIMULATED_CARDS: usize = 20_000_000;
const MOST_WANTS: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Chance {
    Exact(f64),
    Simulated(Estimate),
}

impl Chance {
    pub fn value(self) -> f64 {
        match self {
            Self::Exact(value) | Self::Simulated(Estimate { value, .. }) => value,
        }
    }
}

impl From<Chance> for Text {
    fn from(chance: Chance) -> Self {
        match chance {
            Chance::Exact(value) => msg!("lab.exactly", chance = format!("{:.2}%", value * 100.0)),
            Chance::Simulated(estimate) => msg!("lab.simulated", chance = estimate.as_percent()),
        }
    }
}

/// Cards that no want, mulligan or hold-out tells apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OddsClass {
    held_out: bool,
    keeps_hand: bool,
    /// One bit for each want that they serve.
    serves: u32,
}

/// Several wants, all of which must hold, of one deck in one seat.
#[derive(Debug, Clone)]
pub struct Odds<'a> {
    dealer: &'a Dealer,
    /// The opponent's deck, which shares the clock.
    against: &'a Dealer,
    kinds: BTreeMap<OddsClass, usize>,
    needs: Vec<usize>,
    /// The kind of the one mulligan that may be taken.
    mulligan: Redraw,
    pub seed: u64,
}

impl<'a> Odds<'a> {
    /// With `mulligan`, one is taken as [`Self::assumptions`] says.
    pub fn new(
        dealer: &'a Dealer,
        against: &'a Dealer,
        cards: &Catalogue,
        wants: &[Want],
        mulligan: bool,
    ) -> Result<Self> {
        if wants.len() > MOST_WANTS {
            bail!("lab.too-many-wants", limit = MOST_WANTS);
        }
        let mulligan =
            if mulligan && dealer.most_mulligans > 0 { dealer.redraw } else { Redraw::None };
        let mut kinds = BTreeMap::new();
        for card in &dealer.cards {
            let served = wants
                .iter()
                .zip(0..)
                .filter(|(want, _)| card.row.is_some_and(|row| want.query.matches(cards, row)));
            let kind = OddsClass {
                held_out: card.held_out,
                keeps_hand: mulligan == Redraw::Conditional && card.keeps_hand,
                serves: served.map(|(_, bit)| 1_u32 << bit).sum(),
            };
            *kinds.entry(kind).or_default() += card.copies as usize;
        }
        Ok(Self {
            dealer,
            against,
            kinds,
            needs: wants.iter().map(|want| want.beyond(&dealer.starting, cards) as usize).collect(),
            mulligan,
            seed: 0,
        })
    }

    /// The same question, if the deck kept its size but had `copies` cards that serve the first
    /// want. Only cards that serve no other want are traded; `None` if there are too few.
    pub fn with_copies(&self, copies: usize) -> Option<Self> {
        let mut changed = self.clone();
        let largest = |kinds: &BTreeMap<OddsClass, usize>, serves| {
            kinds
                .iter()
                .filter(|(kind, _)| kind.serves == serves && !kind.held_out)
                .max_by_key(|(_, copies)| **copies)
                .map(|(kind, _)| *kind)
        };
        let (from, to) = if copies > self.copies() { (0, 1) } else { (1, 0) };
        for _ in 0..copies.abs_diff(self.copies()) {
            let from = largest(&changed.kinds, from)?;
            let to = largest(&changed.kinds, to).unwrap_or(OddsClass { serves: to, ..from });
            let left = changed.kinds.get_mut(&from)?;
            *left = left.checked_sub(1)?;
            *changed.kinds.entry(to).or_default() += 1;
        }
        Some(changed)
    }

    /// How many cards serve the first want.
    pub fn copies(&self) -> usize {
        self.count(|kind| kind.serves & 1 != 0)
    }

    fn count(&self, test: impl Fn(&OddsClass) -> bool) -> usize {
        self.kinds.iter().filter(|(kind, _)| test(kind)).map(|(_, copies)| copies).sum()
    }

    /// The chance that all wants are met by the cards seen after this turn's draw; 0 is the opening hand.
    pub fn by_turn(&self, turn: u32) -> Chance {
        self.exact_by_turn(turn)
            .map_or_else(|| Chance::Simulated(self.simulate(turn)), Chance::Exact)
    }

    /// The ways of playing on which the chances rest.
    pub fn assumptions(&self) -> Vec<Text> {
        let mulligan = match self.mulligan {
            Redraw::None => None,
            Redraw::Conditional => Some(msg!("lab.assumes-conditional")),
            Redraw::Free => Some(msg!("lab.assumes-new-hand")),
            Redraw::OneFewer => Some(msg!("lab.assumes-one-fewer")),
            Redraw::Bottom => Some(msg!("lab.assumes-bottom")),
            Redraw::Replace => Some(msg!("lab.assumes-replacing")),
        };
        let refill =
            self.dealer.refill.then(|| msg!("lab.assumes-refill", hand = self.dealer.hand));
        mulligan.into_iter().chain(refill).collect()
    }

    /// The cards drawn by this turn, after keeping a hand that is so many short.
    fn draws(&self, turn: u32, short: u32) -> usize {
        let filling = if self.dealer.refill && turn > 0 { short } else { 0 };
        self.dealer.drawn_by(turn).saturating_add(filling) as usize
    }

    fn live_kinds(&self) -> KindCounts {
        let live = self.kinds.iter().filter(|(kind, _)| !kind.held_out).map(|(kind, &copies)| {
            let serves = (0..self.needs.len()).map(|bit| kind.serves & 1 << bit != 0).collect();
            (CardKind { serves, keeps_hand: kind.keeps_hand }, copies)
        });
        KindCounts::new(live, self.needs.clone())
    }

    /// As [`Self::by_turn`], unless that would take too long.
    pub fn exact_by_turn(&self, turn: u32) -> Option<f64> {
        let hand = self.dealer.hand as usize;
        let after_new_hand = match self.mulligan {
            Redraw::None | Redraw::Conditional => {
                return self.exact_among(hand + self.draws(turn, 0), turn);
            }
            Redraw::Replace if self.count(|kind| kind.held_out && kind.serves != 0) > 0 => {
                return None;
            }
            Redraw::Replace => return self.live_kinds().with_replacing(hand, self.draws(turn, 0)),
            Redraw::Free => hand + self.draws(turn, 0),
            Redraw::OneFewer => hand.saturating_sub(1) + self.draws(turn, 1),
            // If the wants ask for fewer cards than a hand has, one that is no loss can go to the bottom.
            Redraw::Bottom if self.needs.iter().sum::<usize>() < hand => hand + self.draws(turn, 1),
            Redraw::Bottom => return None,
        };
        let kept = self.exact_among(hand, 0)?;
        Some(kept + (1.0 - kept) * self.exact_among(after_new_hand, turn)?)
    }

    /// The chance that so many cards meet the wants, with the held-out ones that show by this turn.
    fn exact_among(&self, seen: usize, turn: u32) -> Option<f64> {
        if self
            .needs
            .iter()
            .zip(0..)
            .any(|(&need, bit)| need > self.count(|kind| kind.serves & 1 << bit != 0))
        {
            return Some(0.0);
        }
        let live = self.count(|kind| !kind.held_out);
        let seen = seen.min(live);
        let held_out_seen = self.held_out_seen(turn);
        let states = self.needs.iter().map(|need| (need + 1) as f64).product::<f64>()
            * (seen.max(held_out_seen.len()) + 1) as f64;
        let takes: usize = self.kinds.values().map(|&copies| copies.min(seen) + 1).sum();
        if states
            * takes as f64
            * if self.mulligan == Redraw::Conditional { (seen + 1) as f64 / 4.0 } else { 1.0 }
            * held_out_seen.len() as f64
            > EXACT_WORK
        {
            return None;
        }
        Some(self.exact(live, seen, &held_out_seen).clamp(0.0, 1.0))
    }

    /// The chances of having seen 0, 1, 2… held-out cards, given that the clock let this turn come.
    fn held_out_seen(&self, turn: u32) -> Vec<f64> {
        if turn == 0 || self.count(|kind| kind.held_out && kind.serves != 0) == 0 {
            return vec![1.0];
        }
        let own = Clock::of(self.dealer);
        let other = Clock::of(self.against);
        let before = self.dealer.drawn_by(turn - 1);
        let after = self.dealer.drawn_by(turn);
        let limit = self.dealer.clock.map_or(usize::MAX, |clock| clock.saturating_sub(1) as usize);
        let mut chances = vec![0.0; own.held_out + 1];
        for early in 0..=limit.min(own.held_out) {
            let lasted = other.at_most(limit - early, self.against.drawn_by(turn - 1));
            for late in 0..=own.held_out - early {
                chances[early + late] += lasted * own.shows((before, early), (after, late));
            }
        }
        let total: f64 = chances.iter().sum();
        chances.into_iter().map(|chance| if total > 0.0 { chance / total } else { 0.0 }).collect()
    }

    fn exact(&self, live: usize, seen: usize, held_out_seen: &[f64]) -> f64 {
        let binomials = Binomials::up_to(self.count(|_| true));
        let mut start = BTreeMap::new();
        for (shown, &chance) in held_out_seen.iter().enumerate() {
            for (state, part) in
                self.deal(&binomials, true, shown, BTreeMap::from([((0, 0), chance)]))
            {
                *start.entry(state).or_default() += part;
            }
        }
        let all_met = self.needs.iter().map(|need| need + 1).product::<usize>() - 1;
        let mut met = self.deal(&binomials, false, seen, start);
        met.retain(|state, _| state.0 == all_met);
        let fresh: f64 = met.values().sum();
        let Some(most) =
            self.dealer.mulligan_at_most.filter(|_| self.mulligan == Redraw::Conditional)
        else {
            return fresh;
        };
        // The opening hand is a random part of the cards seen, so their keepers tell its chances.
        let hand = seen.min(self.dealer.hand as usize);
        let goes_back = |among, keepers| {
            (0..=hand.min(most as usize))
                .map(|held| binomials.hits(among, keepers, hand, held))
                .sum::<f64>()
        };
        let kept: f64 = met
            .iter()
            .map(|(&(_, keepers), chance)| chance * (1.0 - goes_back(seen, keepers)))
            .sum();
        kept + goes_back(live, self.count(|kind| kind.keeps_hand && !kind.held_out)) * fresh
    }

    /// Draws `draws` cards from one pile, kind by kind. A state is the progress toward every want,
    /// packed into one number, and how many cards that keep the hand have been seen.
    fn deal(
        &self,
        binomials: &Binomials,
        held_out: bool,
        draws: usize,
        start: BTreeMap<(usize, usize), f64>,
    ) -> BTreeMap<(usize, usize), f64> {
        let mut left = self.count(|kind| kind.held_out == held_out);
        // For each state, its chance by the number of cards drawn so far.
        let mut states: BTreeMap<_, Vec<f64>> =
            start.into_iter().map(|(state, chance)| (state, vec![chance])).collect();
        for (kind, &copies) in self.kinds.iter().filter(|(kind, _)| kind.held_out == held_out) {
            let mut next = BTreeMap::<_, Vec<f64>>::new();
            for taken in 0..=copies.min(draws) {
                let odds: Vec<_> = (0..=draws - taken)
                    .map(|drawn| {
                        if draws - drawn > left {
                            0.0
                        } else {
                            binomials.hits(left, copies, draws - drawn, taken)
                        }
                    })
                    .collect();
                for (&(progress, keepers), chances) in &states {
                    let state = (
                        self.advance(progress, kind.serves, taken),
                        keepers + taken * usize::from(kind.keeps_hand && !held_out),
                    );
                    if keepers + taken <= draws {
                        let into = next.entry(state).or_insert_with(|| vec![0.0; draws + 1]);
                        for (into, (chance, odds)) in
                            into[taken..].iter_mut().zip(chances.iter().zip(&odds))
                        {
                            *into += chance * odds;
                        }
                    }
                }
            }
            states = next;
            left -= copies;
        }
        states
            .into_iter()
            .map(|(state, chances)| (state, chances.get(draws).copied().unwrap_or(0.0)))
            .collect()
    }

    fn advance(&self, mut progress: usize, serves: u32, taken: usize) -> usize {
        let mut stride = 1;
        for (need, bit) in self.needs.iter().zip(0..) {
            if serves & 1 << bit != 0 {
                progress += stride * taken.min(need - progress / stride % (need + 1));
            }
            stride *= need + 1;
        }
        progress
    }

    pub(super) fn simulate(&self, turn: u32) -> Estimate {
        let mut dice = Dice::new(self.seed);
        let counts = self.live_kinds();
        let (live, held_out): (Vec<_>, Vec<_>) =
            self.kinds.iter().partition(|(kind, _)| !kind.held_out);
        let mut held_out: Vec<OddsClass> =
            held_out.into_iter().flat_map(|(&kind, &copies)| vec![kind; copies]).collect();
        let (kinds, copies): (Vec<OddsClass>, Vec<usize>) = live.into_iter().unzip();
        let held_out_seen = self.held_out_seen(turn);
        let trials = (SIMULATED_CARDS / self.count(|_| true).max(1)).min(100_000);
        let mut meets = || {
            let seen = self.play_out(turn, &counts, &kinds, &copies, &mut dice);
            dice.shuffle(&mut held_out);
            let mut roll = dice.fraction();
            let shown = held_out_seen.iter().position(|chance| {
                roll -= chance;
                roll < 0.0
            });
            let shown = held_out.iter().take(shown.unwrap_or(0)).map(|kind| (kind, &1));
            let cards = kinds.iter().zip(&seen).chain(shown);
            self.needs.iter().zip(0..).all(|(&need, bit)| {
                let serving = cards.clone().filter(|(kind, _)| kind.serves & 1 << bit != 0);
                serving.map(|(_, copies)| copies).sum::<usize>() >= need
            })
        };
        Estimate::share((0..trials).filter(|_| meets()).count() as f64, trials as u64)
    }

    /// Deals, takes any mulligan and draws. Gives how many cards of each kind have come to hand.
    fn play_out(
        &self,
        turn: u32,
        counts: &KindCounts,
        kinds: &[OddsClass],
        copies: &[usize],
        dice: &mut Dice,
    ) -> Vec<usize> {
        let size = self.dealer.hand as usize;
        let mut hand = draw(copies, size, dice);
        let keepers = || {
            kinds
                .iter()
                .zip(&hand)
                .filter(|(kind, _)| kind.keeps_hand)
                .map(|(_, held)| held)
                .sum::<usize>()
        };
        let goes_back = match self.mulligan {
            Redraw::Conditional => {
                self.dealer.mulligan_at_most.is_some_and(|most| keepers() <= most as usize)
            }
            _ => !counts.is_met_by(&hand),
        };
        let mut short = 0;
        let mut bottom = vec![0; copies.len()];
        match self.mulligan {
            _ if !goes_back => {}
            Redraw::None => {}
            Redraw::Free | Redraw::Conditional => hand = draw(copies, size, dice),
            Redraw::OneFewer => {
                hand = draw(copies, size.saturating_sub(1), dice);
                short = 1;
            }
            Redraw::Bottom => {
                hand = draw(copies, size, dice);
                if let Some(kind) = counts.most_spare(&hand) {
                    hand[kind] -= 1;
                    bottom[kind] = 1;
                }
                short = 1;
            }
            Redraw::Replace => {
                let kept = counts.useful_part(&hand);
                let replaced = without(&hand, &kept).iter().sum();
                hand = together(&kept, &draw(&without(copies, &hand), replaced, dice));
            }
        }
        let pile = without(&without(copies, &hand), &bottom);
        let draws = self.draws(turn, short);
        if draws > pile.iter().sum() {
            return copies.to_vec();
        }
        together(&hand, &draw(&pile, draws, dice))
    }

    /// The chance that the opening hand may be sent back, in a game that has a mulligan rule.
    pub fn mulligan_rate(dealer: &Dealer) -> Option<f64> {
        let live = || dealer.cards.iter().filter(|card| !card.held_out);
        let total: usize = live().map(|card| card.copies as usize).sum();
        let keepers = live().filter(|card| card.keeps_hand).map(|card| card.copies as usize).sum();
        let binomials = Binomials::up_to(total);
        let hand = total.min(dealer.hand as usize);
        Some(
            (0..=hand.min(dealer.mulligan_at_most? as usize))
                .map(|held| binomials.hits(total, keepers, hand, held))
                .sum(),
        )
    }
}

/// How many of each kind there are among `count` cards from a shuffled pile.
fn draw(pile: &[usize], count: usize, dice: &mut Dice) -> Vec<usize> {
    let mut drawn = vec![0; pile.len()];
    let size: usize = pile.iter().sum();
    for left in (1..=size).rev().take(count) {
        let mut place = dice.below(left);
        for (drawn, &copies) in drawn.iter_mut().zip(pile) {
            let Some(further) = place.checked_sub(copies - *drawn) else {
                *drawn += 1;
                break;
            };
            place = further;
        }
    }
    drawn
}
