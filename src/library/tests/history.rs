//! Undo and redo: across restarts, upgrades of a pack, and the migration from format 1.

use proptest::prelude::*;

use super::*;
use crate::exchange::catalogue::pack::BuiltIn;
use crate::export::Exports;
use crate::model::{Card, GameId};
use crate::testing::quick;

impl Library {
    /// All that the user can see of a game, pictures included.
    fn everything(&self, game: &GameId) -> String {
        let Ok(cards) = self.catalogue(game) else { return String::new() };
        let scans = cards
            .rows()
            .flat_map(|row| [Face::Front, Face::Back].map(|face| cards.scan(row, face)));
        let pictures: Vec<_> =
            scans.map(|id| id.map(|id| self.pictures().image(id).unwrap().unwrap())).collect();
        let deck = |deck: crate::model::Deck| {
            let versions = self.decks().history(self.deck_id(&deck.name)).unwrap().into_iter();
            let versions: Vec<_> = versions
                .map(|version| {
                    (
                        version.saved_at,
                        serde_json::json!(
                            version
                                .lines
                                .iter()
                                .map(|line| (&line.card, line.quantity))
                                .collect::<Vec<_>>()
                        ),
                    )
                })
                .collect();
            format!(
                "{:?}",
                (
                    Exports::new(self).deck_as_text(
                        self.deck_id(&deck.name),
                        &crate::exchange::deck::DeckFormat::Json.into()
                    ),
                    self.decks().paper_results(self.deck_id(&deck.name)),
                    versions
                )
            )
        };
        let decks: Vec<_> = self.decks().all(Some(game)).unwrap().into_iter().map(deck).collect();
        format!(
            "{:?}",
            (
                &cards.game,
                Exports::new(self).catalogue_csv(game, false),
                Exports::new(self).collection_csv(game),
                self.listed(game, &CardList::ALL_WANTS),
                pictures,
                decks
            )
        )
    }
}

fn with_newer_kanon(library: &Library) -> Library {
    let read = Box::new(|notes: &mut _| {
        let mut pack = BuiltIn::all().find(|pack| pack.id() == "kanon").unwrap().read(notes)?;
        for card in &mut pack.cards {
            card.set_field("rarity", "C");
        }
        pack.cards.push(Card { name: "Newcomer".into(), ..Card::default() });
        pack.game.rules += "\nban: Newcomer\n";
        Ok(pack)
    });
    Library::open_with(
        library.path(),
        vec![Pack { id: "kanon".into(), version: "later".into(), read }],
    )
    .unwrap()
}

#[test]
fn a_new_version_of_a_built_in_pack_leaves_the_users_work_alone() {
    let (_folder, library) = fresh();
    library
        .cards()
        .add(&"kanon".into(), &fields("name=Mine,type=item"))
        .and(library.own("Hourglass", 1))
        .and(library.decks().delete(library.deck_id("Wing Wishes")))
        .unwrap();
    library
        .cards()
        .edit(&"kanon".into(), library.id("雪ウサギ"), &fields("cost=wing"), Renaming::Card)
        .and(library.cards().delete(&"kanon".into(), library.id("Town Picnic")))
        .unwrap();
    let decks = library.decks().all(None).unwrap();
    let undo = library.undo_and_redo().unwrap();

    let library = with_newer_kanon(&library);
    let cards = library.catalogue(&"kanon".into()).unwrap();
    let value = |name, field| cards.get(cards.named(name)[0], field);
    assert_eq!(
        [
            value("雪ウサギ", "cost"),
            value("雪ウサギ", "rarity"),
            value("Mine", "rarity"),
            value("Newcomer", "name")
        ],
        ["wing", "C", "", "Newcomer"]
    );
    assert!(cards.named("Town Picnic").is_empty() && cards.game.rules.contains("ban: Newcomer"));
    assert_eq!(
        (
            library.decks().all(None).unwrap(),
            library.undo_and_redo().unwrap(),
            library.held().len()
        ),
        (decks, undo, 1)
    );
}

#[test]
fn undo_does_not_revert_the_upgrade_of_a_pack() {
    let (_folder, library) = fresh();
    library
        .cards()
        .edit(&"kanon".into(), library.id("Hourglass"), &fields("text=Mine"), Renaming::Card)
        .unwrap();
    library.cards().add(&"kanon".into(), &fields("name=Newcomer,set=mine,type=item")).unwrap();
    library
        .games()
        .edit(&"kanon".into(), |game| game.require_field_for("Artist").map(drop))
        .unwrap();
    let library = with_newer_kanon(&library);
    let edited = library.everything(&"kanon".into());
    while library.undo_or_redo(Direction::Undo).unwrap().is_some() {}
    let (_other_folder, untouched) = fresh();
    let upgraded = with_newer_kanon(&untouched);
    assert_eq!(
        (
            library.games().get(&"kanon".into()),
            Exports::new(&library).catalogue_csv(&"kanon".into(), false)
        ),
        (
            upgraded.games().get(&"kanon".into()),
            Exports::new(&upgraded).catalogue_csv(&"kanon".into(), false)
        )
    );
    while library.undo_or_redo(Direction::Redo).unwrap().is_some() {}
    assert_eq!(library.everything(&"kanon".into()), edited);
}

