use super::{cards, catalogue_from, import, import_text, names, pictures, problems, spelt};
use crate::exchange::{Hints, Notes, Source, collection};
use crate::model::{ErrorKind, FieldKind, Role, limits};
use crate::testing::read_deck;

#[test]
fn cards_may_be_an_array_an_object_or_wrapped_in_either() {
    for text in [
        r#"[{"name": "Ash Wolf", "cost": 2}, {"name": "Ebb", "cost": null}]"#,
        r#"{"w1": {"title": "Ash Wolf", "cost": 2}, "e1": {"title": "Ebb"}}"#,
        r#"{"Ash Wolf": {"cost": 2}, "Ebb": {}}"#,
        r#"/* By hand */ [{"name": {"en": "Ash Wolf"}, "cost": 2,}, {"name": {"en": "Ebb"}},]"#,
        r#"{"name": "Wolves", "sets": [{"name": "One"}], "cards": [{"name": "Ash Wolf", "cost": "2"}, {"name": "Ebb"}]}"#,
        r#"{"name": "Wolves", "beasts": [{"name": "Ash Wolf", "cost": 2}], "spells": [{"name": "Ebb"}]}"#,
        r#"{"cards": [{"name": "Ash Wolf", "cost": 2, "cards": [{"name": "Cub"}]}], "heroes": [{"name": "Ebb"}]}"#,
        r#"{"meta": {"v": 1}, "data": {"Ash Wolf": [{"name": "Ash Wolf", "cost": 2.0}], "Ebb": [{"name": "Ebb"}]}}"#,
    ] {
        let (read, notes) = import_text(&[("cards.json", &format!("\u{feff} {text}"))]);
        assert_eq!(names(&read), ["Ash Wolf", "Ebb"], "{text}");
        assert_eq!(
            (read.cards[0].get("cost"), read.cards[0].set.as_str(), notes.problems),
            ("2", "", vec![]),
            "{text}"
        );
    }
}

#[test]
fn cards_listed_set_by_set_are_in_those_sets() {
    for text in [
        r#"[{"code": "ABC", "name": "First", "cards": [{"name": "Ebb"}]}]"#,
        r#"{"data": {"ABC": {"name": "First", "type": "core", "cards": [{"name": "Ebb"}]}}}"#,
        r#"{"ABC": [{"name": "Ebb"}], "DEF": [{"name": "Owl"}]}"#,
        r#"[{"name": "Ebb", "set": {"id": "ABC"}}]"#,
        r#"[{"name": "Ebb", "set_id": "1-2-3", "set": "ABC"}]"#,
        r#"{"ABC": {"e1": {"name": "Ebb"}}}"#,
        r#"{"meta": {"v": 1}, "data": {"code": "ABC", "name": "First", "cards": [{"name": "Ebb"}]}}"#,
    ] {
        let card = import_text(&[("cards.json", text)]).0.cards.remove(0);
        assert_eq!((card.name.as_str(), card.set.as_str()), ("Ebb", "ABC"), "{text}");
    }
}

