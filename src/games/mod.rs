//! The built-in referees, and the one way in to them for code that does not care which it has.

pub mod kanon;
mod reader;
mod session;
pub mod soccer;
#[cfg(test)]
mod tests;

use reader::CardReader;
pub use session::{Board, Offer, Record, Session};

use crate::bot::Strategy;
use crate::model::{Card, Catalogue, Deck, Game, Placement, Result, Text, error, msg};
use crate::referee::{Entry, Narrator, OptionSpec, Player, Referee, Replay, Seat, Setup, Table};
use kanon::Kanon;
use soccer::Soccer;

/// Plays one game between two bots: the seat that goes first, and the seed.
pub type Arena = Box<dyn Fn([Player; 2], Seat, u64) -> Record + Send + Sync>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Kanon,
    Soccer,
}

/// Evaluates `$body` with `$R` standing for the engine's referee.
macro_rules! with_referee {
    ($engine:expr, $R:ident => $body:expr) => {
        match $engine {
            Engine::Kanon => {
                type $R = Kanon;
                $body
            }
            Engine::Soccer => {
                type $R = Soccer;
                $body
            }
        }
    };
}

/// A referee that the front ends can seat people at.
trait Playable: Narrator + Strategy {
    fn board(self) -> Board;
}

impl Playable for Kanon {
    fn board(self) -> Board {
        Board::Kanon(Box::new(self))
    }
}

impl Playable for Soccer {
    fn board(self) -> Board {
        Board::Soccer(Box::new(self))
    }
}

impl Engine {
    pub fn of(game: &Game) -> Option<Self> {
        match game.referee.as_deref()? {
            "kanon" => Some(Self::Kanon),
            "superstar-soccer" => Some(Self::Soccer),
            _ => None,
        }
    }

    pub fn require(game: &Game) -> Result<Self> {
        Self::of(game).ok_or_else(|| error!("table.no-referee", game = &game.name))
    }

    pub fn options(self) -> &'static [OptionSpec] {
        with_referee!(self, R => R::OPTIONS)
    }

    pub fn check_effect(self, card: &Card, cards: &Catalogue) -> Result<()> {
        match self {
            Self::Kanon => kanon::check_effect(card, cards),
            Self::Soccer => soccer::check_effect(card, cards),
        }
    }

    /// The places of a line-up; none, in a game that has no line-ups.
    pub fn places(self) -> &'static [&'static str] {
        if self == Self::Soccer { &soccer::PLACES } else { &[] }
    }

    pub fn suggest_lineup(self, deck: &Deck, cards: &Catalogue) -> Vec<Placement> {
        if self == Self::Soccer { soccer::suggest_lineup(deck, cards) } else { Vec::new() }
    }

    /// The rules as a player reads them: a Markdown page in English and in Japanese.
    pub fn rules(self) -> [&'static str; 2] {
        match self {
            Self::Kanon => [
                include_str!("../../docs/games/kanon.md"),
                include_str!("../../docs/games/kanon.ja.md"),
            ],
            Self::Soccer => [
                include_str!("../../docs/games/superstar-soccer.md"),
                include_str!("../../docs/games/superstar-soccer.ja.md"),
            ],
        }
    }

    /// How a game was decided, given the rule that ended it.
    pub fn ending(self, rule: &str) -> Text {
        if self == Self::Kanon { kanon::ending(rule) } else { msg!("soccer.by-goals") }
    }

    /// The field that two turned-up cards must share for a check to succeed, in a game with checks.
    pub fn checked_field(self) -> Option<&'static str> {
        (self == Self::Soccer).then_some("ball")
    }

    /// Whether a good goldfish game is a quick win, rather than a high score.
    pub fn races(self) -> bool {
        self == Self::Kanon
    }

    pub fn seat(
        self,
        setup: Setup,
        players: [Player; 2],
        first: Option<Seat>,
        seed: u64,
    ) -> Result<Box<dyn Session>> {
        with_referee!(self, R => Ok(Box::new(Table::<R>::new(setup, players, first, seed)?)))
    }

    pub fn resume(replay: &Replay) -> Result<Box<dyn Session>> {
        with_referee!(Self::require(&replay.setup.game)?, R => Ok(Box::new(Table::<R>::resume(replay)?)))
    }

    /// Plays a replay through, and checks that the same things happen as its log says.
    pub fn verify(replay: &Replay) -> Result<Box<dyn Session>> {
        let session = Self::resume(replay)?;
        // Wording may change between versions; which rule applied at which move may not.
        let outline = |log: &[Entry]| {
            log.iter().map(|entry| (entry.after, entry.rule.clone())).collect::<Vec<_>>()
        };
        if outline(session.log()) != outline(&replay.log) {
            return Err(error!("table.other-log"));
        }
        Ok(session)
    }

    pub fn arena(self, setup: &Setup) -> Result<Arena> {
        with_referee!(self, R => {
            let prepared = R::prepare(setup)?;
            Ok(Box::new(move |bots, first, seed| session::simulate::<R>(&prepared, bots, first, seed, |_| ())))
        })
    }

    /// The game that an arena plays with these bots, first seat and seed, written down.
    pub fn rerun(self, setup: Setup, bots: [Player; 2], first: Seat, seed: u64) -> Result<Replay> {
        with_referee!(self, R => {
            let mut moves = Vec::new();
            session::simulate::<R>(&R::prepare(&setup)?, bots, first, seed, |choice| moves.push(choice));
            let mut table = Table::<R>::new(setup, bots, Some(first), seed)?;
            moves.into_iter().try_for_each(|choice| table.play(choice)).map_err(Text::from)?;
            Ok(table.replay())
        })
    }
}

/// What a figure in a game's summary is called.
pub fn figure_name(id: &str) -> Text {
    match id {
        "win-turn" => msg!("lab.win-turn"),
        "mulligan" => msg!("lab.mulligans"),
        "battles" => msg!("lab.battles"),
        "suit-bonus" => msg!("lab.suit-bonus"),
        "goals" => msg!("lab.goals"),
        "first-goal" => msg!("lab.first-goal"),
        "idle-turns" => msg!("lab.idle-turns"),
        "first-half" => msg!("lab.first-half"),
        "second-half" => msg!("lab.second-half"),
        other => other.into(),
    }
}
