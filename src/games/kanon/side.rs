//! One player's field and piles.

use arrayvec::ArrayVec;

use super::powers::Powers;
use super::{DEPTH, LINES};
use crate::referee::{CardIndex, take};

/// Tells one stacked card from another, wherever it slides.
pub(super) type Serial = u32;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Placed {
    pub card: CardIndex,
    /// The card that it counts as this turn; normally itself.
    pub acts_as: CardIndex,
    pub face_up: bool,
    /// Added to all its values until the end of the turn.
    pub boost: i8,
    pub(super) serial: Serial,
    /// The opponent has seen its face.
    pub(super) seen: bool,
    /// An item that a battle turned up has no effect (K40).
    pub(super) inert: bool,
    pub(super) activated: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Side {
    /// The top card is last.
    pub deck: Vec<CardIndex>,
    pub hand: Vec<CardIndex>,
    pub discards: Vec<CardIndex>,
    pub lines: [ArrayVec<Placed, { DEPTH as usize }>; LINES as usize],
    pub point_pile: Vec<CardIndex>,
    /// Points given by effects.
    pub(super) granted_points: u32,
    /// Cards in hand that the opponent knows of.
    pub(super) shown: Vec<CardIndex>,
    /// Covers the powers of its face-up cards. It may keep some of cards that left this turn.
    pub(super) powers: Powers,
    pub(super) turns_finished: u32,
    pub(super) took_mulligan: bool,
    pub(super) battles: u32,
    pub(super) bonus_battles: u32,
}

impl Side {
    pub fn points(&self) -> u32 {
        self.point_pile.len() as u32 + self.granted_points
    }

    /// The card at a location: its line times [`DEPTH`], plus its depth.
    pub fn at(&self, at: u8) -> Option<&Placed> {
        self.lines.get(usize::from(at / DEPTH))?.get(usize::from(at % DEPTH))
    }

    pub(super) fn at_mut(&mut self, at: u8) -> Option<&mut Placed> {
        self.lines.get_mut(usize::from(at / DEPTH))?.get_mut(usize::from(at % DEPTH))
    }

    pub(super) fn field(&self) -> impl Iterator<Item = (u8, &Placed)> + Clone {
        (0..).zip(&self.lines).flat_map(|(line, cards)| (line * DEPTH..).zip(cards))
    }

    /// The cards that pass a test, in the order of their locations. They are first gathered as bits,
    /// since random play would mispredict a branch for each card.
    #[inline]
    pub(super) fn field_where(
        &self,
        passes: impl Fn(&Placed) -> bool,
    ) -> impl Iterator<Item = (u8, &Placed)> {
        let of_line = |cards: &[Placed]| {
            cards.iter().rfold(0_u16, |bits, placed| bits << 1 | u16::from(passes(placed)))
        };
        let mut bits = self.lines.iter().rfold(0, |bits, cards| bits << DEPTH | of_line(cards));
        std::iter::from_fn(move || {
            let at = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
            bits &= bits - 1;
            Some((at, self.at(at)?))
        })
    }

    pub(super) fn field_size(&self) -> usize {
        self.lines.iter().map(ArrayVec::len).sum()
    }

    pub(super) fn locate(&self, serial: Serial) -> Option<u8> {
        self.field().find(|(_, placed)| placed.serial == serial).map(|(at, _)| at)
    }

    /// Takes a card off the field; those behind it slide forward (K23).
    pub(super) fn lift(&mut self, at: u8) -> Option<CardIndex> {
        Some(self.lines.get_mut(usize::from(at / DEPTH))?.pop_at(usize::from(at % DEPTH))?.card)
    }

    pub(super) fn destroy(&mut self, at: u8) -> Option<CardIndex> {
        self.lift(at).inspect(|&card| self.discards.push(card))
    }

    /// Takes a card from hand in plain sight.
    pub(super) fn spend(&mut self, card: CardIndex) {
        take(&mut self.hand, card);
        take(&mut self.shown, card);
    }

    pub(super) fn discard(&mut self, card: CardIndex) {
        self.spend(card);
        self.discards.push(card);
    }
}
