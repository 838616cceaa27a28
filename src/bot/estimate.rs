//! How good each of a few moves looks, in numbers that a person can be shown.

use super::{Strategy, greedy};
use crate::model::Dice;
use crate::referee::{Log, Seat, Status, View};

/// The best-rated moves that are estimated.
const WIDTH: usize = 6;
/// However long the playouts are.
const FEWEST_WORLDS: u32 = 8;

#[derive(Debug, Clone, Copy)]
pub struct MoveEstimate<M> {
    pub choice: M,
    /// How well the game would stand, from 0 for lost to 1 for won.
    pub prospects: f64,
}

/// The moves that are worth estimating, the best-rated first.
pub fn candidates<R: Strategy>(view: &View<R>, legal: &[R::Move]) -> Vec<R::Move> {
    let mut moves = legal.to_vec();
    super::search::keep_best_rated(view.world(), &mut moves, WIDTH);
    moves
}

/// Plays every move on in the same guesses at the hidden cards, so that luck cancels between them.
/// `effort` is the work to spend, in decisions of `search`.
pub fn estimate<R: Strategy>(
    view: &View<R>,
    moves: &[R::Move],
    effort: usize,
    dice: &mut Dice,
) -> Vec<MoveEstimate<R::Move>> {
    let mut estimates: Vec<_> =
        moves.iter().map(|&choice| MoveEstimate { choice, prospects: 0.0 }).collect();
    let mut moves_made = 0;
    let mut worlds = 0;
    while !moves.is_empty() && (moves_made < effort * R::SEARCH_MOVES || worlds < FEWEST_WORLDS) {
        let world = view.sample(dice);
        for estimate in &mut estimates {
            estimate.prospects +=
                play_on(world.clone(), estimate.choice, view.seat(), &mut moves_made);
        }
        worlds += 1;
    }
    for estimate in &mut estimates {
        estimate.prospects /= f64::from(worlds);
    }
    estimates
}

fn play_on<R: Strategy>(
    mut world: R,
    mut choice: R::Move,
    seat: Seat,
    moves_made: &mut usize,
) -> f64 {
    let horizon = world.progress() + R::HORIZON;
    let mut legal = Vec::new();
    loop {
        world.apply(choice, &mut Log::silent());
        *moves_made += 1;
        match world.status() {
            Status::Over(outcome) => return outcome.score(seat),
            Status::ToMove(_) if world.progress() >= horizon => return world.prospects(seat),
            Status::ToMove(_) => {}
        }
        legal.clear();
        world.legal(&mut legal);
        choice = greedy(&world, &legal);
    }
}
