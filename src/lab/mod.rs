//! Is this deck any good, and what should I change? Exact odds, simulation and tuning.

mod binomials;
mod check;
mod clock;
mod compare;
mod field;
mod glance;
mod good_hand;
mod hand_score;
mod kind_counts;
mod margins;
mod matches;
mod odds;
mod sealed;
mod simulate;
mod swaps;

mod statistics;
#[cfg(test)]
mod tests;
mod tune;
mod want;
mod worth;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

pub use check::{CheckFindings, Coverage, RefereeCheck};
pub use clock::half_length;
pub use compare::{Comparison, Measure, Stop};
pub use field::Opposition;
pub use glance::{DeckStatistics, Spread};
pub use good_hand::{GoodHand, HandChances};
pub use hand_score::HandScore;
pub use matches::Matches;
pub use odds::{Chance, Odds};
pub use simulate::{Batch, BatchReport, Histogram, Occurrence};

pub use sealed::best_of;
pub use statistics::Estimate;
pub use tune::{Proposal, Swap, Tuning, USUAL_SWAPS};
pub use want::Want;
pub use worth::{CardWorth, CopyAdvice, Worth};

use crate::model::{Result, bail};

/// How far some long work has come, and the switch that stops it. Shared between threads.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn expect(&self, steps: u64) {
        self.total.fetch_add(steps, Ordering::Relaxed);
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        (self.done.load(Ordering::Relaxed) as f32
            / self.total.load(Ordering::Relaxed).max(1) as f32)
            .min(1.0)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Counts finished steps; fails once the work has been cancelled.
    pub fn advance(&self, steps: u64) -> Result<()> {
        self.done.fetch_add(steps, Ordering::Relaxed);
        if self.cancelled.load(Ordering::Relaxed) {
            bail!("lab.cancelled");
        }
        Ok(())
    }
}
