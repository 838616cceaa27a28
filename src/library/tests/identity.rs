//! A card stays the same card through renames, merges and deletions.

use super::*;
use crate::export::Exports;
use crate::input;
use crate::model::Game;

fn status(library: &Library) -> Legality {
    library.decks().report(library.deck_id("D")).unwrap().verdict.status
}

#[test]
fn a_ban_and_a_rule_follow_a_renamed_card() {
    for rules in ["ban: Bear", "limit 1: bear", "rule a: none(deck, name=\"Bear\")"] {
        let (_folder, library) = woods();
        library.games().set_rules(&"g".into(), rules).unwrap();
        library.put("D", "Bear", 2);
        library.rename("Bear", "Big Bruin");
        library.cards().add(&"g".into(), &fields("name=Bear")).unwrap();
        assert_eq!(
            (status(&library), library.lines("D")),
            (Legality::Illegal, vec!["2 Big Bruin".into()]),
            "{rules}"
        );
    }
}

#[test]
fn an_effect_and_a_line_up_follow_a_renamed_card() {
    let (_folder, library) = fresh();
    library.cards().add(&"kanon".into(), &fields("name=イチゴサンデー,type=item")).unwrap();
    library
        .cards()
        .edit(&"kanon".into(), library.id("イチゴサンデー"), &fields("name=Sundae"), Renaming::Card)
        .unwrap();
    assert!(
        Exports::new(&library)
            .catalogue_csv(&"kanon".into(), false)
            .unwrap()
            .contains("[name=\"\"Sundae\"\"]")
    );

    library.decks().set_lineup(library.deck_id("Quarry Counter"), None).unwrap();
    let placed = library.decks().named("Quarry Counter").unwrap().lineup.remove(0);
    let cards = library.catalogue(&"superstar-soccer".into()).unwrap();
    let id = cards.id(cards.named(&placed.card)[0]);
    library
        .cards()
        .edit(&"superstar-soccer".into(), id, &fields("name=Newman"), Renaming::Card)
        .unwrap();
    assert_eq!(library.decks().named("Quarry Counter").unwrap().lineup[0].card, "Newman");
}

#[test]
fn renaming_the_only_owned_printing_renames_the_card() {
    let (_folder, library) = woods();
    library.hold("Bear (B)", 4, "");
    library.put("D", "Bear", 4);
    assert_eq!(
        library.rename("Bear (B)", "Bruin").what.to_string(),
        "Renamed Bear to Bruin, in all 2 printings"
    );
    assert_eq!(
        (library.decks().report(library.deck_id("D")).unwrap().missing(), library.lines("D")),
        (0, vec!["4 Bruin (B) 7".into()])
    );
    assert_eq!(
        library.decks().history(library.deck_id("D")).unwrap()[1].lines[0].card.name,
        "Bruin"
    );
}

#[test]
fn a_printing_renamed_alone_takes_only_the_lines_that_ask_for_it() {
    let (_folder, library) = woods();
    library.put("D", "Bear", 1);
    library.put("D", "Bear (B)", 2);
    library
        .cards()
        .edit(&"g".into(), library.printing("Bear (B)"), &fields("name=Fox"), Renaming::Printing)
        .unwrap();
    assert_eq!(library.lines("D"), ["1 Bear", "2 Fox"]);
    let cards = library.catalogue(&"g".into()).unwrap();
    assert_eq!(cards.reprints(cards.named("Fox")[0]).len(), 2);
}

#[test]
fn a_line_whose_printing_is_deleted_is_flagged_and_its_copies_still_count() {
    for printing in ["Bear (A) 1", "Bear (B) 7"] {
        let (_folder, library) = woods();
        library.hold(printing, 2, "");
        library.put("D", printing, 2);
        library.cards().delete(&"g".into(), library.printing(printing)).unwrap();
        library.rename("Bear", "Bruin");
        let report = library.decks().report(library.deck_id("D")).unwrap();
        assert_eq!(report.verdict.advice[0].cards, [printing.replace("Bear", "Bruin")]);
        assert_eq!((report.stock[0].owned, report.missing()), (2, 0));
    }
}

