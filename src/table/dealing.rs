//! Setting up, shuffling, mulligans, and the start of a turn.

use super::{
    CardDestination, CardState, Piece, PieceId, Position, SeatId, Seats, Table, TableCounter,
    TableDeck, TablePlayer, TableZone, ZoneId,
};
use crate::model::{Redraw, Result, SeenBy, bail, error, limits};
use crate::referee::deal;

/// Cards that are dealt face down lie in rows of so many.
const FACE_DOWN_ACROSS: i16 = 3;

impl Table {
    pub(super) fn sit(&mut self, table_deck: &TableDeck) -> Result<()> {
        let seat = SeatId(self.seats.len());
        let copies: u64 = table_deck.cards.iter().map(|(_, copies)| u64::from(*copies)).sum();
        if seat.0 == SeatId::MOST || copies > limits::DECK_CARDS.into() {
            bail!("table.not-now");
        }
        for zone in &table_deck.zones {
            if self.zone_called(&zone.id, seat).is_none() {
                self.zones.push(TableZone {
                    id: zone.id.clone(),
                    name: zone.name.clone(),
                    kind: zone.kind,
                    seen_by: zone.seen_by,
                    seat: (!zone.shared).then_some(seat),
                    pieces: Vec::new(),
                });
            }
        }
        for counter in
            table_deck.counters.iter().filter(|counter| !counter.shared || seat == SeatId::FIRST)
        {
            let name = counter.name.clone();
            let start = counter.start;
            self.tallies.push(TableCounter {
                name,
                seat: (!counter.shared).then_some(seat),
                value: start,
                start,
            });
        }
        self.phases.clone_from(&table_deck.phases);
        let zone = |id| self.zone_called(id, seat).ok_or_else(|| error!("table.not-now"));
        let is_namesake = self.seats.iter().any(|other| other.name == table_deck.name);
        self.seats.push(TablePlayer {
            name: if is_namesake {
                format!("{} ({})", table_deck.name, seat.0 + 1)
            } else {
                table_deck.name.clone()
            },
            hand: zone(&table_deck.hand)?,
            deck: zone(&table_deck.deck)?,
            discards: zone(&table_deck.discards)?,
            aside: zone(&table_deck.aside)?,
            mulligans: 0,
            turns: 0,
            dealt: Vec::new(),
            turn_rules: table_deck.turn_rules.clone(),
        });
        if seat.0 == 1 {
            // The first seat had the whole area, and now keeps to its own half.
            for piece in &mut self.pieces {
                let from_edge = (Position::SPAN - piece.state.at.y) * 3 / 4;
                piece.state.at.y = Position::SPAN - from_edge.min(Position::SPAN * 9 / 20);
            }
        }
        for (card, copies) in &table_deck.cards {
            let card = Some(std::sync::Arc::new(card.clone()));
            let piece = Piece {
                card,
                owner: seat,
                is_token: false,
                state: CardState::default(),
                seen_by: Seats::default(),
            };
            self.pieces.extend(std::iter::repeat_n(piece, *copies as usize));
        }
        self.set_up(seat);
        if self.turn() == 0 {
            self.active = self.opener();
        }
        Ok(())
    }

    fn opener(&self) -> SeatId {
        self.seats().min_by_key(|&seat| self.order(seat)).unwrap_or(SeatId::FIRST)
    }

    /// A seat's position among the game's own.
    pub fn order(&self, seat: SeatId) -> usize {
        self[seat].turn_rules.order
    }

    /// The zone in which a card starts, if it is known and not in play.
    pub fn home(&self, piece: PieceId) -> Option<ZoneId> {
        self.zone_called(self[piece].card.as_ref()?.home.as_ref()?, self[piece].owner)
    }

    /// Puts a seat's cards, none of which is in any zone, where they start.
    fn set_up(&mut self, seat: SeatId) {
        for piece in (0..self.pieces.len()).map(PieceId) {
            if self[piece].owner != seat || self[piece].is_token {
                continue;
            }
            match self.home(piece) {
                Some(home) => {
                    self[piece].seen_by = self.onlookers(home);
                    self[home].pieces.push(piece);
                }
                None => self.shift(&[piece], CardDestination::Play(None), seat),
            }
        }
        self.deal_hand(seat, self[seat].turn_rules.hand);
        for zone in self.zones(seat).collect::<Vec<_>>() {
            if zone != self[seat].deck && self[zone].seen_by == SeenBy::Nobody {
                self.shuffle(zone);
            }
        }
        for (pile, count) in self[seat].turn_rules.face_down.clone() {
            let dealt = self.zone_called(&pile, seat).map(|pile| self.top(pile, count as usize));
            for piece in dealt.unwrap_or_default() {
                self.lay(piece, self.room(seat, FACE_DOWN_ACROSS), true, seat);
            }
        }
    }

    pub(super) fn deal_again(&mut self) {
        for zone in &mut self.zones {
            zone.pieces.clear();
        }
        for piece in &mut self.pieces {
            piece.state = CardState::default();
        }
        for tally in &mut self.tallies {
            tally.value = tally.start;
        }
        self.phase = 0;
        self.active = self.opener();
        for seat in self.seats() {
            self[seat].mulligans = 0;
            self[seat].turns = 0;
            self.set_up(seat);
        }
    }

