//! What a referee does at a table. It sees every card, and keeps track of who else has.

use std::sync::Arc;

use super::{
    CardIdentity, PieceId, Position, SeatId, Seats, Table, TableCounter, TableDeck, ZoneId,
};
use crate::model::{Dice, Label, Result, ZoneKind};
use crate::referee;

/// Where a card came from, for a referee.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CardOrigin {
    /// The first line that starts in the same zone. Only such cards can be mistaken for one another.
    pile: usize,
    /// Its position among the lines of all the decks.
    line: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PileEnd {
    Top,
    Bottom,
}

impl From<referee::Seat> for SeatId {
    fn from(seat: referee::Seat) -> Self {
        Self(seat as usize)
    }
}

impl From<PieceId> for usize {
    fn from(piece: PieceId) -> Self {
        piece.0
    }
}

impl Table {
    /// A table from which any number of games can be [restarted](Self::restarted).
    pub fn with_decks(table_decks: impl IntoIterator<Item = TableDeck>) -> Result<Self> {
        let mut table = Self::empty(0);
        let mut first = 0;
        for mut table_deck in table_decks {
            let homes: Vec<_> =
                table_deck.cards.iter().map(|(card, _)| card.home.clone()).collect();
            for (at, (card, _)) in table_deck.cards.iter_mut().enumerate() {
                let pile = homes.iter().position(|home| *home == card.home).unwrap_or(at);
                card.origin = CardOrigin { pile: first + pile, line: first + at };
            }
            first += table_deck.cards.len();
            table.sit(&table_deck)?;
        }
        Ok(table)
    }

    /// Shuffled and dealt afresh.
    pub fn restarted(&self, seed: u64) -> Self {
        let mut table = Self { seed, throws: 0, ..self.clone() };
        table.deal_again();
        table
    }

    /// Exchanges a seat's hand for the cards of its deck that `is_wanted` takes, one by one.
    pub fn plant(&mut self, seat: SeatId, mut is_wanted: impl FnMut(usize) -> bool) {
        let hand = self[seat].hand;
        let deck = self[seat].deck;
        for piece in self[seat].dealt.clone() {
            self.put(piece, deck, usize::MAX);
        }
        for piece in self[deck].pieces.clone() {
            if is_wanted(self.line(piece)) {
                self.put(piece, hand, usize::MAX);
            }
        }
        self.shuffle(deck);
    }

    pub fn piece(&self, number: usize) -> Option<PieceId> {
        (number < self.pieces.len()).then_some(PieceId(number))
    }

    /// The line of the decks that a card is a copy of.
    pub fn line(&self, piece: PieceId) -> usize {
        self[piece].card.as_ref().map_or(0, |card| card.origin.line)
    }

    pub fn is_seen_by_all(&self, piece: PieceId) -> bool {
        self.seats().all(|seat| self.is_seen(piece, seat))
    }

    pub fn show(&mut self, piece: PieceId, seat: SeatId) {
        self[piece].seen_by = self[piece].seen_by.with(seat);
    }

    /// Only the cards that every seat has seen are still known.
    pub fn hide_private_cards(&mut self) {
        for piece in (0..self.pieces.len()).map(PieceId) {
            if !self.is_seen_by_all(piece) {
                self[piece].seen_by = Seats::default();
            }
        }
    }

    /// Only its owner still knows a card, and whoever can see all of its zone.
    pub fn hide_from_others(&mut self, piece: PieceId, zone: ZoneId) {
        let owner = Seats::default().with(self[piece].owner);
        self[piece].seen_by = Seats(self[piece].seen_by.0 & owner.0 | self.onlookers(zone).0);
    }

    /// Into a hand or a pile. Whoever knew the card still does, unless it left a hand unseen: then
    /// the others cannot tell which of that hand's cards has gone.
    pub fn relocate(&mut self, piece: PieceId, zone: ZoneId, end: PileEnd) {
        if self.onlookers(zone) != Seats::ALL {
            self.leave_unseen(piece);
        }
        let known = self[piece].seen_by;
        self.put(piece, zone, if end == PileEnd::Top { usize::MAX } else { 0 });
        self[piece].seen_by.0 |= known.0;
    }

    pub fn put_in_play(&mut self, piece: PieceId, face_down: bool) {
        let known = if face_down { self.leave_unseen(piece) } else { Seats::ALL };
        self.lay(piece, Position::default(), face_down, self[piece].owner);
        self[piece].seen_by = known;
    }

    /// Gives the seats that still know the card.
    fn leave_unseen(&mut self, piece: PieceId) -> Seats {
        if let Some(hand) = self.zone_of(piece).filter(|&zone| self[zone].kind == ZoneKind::Hand) {
            for held in self[hand].pieces.clone() {
                self[held].seen_by = self.onlookers(hand);
            }
        }
        self[piece].seen_by
    }

    /// A likeness of a card that everybody sees, and that is in no zone.
    pub fn reminder_of(&mut self, piece: PieceId, owner: SeatId) -> PieceId {
        self.add_token(self[piece].card.clone(), owner)
    }

    /// A token that is in no zone yet. Its line is one that no deck has.
    pub fn token_of_line(&mut self, name: Label, line: usize, owner: SeatId) -> PieceId {
        let card = CardIdentity {
            name,
            origin: CardOrigin { pile: line, line },
            ..CardIdentity::default()
        };
        self.add_token(Some(card.into()), owner)
    }

    /// A seat's counter, if the game has one by that name or it has been used.
    pub fn tally(&self, seat: SeatId, name: &str) -> Option<i32> {
        self.tally_called(seat, name).map(|at| self.tallies[at].value)
    }

    fn tally_called(&self, seat: SeatId, name: &str) -> Option<usize> {
        self.tallies(seat).find(|(_, tally)| tally.name.en == name).map(|(at, _)| at)
    }

    pub fn set_tally(&mut self, seat: SeatId, name: &str, value: i32) {
        match self.tally_called(seat, name) {
            Some(at) => self.tallies[at].value = value,
            None => {
                self.tallies.push(TableCounter {
                    name: Label::new(name),
                    seat: Some(seat),
                    value,
                    start: 0,
                });
            }
        }
    }

    /// Makes it this seat's turn, and does nothing else.
    pub fn hand_turn_to(&mut self, seat: SeatId) {
        self.active = seat;
        self[seat].turns += 1;
    }

    /// From 1 to `sides`.
    pub fn roll(&mut self, sides: u32) -> u32 {
        self.dice().below(sides as usize) as u32 + 1
    }

    /// Deals afresh the cards that a seat has not seen, and the luck to come. The result depends
    /// only on what that seat knows, and on `dice`.
    pub fn redeal(&mut self, seat: SeatId, dice: &mut Dice) {
        let mut places = Vec::with_capacity(self.pieces.len());
        let mut cards: Vec<Arc<CardIdentity>> = Vec::with_capacity(self.pieces.len());
        for (at, piece) in self.pieces.iter_mut().enumerate() {
            if let Some(card) = piece.card.take_if(|_| !piece.seen_by.has(seat)) {
                places.push((card.origin.pile, at));
                cards.push(card);
            }
        }
        places.sort_unstable();
        cards.sort_unstable_by_key(|card| card.origin);
        for pile in cards.chunk_by_mut(|one, other| one.origin.pile == other.origin.pile) {
            dice.shuffle(pile);
        }
        for ((_, at), card) in places.into_iter().zip(cards) {
            self.pieces[at].card = Some(card);
        }
        self.seed = dice.seed();
    }
}
