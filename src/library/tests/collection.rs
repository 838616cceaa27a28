//! The right copy goes, spares are really spare, and the register follows changes.

use proptest::prelude::*;

use super::*;
use crate::export::Exports;
use crate::testing::quick;

fn spares(library: &Library) -> Vec<String> {
    library.listed(&"g".into(), &CardList::Spares { keep: 0 })
}

#[test]
fn the_plainest_copy_goes_first_and_is_named() {
    let (_folder, library) = woods();
    for (printing, details) in [
        ("Bear (A)", "location=Box"),
        ("Bear (B)", ""),
        ("Bear (A)", "borrower=Jo"),
        ("Bear (B)", "finish=foil,notes=signed"),
        ("Bear (A)", "finish=foil"),
    ] {
        library.hold(printing, 1, details);
    }
    let remove = |_| {
        library
            .collection()
            .remove_copies(&"g".into(), &library.card("Bear"), 1, &[])
            .unwrap()
            .what
            .to_string()
    };
    assert_eq!(
        [(); 5].map(remove),
        ["(7 · B)", "(1 · A) [Box]", "(1 · A) [foil]", "(7 · B) [foil, signed]", "(1 · A) [Jo]"]
            .map(|copy| format!("Removed 1 × Bear {copy} from the collection"))
    );
}

#[test]
fn the_lesser_of_two_special_copies_goes_first() {
    for (lesser, greater) in [
        ("notes=from a starter", "finish=foil"),
        ("price=0.10", "price=500"),
        ("condition=HP,language=en", "condition=PSA 10"),
        ("condition=played", "condition=mint"),
    ] {
        let (_folder, library) = woods();
        library.hold("Fox", 1, lesser);
        let kept = library.hold("Fox", 1, greater).touched.holdings.unwrap();
        library.collection().remove_copies(&"g".into(), &library.card("Fox"), 1, &[]).unwrap();
        assert_eq!(
            [library.collection().holdings(&"g".into(), "").unwrap()[0].id],
            kept[..],
            "{greater}"
        );
    }
}

#[test]
fn rapid_entry_takes_from_a_printing_that_is_owned_and_never_from_another_card() {
    let (_folder, library) = woods();
    library.cards().add(&"g".into(), &fields("name=Fox Cub")).unwrap();
    library.hold("Bear (B)", 3, "");
    library.hold("Fox Cub", 1, "");
    let take = |typed| {
        let (cards, owned) = library.cards_and_copies(&"g".into()).unwrap();
        let card = QuickEntry::read(typed, searching(&cards, &owned), &FromSet::Any)
            .unwrap()
            .card_at(0, &cards);
        library.collection().remove_copies(&"g".into(), &card, 1, &[]).is_ok()
    };
    assert_eq!(
        ["Bear -1", "bea -1", "Bear (A) -1", "Fox -1"].map(take),
        [true, true, false, false]
    );
}

#[test]
fn fixing_from_owned_cards_keeps_the_printings_that_are_at_hand() {
    for (rules, owned, lines) in [
        ("rule a: count(deck) >= 2", 2, &["2 Bear (B) 7", "2 Fox"][..]),
        ("rule a: count(deck) == 2", 4, &["2 Bear (B) 7"]),
    ] {
        let (_folder, library) = woods();
        library.games().set_rules(&"g".into(), rules).unwrap();
        library.put("D", "Bear (A)", 2);
        library.put("D", "Bear (B)", 2);
        library.hold("Bear (B)", owned, "");
        library.hold("Fox", 2, "");
        library.hold("Bear (A)", 2, "borrower=Jo");
        library
            .decks()
            .apply(
                library.deck_id("D"),
                &library.decks().repair(library.deck_id("D"), true).unwrap().edits,
            )
            .unwrap();
        assert_eq!(library.lines("D"), lines, "{rules}");
    }
}

#[test]
fn replacing_an_import_says_when_it_drops_later_edits() {
    let (_folder, library) = fresh();
    const TABLE: &str = "name,qty\nHourglass,2\n";
    library.bring(TABLE, Repeat::Refuse).and(library.own("Hourglass", 1)).unwrap();
    assert!(library.bring(TABLE, Repeat::Replace).unwrap().notes.problems.is_empty());
    let id = library.collection().holdings(&"kanon".into(), "").unwrap()[1].id;
    library
        .collection()
        .edit(&"kanon".into(), &[id], &HoldingEdit::setting(HoldingField::Notes, "signed"))
        .unwrap();
    let problems = library.bring(TABLE, Repeat::Replace).unwrap().notes.problems;
    assert!(problems[0].to_string().contains("drops 1 later edit"));
}

