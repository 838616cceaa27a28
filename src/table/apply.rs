//! Carrying out an action.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{
    CardDestination, CardIdentity, CardState, Piece, PieceId, SeatId, Seats, Table, TableAction,
    ZoneId,
};
use crate::model::{Result, bail, limits};

impl Table {
    /// The table after a seat's action. What is refused leaves no trace.
    pub fn after(&self, seat: SeatId, action: &TableAction) -> Result<Self> {
        let mut next = self.clone();
        next.apply(seat, action).map(|()| next)
    }

    /// An action may come from a saved table, so nothing in it is taken on trust.
    fn require_parts(&self, seat: SeatId, action: &TableAction) -> Result<()> {
        let named: Vec<_> = action.pieces().iter().copied().chain(action.partner()).collect();
        let is_sound = (seat.0 < self.seats.len() || matches!(action, TableAction::Sit(_)))
            && action.zone().is_none_or(|zone| (1..self.zones.len()).contains(&zone.0))
            && named.iter().all(|&piece| self.zone_of(piece).is_some())
            && named.iter().collect::<BTreeSet<_>>().len() == named.len();
        if !is_sound {
            bail!("table.not-now");
        }
        Ok(())
    }

    pub(super) fn apply(&mut self, seat: SeatId, action: &TableAction) -> Result<()> {
        self.require_parts(seat, action)?;
        match action {
            TableAction::Sit(table_deck) => self.sit(table_deck)?,
            TableAction::DealAgain => self.deal_again(),
            TableAction::Mulligan(chosen) => self.mulligan(seat, chosen)?,
            TableAction::NextTurn => self.next_turn()?,
            TableAction::Phase(phase) if *phase < self.phases.len() => self.phase = *phase,
            TableAction::Move(pieces, spot) => self.shift(self.some(pieces)?, *spot, seat),
            TableAction::Turn(pieces) => {
                self.toggle(pieces, |card_state| &mut card_state.turned)?;
            }
            TableAction::Reverse(pieces) => {
                self.toggle(pieces, |card_state| &mut card_state.reversed)?;
            }
            TableAction::Flip(pieces) => {
                self.toggle(pieces, |card_state| &mut card_state.face_down)?;
                for &piece in pieces {
                    if !self[piece].state.face_down {
                        self[piece].seen_by = Seats::ALL;
                    }
                }
            }
            TableAction::StraightenAll => self.straighten(seat),
            TableAction::Attach { pieces, host } => self.attach(self.some(pieces)?, *host, seat)?,
            TableAction::Point { pieces, target } => {
                self.in_play(&[*target])?;
                for &piece in self.in_play(pieces)? {
                    let arrow = &mut self[piece].state.points_at;
                    *arrow = Some(*target).filter(|_| *arrow != Some(*target));
                }
            }
            TableAction::TakeControl(pieces) => {
                for &piece in self.in_play(pieces)? {
                    self[piece].state.controller =
                        Some(seat).filter(|&seat| seat != self[piece].owner);
                }
            }
            TableAction::Count { pieces, name, by } => {
                for &piece in self.in_play(pieces)? {
                    let counters = &mut self[piece].state.counters;
                    let count = counters.remove(name).unwrap_or(0).saturating_add(*by);
                    if count > 0 {
                        counters.insert(name.clone(), count);
                    }
                }
            }
            TableAction::Note(pieces, note) => {
                for &piece in self.in_play(pieces)? {
                    self[piece].state.note = note.trim().to_owned();
                }
            }
            TableAction::Token(card) if card.name.get().is_empty() => bail!("card.needs-name"),
            TableAction::Token(card) => self.make_token(Some(card.clone().into()), seat)?,
            TableAction::Copy(pieces) => {
                for &piece in self.some(pieces)? {
                    if !self.is_seen(piece, seat) {
                        bail!("playtest.not-seen");
                    }
                    self.make_token(self[piece].card.clone(), seat)?;
                }
            }
            TableAction::Draw(pile, count) => self.draw(self.filled(*pile)?, *count, seat),
            TableAction::DrawUpTo(pile, size) => self.draw_up_to(self.filled(*pile)?, *size, seat),
            TableAction::Mill(pile, count) => {
                self.shift(
                    &self.top(self.filled(*pile)?, *count as usize),
                    CardDestination::Discards,
                    seat,
                );
            }
            TableAction::Look(pile, count) => {
                for piece in self.top(self.filled(*pile)?, *count as usize) {
                    self[piece].seen_by = self[piece].seen_by.with(seat);
                }
            }
            TableAction::Shuffle(pile) => self.shuffle(self.filled(*pile)?),
            TableAction::DiscardAtRandom(count) => {
                let mut hand = self[self.filled(self[seat].hand)?].pieces.clone();
                self.dice().shuffle(&mut hand);
                hand.truncate(*count as usize);
                self.shift(&hand, CardDestination::Discards, seat);
            }
            TableAction::Roll(sides @ 1..) => {
                self.last_roll = self.dice().below(*sides as usize) as u32 + 1;
            }
            TableAction::Toss => self.last_roll = self.dice().below(2) as u32 + 1,
            TableAction::Tally { tally, by } if let Some(tally) = self.tallies.get_mut(*tally) => {
                tally.value = tally.value.saturating_add(*by);
            }
            TableAction::Phase(_) | TableAction::Roll(_) | TableAction::Tally { .. } => {
                bail!("table.not-now")
            }
        }
        Ok(())
    }

