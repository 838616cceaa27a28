//! A table for any game: cards in zones, which people change by [`TableAction`]s and a referee changes
//! directly. It knows no rules of play.

mod action;
mod apply;
mod booster;
mod dealing;
mod deck;
mod moving;
mod narrate;
mod playtest;
mod portable;
mod refereed;
mod saved;
mod shared;
#[cfg(test)]
mod tests;
mod typed;

use std::ops::{Index, IndexMut};
use std::sync::Arc;

pub use action::{CardDestination, TableAction};
pub use booster::{BoosterRecipe, OpenedBoosters, open_boosters};
pub use deck::TableDeck;
pub use playtest::Playtest;
pub use refereed::PileEnd;
pub use saved::{SavedTable, TableVersion};
use serde::{Deserialize, Serialize};

use crate::model::{CardRef, Catalogue, Dice, Label, PrintingId, Redraw, Row, SeenBy, ZoneKind};

/// One card on the table. Shuffling deals the ids out afresh, so an id tells nothing of a hidden card.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PieceId(usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ZoneId(usize);

impl ZoneId {
    /// The area in which cards lie freely, which all seats share.
    pub const PLAY: Self = Self(0);
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatId(usize);

impl SeatId {
    pub const FIRST: Self = Self(0);
    /// The most seats at one table.
    pub const MOST: usize = 8;
    /// At a table that is not full, one that sees only what lies open to all.
    pub const SPECTATOR: Self = Self(Self::MOST - 1);

    pub fn index(self) -> usize {
        self.0
    }

    /// Seats alternate between the two sides of the table.
    pub fn is_far(self) -> bool {
        self.0 % 2 == 1
    }
}

/// Some of the seats.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Seats(u8);

impl Seats {
    const ALL: Self = Self(u8::MAX);

    fn with(self, seat: SeatId) -> Self {
        Self(self.0 | 1 << seat.0)
    }

    fn has(self, seat: SeatId) -> bool {
        self.with(seat) == self
    }
}

/// The middle of a card in play, in thousandths of the area as the first seat sees it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub x: i16,
    pub y: i16,
}

impl Position {
    pub const SPAN: i16 = 1000;

    /// From the first seat's point of view to this one's, or back.
    pub fn seen_from(self, seat: SeatId) -> Self {
        if seat.is_far() { Self { x: Self::SPAN - self.x, y: Self::SPAN - self.y } } else { self }
    }
}

/// Which card a piece is: all that its back hides.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CardIdentity {
    pub name: Label,
    pub printing: Option<PrintingId>,
    /// Only in a [portable view](Table::portable_view), where it stands for the printing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reference: Option<CardRef>,
    /// The id of the zone in which it starts, if not in play.
    home: Option<String>,
    held_out: bool,
    /// It counts toward the condition on mulligans.
    keeps_hand: bool,
    #[serde(skip)]
    origin: refereed::CardOrigin,
}

impl CardIdentity {
    /// A card of the catalogue if there is one by this name, and otherwise just the name.
    pub fn named(name: &str, cards: &Catalogue) -> Self {
        let row = cards.named(name).first().copied();
        Self {
            name: row.map_or_else(|| Label::new(name.trim()), |row| cards.title(row)),
            printing: row.map(|row| cards.id(row)),
            ..Self::default()
        }
    }

    pub fn row(&self, cards: &Catalogue) -> Option<Row> {
        cards.row(self.printing?)
    }
}

/// How a card lies in play. It loses all this on leaving.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CardState {
    pub at: Position,
    pub turned: bool,
    pub face_down: bool,
    /// A card with two faces shows its second.
    pub reversed: bool,
    pub counters: std::collections::BTreeMap<String, i32>,
    pub note: String,
    /// The card that it is attached to.
    pub host: Option<PieceId>,
    /// The card that its arrow ends at.
    pub points_at: Option<PieceId>,
    /// Its owner, if not given.
    pub controller: Option<SeatId>,
    /// Higher for a card that came into play later.
    arrival: usize,
}

impl CardState {
    /// The same, but for where and since when.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.turned, self.face_down, self.reversed, self.host, &self.counters)
            == (other.turned, other.face_down, other.reversed, other.host, &other.counters)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    /// None in the view of a seat that has not seen it.
    pub card: Option<Arc<CardIdentity>>,
    pub owner: SeatId,
    /// It ceases to be when it leaves play.
    pub is_token: bool,
    pub state: CardState,
    seen_by: Seats,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TableZone {
    pub id: String,
    pub name: Label,
    pub kind: ZoneKind,
    pub seen_by: SeenBy,
    /// None for one that is shared.
    pub seat: Option<SeatId>,
    /// The top card is last.
    pub pieces: Vec<PieceId>,
}

/// A number that a player keeps, or the table does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TableCounter {
    pub name: Label,
    pub seat: Option<SeatId>,
    pub value: i32,
    start: i32,
}

/// What the game does for a player by itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct TurnRules {
    /// Its position among the game's seats. The lowest takes the first turn.
    #[serde(default)]
    order: usize,
    hand: u32,
    first_draw: u32,
    draw: u32,
    refill: bool,
    stay_turned: bool,
    redraw: Redraw,
    most_mulligans: u32,
    /// A hand with more cards that keep it than this must be kept.
    mulligan_at_most: Option<u32>,
    /// For a zone's id, the cards that are dealt from it into play.
    face_down: Vec<(String, u32)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TablePlayer {
    pub name: String,
    pub hand: ZoneId,
    pub deck: ZoneId,
    pub discards: ZoneId,
    pub aside: ZoneId,
    pub mulligans: u32,
    pub turns: u32,
    /// The opening hand, without the cards that always start in it.
    dealt: Vec<PieceId>,
    turn_rules: TurnRules,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pieces: Vec<Piece>,
    zones: Vec<TableZone>,
    seats: Vec<TablePlayer>,
    tallies: Vec<TableCounter>,
    phases: Vec<Label>,
    phase: usize,
    active: SeatId,
    last_roll: u32,
    seed: u64,
    /// How often chance has been called on. With the seed, this is the generator.
    throws: u64,
}

