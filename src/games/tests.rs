//! What must hold of any referee, over seeded random legal decks.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Engine, Playable};
use crate::bot;
use crate::model::{CardRef, Catalogue, Deck, Dice};
use crate::referee::{
    CardId, Log, Opponent, Options, Player, Referee, Replay, Seat, Setup, Status, Table, View,
};
use crate::rules::{LegalDeck, Rulebook, Stock};
use crate::testing::{built_in, legal};

/// What a referee lets its tests see.
pub(super) trait Inspect: Playable {
    const GAME: &str;

    /// Every card that a side brought, wherever it now is.
    fn cards_of(&self, seat: Seat) -> Vec<CardId>;

    /// Changes cards that `seat` cannot see, by other means than `redeal`.
    fn disturb(&mut self, seat: Seat);
}

/// A position laid out by hand.
pub(super) struct Scene<R> {
    pub game: R,
    pub setup: Setup,
}

impl<R: Referee> Scene<R> {
    pub fn id(&self, name: &str) -> CardId {
        CardId(self.setup.cards.iter().position(|card| card.name == name).expect(name) as u16)
    }

    /// A move in notation, with `<Name>` for a card.
    pub fn read(&self, text: &str) -> R::Move {
        let part = |(at, part): (usize, &str)| {
            if at % 2 == 1 { self.id(part).0.to_string() } else { part.into() }
        };
        text.split(['<', '>']).enumerate().map(part).collect::<String>().parse().ok().expect(text)
    }

    pub fn can(&self, text: &str) -> bool {
        let mut moves = Vec::new();
        self.game.legal(&mut moves);
        moves.contains(&self.read(text))
    }

    /// Makes moves that have `;` between them, each of which must be legal.
    pub fn play(mut self, moves: &str) -> Self {
        for text in moves.split(';') {
            assert!(self.can(text), "{text} is not legal");
            self.game.apply(self.read(text), &mut Log::kept());
        }
        self
    }
}

/// Random cards, mended into a legal deck. Some are as small as the rules allow.
fn random_deck(cards: &Arc<Catalogue>, dice: &mut Dice) -> LegalDeck {
    let (stock, mut deck) = (Stock::default(), Deck::new(&cards.game.id, "Random"));
    let offer: Vec<_> = stock
        .offer(cards)
        .filter(|&row| Stock::is_complete(cards, row))
        .chain(cards.rows().filter(|&row| {
            ["61", "73", "91", "92", "109", "127", "163"].contains(&cards.number(row))
        }))
        .collect();
    for _ in 0..[0, 12, 40][dice.below(3)] {
        let card = CardRef::named(cards.name(*dice.pick(&offer).unwrap()));
        let section = crate::exchange::deck::section_for(&card, cards).unwrap().id.clone();
        deck.add(&section, card, 1 + dice.below(2) as u32).unwrap();
    }
    deck.apply(
        &Rulebook::of(cards).unwrap().formats()[0].repair(&deck, cards, stock).unwrap().edits,
    )
    .unwrap();
    legal(&deck, cards)
}

fn random_setup<R: Inspect>(cards: &Arc<Catalogue>, seed: u64) -> Setup {
    let (mut dice, mut options) = (Dice::new(seed), Options::default());
    for spec in R::OPTIONS {
        options.set(R::OPTIONS, spec.id, dice.pick(spec.values).unwrap().0).unwrap();
    }
    let (one, other) = (random_deck(cards, &mut dice), random_deck(cards, &mut dice));
    Setup::new(
        &one,
        if seed % 5 == 4 { Opponent::Goldfish } else { Opponent::Deck(&other) },
        options,
    )
    .unwrap()
}

fn assert_conserved<R: Inspect>(game: &R, setup: &Setup) {
    for seat in Seat::BOTH.into_iter().filter(|&seat| !setup.goldfish || seat == Seat::A) {
        let (mut now, mut brought) = (
            game.cards_of(seat),
            setup.decks[seat]
                .sections
                .iter()
                .filter(|section| section.0 != "spare")
                .flat_map(|section| section.1.clone())
                .collect::<Vec<_>>(),
        );
        now.sort();
        brought.sort();
        assert_eq!(now, brought);
    }
}

fn assert_sound<R: Inspect>() {
    let (cards, _) = built_in(R::GAME, "");
    for seed in 0..10 {
        let (setup, mut dice) = (random_setup::<R>(&cards, seed), Dice::new(seed));
        let (mut table, mut earlier) =
            (Table::<R>::new(setup.clone(), [Player::Random; 2], None, seed).unwrap(), Vec::new());
        while let Status::ToMove(seat) = table.game().status() {
            assert!(table.moves_made() < 20_000, "the game does not end");
            let (before, legal) = (table.game().clone(), table.legal());
            for &choice in &legal {
                assert!(choice.to_string().parse::<R::Move>().is_ok_and(|read| read == choice));
                assert!(!before.describe(choice).to_string().is_empty());
                let mut after = before.clone();
                after.apply(choice, &mut Log::silent());
                (dice.below(8) == 0).then(|| assert_conserved(&after, &setup));
            }
            if let Some(&stale) = dice.pick(&earlier).filter(|stale| !legal.contains(stale)) {
                assert!(!table.play(stale).unwrap_err().rule.is_empty());
                assert_eq!(*table.game(), before);
            }

            let mut disturbed = before.clone();
            disturbed.disturb(seat);
            let views = [&before, &disturbed].map(|game| View::of(game, seat));
            assert_eq!(views[0], views[1], "a view depends on hidden cards");
            assert_eq!(views[0].world().picture(seat), before.picture(seat));
            let (sample, mut still_legal) = (views[0].sample(&mut dice), Vec::new());
            sample.legal(&mut still_legal);
            assert_eq!(still_legal, legal);
            assert_conserved(&sample, &setup);
            let thinker =
                if table.moves_made() % 150 == 40 { Player::Search } else { Player::Greedy };
            let [one, other] =
                views.map(|view| bot::choose(thinker, || view, &legal, &mut Dice::new(1)));
            assert_eq!(one, other);

            let choice = if seed % 2 == 0 { *dice.pick(&legal).unwrap() } else { one };
            table.play(choice).unwrap();
            earlier.extend(dice.pick(&legal));
        }
        assert_conserved(table.game(), &setup);
        assert!(table.legal().is_empty());
        let replay = Replay::read(&table.replay().to_json()).unwrap();
        assert_eq!(Table::<R>::resume(&replay).unwrap().game(), table.game());
        assert_eq!(replay.log, table.log());
    }
}

