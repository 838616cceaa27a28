//! What the rest of the program needs of the referee, besides its state machine.

use std::sync::Arc;

use super::description::DESCRIPTION;
use super::{Soccer, effects, lineup};
use crate::effect::{EffectLanguage, Language};
use crate::host::Playable;
use crate::model::{Catalogue, Deck, Game, Placement, Text};
use crate::referee::{CardIndex, Description, Seat, plant};

impl Playable for Soccer {
    const EFFECTS: Option<&'static dyn EffectLanguage> = Some(&Language::<effects::Grammar>::NEW);

    fn give_hand(&mut self, seat: Seat, hand: &[CardIndex]) {
        let side = &mut self.sides[seat];
        plant(hand, &mut side.hand, &mut side.deck, &mut self.dice);
    }

    fn description(_: &Game) -> Arc<Description> {
        Arc::clone(&DESCRIPTION)
    }

    fn suggest_lineup(deck: &Deck, cards: &Catalogue) -> Vec<Placement> {
        lineup::suggest_lineup(deck, cards)
    }

    fn lineup_fault(deck: &Deck, cards: &Catalogue) -> Option<Text> {
        lineup::fault(deck, cards)
    }
}
