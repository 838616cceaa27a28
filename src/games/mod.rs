//! The built-in referees, and the one way in to them for code that does not care which it has.

#[cfg(test)]
mod effect_tests;
pub mod kanon;
mod reader;
pub mod soccer;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use reader::CardReader;
#[cfg(feature = "probes")]
pub use soccer::{balance::balance, worth::worth_of_plays};

use crate::host::{MatchSetup, RefereedGame, Ruleset, RulesetOf};
use crate::model::{Game, Result, error};
use crate::referee::Replay;
use crate::script::ScriptedGame;

/// The referee that a game's pack brings or names, if there is one.
pub fn ruleset(game: &Game) -> Option<Arc<dyn Ruleset>> {
    match game.referee.as_deref() {
        _ if !game.scripts.is_empty() => Some(RulesetOf::<ScriptedGame>::of(game)),
        Some("kanon") => Some(RulesetOf::<kanon::Kanon>::of(game)),
        Some("superstar-soccer") => Some(RulesetOf::<soccer::Soccer>::of(game)),
        _ => None,
    }
}

pub fn require_ruleset(game: &Game) -> Result<Arc<dyn Ruleset>> {
    ruleset(game).ok_or_else(|| error!("table.no-referee", game = &game.name))
}

pub fn start(match_setup: MatchSetup) -> Result<RefereedGame> {
    require_ruleset(&match_setup.setup.game)?.start(match_setup)
}

/// Plays a replay through, checking every move.
pub fn resume(replay: &Replay) -> Result<RefereedGame> {
    require_ruleset(&replay.setup.game)?.resume(replay)
}

/// Plays a replay through, and checks that the same things happen as its log says.
pub fn verify(replay: &Replay) -> Result<RefereedGame> {
    let game = resume(replay)?;
    game.agrees_with(&replay.log)?;
    Ok(game)
}
