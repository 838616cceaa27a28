//! All that crosses between the host of a free table and a seat. All of it serialises.

use serde::{Deserialize, Serialize};

use crate::host::LogUpdate;
use crate::model::{CardRef, DeckLine, Text};
use crate::table::{SeatId, Table, TableAction, ZoneId};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TableRequest {
    pub seat: SeatId,
    pub intent: TableIntent,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum TableIntent {
    /// Its cards go by their ids in the seat's latest view.
    Act(TableAction),
    /// Seat another deck opposite.
    Join {
        name: String,
        lines: Vec<DeckLine>,
    },
    /// Put away the pile that is being searched, which shuffles it.
    EndSearch,
    TakeBack,
    Redo,
    /// Pass the shared screen to the next seat.
    SwitchSides,
    /// Whether the shared screen is covered as it is passed.
    HideHands(bool),
    /// The next person has the shared screen.
    Reveal,
    /// Have this answered in every view from now on.
    AskOdds(Option<DrawQuestion>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum TableUpdate {
    Position {
        log: LogUpdate<Text>,
        view: Box<TableSeatView>,
    },
    /// The shared screen is to be covered until this seat sends [`TableIntent::Reveal`].
    HandOver {
        seat: SeatId,
        name: String,
    },
    /// The last request changed nothing, for this reason.
    Refused(Text),
}

/// What one seat may know of the table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TableSeatView {
    pub seat: SeatId,
    /// Its cards have portable references. [`Table::link`] finds them in a catalogue.
    pub table: Table,
    /// Each copy that the seat owns, sorted, so that the list says nothing of where any is.
    pub own_cards: Vec<CardRef>,
    /// The hidden pile that the seat is searching.
    pub search: Option<ZoneId>,
    pub odds: Option<DrawChance>,
    pub can_take_back: bool,
    pub can_redo: bool,
    pub hides_hands: bool,
}

/// How likely are a seat's next draws to include a card that matches a query?
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DrawQuestion {
    pub query: String,
    pub draws: usize,
    /// The seat's deck, if not given.
    pub pile: Option<ZoneId>,
    /// If that pile has no such card, the answer is about another of the seat's that has.
    pub or_another_pile: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct DrawChance {
    pub chance: f64,
    pub pile: ZoneId,
}
