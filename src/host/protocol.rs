//! All that crosses between the host of a refereed game and a seat. All of it serialises.

use serde::{Deserialize, Serialize};

use crate::model::{Card, Game, Label, Text};
use crate::referee::board::Board;
use crate::referee::{Description, Gesture, LogEntry, Player, Seat, Setup, Status};

/// What a seat is told once, before its first update.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MatchInfo {
    /// Without its scripts.
    pub game: Game,
    /// The different cards of both decks. Boards and the log name a card by its position here.
    pub cards: Vec<Card>,
    pub names: [Text; 2],
    pub players: [Player; 2],
    /// Seat B is the goldfish.
    pub has_goldfish: bool,
    /// The rules of play.
    pub guide: Label,
    /// That some cards will do nothing.
    pub warning: Option<Text>,
}

impl MatchInfo {
    pub fn new(setup: &Setup, players: [Player; 2], description: &Description) -> Self {
        Self {
            game: Game::clone(&setup.game).for_a_seat(),
            cards: setup.cards.clone(),
            names: setup.names(),
            players,
            has_goldfish: setup.goldfish,
            guide: description.guide.clone(),
            warning: description.blank_warning(setup),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub seat: Seat,
    pub intent: Intent,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Intent {
    /// A move, in the referee's notation.
    Move(String),
    /// Call off a move that is half made.
    Cancel,
    /// Go back to a person's last real choice.
    TakeBack,
    Concede,
    /// End a pause.
    Continue,
    /// The next person has the shared screen.
    Reveal,
    /// Ask why no legal move has this gesture.
    Explain(Gesture),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Update {
    Position {
        log: LogUpdate<LogLine>,
        view: Box<SeatView>,
    },
    /// The shared screen is to be covered until this seat sends [`Intent::Reveal`].
    HandOver(Seat),
    /// The last request changed nothing, for this reason.
    Refused(Text),
}

/// The lines of a log that a seat has not been sent yet.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LogUpdate<T> {
    /// How many of the lines that were sent earlier still stand. A take-back makes it fewer.
    pub kept: usize,
    pub new: Vec<T>,
}

impl<T> LogUpdate<T> {
    pub fn apply_to(self, log: &mut Vec<T>) {
        log.truncate(self.kept);
        log.extend(self.new);
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LogLine {
    pub rule: String,
    pub text: Text,
}

impl From<&LogEntry> for LogLine {
    fn from(entry: &LogEntry) -> Self {
        Self { rule: entry.rule.clone(), text: entry.text.clone() }
    }
}

/// What one seat may know of a position.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SeatView {
    pub seat: Seat,
    pub status: Status,
    /// What this seat is being asked, if it is to move.
    pub prompt: Option<Text>,
    /// Empty unless this seat may move now.
    pub offers: Vec<Offer>,
    /// This seat is partway through a move, and may call it off.
    pub is_midway: bool,
    /// What has just happened that is worth stopping for, until [`Intent::Continue`].
    pub pause: Vec<Text>,
    pub board: Board,
    /// The table, in lines of text.
    pub picture: Vec<Text>,
    /// Empty until the game is over.
    pub figures: Vec<FigureLine>,
    pub coach: Option<CoachNote>,
}

/// A legal move, ready to show.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub notation: String,
    pub label: Text,
    pub gesture: Gesture,
    /// What it costs, and what comes of it.
    pub details: Vec<Text>,
    pub weight: MoveWeight,
}

/// How much care a move deserves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoveWeight {
    /// Part of a move that can still be called off.
    Part,
    Whole,
    /// It loses the game at once.
    Fatal,
}

/// One figure of a finished game, for both sides.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FigureLine {
    pub name: Text,
    pub values: [Option<u32>; 2],
}

/// What a guided first game has to say now.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CoachNote {
    pub heading: Text,
    pub words: Text,
}
