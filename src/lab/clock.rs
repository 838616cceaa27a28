//! When held-out cards turn up, and so how long a period of play lasts.

use super::binomials::Binomials;
use crate::referee::Dealer;

/// The held-out cards of one deck, shuffled among the rest after the opening hand.
pub(super) struct Clock {
    pub(super) held_out: usize,
    pub(super) rest: usize,
    pub(super) binomials: Binomials,
}

impl Clock {
    pub(super) fn of(dealer: &Dealer) -> Self {
        let copies = |held_out| {
            dealer
                .cards
                .iter()
                .filter(|card| card.held_out == held_out)
                .map(|card| card.copies as usize)
                .sum::<usize>()
        };
        let held_out = copies(true);
        let rest = copies(false).saturating_sub(dealer.hand as usize);
        Self { held_out, rest, binomials: Binomials::up_to(held_out + rest + 1) }
    }

    /// Ways to spread `cards` over `gaps` between other cards, as a logarithm.
    pub(super) fn spread(&self, cards: usize, gaps: usize) -> f64 {
        match gaps {
            0 if cards == 0 => 0.0,
            0 => f64::NEG_INFINITY,
            _ => self.binomials.ln(cards + gaps - 1, cards),
        }
    }

    /// The chance that `early` held-out cards show in the first `before` draws, and `late` more by
    /// draw number `after`. A draw from a spent deck turns up all that are left.
    pub(super) fn shows(&self, (before, early): (u32, usize), (after, late): (u32, usize)) -> f64 {
        let gaps = self.rest + 1;
        let before = (before as usize).min(gaps);
        let after = (after as usize).min(gaps);
        let Some(left) = self.held_out.checked_sub(early + late) else { return 0.0 };
        (self.spread(early, before)
            + self.spread(late, after - before)
            + self.spread(left, gaps - after)
            - self.spread(self.held_out, gaps))
        .exp()
    }

    pub(super) fn at_most(&self, count: usize, draws: u32) -> f64 {
        (0..=count.min(self.held_out)).map(|shown| self.shows((draws, shown), (draws, 0))).sum()
    }
}

/// For a game with a clock: the chance that the first period lasts exactly 1, 2, 3… turns.
pub fn half_length(dealer: &Dealer, against: &Dealer) -> Vec<f64> {
    let Some(limit) = dealer.clock.and_then(|clock| (clock as usize).checked_sub(1)) else {
        return Vec::new();
    };
    let own = Clock::of(dealer);
    let other = Clock::of(against);
    let goes_on = |turns: u32| -> f64 {
        let draws = dealer.drawn_by(turns);
        (0..=limit.min(own.held_out))
            .map(|shown| {
                own.shows((draws, shown), (draws, 0))
                    * other.at_most(limit - shown, against.drawn_by(turns))
            })
            .sum()
    };
    let mut lengths: Vec<_> = (1..=own.rest.max(other.rest) as u32 + 1)
        .map(|turn| (goes_on(turn - 1) - goes_on(turn)).max(0.0))
        .collect();
    while lengths.pop_if(|chance| *chance == 0.0).is_some() {}
    lengths
}
