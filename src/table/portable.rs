//! A seat's view of the table in a form that can be sent to another computer.
//!
//! Its cards have references in words, not this database's ids. The cards that the seat has not seen
//! are numbered by where they lie, so that none can be followed through a hand.

use std::sync::Arc;

use super::{
    CardDestination, CardIdentity, CardState, PieceId, SeatId, Table, TableAction, ZoneId,
};
use crate::model::{CardRef, Catalogue};

impl CardIdentity {
    /// The same card by its name, as another catalogue has it.
    pub fn found_in(&self, cards: &Catalogue) -> Self {
        Self::named(self.name.get(), cards)
    }
}

impl Table {
    /// For each id in a seat's portable view, the true one.
    fn true_ids(&self, seat: SeatId) -> Vec<PieceId> {
        let all = (0..self.pieces.len()).map(PieceId);
        let in_zones = self.zones.iter().flat_map(|zone| &zone.pieces).copied();
        let unseen_by_place: Vec<_> = in_zones.filter(|&id| !self.is_seen(id, seat)).collect();
        let mut unseen_by_id = unseen_by_place.clone();
        unseen_by_id.sort();

        let mut true_ids: Vec<_> = all.collect();
        for (shown, id) in unseen_by_id.into_iter().zip(unseen_by_place) {
            true_ids[shown.0] = id;
        }
        true_ids
    }

    pub fn portable_view(&self, seat: SeatId, cards: &Catalogue) -> Self {
        let true_ids = self.true_ids(seat);
        let mut shown_ids = true_ids.clone();
        for (shown, id) in true_ids.iter().enumerate() {
            shown_ids[id.0] = PieceId(shown);
        }

        let mut view = self.view(seat);
        view.pieces = true_ids.iter().map(|&id| view[id].clone()).collect();
        let in_play = &self[ZoneId::PLAY].pieces;
        for (piece, id) in view.pieces.iter_mut().zip(&true_ids) {
            if !in_play.contains(id) {
                // Where it last lay would tell it from the others in a hand.
                piece.state = CardState::default();
            }
            piece.state.host = piece.state.host.map(|host| shown_ids[host.0]);
            piece.state.points_at = piece.state.points_at.map(|target| shown_ids[target.0]);
            if let Some(card) = piece.card.as_mut().map(Arc::make_mut) {
                card.reference = card.row(cards).map(|row| cards.reference(row));
                card.printing = None;
            }
        }
        for other in self.seats().filter(|&other| other != seat) {
            view[other].dealt.clear();
        }
        let in_zones = view.zones.iter_mut().flat_map(|zone| &mut zone.pieces);
        for id in
            in_zones.chain(view.seats.get_mut(seat.0).into_iter().flat_map(|own| &mut own.dealt))
        {
            *id = shown_ids[id.0];
        }
        view
    }

    /// Those of the cards that a portable view shows.
    pub fn references(&self) -> impl Iterator<Item = &CardRef> {
        self.pieces.iter().filter_map(|piece| piece.card.as_ref()?.reference.as_ref())
    }

    /// Finds the cards of a portable view in a catalogue, where it has them.
    pub fn link(&mut self, cards: &Catalogue) {
        for card in self.pieces.iter_mut().filter_map(|piece| piece.card.as_mut()) {
            let found = card.reference.as_ref().and_then(|reference| cards.resolve(reference));
            Arc::make_mut(card).printing = found.map(|found| cards.id(found.row));
        }
    }

    /// An action that was chosen in a seat's portable view, as it is on this table.
    pub fn with_true_ids(&self, mut action: TableAction, seat: SeatId) -> TableAction {
        let true_ids = self.true_ids(seat);
        // An id that is on no table is left for the action's own checks to refuse.
        let translate = |id: &mut PieceId| *id = true_ids.get(id.0).copied().unwrap_or(*id);
        if let TableAction::Move(_, CardDestination::PlaceOf(partner))
        | TableAction::Attach { host: partner, .. }
        | TableAction::Point { target: partner, .. } = &mut action
        {
            translate(partner);
        }
        for id in action.pieces_mut() {
            translate(id);
        }
        action
    }

    /// Every card that a seat brought, and its tokens, wherever they lie.
    pub fn cards_owned_by(&self, seat: SeatId) -> impl Iterator<Item = &CardIdentity> {
        let pieces = self.zones.iter().flat_map(|zone| &zone.pieces).map(|&id| &self[id]);
        pieces.filter(move |piece| piece.owner == seat).filter_map(|piece| piece.card.as_deref())
    }
}
