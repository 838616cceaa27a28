//! What must hold of any referee, over seeded random legal decks.

use std::sync::Arc;

use rayon::prelude::*;

use super::kanon::Kanon;
use super::soccer::Soccer;
use super::{ruleset, verify};
use crate::bot;
use crate::host::Playable;
use crate::model::{CardRef, Catalogue, Deck, Dice, Game, Lang};
use crate::referee::guide::{self, Block};
use crate::referee::{
    CardIndex, Log, LogEntry, Opponent, Options, Player, Playthrough, Referee, Replay, Seat, Setup,
    Status, View,
};
use crate::rules::{LegalDeck, Rulebook, Stock};
use crate::testing::{built_in, legal};

/// What a referee lets its tests see.
pub(super) trait Inspect: Playable {
    const GAME: &str;

    /// Every card that a side brought, wherever it now is.
    fn cards_of(&self, seat: Seat) -> Vec<CardIndex>;

    /// Changes cards that `seat` cannot see, by other means than `redeal`.
    fn disturb(&mut self, seat: Seat);
}

/// A position laid out by hand.
pub(super) struct Scene<R> {
    pub game: R,
    pub setup: Setup,
}

impl<R: Referee> Scene<R> {
    pub fn id(&self, name: &str) -> CardIndex {
        CardIndex(self.setup.cards.iter().position(|card| card.name == name).expect(name) as u16)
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
    let stock = Stock::default();
    let mut deck = Deck::new(&cards.game.id, "Random");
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
    let mut dice = Dice::new(seed);
    let mut options = Options::default();
    let specs = &R::description(&cards.game).options;
    for spec in specs {
        options.set(specs, &spec.id, &dice.pick(&spec.values).unwrap().0).unwrap();
    }
    let one = random_deck(cards, &mut dice);
    let other = random_deck(cards, &mut dice);
    Setup::new(
        &one,
        if seed % 5 == 4 { Opponent::Goldfish } else { Opponent::Deck(&other) },
        options,
    )
    .unwrap()
}

fn assert_conserved<R: Inspect>(game: &R, setup: &Setup) {
    for seat in Seat::BOTH.into_iter().filter(|&seat| !setup.goldfish || seat == Seat::A) {
        let mut now = game.cards_of(seat);
        let mut brought = setup.decks[seat]
            .sections
            .iter()
            .filter(|section| section.0 != "spare")
            .flat_map(|section| section.1.clone())
            .collect::<Vec<_>>();
        now.sort();
        brought.sort();
        assert_eq!(now, brought);
    }
}

fn assert_sound<R: Inspect>() {
    let (cards, _) = built_in(R::GAME, "");
    for seed in 0..10 {
        let setup = random_setup::<R>(&cards, seed);
        let mut dice = Dice::new(seed);
        let mut table =
            Playthrough::<R>::new(setup.clone(), [Player::Random; 2], None, seed).unwrap();
        let mut earlier = Vec::new();
        while let Status::ToMove(seat) = table.game().status() {
            assert!(table.moves_made() < 20_000, "the game does not end");
            let before = table.game().clone();
            let legal = table.legal();
            for &choice in &legal {
                assert!(choice.to_string().parse::<R::Move>().is_ok_and(|read| read == choice));
                assert!(!before.describe(choice).to_string().is_empty());
                let mut after = before.clone();
                after.apply(choice, &mut Log::silent());
                if dice.below(8) == 0 {
                    assert_conserved(&after, &setup);
                }
            }
            if let Some(&stale) = dice.pick(&earlier).filter(|stale| !legal.contains(stale)) {
                assert!(!table.play(stale).unwrap_err().rule.as_str().is_empty());
                assert_eq!(*table.game(), before);
            }

            let mut disturbed = before.clone();
            disturbed.disturb(seat);
            let views = [&before, &disturbed].map(|game| View::of(game, seat));
            assert_eq!(views[0], views[1], "a view depends on hidden cards");
            assert_eq!(views[0].world().picture(seat), before.picture(seat));
            let sample = views[0].sample(&mut dice);
            let mut still_legal = Vec::new();
            sample.legal(&mut still_legal);
            assert_eq!(still_legal, legal);
            assert_conserved(&sample, &setup);
            let choice = match seed % 2 {
                0 => *dice.pick(&legal).unwrap(),
                _ => bot::choose(Player::Greedy, || views[0].clone(), &legal, &mut dice),
            };
            table.play(choice).unwrap();
            earlier.extend(dice.pick(&legal));
        }
        assert_conserved(table.game(), &setup);
        assert!(table.legal().is_empty());
        let description = R::description(&cards.game);
        let summary = table.game().summary(Seat::A);
        assert!(
            summary
                .figures
                .iter()
                .all(|figure| description.figures.iter().any(|(id, _)| *id == figure.id))
        );
        assert!(description.endings.iter().any(
            |(id, _)| matches!(table.game().status(), Status::Over(outcome) if outcome.rule == *id)
        ));
        let replay = Replay::read(&table.replay().to_json()).unwrap();
        assert_eq!(Playthrough::<R>::resume(&replay).unwrap().game(), table.game());
        assert_eq!(replay.log, table.log());
    }
}

#[test]
fn kanon_is_sound() {
    assert_sound::<Kanon>();
}

#[test]
fn soccer_is_sound() {
    assert_sound::<Soccer>();
}

/// The moves that `decide` makes in positions that differ only in hidden cards: how many pairs
/// there were, and in how many it chose differently.
fn swayed_by_hidden_cards<R: Inspect>(decide: impl Fn(&R, Seat, usize) -> R::Move) -> [usize; 2] {
    let (cards, _) = built_in(R::GAME, "");
    let prepared = R::prepare(&random_setup::<R>(&cards, 1)).unwrap();
    let mut game = R::start(&prepared, None, 1, &mut Log::silent());
    let mut pairs = 0;
    let mut swayed = 0;
    for number in 0..200 {
        let Status::ToMove(seat) = game.status() else { break };
        let mut disturbed = game.clone();
        disturbed.disturb(seat);
        let choice = decide(&game, seat, number);
        pairs += usize::from(disturbed != game);
        swayed += usize::from(decide(&disturbed, seat, number) != choice);
        game.apply(choice, &mut Log::silent());
    }
    [pairs, swayed]
}

fn legal_moves<R: Referee>(game: &R) -> Vec<R::Move> {
    let mut moves = Vec::new();
    game.legal(&mut moves);
    moves
}

fn assert_bots_cannot_peek<R: Inspect>() {
    let honest = |game: &R, seat, number: usize| {
        let bot = if number % 60 == 30 { Player::Search } else { Player::Greedy };
        bot::decide(bot, game, seat, &legal_moves(game), &mut Dice::new(1))
    };
    let [pairs, swayed] = swayed_by_hidden_cards(honest);
    assert!(pairs > 50 && swayed == 0, "{swayed} of {pairs}");

    // The same comparison must catch a bot that does look at the top of its deck.
    let cheat = |game: &R, seat, _| {
        let legal = legal_moves(game);
        legal[game.summary(seat).undrawn.last().map_or(0, |top| top.index()) % legal.len()]
    };
    assert!(swayed_by_hidden_cards(cheat)[1] > 0);
}

#[test]
fn bots_cannot_peek() {
    assert_bots_cannot_peek::<Kanon>();
    assert_bots_cannot_peek::<Soccer>();
}

/// The number of different sequences of `depth` legal moves.
fn perft<R: Referee>(game: &R, depth: u32) -> u64 {
    let after = |choice| {
        let mut next = game.clone();
        next.apply(choice, &mut Log::silent());
        perft(&next, depth - 1)
    };
    match (depth, game.status()) {
        (0, _) | (_, Status::Over(_)) => 1,
        _ => legal_moves(game).into_iter().map(after).sum(),
    }
}

/// Move counts to a depth of three, at every 25th position of a golden playthrough.
fn move_counts<R: Inspect>(replay: &str) -> Vec<u64> {
    let replay = Replay::read(replay).unwrap();
    let mut game = Playthrough::<R>::resume(&replay).unwrap();
    let count_after = |moves| {
        game.rewind(moves);
        perft(game.game(), 3)
    };
    (0..replay.moves.len()).step_by(25).rev().map(count_after).collect()
}

/// The counts were taken from the referees, to notice any change in them, which must raise `RULES_VERSION`.
#[test]
fn perft_of_kanon() {
    assert_eq!(
        move_counts::<Kanon>(include_str!("../../tests/fixtures/kanon.replay.json")),
        [290, 1, 231, 365, 64, 1127, 16]
    );
}

#[test]
fn perft_of_soccer() {
    assert_eq!(
        move_counts::<Soccer>(include_str!("../../tests/fixtures/superstar-soccer.replay.json")),
        [1651, 1578, 784, 44149, 1271, 66, 60, 56986, 2578, 19647, 17033, 104365]
    );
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
        let host = verify(&replay).unwrap();
        assert!(matches!(host.status(), Status::Over(_)));
        let words =
            |log: &[LogEntry]| Vec::from_iter(log.iter().map(|entry| entry.text.to_string()));
        assert_eq!(words(&host.replay().log), words(&replay.log));
    }
}

