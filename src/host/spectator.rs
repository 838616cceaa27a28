//! The board of somebody who only watches.

use crate::referee::Seat;
use crate::referee::board::{Board, BoardField};

/// From both seats' boards. Each side is shown as the other seat sees it.
pub fn board([mut board, other]: [Board; 2]) -> Board {
    let [side_of_a, _] = other.players;
    board.players[Seat::A] = side_of_a;
    board.hand.clear();
    match (&mut board.field, other.field) {
        (BoardField::Lines(lines), BoardField::Lines(theirs)) => {
            for (line, [side_of_a, _]) in lines.lines.iter_mut().zip(theirs.lines) {
                line[Seat::A] = side_of_a;
            }
        }
        (BoardField::Rows(rows), BoardField::Rows(theirs)) => {
            let [side_of_a, _] = theirs.in_play;
            rows.in_play[Seat::A] = side_of_a;
        }
        (BoardField::Pitch(pitch), BoardField::Pitch(theirs)) => {
            // A zone has the same spot from either end.
            pitch.arrow.take_if(|arrow| Some(*arrow) != theirs.arrow);
            pitch.actor.take_if(|actor| Some(*actor) != theirs.actor);
        }
        _ => {}
    }
    board.contest = board.contest.zip(other.contest).map(|(mut contest, theirs)| {
        contest.reasons.retain(|reason| theirs.reasons.contains(reason));
        for (side, as_they_see_it) in contest.sides.iter_mut().zip(theirs.sides) {
            let is_ahead = side.is_ahead && as_they_see_it.is_ahead;
            if side.seat == Seat::A {
                *side = as_they_see_it;
            }
            side.is_ahead = is_ahead;
        }
        contest
    });
    board
}
