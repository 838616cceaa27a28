use std::time::Duration;

use proptest::prelude::*;
use rayon::prelude::*;

use super::compare::{Measure, Played};
use super::{
    Batch, Chance, Comparison, Estimate, Matches, Odds, Opposition, Stop, Tuning, Want, Worth,
    half_length,
};
use crate::games::{self, kanon::Kanon};
use crate::model::{Catalogue, Deck, Game, Progress};
use crate::referee::{Dealer, Opponent, Options, Player, Seat, Setup};
use crate::rules::{Rulebook, Stock};
use crate::testing::{built_in, catalogue_of, deck, legal, quick};

fn odds(deck: &Deck, cards: &Catalogue, wants: &[&str], turn: u32, mulligan: bool) -> Chance {
    let dealer = Dealer::new(deck, cards, None, None).unwrap();
    let wants = wants.iter().map(|want| Want::parse(want, cards).unwrap()).collect::<Vec<_>>();
    Odds::new(&dealer, &dealer, cards, &wants, mulligan).unwrap().by_turn(turn)
}

/// Every distinguishable order of a pile; all are equally likely.
fn orders(pile: &[char]) -> Vec<Vec<char>> {
    let firsts = (0..pile.len()).filter(|&at| !pile[..at].contains(&pile[at]));
    let starting_with = |at: usize| {
        orders(&[&pile[..at], &pile[at + 1..]].concat())
            .into_iter()
            .map(move |rest| [vec![pile[at]], rest].concat())
    };
    if pile.is_empty() { vec![vec![]] } else { firsts.flat_map(starting_with).collect() }
}

/// Cards A to D and T, where A is red, B is red and big, and C is big.
fn small_game(opening: &str, copies: &[(char, usize)]) -> (Catalogue, Deck, Vec<char>) {
    let game = Game { opening: toml::from_str(opening).unwrap(), ..Game::blank("g", "G") };
    let cards = catalogue_of(&game, "name,tags\nA,red\nB,red big\nC,big\nD,\nT,\n");
    let list: String = copies
        .iter()
        .filter(|line| line.1 > 0)
        .map(|(name, copies)| format!("{copies} {name};"))
        .collect();
    let deck = deck(&list, &cards);
    (cards, deck, copies.iter().flat_map(|&(name, copies)| vec![name; copies]).collect())
}

fn count(cards: &[char], among: &str) -> usize {
    cards.iter().filter(|card| among.contains(**card)).count()
}

proptest! {
    #![proptest_config(quick(25))]

    #[test]
    fn overlapping_wants_and_the_mulligan_match_brute_force(copies in [0..3_usize, 0..3, 1..3, 2..4], red in 0..3_usize, big in 1..3_usize, turn in 0..4_u32, mulligan: bool) {
        let opening = "hand = 3\ndraw = 2\nmulligan = { at_most = 1, of = 'name=A or name=C' }\nseats = [{ id = 'first', name = { en = 'First' }, first_draw = 1 }]";
        let (cards, deck, pile) = small_game(opening, &['A', 'B', 'C', 'D'].into_iter().zip(copies).collect::<Vec<_>>());
        let orders = orders(&pile);
let seen = (3 + (2 * turn as usize).saturating_sub(1)).min(pile.len());
        let met = |order: &Vec<char>| f64::from(count(&order[..seen], "AB") >= red && count(&order[..seen], "BC") >= big);
        let fresh = orders.iter().map(met).sum::<f64>() / orders.len() as f64;
        let expected = orders.iter().map(|order| if mulligan && count(&order[..3], "AC") <= 1 { fresh } else { met(order) }).sum::<f64>() / orders.len() as f64;
        let found = odds(&deck, &cards, &[&format!("{red} tags:red"), &format!("{big} tags:big")], turn, mulligan);
        prop_assert!(matches!(found, Chance::Exact(value) if (value - expected).abs() < 1e-9), "{:?} against {}", found, expected);
    }

    #[test]
    fn held_out_cards_and_the_clock_match_brute_force(whistles in 1..4_usize, wanted in 0..2_usize, turn in 1..4_usize) {
        let (cards, deck, pile) = small_game("hand = 1\nhold_out = 'name=T'\nclock = 2", &[('A', 2), ('D', 3), ('T', whistles)]);
        // A hand with no held-out card, and the rest in any order, is any order that does not start with one.
        let orders: Vec<_> = orders(&pile).into_iter().filter(|order| order[0] != 'T').collect();
        let seen = |order: &Vec<char>, turn: usize| -> Vec<char> { (0..order.len()).take_while(|&at| count(&order[..at], "AD") <= turn).map(|at| order[at]).collect() };
        let pairs = || orders.iter().flat_map(|own| orders.iter().map(move |other| (own, other)));
        let lasts = |turn: usize| move |(own, other): &(&Vec<char>, &Vec<char>)| count(&seen(own, turn - 1), "T") + count(&seen(other, turn - 1), "T") < 2;
        let reached = pairs().filter(lasts(turn)).count() as f64;
        let met = pairs().filter(lasts(turn)).filter(|(own, _)| count(&seen(own, turn), "A") >= 1 && count(&seen(own, turn), "T") >= wanted).count() as f64;
        let found = odds(&deck, &cards, &["1 name=A", &format!("{wanted} name=T")], turn as u32, false);
        prop_assert!((found.value() - met / reached).abs() < 1e-9);

        let dealer = Dealer::new(&deck, &cards, None, None).unwrap();
        let ends_now = (reached - pairs().filter(lasts(turn + 1)).count() as f64) / pairs().count() as f64;
        prop_assert!((half_length(&dealer, &dealer)[turn - 1] - ends_now).abs() < 1e-9);
    }
}

