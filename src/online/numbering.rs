//! The numbers by which one person knows cards, pieces and moves.
//!
//! The referee's own would tell of the other's deck, and let a card be followed through a hand.

use super::parts::{HasParts, Part, renumber_text};
use crate::host::{Hint, SeatView};
use crate::referee::{CardIndex, Gesture, Spot};

#[derive(Default)]
pub struct Numbering {
    /// The referee's cards, in the order in which this person has been shown them.
    cards: Vec<CardIndex>,
    /// These two are of the latest view only.
    pieces: Vec<usize>,
    notations: Vec<String>,
}

fn number_in<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    known.iter().position(|other| *other == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    })
}

impl Numbering {
    pub fn cards(&self) -> &[CardIndex] {
        &self.cards
    }

    pub fn renumber(&mut self, parts: &mut impl HasParts) {
        let Self { cards, pieces, .. } = self;
        let mut shown = |card| CardIndex(number_in(cards, card) as u16);
        parts.visit(&mut |part| match part {
            Part::Card(card) | Part::Spot(Spot::Hand(card)) => *card = shown(*card),
            Part::Spot(Spot::Piece(piece)) => *piece = number_in(pieces, *piece),
            Part::Text(text) => renumber_text(text, &mut shown),
            Part::Spot(_) | Part::Count(_) | Part::Share(_) => {}
        });
    }

    pub fn renumber_view(&mut self, view: &mut SeatView) {
        self.pieces.clear();
        self.renumber(view);
        let offers = view.offers.iter_mut().enumerate();
        self.notations = offers
            .map(|(at, offer)| std::mem::replace(&mut offer.notation, at.to_string()))
            .collect();
    }

    pub fn renumber_hint(&mut self, hint: &mut Hint) {
        self.renumber(hint);
        for rated in [&mut hint.best].into_iter().chain(&mut hint.runners_up) {
            rated.notation =
                self.offer_of(&rated.notation).map(|at| at.to_string()).unwrap_or_default();
        }
    }

    fn offer_of(&self, notation: &str) -> Option<usize> {
        self.notations.iter().position(|known| known == notation)
    }

    /// The referee's own, for an offer of the latest view.
    pub fn notation(&self, offer: usize) -> Option<&String> {
        self.notations.get(offer)
    }

    /// None if it names what this person has not been shown.
    pub fn true_gesture(&self, (from, to): Gesture) -> Option<Gesture> {
        let of_referee = |spot: Option<Spot>| match spot {
            Some(Spot::Hand(card)) => {
                self.cards.get(card.index()).map(|&card| Some(Spot::Hand(card)))
            }
            Some(Spot::Piece(piece)) => {
                self.pieces.get(piece).map(|&piece| Some(Spot::Piece(piece)))
            }
            other => Some(other),
        };
        of_referee(from).zip(of_referee(to))
    }
}
