use super::{catalogue_from, import, import_text, names, pictures, problems, spelt};
use crate::exchange::Source;
use crate::exchange::catalogue::Imported;
use crate::model::{Counter, Deck, FieldKind, Label, SeenBy, Slot, ZoneKind};
use crate::rules::{Rulebook, Stock};
use crate::testing::{deck, faults, read_deck};

const CARDS: (&str, &str) = (
    "sets/carddata.txt",
    "Name\tSet\tImage\tRarity\nAsh Wolf\tOne\t001\tC\nSalt Ward\tRunes&Ruins\t001\tR\nAsh Wolf\tThree\t002\tC\n",
);

#[test]
fn a_lackey_plugin_gives_sections_types_and_images_and_never_leaves_its_folder() {
    let (read, notes) = import(&[
        ("plugininfo.txt", b"free & text <deckzone><label>Deck</label></deckzone><deckzone><label>Missions</label></deckzone>"),
        ("setlist.txt", b"2\ncarddata.txt\n../../outside.txt\n"),
        ("../outside.txt", b"Name\tSet\nLeak\tx\n"),
        ("sets/carddata.txt", "Name\tSet\tImageFile\tType\tCost\n\"Lucky\" Jo\tone\tjo\tHero\t3\nCafé\tone\t../../../../outside\tMis\nsion\t1\nno tabs here\nHunt\tone\th\tMission\t2\n".as_bytes()),
        ("sets/setimages/one/jo.jpg", b""),
        ("../outside.jpg", b""),
    ]);
    let Imported { game, cards, scans, .. } = read.unwrap();
    assert_eq!(
        cards.iter().map(|card| &card.name).collect::<Vec<_>>(),
        ["\"Lucky\" Jo", "Café", "Hunt"]
    );
    assert_eq!(
        (game.field("cost").unwrap().kind, game.sections[1].admits.as_str(), scans.len()),
        (FieldKind::Number, "type=\"Mission\"", 1)
    );
    assert_eq!(
        notes.problems.iter().map(|problem| problem.line).collect::<Vec<_>>(),
        [None, Some(3), Some(5)]
    );
}

#[test]
fn the_third_column_is_the_picture_wherever_that_lies() {
    for heading in ["Image", "Card", "ImageFile"] {
        let cards = format!(
            "Name\tSet\t{heading}\nAsh Wolf\tOne\tWolf,_Ash\nEbb\tOne\tebb.png,flow.png\nOwl\tOne\towl\n"
        );
        let (read, _) = import_text(&[
            ("carddata.txt", &cards),
            ("wolf,_ash.JPG", ""),
            ("art/ebb.png", ""),
            ("art/flow.png", ""),
            ("cardback.jpg", ""),
        ]);
        assert_eq!(
            pictures(&read),
            ["0 Front wolf,_ash.JPG", "1 Front art/ebb.png", "1 Back art/flow.png"]
        );
        assert_eq!((read.back.unwrap().name.as_str(), read.game.fields.len()), ("cardback.jpg", 0));
    }
}

#[test]
fn an_id_that_each_set_has_means_only_its_own_sets_card() {
    let (read, _) = import_text(&[CARDS, ("sets/setimages/Runes&Ruins/001.jpg", "")]);
    assert_eq!(pictures(&read), ["1 Front sets/setimages/Runes&Ruins/001.jpg"]);
    let dek = r#"<deck><superzone name="Deck">
        <card><name id="001">Old Name</name><set>Runes&Ruins</set></card>
        <card><name id="001">Stray Cat</name><set>Gone</set></card></superzone></deck>"#;
    let (deck, notes) = read_deck(&Source::pasted(dek), &catalogue_from(&read));
    assert_eq!(
        (spelt(&deck).as_str(), notes.unresolved.len()),
        ("deck:1 Salt Ward; deck:1 Stray Cat (Gone)", 1)
    );
}

#[test]
fn a_deck_may_be_as_lax_as_lackey_is_but_not_cut_short_unnoticed() {
    let cards = catalogue_from(&import_text(&[CARDS, ("plugininfo.txt", "")]).0);
    let dek = r#"<?xml version="1.0"?><!DOCTYPE deck SYSTEM "deck.dtd"><deck><superzone name="Deck">
        <card><name id="001">Salt&#32;Ward</name><set>Runes&Ruins</set></card>
        <!-- <card><name>Ash Wolf</name></card> -->
        <card><name id="001">Salt Ward</name><set>Runes&amp;Ruins</set></card></superzone>"#;
    let (deck, notes) = read_deck(&Source::pasted(&format!("{dek}</deck>")), &cards);
    assert_eq!((spelt(&deck).as_str(), notes.problems), ("deck:2 Salt Ward", vec![]));
    assert!(
        problems(&read_deck(&Source::pasted(dek), &cards).1)[0]
            .contains("ends before its deck does")
    );
}

