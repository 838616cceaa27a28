//! Reaching every card, spot, text and count in a position, to renumber them or to check them.
//!
//! Each type is taken apart in full, so a new field does not compile until it is listed here.

use crate::host::{CoachNote, FigureLine, Hint, LogLine, Offer, RatedMove, SeatView};
use crate::model::Text;
use crate::referee::board::{
    Badge, Bench, Board, BoardCard, BoardField, BoardPile, CardFront, CardLines, CardRow, CardRows,
    Contest, Contestant, GridCell, GridRow, Life, LinePlace, Pitch, PitchPart, PitchPlayer,
    PitchPoint, PlayerArea, PresentValue, WaitingEffect,
};
use crate::referee::{CardIndex, Seat, Spot};

pub enum Part<'a> {
    Card(&'a mut CardIndex),
    Spot(&'a mut Spot),
    Text(&'a mut Text),
    /// Of cards.
    Count(usize),
    /// A share of the table's width or height.
    Share(f32),
}

pub trait HasParts {
    fn visit(&mut self, visitor: &mut dyn FnMut(Part));
}

macro_rules! leaves {
    ($($kind:ty => $part:expr,)*) => {$(
        impl HasParts for $kind {
            fn visit(&mut self, visitor: &mut dyn FnMut(Part)) {
                let part: fn(&mut Self) -> Part = $part;
                visitor(part(self));
            }
        }
    )*};
}

leaves! {
    CardIndex => |card| Part::Card(card),
    Spot => |spot| Part::Spot(spot),
    Text => |text| Part::Text(text),
    usize => |count| Part::Count(*count),
    u32 => |count| Part::Count(*count as usize),
    f32 => |share| Part::Share(*share),
}

/// The fields after `;` hold none.
macro_rules! structs {
    ($($name:ident { $($field:ident),* $(; $($plain:ident),*)? })*) => {$(
        impl HasParts for $name {
            fn visit(&mut self, visitor: &mut dyn FnMut(Part)) {
                let Self { $($field,)* $($($plain: _,)*)? } = self;
                $($field.visit(visitor);)*
            }
        }
    )*};
}

structs! {
    SeatView { board, offers, prompt, pause, picture, figures, coach; seat, status, is_midway }
    Offer { label, gesture, details; notation, weight }
    FigureLine { name; values }
    CoachNote { heading, words }
    LogLine { text; rule }
    Hint { best, runners_up }
    RatedMove { label; notation, prospects }
    Board { hand, players, field, clock, contest, waiting }
    PlayerArea { status, captions, life, hand, piles, points_to_win; points }
    Life { name; value, is_low }
    BoardPile { name, size, known; kind }
    BoardCard { front, preview, spot, copies, labels, badge, ability, values; is_turned, is_dimmed }
    PresentValue { name; value, change, is_marked }
    Badge { text; kind }
    CardLines { lines }
    LinePlace { spot, card }
    CardRows { in_play, grid, from_piles, choices }
    CardRow { name, cards }
    GridRow { places; owner }
    GridCell { spot, name, cards }
    Pitch { zones, benches, arrow, actor }
    PitchPart { spot, area, name, groups; is_goal, has_ball }
    Bench { players, lasting }
    PitchPlayer { card, spot, notes, rating; seat, has_ball, is_committed, is_booked }
    PitchPoint { player, zone }
    Contest { sides, reasons; is_settled }
    Contestant { front, caption; seat, value, is_ahead }
    WaitingEffect { front, text; seat }
}

impl HasParts for BoardField {
    fn visit(&mut self, visitor: &mut dyn FnMut(Part)) {
        match self {
            Self::Words => {}
            Self::Lines(lines) => lines.visit(visitor),
            Self::Pitch(pitch) => pitch.visit(visitor),
            Self::Rows(rows) => rows.visit(visitor),
        }
    }
}

impl HasParts for CardFront {
    fn visit(&mut self, visitor: &mut dyn FnMut(Part)) {
        match self {
            Self::Hidden => {}
            Self::Card(card) => card.visit(visitor),
            Self::Invented { name, text } => {
                name.visit(visitor);
                text.visit(visitor);
            }
        }
    }
}

impl HasParts for Seat {
    fn visit(&mut self, _: &mut dyn FnMut(Part)) {}
}

impl HasParts for i32 {
    fn visit(&mut self, _: &mut dyn FnMut(Part)) {}
}

impl<T: HasParts> HasParts for [T] {
    fn visit(&mut self, visitor: &mut dyn FnMut(Part)) {
        for item in self {
            item.visit(visitor);
        }
    }
}

impl<T: HasParts> HasParts for Vec<T> {
    fn visit(&mut self, visitor: &mut dyn FnMut(Part)) {
        self.as_mut_slice().visit(visitor);
    }
}

impl<T: HasParts, const N: usize> HasParts for [T; N] {
    fn visit(&mut self, visitor: &mut dyn FnMut(Part)) {
        self.as_mut_slice().visit(visitor);
    }
}

impl<T: HasParts> HasParts for Option<T> {
    fn visit(&mut self, visitor: &mut dyn FnMut(Part)) {
        self.as_mut_slice().visit(visitor);
    }
}

impl<A: HasParts, B: HasParts> HasParts for (A, B) {
    fn visit(&mut self, visitor: &mut dyn FnMut(Part)) {
        self.0.visit(visitor);
        self.1.visit(visitor);
    }
}

/// Gives each card that a text names the number that `renumber` has for it.
pub fn renumber_text(text: &mut Text, mut renumber: impl FnMut(CardIndex) -> CardIndex) {
    for leaf in text.leaves() {
        if let Text::Card { card, .. } = leaf {
            *card = renumber(CardIndex(*card)).0;
        }
    }
}
