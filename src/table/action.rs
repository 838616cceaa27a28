//! All that can be done to a table. Saved tables are lists of these, so a released one keeps its meaning.

use serde::{Deserialize, Serialize};

use super::{CardIdentity, PieceId, Position, TableDeck, ZoneId};

/// Where cards are put.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CardDestination {
    Top(ZoneId),
    Bottom(ZoneId),
    /// As these two, but each card goes to its owner's zone of that kind.
    OwnersTop(ZoneId),
    OwnersBottom(ZoneId),
    /// The place of this card in its hand or pile.
    PlaceOf(PieceId),
    /// The first card goes here or, with no position, wherever there is room.
    Play(Option<Position>),
    FaceDown,
    /// Each card's own discard pile.
    Discards,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TableAction {
    /// Another deck takes a seat, and is dealt.
    Sit(Box<TableDeck>),
    DealAgain,
    /// With the cards to replace, where the player chooses them.
    Mulligan(Vec<PieceId>),
    NextTurn,
    Phase(usize),

    Move(Vec<PieceId>, CardDestination),
    /// Sideways, or straight again. This and the next two undo themselves.
    Turn(Vec<PieceId>),
    Flip(Vec<PieceId>),
    Reverse(Vec<PieceId>),
    StraightenAll,
    Attach {
        pieces: Vec<PieceId>,
        host: PieceId,
    },
    /// Draws arrows to a card, or takes them away again. They go at the next turn.
    Point {
        pieces: Vec<PieceId>,
        target: PieceId,
    },
    /// Cards in play straighten on this seat's turn, though they still go to their owners' piles.
    TakeControl(Vec<PieceId>),
    Count {
        pieces: Vec<PieceId>,
        name: String,
        by: i32,
    },
    Note(Vec<PieceId>, String),
    Token(CardIdentity),
    Copy(Vec<PieceId>),

    Draw(ZoneId, u32),
    /// Until the hand has so many.
    DrawUpTo(ZoneId, u32),
    Mill(ZoneId, u32),
    /// At so many of its top cards.
    Look(ZoneId, u32),
    Shuffle(ZoneId),
    DiscardAtRandom(u32),

    /// A die with so many sides.
    Roll(u32),
    Toss,
    Tally {
        tally: usize,
        by: i32,
    },
}

impl TableAction {
    /// The cards that it is done to.
    pub(super) fn pieces(&self) -> &[PieceId] {
        match self {
            Self::Mulligan(pieces)
            | Self::Move(pieces, _)
            | Self::Turn(pieces)
            | Self::Flip(pieces)
            | Self::Reverse(pieces)
            | Self::Attach { pieces, .. }
            | Self::Point { pieces, .. }
            | Self::TakeControl(pieces)
            | Self::Count { pieces, .. }
            | Self::Note(pieces, _)
            | Self::Copy(pieces) => pieces,
            _ => &[],
        }
    }

    pub(super) fn pieces_mut(&mut self) -> &mut [PieceId] {
        match self {
            Self::Mulligan(pieces)
            | Self::Move(pieces, _)
            | Self::Turn(pieces)
            | Self::Flip(pieces)
            | Self::Reverse(pieces)
            | Self::Attach { pieces, .. }
            | Self::Point { pieces, .. }
            | Self::TakeControl(pieces)
            | Self::Count { pieces, .. }
            | Self::Note(pieces, _)
            | Self::Copy(pieces) => pieces,
            _ => &mut [],
        }
    }

    pub(super) fn zone(&self) -> Option<ZoneId> {
        match *self {
            Self::Move(
                _,
                CardDestination::Top(zone)
                | CardDestination::Bottom(zone)
                | CardDestination::OwnersTop(zone)
                | CardDestination::OwnersBottom(zone),
            )
            | Self::Draw(zone, _)
            | Self::DrawUpTo(zone, _)
            | Self::Mill(zone, _)
            | Self::Look(zone, _)
            | Self::Shuffle(zone) => Some(zone),
            _ => None,
        }
    }

    /// The card that others are put with.
    pub(super) fn partner(&self) -> Option<PieceId> {
        match *self {
            Self::Move(_, CardDestination::PlaceOf(piece))
            | Self::Attach { host: piece, .. }
            | Self::Point { target: piece, .. } => Some(piece),
            _ => None,
        }
    }
}