#[test]
fn kanon_is_sound() {
    assert_sound::<super::Kanon>();
}

#[test]
fn soccer_is_sound() {
    assert_sound::<super::Soccer>();
}

/// A replay saved by this format version must keep verifying, and tell the same story. After a
/// deliberate change of the rules, raise `RULES_VERSION` and see `tests/fixtures/README.md`.
#[test]
fn golden_playthroughs_still_verify() {
    for json in [
        include_str!("../../tests/fixtures/kanon.replay.json"),
        include_str!("../../tests/fixtures/superstar-soccer.replay.json"),
    ] {
        let replay = Replay::read(json).unwrap();
        let session = Engine::verify(&replay).unwrap();
        assert!(matches!(session.status(), Status::Over(_)));
        assert_eq!(session.log(), replay.log);
    }
}

#[test]
fn a_doctored_replay_does_not_verify() {
    let mut replay = Replay::read(include_str!("../../tests/fixtures/kanon.replay.json")).unwrap();
    replay.seed += 1;
    assert!(Engine::verify(&replay).is_err());
}

#[test]
fn greedy_beats_random_in_both_games() {
    for game in ["kanon", "superstar-soccer"] {
        let (cards, decks) = built_in(game, "");
        let deck = legal(&decks[1], &cards);
        let arena = Engine::of(&cards.game)
            .unwrap()
            .arena(&Setup::new(&deck, Opponent::Deck(&deck), Options::default()).unwrap())
            .unwrap();
        let score: f64 = (0..40)
            .map(|seed| {
                arena([Player::Greedy, Player::Random], Seat::BOTH[seed % 2], seed as u64)
                    .outcome
                    .score(Seat::A)
            })
            .sum();
        assert!(score >= 36.0, "{game}: {score} of 40");
    }
}

#[test]
fn every_rule_in_a_guide_has_a_test_and_a_translation() {
    let tests = [
        include_str!("kanon/tests.rs"),
        include_str!("soccer/tests.rs"),
        include_str!("../rules/tests/mod.rs"),
    ]
    .concat();
    let names: Vec<_> = tests
        .lines()
        .filter_map(|line| line.strip_prefix("fn "))
        .flat_map(|name| name.split('_'))
        .collect();
    for engine in [Engine::Kanon, Engine::Soccer] {
        let ids = engine.rules().map(|page| {
            page.lines()
                .filter_map(|line| Some(line.strip_prefix("| ")?.split_once(' ')?.0))
                .filter(|id| id.ends_with(char::is_numeric))
                .collect::<Vec<_>>()
        });
        assert!(ids[0].len() > 30);
        assert_eq!(ids[0], ids[1]);
        for id in &ids[0] {
            assert!(names.contains(&id.to_lowercase().as_str()), "no test names {id}");
        }
    }
}

#[test]
fn every_documented_effect_reads() {
    for game in ["kanon", "superstar-soccer"] {
        let (cards, _) = built_in(game, "");
        for effect in
            crate::testing::examples(include_str!("../../docs/effects.md"), game).concat().lines()
        {
            let mut card = crate::model::Card::default();
            card.set_field("effect", effect);
            assert_eq!(Engine::of(&cards.game).unwrap().check_effect(&card, &cards), Ok(()));
        }
    }
}

fn a_million_games<R: Inspect>() {
    let (cards, _) = built_in(R::GAME, "");
    let play = |table: u64| {
        let setup = random_setup::<R>(&cards, table);
        let prepared = R::prepare(&setup).unwrap();
        let moves = |game: u64| {
            let (seed, mut moves) = (Dice::derive(table, game), 0_u64);
            let mut game = R::start(&prepared, None, seed, &mut Log::silent());
            bot::play_out(&mut game, [Player::Random; 2], &mut bot::dice_for(seed), |_| moves += 1);
            assert_conserved(&game, &setup);
            moves
        };
        (0..1000).map(moves).collect::<Vec<_>>()
    };
    let lengths: Vec<_> = (0..1000_u64).into_par_iter().flat_map(play).collect();
    println!(
        "{}: {} games, {} moves, the longest {:?}",
        R::GAME,
        lengths.len(),
        lengths.iter().sum::<u64>(),
        lengths.iter().max()
    );
}

#[test]
#[ignore = "takes minutes; run with --release"]
fn soak_a_million_games_of_each() {
    a_million_games::<super::Kanon>();
    a_million_games::<super::Soccer>();
}
