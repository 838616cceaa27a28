//! How one opening hand fares under a referee, kept and sent back.

use rayon::prelude::*;

use super::Estimate;
use crate::games::require_ruleset;
use crate::host::{FixedHand, HandDecision};
use crate::model::{Dice, Result, Text, msg};
use crate::referee::{CardIndex, Player, Seat, Setup};

/// Shares of the points won against the same deck, with `greedy` on both sides.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
pub struct HandScore {
    pub kept: Estimate,
    /// After a mulligan or, where none is allowed, with any hand that might have been dealt instead.
    pub otherwise: Estimate,
    pub may_mulligan: bool,
    /// For each of the two shares.
    #[serde(skip)]
    pub games: u64,
}

impl HandScore {
    pub const USUAL_GAMES: u64 = 1_000;
    pub fn of(
        setup: &Setup,
        hand: &[CardIndex],
        first: Seat,
        may_mulligan: bool,
        seed: u64,
        games: u64,
    ) -> Result<Self> {
        let ruleset = require_ruleset(&setup.game)?;
        let score = |opener: Option<FixedHand>| -> Result<_> {
            let arena = ruleset.arena_from(setup, opener)?;
            let play = |game| {
                let record = arena([Player::Greedy; 2], first, Dice::derive(seed, game));
                record.map(|record| record.outcome.score(Seat::A))
            };
            Ok(Estimate::share((0..games).into_par_iter().map(play).sum::<Result<_>>()?, games))
        };
        let opener = |decision| FixedHand { hand: hand.to_vec(), decision };
        Ok(Self {
            kept: score(Some(opener(HandDecision::Keep)))?,
            otherwise: score(may_mulligan.then(|| opener(HandDecision::Mulligan)))?,
            may_mulligan,
            games,
        })
    }

    pub fn lines(&self) -> [Text; 3] {
        let otherwise = self.otherwise.as_percent();
        [
            msg!("hands.score-kept", score = self.kept.as_percent()),
            if self.may_mulligan {
                msg!("hands.score-mulligan", score = otherwise)
            } else {
                msg!("hands.score-any", score = otherwise)
            },
            msg!("hands.score-how", games = self.games),
        ]
    }
}