/// Twice the 95% interval, so that a right answer is not failed by the luck of one seed.
fn assert_near(exact: f64, Estimate { value, low, high }: Estimate) {
    assert!((exact - value).abs() < high - low, "{exact} against {value}");
}

#[test]
fn odds_match_the_kanon_referees_own_deals() {
    let (cards, _) = built_in("kanon", "");
    let events = cards
        .rows()
        .filter(|&row| cards.get(row, "type") == "event" && cards.is_unofficial(row))
        .take(16);
    let deck = deck(
        &(events.map(|row| format!("3 {};", cards.name(row))).collect::<String>()
            + "3 Morning Tokiko;3 Morning Hinata;3 Morning Reika;3 Tower Bell"),
        &cards,
    );
    let deck = legal(&deck, &cards);
    let games = 1500;
    let setup = Setup::new(&deck, Opponent::Goldfish, Options::default()).unwrap();
    let dealt = (0..games).filter(|&seed| {
        let players = [Player::Person; 2];
        let mut game =
            crate::referee::Playthrough::<Kanon>::new(setup.clone(), players, Some(Seat::A), seed)
                .unwrap();
        let mut play = |notation: &str| game.play(notation.parse().ok().unwrap());
        play("mulligan").or_else(|_| play("pass")).unwrap();
        play("pass").unwrap();
        crate::referee::Referee::summary(game.game(), Seat::A)
            .hand
            .iter()
            .filter(|card| setup.cards[card.index()].get("type") == "character")
            .count()
            >= 2
    });
    assert_near(
        odds(deck.deck(), &cards, &["2 type:character"], 1, true).value(),
        Estimate::share(dealt.count() as f64, games),
    );
}

fn batch(game: &str, games: u64) -> Batch {
    let (cards, decks) = built_in(game, "");
    let [one, other] = [0, 1].map(|at| legal(&decks[at], &cards));
    Batch {
        setup: Setup::new(&one, Opponent::Deck(&other), Options::default()).unwrap(),
        bots: [Player::Random; 2],
        games,
        seed: 5,
    }
}

#[test]
fn the_first_halfs_length_matches_the_soccer_referee() {
    let (cards, _) = built_in("superstar-soccer", "");
    let team: String = built_in("superstar-soccer", "").1[0]
        .section("team")
        .map(|line| format!(";1 {}", line.card.name))
        .collect();
    let deck = legal(&deck(&format!("30 Leap;3 Time Passes{team}"), &cards), &cards);
    let report = Batch {
        setup: Setup::new(&deck, Opponent::Deck(&deck), Options::default()).unwrap(),
        ..batch("kanon", 600)
    }
    .run(&Progress::default())
    .unwrap();
    let [home, away] =
        ["home", "away"].map(|seat| Dealer::new(deck.deck(), &cards, Some(seat), None).unwrap());
    let exact = half_length(&home, &away)
        .iter()
        .zip(1..)
        .map(|(chance, turns)| chance * f64::from(turns))
        .sum();
    assert_near(
        exact,
        report.figures.iter().find(|figure| figure.id.as_str() == "first-half").unwrap().mean,
    );
}

#[test]
fn a_question_too_large_is_simulated_and_agrees_with_its_exact_twin() {
    let (cards, decks) = built_in("kanon", "");
    let Chance::Simulated(estimate) = odds(&decks[0], &cards, &["9 type:character"; 9], 2, false)
    else {
        panic!("it was exact")
    };
    assert_near(odds(&decks[0], &cards, &["9 type:character"], 2, false).value(), estimate);
}