#[test]
fn copies_that_decks_need_or_others_have_borrowed_are_not_spare() {
    let (_folder, library) = woods();
    library.hold("Bear (A)", 6, "");
    library.put("D", "Bear", 3);
    library
        .decks()
        .copy(library.deck_id("D"), "E")
        .and(library.decks().copy(library.deck_id("D"), "F"))
        .unwrap();
    assert_eq!(spares(&library), ["3 Bear A"]);
    library.decks().edit(library.deck_id("D"), |deck| deck.assembled = true).unwrap();
    library.hold("Bear (A)", 2, "borrower=Jo");
    assert_eq!(spares(&library), [""; 0]);
    library.hold("Bear (B)", 1, "");
    assert_eq!(
        library.collection().list(&"g".into(), &CardList::Spares { keep: 0 }).unwrap()[0].decks,
        ["D", "E", "F"]
    );
}

#[test]
fn the_printing_that_a_deck_asks_for_is_not_the_spare_one() {
    let (_folder, library) = woods();
    library.hold("Bear (A)", 2, "");
    library.hold("Bear (B)", 2, "");
    library.put("D", "Bear (B)", 2);
    assert_eq!(spares(&library), ["2 Bear A"]);
    library.decks().create(&"g".into(), "E").unwrap();
    library.put("E", "Bear (A)", 2);
    library.hold("Bear (Z) 9", 3, "");
    assert_eq!(spares(&library), [""; 0]);
}

#[test]
fn a_deck_that_came_with_its_game_needs_nothing_until_it_is_adopted() {
    let (folder, library) = woods();
    library.put("D", "Owl", 2);
    let pack = folder.path().join("pack");
    Exports::new(&library)
        .write_pack(&"g".into(), PackDecks::All, &Destination::new(&pack))
        .and(library.games().delete(&"g".into()))
        .unwrap();
    let plan = |library: &Library| {
        library.imports().plan_game(
            &pack,
            &"g".into(),
            &Hints::default(),
            Extras::default(),
            &Default::default(),
        )
    };
    library.imports().run(Commit::Undoable, plan).unwrap();
    library.hold("Owl", 3, "");
    assert_eq!(spares(&library), ["3 Owl A"]);
    library.decks().edit(library.deck_id("D"), |deck| deck.sample = false).unwrap();
    assert_eq!(spares(&library), ["1 Owl A"]);
}

#[test]
fn the_register_sorts_by_the_name_that_a_card_has_now() {
    let (_folder, library) = woods();
    library.hold("Bear", 1, "");
    library.hold("Fox", 2, "");
    let by_name =
        HoldingsQuery { order: Some((HoldingsColumn::Name, false)), ..HoldingsQuery::default() };
    let mut index = HoldingsIndex::load(&library, &"g".into(), &by_name).unwrap();
    index.follow(&library, &"g".into(), &library.rename("Bear", "Ursa").touched).unwrap();
    let view = index.view();
    let copies: Vec<_> = view.shown().iter().map(|&id| view.get(id).unwrap().quantity).collect();
    assert_eq!(copies, [2, 1]);
}

proptest! {
    #![proptest_config(quick(12))]

    #[test]
    fn following_changes_gives_what_loading_afresh_would(
        steps in prop::collection::vec((0..7_u8, 0..4_usize), 1..14),
        (filter, heading, reversed) in (0..3_usize, 0..4_usize, any::<bool>()),
    ) {
        let (folder, library) = woods();
        let headings = [HoldingsColumn::Name, HoldingsColumn::Printing, HoldingsColumn::Field(HoldingField::Quantity)];
        let order = headings.get(heading).map(|&heading| (heading, reversed));
        let query = HoldingsQuery { filter: ["", "type:beast", "owned>2"][filter].into(), order };
        let mut index = HoldingsIndex::load(&library, &"g".into(), &query).unwrap();
        for (step, which) in steps {
            let card = ["1", "7", "3", "Stray"][which];
            let ids = Vec::from_iter(library.collection().holdings(&"g".into(), "").unwrap().get(which).map(|holding| holding.id));
            let change = match step {
                0 | 1 => library.hold(card, 2, ""),
                2 => library.hold(card, 1, "price=3 EUR"),
                3 => library.collection().adjust(&"g".into(), &ids, -1).unwrap(),
                4 => library.collection().delete(&"g".into(), &ids, None).unwrap(),
                5 => library.rename("1", ["Ant", "Zebra"][which % 2]),
                _ if library.collection().holdings(&"g".into(), "").unwrap().is_empty() => continue,
                _ => library.undo_or_redo(Direction::Undo).unwrap().unwrap(),
            };
            index.follow(&library, &"g".into(), &change.touched).unwrap();

            let other = Library::open(&folder.path().join("db")).unwrap();
            let afresh = HoldingsIndex::load(&other, &"g".into(), &query).unwrap();
            let seen = |view: &HoldingsView| {
                let holdings: Vec<_> = view.shown().iter().map(|&id| view.get(id).cloned()).collect();
                (holdings, view.summary.to_string())
            };
            prop_assert_eq!(seen(index.view()), seen(afresh.view()));
            prop_assert_eq!(library.owned(&"g".into()), other.owned(&"g".into()));
        }
    }
}