#[test]
fn merging_adds_up_wants_and_deck_lines() {
    let merges: [fn(&Library) -> Change; 2] = [
        |library| {
            library
                .cards()
                .merge(&"g".into(), library.printing("Fox"), library.printing("Bear"))
                .unwrap()
        },
        |library| library.rename("Fox", "Bear"),
    ];
    for merge in merges {
        let (_folder, library) = woods();
        library.collection().set_wants(&"g".into(), &[want("Bear", 4), want("Fox", 1)]).unwrap();
        library.put("D", "Bear", 2);
        library.put("D", "Fox", 1);
        merge(&library);
        assert_eq!(
            [library.listed(&"g".into(), &CardList::ALL_WANTS), library.lines("D")],
            [["5 Bear"], ["3 Bear"]]
        );
        library.undo_or_redo(Direction::Undo).unwrap();
        assert_eq!(
            [library.listed(&"g".into(), &CardList::ALL_WANTS), library.lines("D")],
            [["4 Bear", "1 Fox"], ["2 Bear", "1 Fox"]]
        );
    }
}

#[test]
fn what_was_unknown_is_tied_to_its_card_once_that_is_catalogued() {
    let (_folder, library) = woods();
    library.put("D", "Elk", 1);
    library.collection().set_wants(&"g".into(), &[want("Elk", 2)]).unwrap();
    library.cards().add(&"g".into(), &fields("name=Elk")).unwrap();
    library.rename("Elk", "Moose");
    assert_eq!(
        [library.lines("D"), library.listed(&"g".into(), &CardList::ALL_WANTS)],
        [["1 Moose"], ["2 Moose"]]
    );
}

#[test]
fn a_newer_source_may_swap_two_names() {
    let (folder, library) = fresh();
    let path = folder.path().join("cards.tsv");
    let import = |table: &str| {
        std::fs::write(&path, table).unwrap();
        let plan = |library: &Library| {
            library.imports().plan_game(
                &path,
                &"g".into(),
                &Hints::default(),
                Extras::default(),
                &Default::default(),
            )
        };
        library.imports().run(Commit::Undoable, plan).unwrap();
    };
    import("Name\tSet\tImageFile\nEbb\tA\tone\nFlow\tA\ttwo\n");
    library
        .decks()
        .create(&"g".into(), "D")
        .and(library.games().set_rules(&"g".into(), "ban: Ebb"))
        .unwrap();
    library.put("D", "Ebb", 1);
    import("Name\tSet\tImageFile\nFlow\tA\tone\nEbb\tA\ttwo\n");
    assert_eq!((library.lines("D"), status(&library)), (vec!["1 Flow".into()], Legality::Illegal));
}

#[test]
fn looking_up_a_few_cards_finds_what_the_whole_catalogue_would() {
    let (_folder, library) = woods();
    library
        .cards()
        .add(&"g".into(), &fields("name=Ebb // Flow,set=A,number=007,aliases=Tide|潮"))
        .unwrap();
    let whole = library.catalogue(&"g".into()).unwrap();
    for typed in [
        "bear",
        "Bear (B)",
        "[B:7] Bear",
        "Bear (Z) 9",
        "Fox (A) 3",
        "2",
        "003",
        "tide",
        "潮",
        "Ebb/Flow",
        "「Owl」",
    ] {
        let near = library.cards().for_typed(&"g".into(), typed).unwrap();
        assert!(near.len() < whole.len(), "{typed}");
        let found = |cards: &Catalogue| {
            let card = input::identify_card(cards, typed);
            cards.resolve(&card).map(|found| {
                (cards.id(found.row), found.doubt.map(|doubt| doubt.explain(&card, cards)))
            })
        };
        assert_eq!(found(&near), found(&whole), "{typed}");
    }
}

#[test]
fn code_goes_by_roles_whatever_the_headings() {
    let (folder, library) = fresh();
    let path = folder.path().join("cards.csv");
    std::fs::write(&path, "name,Kind,GameText,Most\nBear,Beast,Roars.,1\n").unwrap();
    let plan = |library: &Library| {
        library.imports().plan_game(
            &path,
            &"g".into(),
            &Hints::default(),
            Extras::default(),
            &Default::default(),
        )
    };
    library
        .imports()
        .run(Commit::Undoable, plan)
        .and(library.decks().create(&"g".into(), "D"))
        .unwrap();
    library.put("D", "Bear", 2);
    library
        .games()
        .set_rules(&"g".into(), "rule a: each(deck, card): count(these) <= limit(4)")
        .unwrap();
    let finds = |query| {
        searching(&library.catalogue(&"g".into()).unwrap(), &[])
            .printings(query)
            .map(|rows| rows.len())
            .ok()
    };
    assert_eq!(
        (finds("text:roars"), finds("type:beast"), status(&library)),
        (Some(1), None, Legality::Legal)
    );
    let declare = |game: &mut Game| {
        game.set_role("kind", Some(crate::model::Role::Type));
        game.set_role("most", Some(crate::model::Role::Limit));
        Ok(())
    };
    // They are guessed once, so importing again leaves them.
    library
        .games()
        .edit(&"g".into(), declare)
        .and(library.imports().run(Commit::Undoable, plan))
        .unwrap();
    assert_eq!((finds("t:beast"), status(&library)), (Some(1), Legality::Illegal));
}