#[test]
fn spreadsheet_quotes_come_off_and_short_rows_stay_apart_without_a_word() {
    let rows = "Name\tSet\tImageFile\tType\tCost\tPower\tText\n\"Bram, the Younger\"\tABC\tb\tHero\t1\t1\t\"Says \"\"hi\"\"\"\n\
        \"Lucky\"\tABC\tl\nAsh Wolf\tABC\tw1\tToken\nSalt Ward\tABC\tw2\tToken\nOwl\tDEF\tw3\tToken\nBat\tGHI\tw4\tToken\n";
    let (read, notes) = import_text(&[("carddata.txt", rows), ("plugininfo.txt", "")]);
    assert_eq!(
        names(&read),
        ["Bram, the Younger", "\"Lucky\"", "Ash Wolf", "Salt Ward", "Owl", "Bat"]
    );
    assert_eq!((read.cards[0].get("text"), notes.problems), ("Says \"hi\"", vec![]));
    assert_eq!(
        spelt(&deck("2\t\"Bram, the Younger\"", &catalogue_from(&read))),
        "deck:2 Bram, the Younger"
    );
}

#[test]
fn all_three_generations_of_plugininfo_give_the_same_table() {
    let counted = "0\n\n1\nGold_Coins\t25\n\n1\nLair\t0\t0\n\n3\nGrip\t1\t0\nLair\t0\t0\nAshes\t1\t1\n\n2\nWake_Up\nHunt\n\n0\n0\n0\n1\nrear\n";
    let keyed = "PLUGINVERSION:\"1.0\"\nPLAYERSTAT0:\"Gold Coins\" 25\nSUPERZONE0:\"Lair\" 0 0\nZONE0:\"Grip\" 1 0\nZONE1:\"Lair\" 0 0\n\
        ZONE2:\"Ashes\" 1 1\nPHASE0:\"Wake Up\"\nPHASE1:\"Hunt\"\nCARDBACK0:\"rear\"";
    let tagged = "<plugin><playerstat><label>Gold Coins</label><initialvalue>25</initialvalue></playerstat>
        <deckzone><label>Lair</label></deckzone><gamezone><label>Grip</label><visibletoowner>YES</visibletoowner></gamezone>
        <gamezone><label>Lair</label></gamezone><gamezone><label>Ashes</label><visibletoothers>yes</visibletoothers></gamezone>
        <phase><label>Wake_Up</label></phase><phase><label>Hunt</label></phase></plugin>";
    for (info, has_back) in [(counted, true), (keyed, true), (tagged, false)] {
        let (Imported { game, back, .. }, _) =
            import_text(&[CARDS, ("plugininfo.txt", info), ("rear.png", "")]);
        let zones: Vec<_> = game
            .table
            .zones
            .iter()
            .map(|zone| (zone.id.as_str(), zone.kind, zone.seen_by))
            .collect();
        assert_eq!(
            zones,
            [
                ("grip", ZoneKind::Hand, SeenBy::Owner),
                ("lair", ZoneKind::Pile, SeenBy::Nobody),
                ("ashes", ZoneKind::Pile, SeenBy::Everyone)
            ]
        );
        assert_eq!(
            game.table.counters,
            [Counter { name: Label::new("Gold Coins"), start: 25, shared: false }]
        );
        assert_eq!(game.table.phases, ["Wake Up", "Hunt"].map(Label::new));
        assert_eq!((game.sections[0].zone.as_deref(), back.is_some()), (Some("lair"), has_back));
    }
}

#[test]
fn formats_limit_sets_on_top_of_the_usual_rules_and_a_template_is_passed_over() {
    let formats = "<format><label>Standard</label><set>three</set><set>Gone</set></format>
        <format><label>Old Block</label><set>Runes&Ruins</set></format><format><label>Block 1</label><set>Alpha</set></format>";
    let (mut read, notes) = import_text(&[CARDS, ("formats.txt", formats)]);
    assert!(problems(&notes)[0].ends_with("passed over: Block 1."));
    read.game.rules = "rule size: count(deck) >= 3".into();
    let cards = catalogue_from(&read);
    let broken = |format| faults(&deck("1 Ash Wolf (One);1 Salt Ward", &cards), &cards, format);
    assert_eq!(broken(None), ["size"]);
    // Ash Wolf was reprinted in the format's set, so only Salt Ward is out.
    assert_eq!(broken(Some("standard")), ["size", "sets"]);
    assert_eq!(broken(Some("old block")), ["size", "sets"]);
    assert_eq!(faults(&deck("3 Salt Ward", &cards), &cards, Some("old-block")), [""; 0]);

    let book = Rulebook::of(&cards).unwrap();
    let mut mended = Deck::default();
    let repair =
        book.format(Some("old-block")).unwrap().repair(&mended, &cards, Stock::default()).unwrap();
    mended.apply(&repair.edits).unwrap();
    assert_eq!(spelt(&mended), "deck:3 Salt Ward");
}