macro_rules! indexed {
    ($($id:ty => $list:ident: $item:ty),*) => {$(
        impl Index<$id> for Table {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }

        impl IndexMut<$id> for Table {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$list[id.0]
            }
        }
    )*};
}

indexed!(PieceId => pieces: Piece, ZoneId => zones: TableZone, SeatId => seats: TablePlayer);

impl Table {
    fn empty(seed: u64) -> Self {
        let play = TableZone {
            id: "table".into(),
            name: Label { en: "Table".into(), ja: "場".into() },
            kind: ZoneKind::Pile,
            seen_by: SeenBy::Everyone,
            seat: None,
            pieces: Vec::new(),
        };
        Self {
            pieces: Vec::new(),
            zones: vec![play],
            seats: Vec::new(),
            tallies: Vec::new(),
            phases: Vec::new(),
            phase: 0,
            active: SeatId::FIRST,
            last_roll: 0,
            seed,
            throws: 0,
        }
    }

    /// The first are the seed's own, so that a seed deals the same hand here as anywhere.
    fn dice(&mut self) -> Dice {
        self.throws += 1;
        Dice::new(if self.throws == 1 { self.seed } else { Dice::derive(self.seed, self.throws) })
    }

    /// All that one seat knows, and nothing more.
    pub fn view(&self, seat: SeatId) -> Self {
        let mut view = Self { seed: 0, ..self.clone() };
        for piece in view.pieces.iter_mut().filter(|piece| !piece.seen_by.has(seat)) {
            piece.card = None;
        }
        view
    }

    pub fn seats(&self) -> impl Iterator<Item = SeatId> + use<> {
        (0..self.seats.len()).map(SeatId)
    }

    pub fn seat_after(&self, seat: SeatId) -> SeatId {
        SeatId((seat.0 + 1) % self.seats.len())
    }

    /// The seat from which the table is first shown.
    pub fn first_viewer(&self) -> SeatId {
        if self.turn() == 0 { SeatId::FIRST } else { self.active }
    }

    /// Whose turn it is.
    pub fn active(&self) -> SeatId {
        self.active
    }

    pub fn turn(&self) -> u32 {
        self[self.active].turns
    }

    /// The game's phases, and which of them it is.
    pub fn phases(&self) -> (&[Label], usize) {
        (&self.phases, self.phase)
    }

    /// A seat's own counters and the shared ones, each with its number.
    pub fn tallies(&self, seat: SeatId) -> impl Iterator<Item = (usize, &TableCounter)> {
        self.tallies
            .iter()
            .enumerate()
            .filter(move |(_, tally)| tally.seat.is_none_or(|own| own == seat))
    }

    /// A seat's own zones and the shared ones, but not the play area.
    pub fn zones(&self, seat: SeatId) -> impl Iterator<Item = ZoneId> {
        (1..self.zones.len())
            .map(ZoneId)
            .filter(move |&zone| self[zone].seat.is_none_or(|own| own == seat))
    }

    fn zone_called(&self, id: &str, seat: SeatId) -> Option<ZoneId> {
        self.zones(seat).find(|&zone| self[zone].id == id)
    }

    /// None for a token that is no more.
    pub fn zone_of(&self, piece: PieceId) -> Option<ZoneId> {
        self.zones.iter().position(|zone| zone.pieces.contains(&piece)).map(ZoneId)
    }

    /// The first `count` cards of a pile, from the top down.
    pub fn top(&self, zone: ZoneId, count: usize) -> Vec<PieceId> {
        self[zone].pieces.iter().rev().take(count).copied().collect()
    }

    pub fn is_seen(&self, piece: PieceId, seat: SeatId) -> bool {
        self[piece].seen_by.has(seat)
    }

    /// Whether the whole of a zone lies open to a seat.
    pub fn is_open(&self, zone: ZoneId, seat: SeatId) -> bool {
        self.onlookers(zone).has(seat)
    }

    fn onlookers(&self, zone: ZoneId) -> Seats {
        match (self[zone].seen_by, self[zone].seat) {
            (SeenBy::Nobody, _) => Seats::default(),
            (SeenBy::Owner, Some(seat)) => Seats::default().with(seat),
            (SeenBy::Owner | SeenBy::Everyone, _) => Seats::ALL,
        }
    }

    /// The chance that the next `draws` cards of a pile include a wanted one. Cards that the seat has
    /// seen there count where they lie.
    pub fn chance(
        &self,
        pile: ZoneId,
        seat: SeatId,
        draws: usize,
        is_wanted: impl Fn(&CardIdentity) -> bool,
    ) -> f64 {
        let cards =
            self[pile].pieces.iter().rev().filter_map(|&piece| {
                Some((self.is_seen(piece, seat), self[piece].card.as_deref()?))
            });
        let cards: Vec<_> = cards
            .filter(|(_, card)| !card.held_out)
            .map(|(seen, card)| (seen, is_wanted(card)))
            .collect();
        let next = &cards[..draws.min(cards.len())];
        if next.contains(&(true, true)) {
            return 1.0;
        }
        let unseen = |cards: &[(bool, bool)]| cards.iter().filter(|(seen, _)| !seen).count();
        let misses = cards.iter().filter(|&&card| card == (false, false)).count();
        let missed = |drawn| misses.saturating_sub(drawn) as f64 / (unseen(&cards) - drawn) as f64;
        1.0 - (0..unseen(next)).map(missed).product::<f64>()
    }
}
