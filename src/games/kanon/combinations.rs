//! Moves that a person makes in one go: turning every character up, and attacking a chosen front.

use super::effects::Timing;
use super::terms::Kind;
use super::{DEPTH, Kanon, LINES, Move};
use crate::model::msg;
use crate::referee::{Combination, Referee, Spot};

pub(super) fn of(game: &Kanon) -> Vec<Combination<Move>> {
    let mut legal = Vec::new();
    game.legal(&mut legal);
    let mut combinations = Vec::from_iter(turning_all_up(game, &legal));
    for choice in legal {
        if let Move::Attack { line } = choice {
            combinations.extend((0..LINES).filter_map(|against| attack(game, line, against)));
        }
    }
    combinations
}

fn turning_all_up(game: &Kanon, legal: &[Move]) -> Option<Combination<Move>> {
    let card = |choice: &Move| match *choice {
        Move::TurnUp { at } => Some(&game.pool[game.sides[game.mover()].at(at)?.card]),
        _ => None,
    };
    let is_free = |choice: &Move| {
        card(choice).is_some_and(|card| card.kind == Kind::Character && card.cost.is_empty())
    };
    let has_trigger = |choice: &Move| {
        card(choice)
            .is_some_and(|card| card.timed(|timing| *timing == Timing::TurnedUp).next().is_some())
    };
    let (triggering, mut moves): (Vec<_>, Vec<_>) =
        legal.iter().copied().filter(is_free).partition(has_trigger);
    // An effect that is set off waits for a response, and so ends the series.
    moves.extend(triggering.first());
    (moves.len() > 1).then(|| Combination {
        label: msg!("kanon.turn-all-up", n = moves.len()),
        moves,
        gesture: (None, None),
        details: Vec::new(),
    })
}

fn attack(game: &Kanon, line: u8, against: u8) -> Option<Combination<Move>> {
    let seat = game.mover();
    game.sides[seat.other()].at(against * DEPTH)?;
    Some(Combination {
        moves: vec![Move::Attack { line }, Move::Against { line: against }],
        label: msg!(
            "kanon.attack-with",
            card = game.located(seat, line * DEPTH, seat),
            other = game.located(seat.other(), against * DEPTH, seat)
        ),
        gesture: (
            Some(Spot::Field(seat, line * DEPTH)),
            Some(Spot::Field(seat.other(), against * DEPTH)),
        ),
        details: game.battle_foreseen(line, against),
    })
}