fn released(database: &[u8]) -> (TempDir, Library) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("db"), database).unwrap();
    let library = Library::open(&folder.path().join("db")).unwrap();
    (folder, library)
}

#[test]
fn a_database_of_format_one_opens_whole() {
    let (_folder, library) = released(include_bytes!("../../../tests/fixtures/format-1.sqlite"));
    assert_eq!(
        library.held(),
        [
            ("Snow Lamp".into(), 3, true),
            ("Not Catalogued".into(), 1, false),
            ("Booster".into(), 2, false)
        ]
    );
    assert_eq!(
        HoldingField::all()
            .map(|field| field
                .get(&library.collection().holdings(&"kanon".into(), "snow").unwrap()[0]))
            .collect::<Vec<_>>()
            .join("|"),
        "3|Near Mint|foil|ja|Blue box|a friend|400 JPY|2023-03-01|a fair|first find"
    );
    let cards = library.catalogue(&"kanon".into()).unwrap();
    let deck = library.decks().named("Fixture").unwrap();
    assert!(
        library
            .pictures()
            .image(cards.scan(cards.named("Snow Lamp")[0], Face::Front).unwrap())
            .unwrap()
            .is_some()
    );
    assert_eq!(
        (
            deck.assembled,
            deck.tags.len(),
            library.decks().history(library.deck_id("Fixture")).unwrap().len(),
            library.decks().paper_results(library.deck_id("Fixture")).unwrap().len()
        ),
        (true, 2, 2, 1)
    );
    assert_eq!(
        (
            library.games().get(&"wolves".into()).unwrap().opening.hand,
            library.collection().list(&"kanon".into(), &CardList::ALL_WANTS).unwrap().len()
        ),
        (5, 1)
    );
    let unfinished = library.play().unfinished_games(Some(&"kanon".into())).unwrap().remove(0);
    crate::games::verify(&library.play().unfinished_replay(unfinished.token).unwrap()).unwrap();
    while library.undo_or_redo(Direction::Undo).unwrap().is_some() {}
    assert!(library.held().is_empty() && library.games().get(&"wolves".into()).is_err());
}

#[test]
fn the_history_of_format_one_undoes_and_redoes_with_its_scans() {
    let (_folder, library) = released(WITH_SCANS);
    library.upkeep().tidy(false).unwrap();
    assert_eq!(library.lines("Mine"), ["2 Bear", "1 Bear (B)", "1 Ash Wolf", "1 Stray"]);
    let mut states = vec![library.everything(&"wolves".into())];
    while let Some(change) = library.undo_or_redo(Direction::Undo).unwrap() {
        // A stored key that today's messages lack would show as itself.
        assert!(change.what.to_string().starts_with(char::is_uppercase), "{}", change.what);
        assert!(Health::of(library.path()).trouble.is_none());
        states.push(library.everything(&"wolves".into()));
        library.upkeep().tidy(false).unwrap();
    }
    assert_eq!(
        (states.len(), states[3].contains("Ash Wlof"), states.pop()),
        (16, true, Some(String::new()))
    );
    for state in states.iter().rev() {
        library.undo_or_redo(Direction::Redo).unwrap();
        assert_eq!(library.everything(&"wolves".into()), *state);
    }
    // Two changes had been undone before the migration.
    library.undo_or_redo(Direction::Redo).and(library.undo_or_redo(Direction::Redo)).unwrap();
    let cards = library.catalogue(&"wolves".into()).unwrap();
    assert!(cards.named("Fox").is_empty());
    assert!(
        library
            .pictures()
            .image(cards.scan(cards.named("Stray")[0], Face::Front).unwrap())
            .unwrap()
            .is_some()
    );
}

#[test]
fn what_format_one_named_is_held_by_id_even_after_an_undo() {
    for undone in [0, 4] {
        let (_folder, library) = released(WITH_SCANS);
        for _ in 0..undone {
            library.undo_or_redo(Direction::Undo).unwrap();
        }
        let cards = library.catalogue(&"wolves".into()).unwrap();
        for (old, new) in [
            ("Bear", "Bruin"),
            ("Fox", "Vixen"),
            (if undone == 0 { "Ash Wolf" } else { "Ash Wlof" }, "Lobo"),
        ] {
            let edits = [("name".into(), new.into())];
            library
                .cards()
                .edit(&"wolves".into(), cards.id(cards.named(old)[0]), &edits, Renaming::Card)
                .unwrap();
        }
        assert_eq!(library.lines("Mine"), ["2 Bruin", "1 Bruin (B)", "1 Lobo", "1 Stray"]);
        assert_eq!(library.listed(&"wolves".into(), &CardList::ALL_WANTS), ["2 Bruin", "1 Vixen"]);
        assert_eq!(library.games().get(&"wolves".into()).unwrap().rules, "ban: Vixen\n");
    }
}