    /// A move of another seat's cards to a hand or pile means their owners' own.
    pub(super) fn as_meant(&self, action: TableAction) -> TableAction {
        let is_foreign = |pieces: &[PieceId], zone: ZoneId| {
            let seat = self.zones.get(zone.0).and_then(|zone| zone.seat);
            seat.is_some()
                && pieces
                    .iter()
                    .filter_map(|piece| self.pieces.get(piece.0))
                    .any(|piece| Some(piece.owner) != seat)
        };
        match action {
            TableAction::Move(pieces, CardDestination::Top(zone)) if is_foreign(&pieces, zone) => {
                TableAction::Move(pieces, CardDestination::OwnersTop(zone))
            }
            TableAction::Move(pieces, CardDestination::Bottom(zone))
                if is_foreign(&pieces, zone) =>
            {
                TableAction::Move(pieces, CardDestination::OwnersBottom(zone))
            }
            action => action,
        }
    }

    pub(super) fn some<'a>(&self, pieces: &'a [PieceId]) -> Result<&'a [PieceId]> {
        if pieces.is_empty() {
            bail!("playtest.choose-first");
        }
        Ok(pieces)
    }

    pub(super) fn in_play<'a>(&self, pieces: &'a [PieceId]) -> Result<&'a [PieceId]> {
        if !self.some(pieces)?.iter().all(|piece| self[ZoneId::PLAY].pieces.contains(piece)) {
            bail!("playtest.not-in-play");
        }
        Ok(pieces)
    }

    fn filled(&self, zone: ZoneId) -> Result<ZoneId> {
        if self[zone].pieces.is_empty() {
            bail!("playtest.is-empty", zone = &self[zone].name);
        }
        Ok(zone)
    }

    /// Sets it on all of them, unless all have it already.
    fn toggle(&mut self, pieces: &[PieceId], state: fn(&mut CardState) -> &mut bool) -> Result<()> {
        let is_set = self.in_play(pieces)?.iter().all(|&piece| *state(&mut self[piece].state));
        for &piece in pieces {
            *state(&mut self[piece].state) = !is_set;
        }
        Ok(())
    }

    pub(super) fn straighten(&mut self, seat: SeatId) {
        for piece in self
            .pieces
            .iter_mut()
            .filter(|piece| piece.state.controller.unwrap_or(piece.owner) == seat)
        {
            piece.state.turned = false;
        }
    }

    fn make_token(&mut self, card: Option<Arc<CardIdentity>>, owner: SeatId) -> Result<()> {
        if self.pieces.len() >= SeatId::MOST * limits::DECK_CARDS as usize {
            bail!("table.not-now");
        }
        let token = self.add_token(card, owner);
        self.shift(&[token], CardDestination::Play(None), owner);
        Ok(())
    }

    /// Everybody sees it, and it is in no zone yet.
    pub(super) fn add_token(&mut self, card: Option<Arc<CardIdentity>>, owner: SeatId) -> PieceId {
        let card_state = CardState::default();
        let seen_by = Seats::ALL;
        self.pieces.push(Piece { card, owner, is_token: true, state: card_state, seen_by });
        PieceId(self.pieces.len() - 1)
    }
}
