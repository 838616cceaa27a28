//! GCCG, Tabletop Simulator and Card Game Simulator, and what OCTGN and Cockatrice add to plain cards.

use image::{Rgb, RgbImage};

use super::{catalogue_from, import, import_text, names, pictures, spelt};
use crate::exchange::catalogue::Imported;
use crate::exchange::picture::encode_png;
use crate::exchange::{Source, upright};
use crate::testing::{read_deck, zip_of};

fn deck(read: &Imported, list: &str) -> String {
    spelt(&read_deck(&Source::pasted(list), &catalogue_from(read)).0)
}

fn cgs(settings: &str, cards: &str) -> Imported {
    import_text(&[
        ("cgs.json", settings),
        ("AllCards.json", cards),
        ("decks/a.ydk", "#main\n#extra\n!side\n"),
    ])
    .0
}

#[test]
fn a_gccg_game_has_its_sets_symbols_and_the_sections_of_its_decks() {
    let list = "# A deck\nLeaders\n\n1 Queen\n\nDeck\n# BEASTS\n2 Den\n1 Cart (FS) #2\n";
    let (read, _) = import_text(&[
        (
            "xml/wolves.xml",
            r#"<!DOCTYPE ccg SYSTEM "game.dtd"><ccg name="Wolves" dir="Wolves">
            <cardset source="base.xml"/><cardset source="fs.xml"/><image file="claw.png" tag="{C}"/></ccg>"#,
        ),
        (
            "xml/Wolves/base.xml",
            r#"<ccg-setinfo name=""><cards><card name="_unknown_"/></cards></ccg-setinfo>"#,
        ),
        (
            "xml/Wolves/fs.xml",
            r#"<ccg-setinfo name="First Set" abbrev="FS"><cards>
            <card name="Queen" graphics="q.jpg" text="Rules."><attr key="type" value="Leader"/></card>
            <card name="Den, The"/><card name="Cart"/><card name="Cart"/></cards></ccg-setinfo>"#,
        ),
        ("decks/Wolves/Pack.deck", list),
        ("decks/Owls/Other.deck", "Birds\n1 Owl\n"),
        ("graphics/Wolves/FS/q.jpg", ""),
    ]);
    assert_eq!(names(&read), ["Queen", "Den, The", "Cart", "Cart"]);
    assert_eq!((read.game.set_name("FS"), &*read.game.symbols["{C}"]), ("First Set", "claw"));
    assert_eq!((read.loose_decks.len(), read.scans.len()), (1, 1));
    assert_eq!(deck(&read, list), "leaders:1 Queen; deck:2 Den, The; deck:1 Cart (FS) 2");
}

#[test]
fn a_tabletop_save_gives_its_named_cards_and_decks_with_faces_cut_from_their_sheet() {
    let save = r#"{"ObjectStates": [{"Name": "Custom_Token", "Nickname": "Button"}, {"Name": "Bag", "ContainedObjects": [
        {"Name": "DeckCustom", "Nickname": "Pack", "LuaScript": "x", "CustomDeck": {"3": {"NumWidth": 2, "NumHeight": 1,
            "FaceURL": "http://cloud-3.steamusercontent.com/ugc/sheet.png", "BackURL": "http://a.invalid/back.png"}},
        "ContainedObjects": [{"Name": "Card", "Nickname": "[b]Owl[/b]", "CardID": 300, "Description": "Hoots [2]."},
            {"Name": "Card", "Nickname": "Owl", "CardID": 300}, {"Name": "Card", "Nickname": "Bat", "CardID": 301},
            {"Name": "Card", "CardID": 301}]}]}]}"#;
    let sheet = RgbImage::from_fn(32, 24, |x, _| Rgb([if x < 16 { 0 } else { 250 }; 3]));
    let zip = zip_of(&[
        ("save.json", save.as_bytes()),
        ("sheet.png", &encode_png(&sheet.into()).unwrap()),
    ]);
    let (read, notes) = import(&[("save.zip", &zip)]);
    let read = read.unwrap();
    assert_eq!(
        (names(&read), read.cards[0].get("text"), notes.problems.len()),
        (vec!["Owl", "Bat"], "Hoots [2].", 1)
    );
    assert_eq!(
        spelt(&read_deck(&read.decks[0], &catalogue_from(&read)).0),
        "deck:2 Owl; deck:1 Bat"
    );
    assert_eq!(
        read.links[1].2.to_string(),
        "https://steamusercontent-a.akamaihd.net/ugc/sheet.png#cell=1/2x1"
    );
    let bat = upright(&read.scans[1].2.read_picture().unwrap()).unwrap().into_rgb8();
    assert!(bat.dimensions() == (16, 24) && bat[(8, 8)][0] > 240 && read.back_link.is_some());
}

