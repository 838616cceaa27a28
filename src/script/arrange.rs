//! Putting the cards where a scene wants them.

use super::bindings::zones_of;
use super::prepared::Prepared;
use super::state::{ScriptState, Waiting};
use crate::referee::{ArrangedCard, Arrangement, Seat};
use crate::table::{PieceId, PileEnd, ZoneId};

impl ScriptState {
    /// The open menu is then made again. An entry that fits no card or zone is passed over.
    pub fn arrange(&mut self, arrangement: &Arrangement, prepared: &Prepared) {
        let mut unplaced = self.gather_into_piles();
        for wanted in &arrangement.cards {
            let is_its = |&piece: &PieceId| {
                self.owner(piece) == wanted.owner
                    && prepared.lines[self.table.line(piece)].card() == Some(wanted.card)
            };
            if let Some(at) = unplaced.iter().position(is_its) {
                self.put(unplaced.remove(at), wanted, prepared);
            }
        }
        // What is left lies under the cards that were listed.
        for piece in unplaced {
            if let Some(home) = self.table.home(piece) {
                self.table.relocate(piece, home, PileEnd::Bottom);
            }
        }
        for seat in Seat::BOTH {
            for (name, &value) in &arrangement.counters[seat] {
                self.table.set_tally(seat.into(), name, value);
            }
        }
        self.is_arranged = true;
        self.waiting = Waiting::Nothing;
    }

    /// Returns the cards to the piles in which they start, unseen, and gives them all.
    fn gather_into_piles(&mut self) -> Vec<PieceId> {
        let pieces = (0..).map_while(|number| self.table.piece(number));
        let homes: Vec<_> = pieces
            .filter(|&piece| !self.table[piece].is_token)
            .filter_map(|piece| Some((piece, self.table.home(piece)?)))
            .collect();
        let mut piles = Vec::new();
        for &(piece, home) in &homes {
            self.forget(piece);
            self.table.relocate(piece, home, PileEnd::Top);
            piles.extend((!piles.contains(&home)).then_some(home));
        }
        for pile in piles {
            self.shuffle(pile);
        }
        homes.into_iter().map(|(piece, _)| piece).collect()
    }

    fn put(&mut self, piece: PieceId, wanted: &ArrangedCard, prepared: &Prepared) {
        let place = prepared.manifest.grid.named(wanted.owner, &wanted.zone);
        let named =
            zones_of(&self.table, wanted.owner).into_iter().rfind(|(name, _)| *name == wanted.zone);
        match place.map(|_| ZoneId::PLAY).or(named.map(|(_, zone)| zone)) {
            Some(ZoneId::PLAY) => {
                self.table.put_in_play(piece, wanted.is_face_down);
                self.table.show(piece, wanted.owner.into());
                let lying = &mut self.table[piece].state;
                lying.turned = wanted.is_turned;
                lying.counters.clone_from(&wanted.counters);
                // A place's cards are listed from the top too.
                self.placed.splice(..0, place.map(|place| (piece, place)));
            }
            Some(zone) => self.table.relocate(piece, zone, PileEnd::Bottom),
            None => {}
        }
    }
}