    /// The ids stay where they are, and the cards move among them.
    fn rearrange(&mut self, zone: ZoneId, arrange: impl FnOnce(Vec<Piece>) -> Vec<Piece>) {
        let ids = self[zone].pieces.clone();
        let seen_by = self.onlookers(zone);
        let arranged = arrange(ids.iter().map(|&id| self[id].clone()).collect());
        for (id, piece) in ids.into_iter().zip(arranged) {
            self[id] = Piece { seen_by, ..piece };
        }
    }

    pub fn shuffle(&mut self, zone: ZoneId) {
        let mut dice = self.dice();
        self.rearrange(zone, |mut pieces| {
            dice.shuffle(&mut pieces);
            pieces
        });
    }

    fn deal_hand(&mut self, seat: SeatId, size: u32) {
        let mut dice = self.dice();
        let deck = self[seat].deck;
        let mut dealt = 0;
        self.rearrange(deck, |pieces| {
            let is_held_out = |piece: &Piece| piece.card.as_ref().is_some_and(|card| card.held_out);
            let (hand, rest) = deal(pieces, is_held_out, size, &mut dice);
            dealt = hand.len();
            [rest, hand].concat()
        });
        let hand: Vec<_> = self.top(deck, dealt).into_iter().rev().collect();
        self.shift(&hand, CardDestination::Top(self[seat].hand), seat);
        self[seat].dealt = hand;
    }

    /// The cards of the opening hand that are still in it.
    fn still_held(&self, seat: SeatId) -> Vec<PieceId> {
        let hand = &self[self[seat].hand].pieces;
        self[seat].dealt.iter().copied().filter(|piece| hand.contains(piece)).collect()
    }

    pub fn redraw(&self, seat: SeatId) -> Redraw {
        self[seat].turn_rules.redraw
    }

    /// How many cards a seat must still put on the bottom for its mulligans.
    pub fn owed(&self, seat: SeatId) -> usize {
        let TablePlayer { mulligans, turns, dealt, turn_rules, .. } = &self[seat];
        let due = if turn_rules.redraw == Redraw::Bottom && *turns == 0 {
            dealt.len().min(*mulligans as usize)
        } else {
            0
        };
        let paid =
            dealt.iter().filter(|piece| self[self[seat].deck].pieces.contains(piece)).count();
        due.saturating_sub(paid).min(self.still_held(seat).len())
    }

    /// Says why not.
    pub fn may_mulligan(&self, seat: SeatId) -> Result<()> {
        let TablePlayer { mulligans, turns, dealt, turn_rules, hand, deck, .. } = &self[seat];
        let held = self.still_held(seat);
        let has_drawn = self[*hand]
            .pieces
            .iter()
            .any(|piece| !dealt.contains(piece) && self.home(*piece) == Some(*deck));
        let keeps =
            |piece: &&PieceId| self[**piece].card.as_ref().is_some_and(|card| card.keeps_hand);
        let keepers = held.iter().filter(keeps).count() as u32;
        if turn_rules.most_mulligans == 0 {
            bail!("hands.no-mulligans");
        } else if *turns > 0 || has_drawn || held.len() < dealt.len() {
            bail!("hands.play-has-begun");
        } else if *mulligans >= turn_rules.most_mulligans {
            bail!("hands.no-more", n = turn_rules.most_mulligans);
        } else if let Some(most) = turn_rules.mulligan_at_most.filter(|&most| keepers > most) {
            bail!("hands.must-keep", n = keepers, most = most);
        }
        Ok(())
    }

    pub(super) fn mulligan(&mut self, seat: SeatId, chosen: &[PieceId]) -> Result<()> {
        self.may_mulligan(seat)?;
        self[seat].mulligans += 1;
        let held = self.still_held(seat);
        let TablePlayer { deck, hand, mulligans, .. } = self[seat].clone();
        if self.redraw(seat) == Redraw::Replace {
            if chosen.is_empty() || !chosen.iter().all(|piece| held.contains(piece)) {
                bail!("hands.choose-to-replace");
            }
            self.shift(chosen, CardDestination::Bottom(deck), seat);
            self.draw(deck, chosen.len() as u32, seat);
            self.shuffle(deck);
            let drawn =
                self[hand].pieces.iter().copied().filter(|&piece| self.home(piece) == Some(deck));
            self[seat].dealt = drawn.collect();
        } else {
            let fewer = if self.redraw(seat) == Redraw::OneFewer { mulligans } else { 0 };
            self.shift(&held, CardDestination::Top(deck), seat);
            self.deal_hand(seat, self[seat].turn_rules.hand.saturating_sub(fewer));
        }
        Ok(())
    }

    pub(super) fn next_turn(&mut self) -> Result<()> {
        let seat = if self.turn() == 0 { self.active } else { self.seat_after(self.active) };
        if let owed @ 1.. = self.owed(seat) {
            bail!("hands.owes", n = owed);
        }
        self.active = seat;
        self.phase = 0;
        self[seat].turns += 1;
        self.pieces.iter_mut().for_each(|piece| piece.state.points_at = None);
        let TablePlayer { deck, turns, turn_rules, .. } = self[seat].clone();
        if !turn_rules.stay_turned {
            self.straighten(seat);
        }
        if turn_rules.refill {
            self.draw_up_to(deck, turn_rules.hand, seat);
        } else {
            self.draw(deck, if turns == 1 { turn_rules.first_draw } else { turn_rules.draw }, seat);
        }
        Ok(())
    }
}