#[test]
fn a_repository_has_cards_in_some_files_and_names_for_their_codes_in_others() {
    let wolf = r#"[{"code": "01001", "name": "Ash Wolf", "pack_code": "FL", "position": 1, "type_code": "beast", "faction_code": "n",
        "deck_limit": 2, "is_unique": true, "traits": ["Wild", "Old Blood"], "text": "<b>Action:</b> 1 < 2."}]"#;
    let (read, notes) = import_text(&[
        ("package.json", r#"{"name": "wolves", "type": "module"}"#),
        (
            "packs.json",
            r#"[{"code": "FL", "name": "First Light"}, {"code": "DF", "name": "Deep Frost"}]"#,
        ),
        ("factions.json", r#"[{"code": "n", "name": "The North"}]"#),
        ("encounters.json", r#"[{"code": "rats", "name": "Rats"}]"#),
        ("pack/a/FL.json", wolf),
        (
            "pack/b/DF.json",
            r#"[{"code": "02001", "duplicate_of": "01001", "pack_code": "DF", "position": 7}]"#,
        ),
        ("pack/broken.json", "[{"),
        ("translations/fr/pack/FL.json", r#"[{"code": "01001", "name": "Loup", "text": "Hou."}]"#),
        ("images/01001.png", ""),
    ]);
    let cards = catalogue_from(&read);
    let game = &read.game;
    let labels: Vec<_> = cards.rows().map(|row| cards.reference(row).label()).collect();
    assert_eq!(labels, ["Ash Wolf (FL) 1", "Ash Wolf (DF) 7"]);
    let reprint = cards.rows().next_back().unwrap();
    let shown = ["faction", "type", "limit", "is_unique", "traits", "text"]
        .map(|field| cards.show(reprint, cards.column(field).unwrap()));
    assert_eq!(shown, ["The North", "beast", "2", "yes", "Wild + Old Blood", "Action: 1 < 2."]);
    assert_eq!(
        (game.set_name("DF"), game.field_with(Role::Limit).unwrap().kind),
        ("Deep Frost", FieldKind::Number)
    );
    assert_eq!(pictures(&read), ["0 Front images/01001.png"]);
    let said = problems(&notes);
    assert!(
        said.len() == 2
            && said[0].starts_with("pack/broken.json, line 1")
            && said[1].contains("not used: encounters.json."),
        "{said:?}"
    );
}

#[test]
fn a_card_described_apart_from_its_printings_is_only_those_printings() {
    let (read, _) = import_text(&[
        ("Card/ash-wolf.json", r#"[{"id": "ash-wolf", "name": "Ash Wolf", "type": "beast"}]"#),
        ("Card/owl.json", r#"{"id": "owl", "name": "Owl", "type": "bird"}"#),
        (
            "PackCard/core.json",
            r#"[{"card_id": "ash-wolf", "position": "3"}, {"card_id": "owl", "position": "4"}]"#,
        ),
    ]);
    let printings: Vec<_> = read
        .cards
        .iter()
        .map(|card| ["name", "set", "number", "type"].map(|field| card.get(field)))
        .collect();
    assert_eq!(printings, [["Ash Wolf", "core", "3", "beast"], ["Owl", "core", "4", "bird"]]);
}

#[test]
fn a_card_game_simulator_game_has_its_own_keys_pages_pictures_and_decks_of_ids() {
    let (read, _) = import_text(&[
        (
            "cgs.json",
            r#"{"name": "Wolves", "cardNameIdentifier": "label", "cardIdIdentifier": "key", "cardDataIdentifier": "page.list", "gameStartHandCount": 5}"#,
        ),
        (
            "AllCards.json",
            r#"{"page": {"list": [{"key": "W1", "label": "Ash Wolf", "set": "A"}]}}"#,
        ),
        (
            "AllCards.json2",
            r#"{"page": {"list": [{"key": "W2", "label": "Ash Wolf", "set": "B"}]}}"#,
        ),
        ("AllSets.json", r#"[{"code": "A", "name": "First Light"}]"#),
        ("AllDecks.json", r#"[{"name": "Pack", "url": "decks/Pack.txt"}]"#),
        ("decks/Pack.txt", ""),
        ("sets/B/W2.png", ""),
        ("CardBack.png", ""),
    ]);
    let game = &read.game;
    assert_eq!(
        (game.name.get(), game.opening.hand, game.set_name("A")),
        ("Wolves", 5, "First Light")
    );
    assert_eq!(
        (pictures(&read), read.back.is_some(), read.loose_decks.len()),
        (vec!["1 Front sets/B/W2.png".into()], true, 1)
    );
    let list = "### Wolves Deck: Pack\n\n## Main Deck\n2 W1\n1 W2\n1 [W2] Ash Wolf";
    let (deck, notes) = read_deck(&Source::pasted(list), &catalogue_from(&read));
    assert_eq!(
        (deck.name.as_str(), spelt(&deck).as_str(), notes.problems),
        ("Pack", "deck:2 Ash Wolf; deck:2 Ash Wolf (B)", vec![])
    );
}

#[test]
fn json_serves_wherever_a_table_does() {
    let source = Source::pasted(r#"[{"name": "Ebb", "count": 3}]"#);
    let holdings = collection::read(&source, &cards(), &Hints::default(), &mut Notes::default())
        .map(collection::CollectionTable::holdings)
        .unwrap();
    assert_eq!(
        (holdings[0].quantity, spelt(&read_deck(&source, &cards()).0).as_str()),
        (3, "deck:3 Ebb")
    );
}

#[test]
fn json_without_names_or_beyond_the_limits_is_refused() {
    let refusal = |text: &str| import(&[("cards.json", text.as_bytes())]).0.unwrap_err();
    assert_eq!(refusal(r#"[{"label": "Ebb"}]"#).kind(), ErrorKind::NeedsNameColumn);
    assert!(refusal(&"[".repeat(10_000)).to_string().contains("malformed"));
    assert!(
        refusal(&format!("[{}{{}}]", "{},".repeat(limits::JSON_VALUES)))
            .to_string()
            .contains("2000000 values")
    );
}

#[test]
fn no_file_among_the_cards_is_lost_for_being_small_plain_or_alike() {
    let (read, notes) = import_text(&[
        (
            "cards/en/alpha.json",
            r#"[{"id": 1, "name": "Ash Wolf", "cost": 1}, {"id": 2, "name": "Owl", "image": "/x/o2.png?v=1"}]"#,
        ),
        ("cards/en/beta.json", r#"[{"id": 1, "name": "Ash Wolf", "cost": 5}]"#),
        ("cards/en/lands.json", r#"[{"name": "Moor"}]"#),
        ("sets/en.json", r#"[{"id": "beta", "name": "Second Light"}]"#),
        ("img/o2.png", ""),
    ]);
    let printings: Vec<_> = read
        .cards
        .iter()
        .map(|card| [&card.name, read.game.set_name(&card.set)].join(": "))
        .collect();
    assert_eq!(
        printings,
        ["Ash Wolf: alpha", "Owl: alpha", "Ash Wolf: Second Light", "Moor: lands"]
    );
    assert_eq!((pictures(&read), notes.problems), (vec!["1 Front img/o2.png".into()], vec![]));
}

#[test]
fn values_stay_as_json_has_them() {
    let text = r#"[{"name": "Ebb", "weight": 1.125, "span": "2,5", "dice": ["1R"]}, {"name": "Owl", "dice": ["1R", "+2R"]}]"#;
    let (read, notes) = import_text(&[("cards.json", text)]);
    assert_eq!(
        (read.cards[0].get("weight"), read.cards[1].get("dice"), notes.problems),
        ("1.125", "1R\n+2R", vec![])
    );
}
