//! A measurement of the house rules: what each kind of play is worth.

use super::effects::Condition;
use super::terms::Use;
use super::*;
use crate::bot::Strategy;
use crate::referee::{Opponent, Options};
use crate::testing::{built_in, legal};
use Seat::{A, B};

/// How greedy fares when it gives up one kind of play, against greedy with them all, over every
/// pair of starter decks. A kind earns its use if doing without scores under a half.
#[test]
#[ignore = "a measurement; run with --release --nocapture"]
fn soak_what_each_kind_of_play_is_worth() {
    type Ban = Box<dyn Fn(&Soccer, Move) -> bool>;
    let using = |what: Use| -> Ban {
        Box::new(move |game, choice| match choice {
            Move::Act { card, .. } => game.pool[card].attack == Some(what),
            Move::Answer { card, .. } => game.pool[card].defence == Some(what),
            _ => false,
        })
    };
    let checking = |check: Condition| -> Ban {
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
                    && matches!(choice, Move::Run { zone, .. } if zone != Zone::centre_back(A))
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
        [Condition::ColourCheck, Condition::SuccessCheck, Condition::AbilityCheck]
            .map(|check| (format!("{check:?}"), checking(check))),
    );

    let (cards, decks) = built_in("superstar-soccer", "");
    let pairs = decks.iter().flat_map(|one| decks.iter().map(move |other| (one, other)));
    let pools: Vec<_> = pairs
        .map(|(one, other)| {
            Soccer::prepare(
                &Setup::new(
                    &legal(one, &cards),
                    Opponent::Deck(&legal(other, &cards)),
                    Options::default(),
                )
                .unwrap(),
            )
            .unwrap()
        })
        .collect();
    for (name, banned) in bans {
        let score = |seed: usize| {
            let (mut game, mut moves) = (
                Soccer::start(
                    &pools[seed % 16],
                    Some(Seat::BOTH[seed / 16 % 2]),
                    seed as u64,
                    &mut Log::silent(),
                ),
                Vec::new(),
            );
            while let Status::ToMove(seat) = game.status() {
                moves.clear();
                game.legal(&mut moves);
                let choice = moves
                    .iter()
                    .copied()
                    .filter(|&choice| seat == B || !banned(&game, choice))
                    .min_by_key(|&choice| -game.rate(choice));
                game.apply(choice.unwrap(), &mut Log::silent());
            }
            game.outcome.unwrap().score(A)
        };
        println!("without {name}: {:.1}%", (0..6400).map(score).sum::<f64>() / 64.0);
    }
}
