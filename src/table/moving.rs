//! Moving cards between zones, and where they lie in play.

use super::{CardDestination, CardState, PieceId, Position, SeatId, Seats, Table, ZoneId};
use crate::model::{Result, ZoneKind, bail};

/// Cards that go wherever there is room lie in a grid of so many across.
const ACROSS: i16 = 8;
/// Between cards that come into play together.
const FAN: i16 = 70;

impl Position {
    fn moved(self, right: i16, down: i16) -> Self {
        let within = |at: i16, by| at.saturating_add(by).clamp(0, Self::SPAN);
        Self { x: within(self.x, right), y: within(self.y, down) }
    }
}

impl Table {
    /// How many cards fit one above another in the play area.
    pub fn rows(&self) -> i16 {
        if self.seats.len() > 1 { 4 } else { 3 }
    }

    /// The first free place of a seat's grid, from its own edge inwards. Once all are taken, it
    /// starts again a little to one side.
    pub(super) fn room(&self, seat: SeatId, across: i16) -> Position {
        let width = Position::SPAN / ACROSS;
        let height = Position::SPAN / self.rows();
        let rows = if self.seats.len() > 1 { self.rows() / 2 } else { self.rows() };
        let taken: Vec<_> = self[ZoneId::PLAY]
            .pieces
            .iter()
            .map(|&piece| &self[piece].state)
            .filter(|card_state| card_state.host.is_none())
            .collect();
        let places = (0..rows * across).map(|at| {
            let row = at / across;
            let column = at % across;
            Position {
                x: width / 2 + column * width,
                y: Position::SPAN - height / 2 - row * height,
            }
            .seen_from(seat)
        });
        let crowd = |place: &Position| {
            let is_near = |card_state: &&&CardState| {
                (card_state.at.x - place.x).abs() < width * 2 / 3
                    && (card_state.at.y - place.y).abs() < height * 2 / 3
            };
            taken.iter().filter(is_near).count()
        };
        let place = places.min_by_key(crowd).unwrap_or_default();
        let step = 14 * crowd(&place).min(5) as i16;
        place.moved(step, -step)
    }

    /// The cards that are attached to one, the nearest first.
    pub fn attached_to(&self, host: PieceId) -> impl DoubleEndedIterator<Item = PieceId> {
        self[ZoneId::PLAY]
            .pieces
            .iter()
            .copied()
            .filter(move |&piece| self[piece].state.host == Some(host))
    }

    /// A pile such as "Dragon Lair" may have its own "Dragon Lair Discard".
    fn discards_for(&self, piece: PieceId) -> ZoneId {
        let owner = self[piece].owner;
        let home = self[piece].card.as_ref().and_then(|card| card.home.as_deref());
        let is_its_own = |&zone: &ZoneId| {
            home.and_then(|home| self[zone].id.strip_prefix(home))
                .is_some_and(|rest| rest.starts_with("-discard"))
        };
        self.zones(owner).find(is_its_own).unwrap_or(self[owner].discards)
    }

    fn owners(&self, zone: ZoneId, piece: PieceId) -> ZoneId {
        self.zone_called(&self[zone].id, self[piece].owner).unwrap_or(zone)
    }

    fn lift(&mut self, piece: PieceId) {
        for zone in &mut self.zones {
            if let Some(at) = zone.pieces.iter().rposition(|&other| other == piece) {
                zone.pieces.remove(at);
                return;
            }
        }
    }

    /// Into a hand or a pile, at this position from its bottom.
    pub(super) fn put(&mut self, piece: PieceId, zone: ZoneId, at: usize) {
        for attached in self.attached_to(piece).collect::<Vec<_>>() {
            self[attached].state.host = None;
        }
        for at in 0..self[ZoneId::PLAY].pieces.len() {
            let other = self[ZoneId::PLAY].pieces[at];
            self[other].state.points_at.take_if(|target| *target == piece);
        }
        self.lift(piece);
        self[piece].state = CardState::default();
        if self[piece].is_token {
            return;
        }
        // The others cannot follow a card through a hand.
        let remembered =
            if self[zone].kind == ZoneKind::Hand { Seats::default() } else { self[piece].seen_by };
        self[piece].seen_by = Seats(remembered.0 | self.onlookers(zone).0);
        let pieces = &mut self[zone].pieces;
        pieces.insert(at.min(pieces.len()), piece);
    }

