//! Exact chances after a mulligan, found by going through every hand that a deck can deal.

use super::binomials::Binomials;
use crate::model::Redraw;
use crate::referee::Dealer;

/// Chances are given for up to so many mulligans.
const MOST_MULLIGANS: u32 = 2;
/// Past so many hands to go through, no exact chance is given.
const MOST_HANDS: f64 = 300_000.0;

/// Cards that nothing here tells apart.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CardKind {
    /// For each want.
    pub serves: Vec<bool>,
    pub keeps_hand: bool,
}

/// A deck by kinds. A hand is how many cards it has of each.
pub(super) struct KindCounts {
    kinds: Vec<CardKind>,
    copies: Vec<usize>,
    needs: Vec<usize>,
    binomials: Binomials,
}

impl KindCounts {
    /// `needs` has the number of cards that each want asks for.
    pub fn new(kinds: impl IntoIterator<Item = (CardKind, usize)>, needs: Vec<usize>) -> Self {
        let (kinds, copies): (Vec<_>, Vec<_>) = kinds.into_iter().unzip();
        let binomials = Binomials::up_to(copies.iter().sum::<usize>() + kinds.len());
        Self { kinds, copies, needs, binomials }
    }

    pub fn is_unserved(&self, want: usize) -> bool {
        self.needs[want] > 0 && self.kinds.iter().all(|kind| !kind.serves[want])
    }

    /// How many different hands of this size there can be, at most.
    fn hands(&self, size: usize) -> f64 {
        let size = size.min(self.copies.iter().sum());
        self.binomials.ln((size + self.kinds.len()).saturating_sub(1), size).exp()
    }

    pub fn is_met_by(&self, hand: &[usize]) -> bool {
        self.lacking(hand) == 0
    }
    /// How many of the cards that the wants ask for are missing.
    fn lacking(&self, hand: &[usize]) -> usize {
        let serving = |want: usize| {
            self.kinds
                .iter()
                .zip(hand)
                .filter(|(kind, _)| kind.serves[want])
                .map(|(_, held)| held)
                .sum()
        };
        self.needs.iter().enumerate().map(|(want, need)| need.saturating_sub(serving(want))).sum()
    }

    /// The mean of `worth` over all the hands of `size` that `copies` can give.
    fn mean(&self, copies: &[usize], size: usize, worth: &dyn Fn(&[usize]) -> f64) -> f64 {
        self.mean_from(&mut Vec::new(), copies, size.min(copies.iter().sum()), worth)
    }

    fn mean_from(
        &self,
        hand: &mut Vec<usize>,
        copies: &[usize],
        size: usize,
        worth: &dyn Fn(&[usize]) -> f64,
    ) -> f64 {
        let Some((&first, rest)) = copies.split_first() else { return worth(hand) };
        let others = rest.iter().sum::<usize>();
        let mut mean = 0.0;
        for taken in size.saturating_sub(others)..=first.min(size) {
            hand.push(taken);
            mean += self.binomials.hits(first + others, first, size, taken)
                * self.mean_from(hand, rest, size - taken, worth);
            hand.pop();
        }
        mean
    }

    /// Whether it is still good without its `fewer` least useful cards.
    fn can_spare(&self, hand: &[usize], fewer: usize) -> bool {
        let without = |kind: usize| {
            let mut hand = hand.to_vec();
            hand[kind] -= 1;
            self.can_spare(&hand, fewer - 1)
        };
        self.lacking(hand) == 0
            && (fewer == 0 || (0..hand.len()).filter(|&kind| hand[kind] > 0).any(without))
    }

    /// The hand without every card that brings it no nearer to the wants.
    pub fn useful_part(&self, hand: &[usize]) -> Vec<usize> {
        let mut kept = hand.to_vec();
        let lacking = self.lacking(hand);
        for kind in self.least_useful_first() {
            while kept[kind] > 0 {
                kept[kind] -= 1;
                if self.lacking(&kept) > lacking {
                    kept[kind] += 1;
                    break;
                }
            }
        }
        kept
    }