#[test]
fn format_one_keeps_its_samples_unfinished_game_and_edits_apart() {
    let (_folder, library) = released(WITH_SCANS);
    assert_eq!(
        ["Sample", "Clock Rows", "Mine"].map(|deck| library.decks().named(deck).unwrap().sample),
        [true, true, false]
    );
    assert_eq!(
        Text::from(&library.play().unfinished_games(None).unwrap()[0])
            .to_string()
            .split(',')
            .next(),
        Some("Clock Rows against the goldfish")
    );
    let table = Source::pasted("name,set,qty\nBear,B,2\nOwl,A,3\nStray,,1\n");
    let plan = library
        .imports()
        .plan_collection(&"wolves".into(), &table, &Hints::default(), Repeat::Replace)
        .unwrap();
    assert!(plan.receipt.notes.problems[0].to_string().contains("1 later edit"));
    for _ in 0..12 {
        library.undo_or_redo(Direction::Undo).unwrap();
    }
    let plan = library
        .imports()
        .plan_collection(&"wolves".into(), &table, &Hints::default(), Repeat::Replace)
        .unwrap();
    assert!(plan.receipt.notes.problems.is_empty());
}

proptest! {
    #![proptest_config(quick(10))]

    #[test]
    fn any_changes_undo_and_redo_exactly_across_restarts(steps in prop::collection::vec((0..16_u8, 0..3_usize), 4..14)) {
        let (folder, library) = woods();
        let mut states = vec![library.everything(&"g".into())];
        for (step, which) in steps {
            let cards = library.catalogue(&"g".into()).unwrap();
            let rows: Vec<_> = cards.rows().cycle().skip(which).take(2).collect();
            let &[row, next] = &rows[..] else { break };
            let id = cards.id(row);
            let card = cards.reference(row);
            let count = states.len();
            let deck = library.decks().id_of("D");
            let table = Source::pasted(&format!("name,qty\nFox,{count}\nStray,4"));
            let result = PaperResult { played_on: jiff::civil::date(2000, 1, 1), outcome: MatchResult::Win, note: count.to_string() };
            let done = match step {
                0 => library.collection().add(&"g".into(), Holding::of(card, 2)),
                1 => library.collection().remove_copies(&"g".into(), &card, 1, &[]),
                2 => library.imports().plan_collection(&"g".into(), &table, &Hints::default(), Repeat::Replace).and_then(|plan| library.imports().commit(&plan, &Default::default())),
                3 => library.cards().add(&"g".into(), &fields("name=Stray")),
                4 => library.cards().edit(&"g".into(), id, &fields(&format!("name=Renamed {count}")), Renaming::Card),
                5 => library.cards().delete(&"g".into(), id),
                6 => library.cards().merge(&"g".into(), id, cards.id(next)),
                7 | 8 => deck.and_then(|deck| library.decks().add_card(deck, &card, 1, None)),
                9 => deck.and_then(|deck| library.decks().restore(deck, 1)),
                10 => deck.and_then(|deck| library.decks().record_result(deck, &result)),
                11 => deck.and_then(|deck| library.decks().delete(deck)),
                12 | 13 => library.pictures().set_scan(id, [Face::Front, Face::Back][which % 2], Some(&picture(folder.path(), count as u8))),
                14 => library.pictures().set_scan(id, Face::Front, None),
                _ => library.collection().set_wants(&"g".into(), &[want(&card.name, count as u32)]),
            };
            let now = library.everything(&"g".into());
            if done.is_ok_and(|change| change.touched.before != change.touched.after) {
                states.push(now);
            } else {
                prop_assert_eq!(Some(&now), states.last(), "a failed change left a trace");
            }
        }
        library.games().delete(&"g".into()).and(library.upkeep().tidy(false)).unwrap();
        states.push(String::new());
        let reopened = || Library::open(&folder.path().join("db")).unwrap();
        for state in states.iter().rev().skip(1) {
            reopened().undo_or_redo(Direction::Undo).unwrap();
            prop_assert_eq!(&library.everything(&"g".into()), state);
        }
        library.upkeep().tidy(false).unwrap();
        for state in &states[1..] {
            reopened().undo_or_redo(Direction::Redo).unwrap();
            prop_assert_eq!(&library.everything(&"g".into()), state);
        }
        prop_assert!(Health::of(library.path()).trouble.is_none());
    }
}
