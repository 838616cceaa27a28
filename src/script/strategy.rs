//! What the bots learn from a pack's scripts. They ask only about worlds that have been dealt afresh.

use super::state::{ScriptValue, Waiting};
use super::{Move, ScriptedGame};
use crate::bot::Strategy;
use crate::referee::Seat;

/// Scripts may rate in fractions.
const SCALE: f64 = 1_000.0;

impl Strategy for ScriptedGame {
    const SEARCH_MOVES: usize = 9_000;
    const HORIZON: u32 = 4;

    /// Ending a menu or a choice rates 0, and whatever else has no rating rates 1.
    fn rate(&self, choice: Move) -> i32 {
        let card =
            |number| self.state.table.piece(number).map_or(ScriptValue::Nil, ScriptValue::Card);
        let number = |_: &_, rating: Option<f64>| Ok(rating.unwrap_or(0.0));
        let rating = match (choice, &self.state.waiting) {
            (_, Waiting::Menu(seat, _)) if let Some(offer) = self.offer_of(choice) => {
                let [card, place] = offer.values();
                let action = offer.action.0;
                let usual = f64::from(!self.shared.prepared.manifest.actions[action].ends);
                self.consult(
                    |declared| declared.action_ratings[action].as_ref(),
                    &[ScriptValue::Player(*seat), card, place],
                    number,
                )
                .unwrap_or(usual)
            }
            (Move::Pick { card: at } | Move::Answer { option: at }, Waiting::Choice(asked)) => {
                let is_card = matches!(choice, Move::Pick { .. });
                let option = if is_card { card(at) } else { asked.options[at].clone() };
                let arguments = [ScriptValue::Player(asked.seat), option, asked.about.clone()];
                let question = asked.question.0;
                self.consult(
                    |declared| declared.question_ratings[question].as_ref(),
                    &arguments,
                    number,
                )
                .unwrap_or(1.0)
            }
            _ => 0.0,
        };
        (rating * SCALE).clamp(-1e9, 1e9) as i32
    }

    fn progress(&self) -> u32 {
        self.state.turn
    }

    fn prospects(&self, seat: Seat) -> f64 {
        let standing = |seat| {
            let number = |_: &_, standing: f64| Ok(standing);
            self.consult(
                |declared| declared.standing.as_ref(),
                &[ScriptValue::Player(seat)],
                number,
            )
        };
        let lead = standing(seat).unwrap_or(0.0) - standing(seat.other()).unwrap_or(0.0);
        if lead.is_finite() { 0.5 + 0.5 * lead / (1.0 + lead.abs()) } else { 0.5 }
    }
}
