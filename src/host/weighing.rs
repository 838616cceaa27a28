//! Looking ahead for a person, with only what that person knows.

use super::MoveWeight;
use crate::model::Dice;
use crate::referee::{Log, Narrator, Seat, Status, View};

/// A move is fatal only if it loses in all of so many guesses at the hidden cards.
const GUESSES: usize = 6;
/// The positions looked at in each. Picking seven cards of ten has far too many orders to try.
const POSITIONS: usize = 150;

fn after<R: Narrator>(world: &R, choice: R::Move) -> R {
    let mut next = world.clone();
    next.apply(choice, &mut Log::silent());
    next
}

/// Whether the game is lost, however the seat finishes what it has begun.
fn is_lost<R: Narrator>(world: &R, seat: Seat, left: &mut usize) -> bool {
    match world.status() {
        Status::Over(outcome) => outcome.winner == Some(seat.other()),
        Status::ToMove(mover) if mover == seat && *left > 0 => {
            *left -= 1;
            let mut legal = Vec::new();
            world.legal(&mut legal);
            (world.is_midway() || legal.len() == 1)
                && legal.into_iter().all(|choice| is_lost(&after(world, choice), seat, left))
        }
        Status::ToMove(_) => false,
    }
}

pub fn weigh<R: Narrator>(view: &View<R>, choice: R::Move) -> MoveWeight {
    let next = after(view.world(), choice);
    let mut dice = Dice::new(1);
    let mut guesses = (0..GUESSES).map(|_| after(&view.sample(&mut dice), choice));
    let loses = |world: &R| {
        let mut left = POSITIONS;
        is_lost(world, view.seat(), &mut left)
    };
    if loses(&next) && guesses.all(|guess| loses(&guess)) {
        MoveWeight::Fatal
    } else if next.is_midway() {
        MoveWeight::Part
    } else {
        MoveWeight::Whole
    }
}
