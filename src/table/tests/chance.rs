//! Shuffles, mulligans and boosters, against their exact distributions.

use std::collections::BTreeMap;

use super::*;
use crate::lab::GoodHand;
use crate::model::{Booster, Slot, SlotOutcome};

const TRIALS: u64 = 6_000;

/// Each outcome must come up within four standard deviations of its chance, and no other at all.
#[track_caller]
fn assert_distribution<T: Ord + std::fmt::Debug>(
    chances: impl IntoIterator<Item = (T, f64)>,
    outcome: impl Fn(u64) -> T,
) {
    let mut counts = BTreeMap::<_, f64>::new();
    for seed in 0..TRIALS {
        *counts.entry(outcome(seed)).or_default() += 1.0;
    }
    for (outcome, chance) in chances {
        let count = counts.remove(&outcome).unwrap_or(0.0);
        let mean = TRIALS as f64 * chance;
        assert!(
            (count - mean).abs() <= 4.0 * (mean * (1.0 - chance)).sqrt(),
            "{outcome:?}: {count}, not {mean}"
        );
    }
    assert_eq!(counts, BTreeMap::new());
}

fn dealt(table_deck: &TableDeck, seed: u64) -> Table {
    Table::empty(seed).after(FIRST, &TableAction::Sit(table_deck.clone().into())).unwrap()
}

fn initials(table: &Table, zone: ZoneId) -> String {
    table[zone]
        .pieces
        .iter()
        .map(|&piece| &table[piece].card.as_ref().unwrap().name.en[..1])
        .collect()
}

#[test]
fn a_shuffle_gives_every_order_alike() {
    let table_deck = table_deck("Deck:; 9 Ward; Side:; 1 Wolf; 1 Owl; 1 Fox", &woods(&[]));
    assert_distribution(
        ["WOF", "WFO", "OWF", "OFW", "FWO", "FOW"].map(|order| (order.to_owned(), 1.0 / 6.0)),
        |seed| {
            let table = dealt(&table_deck, seed);
            let side = table.read_zone("side", FIRST).unwrap();
            initials(&table.after(FIRST, &TableAction::Shuffle(side)).unwrap(), side)
        },
    );
}

#[test]
fn dice_and_random_discards_are_fair() {
    let table_deck = table_deck("Deck:; 1 Wolf; 1 Owl; 2 Fox", &woods(&[]));
    assert_distribution((1..=6).map(|face| (face, 1.0 / 6.0)), |seed| {
        dealt(&table_deck, seed).after(FIRST, &TableAction::Roll(6)).unwrap().last_roll
    });
    assert_distribution(
        [("W", 0.25), ("O", 0.25), ("F", 0.5)].map(|(card, chance)| (card.to_owned(), chance)),
        |seed| {
            let table =
                dealt(&table_deck, seed).after(FIRST, &TableAction::DiscardAtRandom(1)).unwrap();
            initials(&table, table[FIRST].discards)
        },
    );
}

#[test]
fn the_chance_of_a_draw_goes_by_what_is_left_and_what_has_been_seen() {
    let mut trial = Trial::new(&[]);
    let chance = |trial: &Trial, name: &str, draws| {
        let table = trial.playtest.table();
        table.chance(table[FIRST].deck, FIRST, draws, |card| card.name.get() == name)
    };
    let deck = trial.names("deck");
    let copies = deck.iter().filter(|name| **name == deck[0]).count() as f64;
    assert!(
        (chance(&trial, &deck[0], 2) - (1.0 - (8.0 - copies) * (7.0 - copies) / 56.0)).abs()
            < 1e-12
    );
    assert_eq!([chance(&trial, "Chief", 99), chance(&trial, &deck[0], 99)], [0.0, 1.0]);
    assert_eq!(chance(trial.does("look"), &deck[0], 1), 1.0);
    assert!(
        (chance(trial.does("move deck 1 deck bottom"), &deck[0], 1) - (copies - 1.0) / 7.0).abs()
            < 1e-12
    );
}

