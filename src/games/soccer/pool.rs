//! The cards and options of one match, in the form that play needs.

use super::cards::{Definition, define};
use super::{Footballer, lineup};
use crate::games::CardReader;
use crate::model::{Result, Text};
use crate::referee::{CardIndex, Seat, Setup};

#[derive(Debug)]
pub struct CardPool {
    cards: Vec<Definition>,
    names: [Text; 2],
    pub decks: [Vec<CardIndex>; 2],
    pub teams: [Vec<Footballer>; 2],
    /// The skill that beats the goldfish, if side B is one.
    pub goldfish_skill: Option<i32>,
    pub by_hand: [bool; 2],
    pub marker_needs_one: bool,
    pub exact_half_time_hand: bool,
    pub attacks_face_down: bool,
    pub cross_bonus: i32,
}

impl std::ops::Index<CardIndex> for CardPool {
    type Output = Definition;

    fn index(&self, card: CardIndex) -> &Definition {
        &self.cards[card.index()]
    }
}

impl CardPool {
    pub fn new(setup: &Setup) -> Result<Self> {
        let catalogue = setup.catalogue();
        let mut cards = Vec::new();
        let mut gaps = Vec::new();
        for row in catalogue.rows() {
            let mut reader = CardReader::new(&catalogue, row);
            cards.push(define(&catalogue, row, &mut reader)?);
            gaps.push(reader.gaps());
        }
        Setup::require_known(gaps)?;
        let option = |at: usize| setup.options.value(&super::description::DESCRIPTION.options[at]);
        Ok(Self {
            teams: [lineup::team(setup, Seat::A, &cards)?, lineup::team(setup, Seat::B, &cards)?],
            cards,
            names: setup.names(),
            decks: Seat::BOTH.map(|seat| setup.section(seat, "deck").to_vec()),
            goldfish_skill: option(1).parse().ok().filter(|_| setup.goldfish),
            by_hand: setup.by_hand,
            marker_needs_one: option(0) == "one",
            exact_half_time_hand: option(2) == "exact",
            attacks_face_down: option(3) == "face-down",
            cross_bonus: option(4).parse().unwrap_or(0),
        })
    }

    pub fn name(&self, seat: Seat) -> Text {
        self.names[seat].clone()
    }

    #[inline]
    pub fn is_goldfish(&self, seat: Seat) -> bool {
        seat == Seat::B && self.goldfish_skill.is_some()
    }
}