    fn least_useful_first(&self) -> Vec<usize> {
        let mut kinds = Vec::from_iter(0..self.kinds.len());
        kinds.sort_by_key(|&kind| self.kinds[kind].serves.iter().filter(|&&serves| serves).count());
        kinds
    }

    /// The kind of the card without which the hand lacks least.
    pub fn most_spare(&self, hand: &[usize]) -> Option<usize> {
        let held = self.least_useful_first().into_iter().filter(|&kind| hand[kind] > 0);
        held.min_by_key(|&kind| {
            let mut rest = hand.to_vec();
            rest[kind] -= 1;
            self.lacking(&rest)
        })
    }

    /// The chance of meeting the wants after replacing all but the useful part of a hand, and then
    /// drawing `draws` cards. Those replaced are shuffled back in before that.
    fn after_replacing(&self, hand: &[usize], draws: usize) -> f64 {
        let kept = self.useful_part(hand);
        let replaced = hand.iter().sum::<usize>() - kept.iter().sum::<usize>();
        self.mean(&without(&self.copies, hand), replaced, &|new| {
            let hand = together(&kept, new);
            if draws == 0 || self.is_met_by(&hand) {
                return f64::from(self.is_met_by(&hand));
            }
            self.mean(&without(&self.copies, &hand), draws, &|drawn| {
                f64::from(self.is_met_by(&together(&hand, drawn)))
            })
        })
    }

    /// The mean of [`Self::after_replacing`] over all opening hands, unless that would take too long.
    pub fn with_replacing(&self, hand: usize, draws: usize) -> Option<f64> {
        let work = self.hands(hand).powi(2) * self.hands(draws) / 10.0;
        (work <= MOST_HANDS)
            .then(|| self.mean(&self.copies, hand, &|hand| self.after_replacing(hand, draws)))
    }

    pub fn with_mulligans(&self, dealer: &Dealer) -> Vec<f64> {
        let size = (dealer.hand as usize).min(self.copies.iter().sum());
        let hands = self.hands(size);
        let work = if dealer.redraw == Redraw::Replace { hands * hands / 10.0 } else { hands };
        if work > MOST_HANDS {
            return Vec::new();
        }
        let over_hands =
            |size, worth: &dyn Fn(&[usize]) -> f64| self.mean(&self.copies, size, worth);
        let good = |size, fewer| over_hands(size, &|hand| f64::from(self.can_spare(hand, fewer)));
        let first = good(size, 0);
        let mut chances = Vec::new();
        let may_go_back = |hand: &[usize]| {
            let keepers: usize = self
                .kinds
                .iter()
                .zip(hand)
                .filter(|(kind, _)| kind.keeps_hand)
                .map(|(_, held)| held)
                .sum();
            dealer.mulligan_at_most.is_some_and(|most| keepers <= most as usize)
        };
        for taken in 1..=dealer.most_mulligans.min(MOST_MULLIGANS) as usize {
            let so_far: f64 = chances.last().copied().unwrap_or(first);
            chances.push(match dealer.redraw {
                Redraw::None => so_far,
                Redraw::Free => so_far + (1.0 - so_far) * first,
                Redraw::OneFewer => so_far + (1.0 - so_far) * good(size.saturating_sub(taken), 0),
                Redraw::Bottom => so_far + (1.0 - so_far) * good(size, taken),
                Redraw::Replace => over_hands(size, &|hand| self.after_replacing(hand, 0)),
                Redraw::Conditional => {
                    first
                        + first
                            * over_hands(size, &|hand| {
                                f64::from(self.lacking(hand) > 0 && may_go_back(hand))
                            })
                }
            });
        }
        chances
    }
}

pub(super) fn together(one: &[usize], other: &[usize]) -> Vec<usize> {
    one.iter().zip(other).map(|(one, other)| one + other).collect()
}

pub(super) fn without(all: &[usize], part: &[usize]) -> Vec<usize> {
    all.iter().zip(part).map(|(all, part)| all - part).collect()
}