#[test]
fn a_report_is_the_same_on_any_number_of_threads_and_its_bars_replay() {
    let batch = batch("kanon", 150);
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            super::BatchReport { seconds: 0.0, ..batch.run(&Progress::default()).unwrap() }
        })
    };
    let report = on(1);
    assert_eq!(report, on(3));
    let (turn, witness) = report.figures[0].bars[0];
    let replay = batch.replay(witness.unwrap().game).unwrap();
    assert!(games::verify(&replay).is_ok());
    let game = crate::referee::Playthrough::<Kanon>::resume(&replay).unwrap();
    assert_eq!(crate::referee::Referee::summary(game.game(), Seat::A).figures[0].value, turn);
}

#[test]
fn cancelling_stops_a_batch() {
    let progress = Progress::default();
    progress.cancel();
    assert!(batch("kanon", 10_000_000).run(&progress).is_err());
}

#[test]
fn a_deck_does_not_differ_from_itself() {
    let batch = batch("kanon", 40);
    let compared =
        batch.compare(batch.setup.clone(), Stop::WhenClear, &Progress::default()).unwrap();
    assert_eq!(compared.difference, super::Estimate::default());
}

#[test]
fn tuning_keeps_to_the_rules_the_locks_and_the_collection() {
    let (cards, _) = built_in("kanon", "");
    let practice = |kind: &'static str| {
        cards
            .rows()
            .filter(|&row| cards.is_unofficial(row) && cards.get(row, "type") == kind)
            .collect::<Vec<_>>()
    };
    let list: String = practice("event")[..12]
        .iter()
        .chain(practice("character").iter().step_by(8))
        .map(|&row| format!("3 {};", cards.name(row)))
        .collect();
    let weak = legal(&deck(&list, &cards), &cards);
    let book = Rulebook::of(&cards).unwrap();
    let owned: Vec<_> =
        cards.rows().map(|row| 3 * u32::from(cards.get(row, "suit") == "clock")).collect();
    let locked: Vec<_> = weak.deck().lines[..6].iter().map(|line| line.card.name.clone()).collect();
    let stock = Stock { owned: Some(&owned), hide_unofficial: false };
    let tuning = Tuning {
        deck: &weak,
        format: &book.formats()[0],
        field: &Opposition::default(),
        swaps: 4,
        stock,
        locked: &locked,
        budget: Duration::from_secs(3600),
        games: 200,
        rounds: Some(1),
        seed: 1,
    };
    let proposal = tuning.run(&Progress::default()).unwrap();

    let edits = proposal.edits(|_| true);
    assert!(edits.iter().map(|edit| edit.change.max(0)).sum::<i64>() <= 4);
    assert!(proposal.swaps.iter().all(|swap| swap.worth.low > 0.0));
    let mut tuned = weak.deck().clone();
    tuned.apply(&edits).unwrap();
    legal(&tuned, &cards);
    assert!(!edits.is_empty());
    assert!(edits.iter().all(|edit| if edit.change < 0 {
        !locked.contains(&edit.card.name)
    } else {
        owned[cards.named(&edit.card.name)[0].index()] > 0
    }));
}

#[test]
fn a_want_never_matches_loosely_and_lists_its_cards() {
    let (cards, decks) = built_in("kanon", "");
    let deck = decks.iter().find(|deck| deck.name == "Cat Long Night").unwrap();
    let dealer = Dealer::new(deck, &cards, None, None).unwrap();
    let said = |want| Matches::of(want, &dealer, &cards).unwrap().summary(&cards).to_string();
    assert_eq!(said("1 Nap"), "“1 Nap” matches 3 cards: Stolen Nap ×3.");
    assert_eq!(format!("{:.4}", odds(deck, &cards, &["1 Nap"], 0, false).value()), "0.3154");
    assert_eq!(
        said("3 characters"),
        "No card of this deck matches “3 characters”. Try: 3 type:character"
    );
    assert_eq!(said("1 zzz"), "No card of this deck matches “1 zzz”.");
}

#[test]
fn a_planted_useless_card_is_worth_least_and_is_most_often_dead() {
    let (cards, decks) = built_in("kanon", "");
    // The event costs Wing, of which this deck has none. Many copies of few cards make for few games.
    let list = "15 Morning Suzune;30 Wish on a Feather;15 Starlit Suzune";
    let any_copies = Rulebook::parse("rule size: count(deck) == 60", &cards).unwrap();
    let planted = any_copies.format(None).unwrap().admit(&deck(list, &cards), &cards).unwrap();
    let opponent = decks.iter().find(|deck| deck.name == "Stole Workshop").unwrap();
    let field = Opposition { decks: vec![legal(opponent, &cards)], ..Opposition::default() };
    let worth =
        Worth::of(&planted, any_copies.format(None).unwrap(), &field, 300, 1, &Progress::default())
            .unwrap();
    let last = worth.cards.last().unwrap();
    assert_eq!(last.name.get(), "Wish on a Feather");
    assert!(last.difference.value < 0.0 && last.difference.high < worth.cards[0].difference.low);
    assert!(worth.cards.iter().all(|card| card.dead <= last.dead));
}