#[test]
fn a_ban_outlives_a_merge_and_the_alias_that_it_was_written_with() {
    let (_folder, library) = woods();
    library.put("D", "Bear", 1);
    library
        .cards()
        .edit(&"g".into(), library.printing("Bear"), &fields("aliases=Ursa"), Renaming::Card)
        .unwrap();
    library.games().set_rules(&"g".into(), "ban: Ursa\nlimit 2: Fox").unwrap();
    library
        .cards()
        .edit(&"g".into(), library.printing("Bear"), &fields("aliases="), Renaming::Card)
        .unwrap();
    assert_eq!(library.rename("Fox", "Bear").what.to_string(), "Merged Fox into Bear");
    assert_eq!(status(&library), Legality::Illegal);
}

#[test]
fn a_packs_newer_ban_finds_a_card_that_the_user_has_renamed() {
    let (folder, library) = woods();
    let pack = folder.path().join("pack");
    library.games().set_rules(&"g".into(), "limit 3: Fox").unwrap();
    Exports::new(&library)
        .write_pack(&"g".into(), PackDecks::All, &Destination::new(&pack))
        .and(library.games().delete(&"g".into()))
        .unwrap();
    let import = || {
        library
            .imports()
            .run(Commit::Undoable, |library| {
                library.imports().plan_game(
                    &pack,
                    &"g".into(),
                    &Hints::default(),
                    Extras::default(),
                    &Default::default(),
                )
            })
            .unwrap()
    };
    import();
    library.put("D", "Fox", 1);
    library.rename("Fox", "Vixen");
    let definition = std::fs::read_to_string(pack.join("game.toml")).unwrap();
    std::fs::write(pack.join("game.toml"), definition.replace("limit 3", "ban")).unwrap();
    import();
    assert_eq!((status(&library), library.lines("D")), (Legality::Illegal, vec!["1 Vixen".into()]));
}

#[test]
fn what_only_leant_on_a_printing_stays_with_the_card_when_that_leaves() {
    let (_folder, library) = woods();
    library.put("D", "Bear", 3);
    library.put("D", "Bear (A)", 1);
    library.hold("Bear (Z) 9", 4, "");
    library
        .cards()
        .edit(&"g".into(), library.printing("Bear (A)"), &fields("name=Cub"), Renaming::Printing)
        .unwrap();
    assert_eq!(
        (library.lines("D"), library.decks().report(library.deck_id("D")).unwrap().missing()),
        (vec!["4 Bear".into()], 0)
    );
}

#[test]
fn neither_a_shared_id_nor_a_revived_printing_turns_one_card_into_another() {
    let (_folder, library) = woods();
    let import = |table| {
        library
            .imports()
            .run(Commit::Undoable, |library| {
                library.imports().plan_cards(&"g".into(), &Source::pasted(table), &Hints::default())
            })
            .unwrap()
    };
    import("name,set,source_id\nElk,A,same\nMoose,B,same\n");
    library.hold("Elk", 1, "");
    library.put("D", "Owl", 4);
    library.cards().merge(&"g".into(), library.printing("Fox"), library.printing("Owl")).unwrap();
    for name in ["Elk", "Owl"] {
        library.cards().delete(&"g".into(), library.printing(name)).unwrap();
    }
    import("name,set,number\nFox,A,2\n");
    assert_eq!(
        (library.lines("D"), library.collection().holdings(&"g".into(), "").unwrap()[0].printing),
        (vec!["4 Owl".into()], None)
    );
}

#[test]
fn a_number_that_two_cards_have_in_any_spelling_names_neither() {
    let (_folder, library) = woods();
    library.cards().add(&"g".into(), &fields("name=Elk,set=B,number=０２")).unwrap();
    assert!(input::find_card(&library.cards().for_typed(&"g".into(), "2").unwrap(), "2").is_err());
}
