//! A measurement of the house rules: what each kind of play is worth.

use super::effects::Requirement;
use super::terms::Use;
use super::*;
use crate::bot::Strategy;

use Seat::{A, B};

/// How greedy fares when it gives up one kind of play, against greedy with them all, over every
/// setup. A kind earns its use if doing without scores under a half.
pub fn worth_of_plays(setups: &[Setup], games: usize) -> Result<Vec<(String, f64)>> {
    type Ban = Box<dyn Fn(&Soccer, Move) -> bool>;
    let using = |what: Use| -> Ban {
        Box::new(move |game, choice| match choice {
            Move::Act { card, .. } => game.pool[card].attack == Some(what),
            Move::Answer { card, .. } => game.pool[card].defence == Some(what),
            _ => false,
        })
    };
    let checking = |check: Requirement| -> Ban {
        Box::new(
            move |game, choice| matches!(choice, Move::Play { card, .. } | Move::Act { card, .. } | Move::Answer { card, .. } if game.pool[card].clauses.iter().any(|clause| clause.conditions.contains(&check))),
        )
    };
    let leading = |game: &Soccer| game.sides[A].goals > game.sides[B].goals;
    let mut bans: Vec<(String, Ban)> = vec![
        ("nothing".into(), Box::new(|_, _| false)),
        ("marking".into(), Box::new(|_, choice| matches!(choice, Move::Mark { .. }))),
        (
            "acting when ahead (stalling)".into(),
            Box::new(move |game, choice| leading(game) && matches!(choice, Move::Act { .. })),
        ),
        (
            "running forward when ahead (the bus)".into(),
            Box::new(move |game, choice| {
                leading(game)
                    && matches!(choice, Move::Run { zone, .. } if zone != PitchZone::centre_back(A))
            }),
        ),
    ];
    bans.extend(
        terms::ATTACKS
            .iter()
            .chain(&terms::DEFENCES)
            .map(|&(name, what)| (name.to_owned(), using(what))),
    );
    bans.extend(
        [Requirement::ColourCheck, Requirement::SuccessCheck, Requirement::AbilityCheck]
            .map(|check| (format!("{check:?}"), checking(check))),
    );

    let pools = setups.iter().map(Soccer::prepare).collect::<Result<Vec<_>>>()?;
    let score = |banned: &Ban, seed: usize| {
        let pool = &pools[seed % pools.len()];
        let first = Seat::BOTH[seed / pools.len() % 2];
        let mut game = Soccer::start(pool, Some(first), seed as u64, &mut Log::silent());
        let mut moves = Vec::new();
        loop {
            let seat = match game.status() {
                Status::ToMove(seat) => seat,
                Status::Over(outcome) => return outcome.score(A),
            };
            moves.clear();
            game.legal(&mut moves);
            let allowed =
                moves.iter().copied().filter(|&choice| seat == B || !banned(&game, choice));
            let choice = allowed.min_by_key(|&choice| -game.rate(choice)).unwrap_or(moves[0]);
            game.apply(choice, &mut Log::silent());
        }
    };
    let mean =
        |banned: &Ban| (0..games).map(|seed| score(banned, seed)).sum::<f64>() / games as f64;
    Ok(bans.into_iter().map(|(name, banned)| (name, mean(&banned))).collect())
}