#[test]
fn compare_and_simulate_give_one_turn_of_the_win_and_the_histogram_has_no_gaps() {
    let (cards, decks) = built_in("kanon", "");
    let setup =
        Setup::new(&legal(&decks[0], &cards), Opponent::Goldfish, Options::default()).unwrap();
    let batch = Batch { setup, ..batch("kanon", 200) };
    let figure = &batch.run(&Progress::default()).unwrap().figures[0];
    let compared =
        batch.compare(batch.setup.clone(), Stop::AtTheEnd, &Progress::default()).unwrap();
    assert!((compared.merit[0].value - figure.mean.value).abs() < 1e-9);
    assert!(compared.scores.unwrap()[0].value < 1.0, "no game was lost, so this shows nothing");
    assert!(figure.bars.windows(2).all(|pair| pair[1].0 == pair[0].0 + 1));
}

#[test]
fn stopping_early_saves_games_and_keeps_the_intervals_honest() {
    // Each deck wins by a toss of its own, the second with this much more luck.
    let tried = |(edge, trials): (f64, u64)| {
        let hand_query = |seed| {
            let mut dice = crate::model::Dice::new(seed);
            let mut toss = |games: std::ops::Range<u64>, chance| {
                let played = |won| Played { merit: Some(f64::from(won)), score: 0.0 };
                games.map(|_| played(dice.fraction() < chance)).collect()
            };
            let play = |games: std::ops::Range<u64>| {
                Ok([toss(games.clone(), 0.45), toss(games, 0.45 + edge)])
            };
            Comparison::run(Measure::WinRate, 800, Stop::WhenClear, play).unwrap()
        };
        let all: Vec<_> = (0..trials).into_par_iter().map(hand_query).collect();
        let missed =
            all.iter().filter(|one| !(one.difference.low..=one.difference.high).contains(&edge));
        (
            missed.count() as f64 / trials as f64,
            all.iter().map(|one| one.games).sum::<u64>() / trials,
        )
    };
    let [(false_alarms, level), (missed, _), (_, clear)] =
        [(0.0, 1_200), (0.1, 600), (0.25, 100)].map(tried);
    // The rate is 5%, and so few trials leave it open by three points.
    assert!(false_alarms < 0.08 && missed < 0.08, "{false_alarms} {missed}");
    assert!(level > 790 && clear < 200, "{level} {clear}");
}

#[test]
fn a_fix_pads_with_cards_that_the_deck_can_use() {
    let (cards, decks) = built_in("kanon", "");
    let mut deck = decks.iter().find(|deck| deck.name == "Stole Workshop").unwrap().clone();
    deck.lines.retain(|line| line.row(&cards).is_some_and(|row| cards.get(row, "suit") == "stole"));
    deck.lines.truncate(12);
    let book = Rulebook::of(&cards).unwrap();
    let edits = book.formats()[0].repair(&deck, &cards, Stock::default()).unwrap().edits;
    let added = edits.iter().map(|edit| cards.resolve(&edit.card).unwrap().row);
    assert!(added.clone().count() > 5);
    assert!(added.clone().all(|row| {
        !["wing", "cat", "clock"].iter().any(|suit| cards.get(row, "cost").contains(suit))
    }));
    assert!(added.take(3).all(|row| cards.get(row, "suit") == "stole"));
}

#[test]
fn simulated_mulligans_agree_with_the_exact_ones() {
    for (kind, refill) in [("one-fewer", true), ("bottom", false), ("replace", false)] {
        let opening = format!("hand = 4\nredraw = '{kind}'\nrefill = {refill}");
        let (cards, deck, _) = small_game(&opening, &[('A', 2), ('B', 1), ('C', 3), ('D', 14)]);
        let dealer = Dealer::new(&deck, &cards, None, None).unwrap();
        let wants = ["1 tags:red", "2 tags:big"].map(|want| Want::parse(want, &cards).unwrap());
        let odds = Odds::new(&dealer, &dealer, &cards, &wants, true).unwrap();
        let difference = odds.exact_by_turn(2).unwrap() - odds.simulate(2).value;
        assert!(difference.abs() < 0.006, "{opening}: {difference}");
    }
}
