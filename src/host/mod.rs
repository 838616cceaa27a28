//! Running games. A host owns the true state of one game and its turn loop. The window, the terminal
//! and bots send it requests that name their seat, and get updates that hold only what that seat may
//! know. [`MatchHost`] runs a refereed game, and [`TableHost`] the free table.

mod advice;
mod client;
mod coach;
mod free_table;
mod game;
#[cfg(test)]
mod learning_tests;
mod match_host;
mod protocol;
mod replay_player;
mod ruleset;
mod screens;
mod spectator;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod weighing;

pub use advice::{Hint, Mistake, PendingHint, RatedMove};
pub use client::SeatState;
pub use free_table::{
    DrawChance, DrawQuestion, TableHost, TableIntent, TableRequest, TableSeatView, TableUpdate,
};
pub use game::{MatchSetup, PendingBotMove, RefereedGame};
pub use match_host::{MatchHost, MatchOptions, MatchSave};
pub use protocol::{
    CoachNote, FigureLine, Intent, LogLine, LogUpdate, MatchInfo, MoveWeight, Offer, Request,
    SeatView, Update,
};
pub use replay_player::ReplayPlayer;
pub use ruleset::{FixedHand, GameRecord, HandDecision, Playable, Ruleset, RulesetOf};
pub use screens::ScreenUse;