#[test]
fn a_cgs_game_has_its_extra_piles_enums_and_card_size() {
    let read = cgs(
        r#"{"cardSize": {"x": 1, "y": 2}, "gameStartPointsCount": 20, "extras": [{"group": "Cities", "property": "type", "value": "City"}],
        "enums": [{"property": "type", "values": {"1": "Beast", "7": "City"}}, {"property": "suit", "values": {"0x1": "Sun", "0x2": "Moon"}}]}"#,
        r#"[{"id": "a", "name": "Wolf", "type": "1", "suit": "0x3"}, {"id": "b", "name": "Rome", "type": "7", "suit": "0x2"}]"#,
    );
    assert_eq!([read.cards[0].get("type"), read.cards[0].get("suit")], ["Beast", "Sun+Moon"]);
    assert_eq!(
        (String::from(read.game.card_size), read.game.table.counters[0].start),
        ("25.4x50.8".into(), 20)
    );
    assert_eq!(
        deck(&read, "#main\na\n#extra\nb\n!side\na"),
        "deck:1 Wolf; cities:1 Rome; side:1 Wolf"
    );
    assert_eq!(deck(&read, "3 Rome\n2 Wolf"), "deck:2 Wolf; cities:3 Rome");
}

#[test]
fn a_cgs_card_may_have_its_set_as_an_object_or_a_list_and_its_values_beside_their_definitions() {
    let read = cgs(
        r#"{"cardSetIdentifier": "serie", "setCodeIdentifier": "id"}"#,
        r#"[{"name": "Wolf", "serie": {"id": 2, "name": "Rebirth"}, "type": {"id": 2, "name": "Beast"}}]"#,
    );
    assert_eq!(
        [read.game.set_name(&read.cards[0].set), read.cards[0].get("type")],
        ["Rebirth", "Beast"]
    );
    let read = cgs(r#"{"cardSetIdentifier": "in"}"#, r#"[{"name": "Wolf", "in": ["AAA", "BBB"]}]"#);
    assert_eq!([&read.cards[0].set, &read.cards[1].set], ["AAA", "BBB"]);
    let read = cgs(
        r#"{"cardPrimaryProperty": "words"}"#,
        r#"[{"name": "Wolf", "set": "_CGSDEFAULT_", "isBackFaceCard": false, "properties": {"words": {"def": {"name": "words"}, "value": "Draw."}}}]"#,
    );
    assert_eq!(
        (
            read.game.fields.len(),
            read.game.value(&read.cards[0], crate::model::Role::Text),
            &*read.cards[0].set
        ),
        (1, "Draw.", "")
    );
}

#[test]
fn pictures_are_found_under_the_names_that_other_programs_save_them_by() {
    let (read, _) = import_text(&[
        ("cgs.json", "{}"),
        ("AllCards.json", r#"[{"id": "1/102", "name": "Wolf"}]"#),
        ("sets/1_102.png", ""),
    ]);
    assert_eq!(pictures(&read), ["0 Front sets/1_102.png"]);
    let xml = r#"<cockatrice_carddatabase><cards><card><name>Elk/Moose</name><set uuid="u1" num="5">AB</set></card></cards></cockatrice_carddatabase>"#;
    for name in ["Elk Moose_u1", "AB/Elk Moose_AB_5", "AB_5_Elk Moose", "Elk Moose_AB", "Elk Moose"]
    {
        assert_eq!(
            import_text(&[("cards.xml", xml), (&format!("pics/{name}.png"), "")]).0.scans.len(),
            1,
            "{name}"
        );
    }
}

#[test]
fn octgn_faces_tokens_symbols_and_boosters_of_one_name_are_kept() {
    let set = |name: &str, more: &str, card: &str| {
        format!(
            r#"<set name="{name}" {more}><packaging><pack name="Pack"><pick qty="3" key="Text" value="Pay [G]."/></pack></packaging><cards>{card}</cards></set>"#
        )
    };
    let hero = r#"<card name="Hero" id="c1"><property name="Text">Pay <s value="gold">[G]</s>.</property>
        <alternate name="Hero, Awake"><property name="Power" value="4"/></alternate></card>"#;
    let (read, _) = import_text(&[
        ("Sets/a/set.xml", &set("Core", "", hero)),
        ("Sets/a/Cards/Crops/c1.png", ""),
        ("Sets/b/set.xml", &set("Markers", r#"hidden="True""#, r#"<card name="Wound"/>"#)),
    ]);
    let cards = catalogue_from(&read);
    assert_eq!(cards.rows().map(|row| cards.is_token(row)).collect::<Vec<_>>(), [false, true]);
    assert_eq!(
        (read.cards[0].get("back_power"), &*read.game.symbols["[G]"], read.scans.len()),
        ("4", "gold", 0)
    );
    assert_eq!(crate::table::open_boosters(&cards, "Core Pack", 1, 1).unwrap().packs[0].len(), 1);
}
