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

pub use check::{CheckError, CheckFindings, Coverage, RefereeCheck};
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