    /// Whoever lays a card face down sees it, unless it lay so already.
    pub(super) fn lay(&mut self, piece: PieceId, at: Position, face_down: bool, seat: SeatId) {
        let is_new = !self[ZoneId::PLAY].pieces.contains(&piece);
        if is_new {
            self[piece].state.arrival = self[ZoneId::PLAY]
                .pieces
                .iter()
                .map(|&other| self[other].state.arrival + 1)
                .max()
                .unwrap_or(0);
        }
        self.lift(piece);
        self[ZoneId::PLAY].pieces.push(piece);
        let laid = &mut self[piece];
        laid.state = CardState { at, face_down, host: None, ..std::mem::take(&mut laid.state) };
        if !face_down {
            laid.seen_by = Seats::ALL;
        } else if is_new {
            laid.seen_by = laid.seen_by.with(seat);
        }
        for attached in self.attached_to(piece).collect::<Vec<_>>() {
            self[attached].state.at = at;
        }
    }

    pub(super) fn shift(&mut self, pieces: &[PieceId], spot: CardDestination, seat: SeatId) {
        let Some(&first) = pieces.first() else { return };
        let were_in_play = self[ZoneId::PLAY].pieces.clone();
        let origin = self[first].state.at;
        for (&piece, number) in pieces.iter().zip(0_i16..i16::MAX) {
            let CardState { at, face_down, host, .. } = self[piece].state;
            match spot {
                CardDestination::Top(zone) => self.put(piece, zone, usize::MAX),
                CardDestination::Bottom(zone) => self.put(piece, zone, 0),
                CardDestination::OwnersTop(zone) => {
                    self.put(piece, self.owners(zone, piece), usize::MAX);
                }
                CardDestination::OwnersBottom(zone) => self.put(piece, self.owners(zone, piece), 0),
                CardDestination::Discards => self.put(piece, self.discards_for(piece), usize::MAX),
                CardDestination::PlaceOf(other) => match self.zone_of(other) {
                    Some(ZoneId::PLAY) => {
                        self.lay(piece, self[other].state.at.moved(FAN / 2, 0), face_down, seat);
                    }
                    Some(zone) => {
                        let at = self[zone].pieces.iter().position(|&held| held == other);
                        self.put(piece, zone, at.unwrap_or(0));
                    }
                    None => {}
                },
                // It goes with its host.
                CardDestination::Play(_) if host.is_some_and(|host| pieces.contains(&host)) => {}
                CardDestination::Play(Some(to))
                    if were_in_play.contains(&piece) && were_in_play.contains(&first) =>
                {
                    self.lay(piece, to.moved(at.x - origin.x, at.y - origin.y), face_down, seat);
                }
                CardDestination::Play(Some(to)) => {
                    self.lay(piece, to.moved(number.saturating_mul(FAN), 0), face_down, seat);
                }
                CardDestination::Play(None) => {
                    self.lay(piece, self.room(seat, ACROSS), face_down, seat);
                }
                CardDestination::FaceDown if were_in_play.contains(&piece) => {
                    self[piece].state.face_down = true;
                }
                CardDestination::FaceDown => self.lay(piece, self.room(seat, ACROSS), true, seat),
            }
        }
    }

    /// What is attached to an attached card goes to that card's host, so there are no chains.
    pub(super) fn attach(&mut self, pieces: &[PieceId], host: PieceId, seat: SeatId) -> Result<()> {
        self.in_play(&[host])?;
        let host = self[host].state.host.unwrap_or(host);
        if pieces.contains(&host) {
            bail!("table.not-now");
        }
        let theirs = pieces.iter().flat_map(|&piece| self.attached_to(piece));
        for piece in theirs.chain(pieces.iter().copied()).collect::<Vec<_>>() {
            self.shift(&[piece], CardDestination::Play(Some(self[host].state.at)), seat);
            self[piece].state.host = Some(host);
        }
        Ok(())
    }

    /// A held-out card is set aside, and another drawn in its place.
    pub(super) fn draw(&mut self, pile: ZoneId, mut count: u32, seat: SeatId) {
        for piece in self.top(pile, usize::MAX) {
            if count == 0 {
                break;
            }
            let is_held_out = self[piece].card.as_ref().is_some_and(|card| card.held_out);
            self.put(
                piece,
                if is_held_out { self[seat].aside } else { self[seat].hand },
                usize::MAX,
            );
            count -= u32::from(!is_held_out);
        }
    }

    pub(super) fn draw_up_to(&mut self, pile: ZoneId, size: u32, seat: SeatId) {
        self.draw(pile, size.saturating_sub(self[self[seat].hand].pieces.len() as u32), seat);
    }
}
