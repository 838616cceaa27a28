//! What the rest of the program needs of the referee, besides its state machine.

use std::sync::Arc;

use super::description::DESCRIPTION;
use super::{Soccer, effects, lineup};
use crate::host::Playable;
use crate::model::{Card, Catalogue, Deck, Game, Placement, Result, Text};
use crate::referee::{CardIndex, Description, Seat, plant};

impl Playable for Soccer {
    fn give_hand(&mut self, seat: Seat, hand: &[CardIndex]) {
        let side = &mut self.sides[seat];
        plant(hand, &mut side.hand, &mut side.deck, &mut self.dice);
    }

    fn description(_: &Game) -> Arc<Description> {
        Arc::clone(&DESCRIPTION)
    }

    fn check_effect(card: &Card, cards: &Catalogue) -> Result<()> {
        effects::check_effect(card, cards)
    }

    fn suggest_lineup(deck: &Deck, cards: &Catalogue) -> Vec<Placement> {
        lineup::suggest_lineup(deck, cards)
    }

    fn lineup_fault(deck: &Deck, cards: &Catalogue) -> Option<Text> {
        lineup::fault(deck, cards)
    }
}