/// Two Owls and a Cave in four cards of twelve, sending back what falls short.
#[test]
fn every_kind_of_mulligan_gives_a_good_hand_as_often_as_its_exact_chance() {
    const LIST: &str = "Deck:; 5 Owl; 3 Cave; 4 Fox";
    // Of the 495 hands, 10 × 3 have three Owls and a Cave, 10 × 3 two of each, and 10 × 3 × 4 a Fox too.
    let four: f64 = 180.0 / 495.0;
    let three: f64 = 30.0 / 220.0;
    let again = |first: f64, second: f64| first + (1.0 - first) * second;
    let kinds = [
        (TableEdit::Redraw(Redraw::Free), Some(again(again(four, four), four))),
        (TableEdit::Redraw(Redraw::OneFewer), Some(again(four, three))),
        (TableEdit::Redraw(Redraw::Bottom), Some(again(four, four))),
        (TableEdit::Redraw(Redraw::Replace), None),
        // 126 hands have no Cave, and all of those fall short.
        (TableEdit::Condition("0 type:land".into()), Some(four + 126.0 / 495.0 * four)),
    ];
    for (kind, by_hand) in kinds {
        let cards = woods(&[kind.clone(), TableEdit::Redraws("2".into())]);
        let good =
            GoodHand::parse(&GoodHand::spell("2 or more Owl and a land", &cards).unwrap(), &cards)
                .unwrap();
        let chances = good
            .chances(&Dealer::new(&deck(LIST, &cards), &cards, None, None).unwrap(), &cards)
            .unwrap();
        let table_deck = table_deck(LIST, &cards);
        let exact = *chances.with_mulligans.last().unwrap();
        assert!((chances.first.value() - four).abs() < 1e-9);
        assert!(by_hand.is_none_or(|chance| (chance - exact).abs() < 1e-9), "{kind:?}: {exact}");

        assert_distribution([(true, exact), (false, 1.0 - exact)], |seed| {
            let mut table = dealt(&table_deck, seed);
            loop {
                let hand = table[table[FIRST].hand].pieces.clone();
                let mut wanted = vec!["Owl", "Owl", "Cave"];
                let is_spare = |piece: &PieceId| {
                    let at = wanted
                        .iter()
                        .position(|name| *name == table[*piece].card.as_ref().unwrap().name.get());
                    at.map(|at| wanted.remove(at)).is_none()
                };
                let spare: Vec<_> = hand.into_iter().filter(is_spare).collect();
                if wanted.is_empty() && spare.len() >= table.owed(FIRST) {
                    return true;
                }
                match table.after(FIRST, &TableAction::Mulligan(spare)) {
                    Ok(next) => table = next,
                    Err(_) => return false,
                }
            }
        });
    }
}

fn recipe(doubles: bool, slots: Vec<Slot>, cards: &Catalogue) -> BoosterRecipe {
    BoosterRecipe::new(
        &Booster {
            name: "Pack".into(),
            pool: "-type:hero".into(),
            doubles,
            slots,
            ..Booster::default()
        },
        cards,
    )
    .unwrap()
}

fn pick(count: u32, query: &str) -> Slot {
    Slot::Pick { count, query: query.into() }
}

#[test]
fn boosters_follow_their_recipes() {
    let cards = woods(&[]);
    let opened = |recipe: &BoosterRecipe, seed| {
        let mut names: Vec<_> = recipe
            .open(&mut Dice::new(seed))
            .unwrap()
            .into_iter()
            .map(|row| cards.name(row))
            .collect();
        names.sort_unstable();
        names
    };
    let commons = recipe(false, vec![pick(2, "rarity=c")], &cards);
    let pairs = [["Owl", "Wolf"], ["Owl", "Ward"], ["Ward", "Wolf"]];
    assert_distribution(pairs.map(|pair| (pair.to_vec(), 1.0 / 3.0)), |seed| {
        opened(&commons, seed)
    });

    let doubles = recipe(true, vec![pick(2, "rarity=c type:beast")], &cards);
    let pairs = [(["Owl", "Owl"], 0.25), (["Owl", "Wolf"], 0.5), (["Wolf", "Wolf"], 0.25)];
    assert_distribution(pairs.map(|(pair, chance)| (pair.to_vec(), chance)), |seed| {
        opened(&doubles, seed)
    });

    let one_of = [(0.1, "rarity=r"), (0.3, "rarity=u")]
        .map(|(weight, query)| SlotOutcome { weight, slots: vec![pick(1, query)] })
        .into();
    let rare = recipe(
        false,
        vec![Slot::OneOf { one_of }, Slot::Every { every: "type:spell".into() }],
        &cards,
    );
    assert_distribution([(vec!["Cave", "Ward"], 0.25), (vec!["Fox", "Ward"], 0.75)], |seed| {
        opened(&rare, seed)
    });
}

#[test]
fn a_recipe_says_which_part_no_card_satisfies() {
    let cards = woods(&[]);
    let partly = recipe(false, vec![pick(1, "rarity=u"), pick(1, "name=chief")], &cards);
    assert!(partly.shortfall().unwrap().to_string().contains("name=chief"));
    assert_eq!(partly.open(&mut Dice::new(1)).unwrap().len(), 1);
    assert!(recipe(false, vec![pick(1, "name=chief")], &cards).open(&mut Dice::new(1)).is_err());
}

#[test]
fn a_good_hand_is_read_from_plain_words() {
    let cards = crate::testing::catalogue(
        "deck",
        "name,type\nDodge,Reaction\nRun,Action\nRope,Item - Tool\nRod,Item\nWand,Magic Item\nPan and a Spoon,Item\n",
    );
    for (typed, wants) in [
        ("at least two Actions and a Reaction", "2 type=action; 1 type:reaction"),
        ("3 items, 1 run", "3 (type=item or type:\"item -\"); 1 name=Run"),
        ("2 Pan and a Spoon", "2 name=\"Pan and a Spoon\""),
        ("1 name:\"n and a s\"", "1 name:\"n and a s\""),
    ] {
        assert_eq!(GoodHand::spell(typed, &cards).unwrap().join("; "), wants);
    }
}