#[test]
fn an_old_set_list_has_formats_too_though_one_of_every_set_is_none() {
    let list = "1\ncarddata.txt\n\n2\nAll\n3\nOne\nRunes&Ruins\nThree\nEarly_Days\n1\nOne\n";
    let formats = import_text(&[CARDS, ("setlist.txt", list)]).0.game.formats;
    assert_eq!(
        (formats.len(), formats[0].name.get(), &formats[0].sets[..]),
        (1, "Early Days", &["One".to_owned()][..])
    );
}

#[test]
fn booster_recipes_become_queries_and_one_that_cannot_is_reported() {
    let kind = |count, field, test, value| {
        format!(
            "<kind><qty>{count}</qty><crit><field>{field}</field><eval>{test}</eval><data>{value}</data></crit></kind>"
        )
    };
    let packs = format!(
        "<pack><packtitle>First</packtitle><packdoubles>yes</packdoubles><packcommoncrit><field>Set</field><eval>IS</eval><data>One</packcommoncrit>
        <chance><prob>90</prob>{}</chance><chance><prob>10</prob>{}</chance></pack>\n<pack><packtitle>Odd</packtitle><chance>{}</chance></pack>",
        kind(6, "Rarity", "IS", "C"), kind(1, "Name", "DOESNTCONTAIN", "Wolf"), kind(1, "Sheen", "IS", "x"),
    );
    let (read, notes) = import_text(&[CARDS, ("packs/packdefinitions1.xml", &packs)]);
    let [booster] = &read.game.boosters[..] else { panic!("{:?}", read.game.boosters) };
    let [Slot::OneOf { one_of }] = &booster.slots[..] else { panic!("{booster:?}") };
    assert_eq!(
        (booster.pool.as_str(), booster.doubles, one_of[0].weight),
        ("set=\"One\"", true, 90.0)
    );
    assert_eq!(one_of[1].slots, [Slot::Pick { count: 1, query: "-name:\"Wolf\"".into() }]);
    assert_eq!(
        problems(&notes),
        [
            "packs/packdefinitions1.xml, line 3: The booster “Odd” was left out: the cards have no field “Sheen”."
        ]
    );
}

#[test]
fn the_first_three_columns_go_by_their_places_and_only_the_plugins_own_files_are_read() {
    let (read, notes) = import_text(&[
        ("plugininfo.txt", ""),
        ("updatelist.txt", "Wolves 01-02-20\nplugins/a\turl\t1"),
        (
            "cards.txt",
            "Nombre\tBloque\tCard\tTitle\tExpansion\tCost\tText\nLobo\t1\tw1\tthe Brave\nSal\t2\tw2\tthe Salt\n",
        ),
        ("backup/carddata.txt", CARDS.1),
    ]);
    let rows: Vec<_> =
        read.cards.iter().map(|card| [&card.name, &card.set, &card.source_id]).collect();
    assert_eq!(rows, [["Lobo", "1", "w1"], ["Sal", "2", "w2"]]);
    assert_eq!((read.game.lackey_id.as_deref(), notes.problems), (Some("game"), vec![]));

    let (read, notes) = import_text(&[
        CARDS,
        ("setlist.txt", "1\ncarddata.txt"),
        ("sets/more.txt", CARDS.1),
        ("002.avif", ""),
    ]);
    let files: Vec<_> = notes.problems.iter().map(|problem| problem.file.as_str()).collect();
    assert_eq!((read.cards.len(), files), (3, vec!["sets/more.txt", "002.avif"]));
}

#[test]
fn a_reprint_does_not_take_the_picture_in_another_sets_folder() {
    let cards = ("carddata.txt", "Name\tSet\tImageFile\nMoor\tA\t001\nMoor\tB\t001\n");
    assert_eq!(import_text(&[cards, ("A/001.png", "")]).0.scans.len(), 1);
    assert_eq!(import_text(&[cards, ("general/001.png", "")]).0.scans.len(), 2);
}

#[test]
fn a_card_file_that_a_spreadsheet_has_saved_reads_the_same() {
    let clean = import_text(&[CARDS, ("plugininfo.txt", "")]).0.cards;
    let quoted = format!("\"{}\"", CARDS.1.trim().replace('\t', "\"\t\"").replace('\n', "\"\n\""));
    for saved in [
        CARDS.1.replace('\t', ";"),
        format!("My cards\t\t\n{}", CARDS.1),
        format!("{}Total\t\t\t3", CARDS.1),
        quoted,
    ] {
        assert_eq!(
            import_text(&[(CARDS.0, &saved), ("plugininfo.txt", "")]).0.cards,
            clean,
            "{saved}"
        );
    }
}