#[test]
fn a_doctored_replay_does_not_verify() {
    let mut replay = Replay::read(include_str!("../../tests/fixtures/kanon.replay.json")).unwrap();
    replay.seed += 1;
    assert!(verify(&replay).is_err());
}

#[test]
fn greedy_beats_random_in_both_games() {
    for game in ["kanon", "superstar-soccer"] {
        let (cards, decks) = built_in(game, "");
        let deck = legal(&decks[1], &cards);
        let arena = ruleset(&cards.game)
            .unwrap()
            .arena(&Setup::new(&deck, Opponent::Deck(&deck), Options::default()).unwrap())
            .unwrap();
        let score: f64 = (0..40)
            .map(|seed| {
                arena([Player::Greedy, Player::Random], Seat::BOTH[seed % 2], seed as u64)
                    .unwrap()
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
        include_str!("soccer/tests/mod.rs"),
        include_str!("soccer/tests/duels.rs"),
        include_str!("soccer/tests/turns.rs"),
        include_str!("../rules/tests/mod.rs"),
    ]
    .concat();
    let names: Vec<_> = tests
        .lines()
        .filter_map(|line| line.strip_prefix("fn "))
        .flat_map(|name| name.split('_'))
        .collect();
    for description in
        [Kanon::description, Soccer::description].map(|of| of(&Game::blank("any", "Any")))
    {
        let ids = [Lang::En, Lang::Ja].map(|language| {
            language.activate();
            let rule_id = |block| match block {
                Block::Rule { id, .. } => Some(id),
                Block::Row(cells) => panic!("{cells:?} has no mark"),
                _ => None,
            };
            guide::blocks(description.guide.get())
                .into_iter()
                .filter_map(rule_id)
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
            assert_eq!(ruleset(&cards.game).unwrap().check_effect(&card, &cards), Ok(()));
        }
    }
}

fn a_million_games<R: Inspect>() {
    let (cards, _) = built_in(R::GAME, "");
    let play = |table: u64| {
        let setup = random_setup::<R>(&cards, table);
        let prepared = R::prepare(&setup).unwrap();
        let moves = |game: u64| {
            let seed = Dice::derive(table, game);
            let mut moves = 0_u64;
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
    a_million_games::<Kanon>();
    a_million_games::<Soccer>();
}
