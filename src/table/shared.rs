//! What a table needs when its players do not share a screen, and need not trust one another.

use super::{PieceId, Position, SeatId, Table, TableAction, ZoneId};
use crate::model::{Label, Result};

/// With these, one player cannot make the table too large to send to the others.
const MOST_PIECES: usize = 2_500;
const MOST_COUNTERS: usize = 16;
const LONGEST_NAME: usize = 100;
const LONGEST_NOTE: usize = 400;

impl Table {
    /// Whether all its numbers are those of its own cards, zones and seats.
    pub fn is_sound(&self) -> bool {
        let is_seat = |seat: SeatId| self.has_seat(seat);
        let is_piece = |piece: &PieceId| piece.0 < self.pieces.len();
        let zones_fit = self
            .zones
            .iter()
            .all(|zone| zone.seat.is_none_or(is_seat) && zone.pieces.iter().all(is_piece));
        let seats_fit = self.seats.iter().all(|seat| {
            [seat.hand, seat.deck, seat.discards, seat.aside]
                .into_iter()
                .all(|zone| self.has_zone(zone))
                && seat.dealt.iter().all(is_piece)
        });
        let pieces_fit = self.pieces.iter().all(|piece| {
            let lying = &piece.state;
            [Some(piece.owner), lying.controller].into_iter().flatten().all(is_seat)
                && [lying.host, lying.points_at].iter().flatten().all(is_piece)
                && [lying.at.x, lying.at.y].iter().all(|at| (0..=Position::SPAN).contains(at))
        });
        let listed: usize = self.zones.iter().map(|zone| zone.pieces.len()).sum();
        is_seat(self.active)
            && self.seats.len() <= SeatId::MOST
            && self.phase < self.phases.len().max(1)
            && listed <= self.pieces.len()
            && self.is_small_enough()
            && zones_fit
            && seats_fit
            && pieces_fit
    }

    pub fn has_seat(&self, seat: SeatId) -> bool {
        seat.0 < self.seats.len()
    }

    pub fn has_zone(&self, zone: ZoneId) -> bool {
        zone.0 < self.zones.len()
    }

    /// Whether every id of an earlier view of it still names something.
    pub fn has_all_of(&self, earlier: &Self) -> bool {
        self.pieces.len() >= earlier.pieces.len() && self.zones.len() >= earlier.zones.len()
    }

    pub fn is_small_enough(&self) -> bool {
        self.pieces.len() <= MOST_PIECES
            && self.pieces.iter().all(|piece| {
                let counters = &piece.state.counters;
                counters.len() <= MOST_COUNTERS
                    && counters.keys().all(|name| name.len() <= LONGEST_NAME)
                    && piece.state.note.len() <= LONGEST_NOTE
                    && piece.card.as_ref().is_none_or(|card| card.name.en.len() <= LONGEST_NOTE)
            })
    }

    /// Whether an action that was chosen in an earlier view must still mean the same cards.
    pub fn names_only_seen_cards(&self, action: &TableAction, seat: SeatId) -> bool {
        let mut named = action.pieces().iter().copied().chain(action.partner());
        named.all(|piece| self.piece(piece.0).is_some_and(|piece| self.is_seen(piece, seat)))
    }

    /// The table that an action would leave.
    pub fn try_action(&self, seat: SeatId, action: &TableAction) -> Result<Self> {
        self.after(seat, &self.as_meant(action.clone()))
    }

    /// The cards that a seat has seen here, and had not at `before`.
    fn newly_seen(&self, before: &Self, seat: SeatId) -> impl Iterator<Item = PieceId> {
        let pieces = (0..before.pieces.len().min(self.pieces.len())).map(PieceId);
        pieces.filter(move |&piece| self.is_seen(piece, seat) && !before.is_seen(piece, seat))
    }

    /// The other seats whose hidden cards a seat has seen since `before`. A shared pile is nobody's.
    pub fn owners_seen_since(&self, before: &Self, seat: SeatId) -> Vec<SeatId> {
        let holder = |piece: PieceId| match before.zone_of(piece)? {
            ZoneId::PLAY => Some(before[piece].state.controller.unwrap_or(before[piece].owner)),
            zone => before[zone].seat,
        };
        let holders: Vec<_> = self.newly_seen(before, seat).filter_map(holder).collect();
        self.seats().filter(|other| *other != seat && holders.contains(other)).collect()
    }

    /// How many cards an action in a seat's portable view would show it, and the zones that they are in.
    pub fn cards_seen_by(
        &self,
        seat: SeatId,
        action: &TableAction,
    ) -> Result<(usize, Vec<&Label>)> {
        let after = self.try_action(seat, &self.with_true_ids(action.clone(), seat))?;
        let mut zones: Vec<_> = after
            .newly_seen(self, seat)
            .filter_map(|piece| Some(&self[self.zone_of(piece)?].name))
            .collect();
        let count = zones.len();
        zones.sort_by_key(|name| &name.en);
        zones.dedup();
        Ok((count, zones))
    }

    /// Whether anybody has seen a card since `before`, or chance has been called on.
    pub fn has_revealed_since(&self, before: &Self) -> bool {
        self.throws != before.throws
            || before.seats().any(|seat| self.newly_seen(before, seat).next().is_some())
    }
}
