use proptest::prelude::*;

use super::{cards, encoded, spelt};
use crate::exchange::deck::{self, DeckFormat};
use crate::exchange::{Hints, Notes, Source};
use crate::model::{CardRef, Deck};
use crate::testing::{built_in, quick, read_deck};

pub(super) fn read(text: &str) -> (String, Notes) {
    let (deck, notes) = read_deck(&Source::pasted(text), &cards());
    (spelt(&deck), notes)
}

#[track_caller]
pub(super) fn assert_clean(text: &str, expected: &str) {
    let (lines, notes) = read(text);
    assert_eq!(
        (lines.as_str(), notes.unresolved, notes.problems),
        (expected, vec![], vec![]),
        "{text}"
    );
}

#[test]
fn counts_are_read_in_every_style() {
    assert_clean("Ash Wolf", "deck:1 Ash Wolf");
    for line in [
        "4 Ash Wolf",
        "4x Ash Wolf",
        "x4 Ash Wolf",
        "Ash Wolf x4",
        "Ash Wolf×４",
        "Ash Wolf 4枚",
        "4\tAsh Wolf",
        "４枚 Ash Wolf",
        "(4) Ash Wolf",
        "4《Ash Wolf》",
        "2 Ash Wolf\n2 ash wolf",
    ] {
        assert_clean(line, "deck:4 Ash Wolf");
    }
}

#[test]
fn the_exact_name_is_tried_before_anything_is_stripped() {
    assert_clean("7 Crows", "deck:1 7 Crows");
    for name in [
        "Cub (2)",
        "Ward [K]",
        "Gate 9 3/4",
        "\"Lucky\" Jo",
        "Who Goes There?",
        "Ebb",
        "Sage // Ebb",
    ] {
        assert_clean(&format!("1 {name}"), &format!("deck:1 {name}"));
    }
    assert_clean("1 Sage/Ebb", "deck:1 Sage // Ebb");
}

#[test]
fn accents_case_quotes_and_width_do_not_matter() {
    assert_clean(
        "1 Seance BELL\n1 Jo’s Cap\n1 ﾄﾞﾗｺﾞﾝ",
        "deck:1 Séance Bell; deck:1 Jo's Cap; deck:1 ドラゴン",
    );
}

#[test]
fn a_slip_is_kept_flagged_and_never_swapped() {
    let (lines, notes) = read("1 Ash Wlof");
    assert_eq!(
        (lines.as_str(), notes.unresolved[0].line, &notes.unresolved[0].suggestions[..]),
        ("deck:1 Ash Wlof", 1, &["Ash Wolf".to_owned()][..])
    );
}

#[test]
fn printings_are_pinned_or_flagged() {
    assert_clean(
        "1 Ash Wolf (ABC) 12 *F* #tag\n1 Ash Wolf (def) 7",
        "deck:1 Ash Wolf; deck:1 Ash Wolf (DEF) 007",
    );
    let (lines, notes) = read("1 Ash Wolf (XYZ) 3");
    assert_eq!(
        (lines.as_str(), notes.unresolved.len(), notes.problems.len()),
        ("deck:1 Ash Wolf (XYZ) 3", 0, 1)
    );
    assert!(
        read("1 [ABC:13] Ash Wolf").1.problems[0].to_string().contains("belongs to “Salt Ward”")
    );
}

#[test]
fn a_stale_id_or_a_stale_name_resolves_by_the_other() {
    assert_clean(
        r#"<deck><section name="Deck"><card qty="2" id="gone">Salt Ward</card><card qty="1" id="d1">Old Name</card></section></deck>"#,
        "deck:2 Salt Ward; deck:1 Ebb",
    );
    assert_clean(
        r#"<deck><superzone name="Deck"><card><name id="gone">Salt Ward</name><set>ABC</set></card><card><name id="d1">Old</name><set>ABC</set></card></superzone></deck>"#,
        "deck:1 Salt Ward; deck:1 Ebb",
    );
}

#[test]
fn headings_decide_and_groups_are_not_sections() {
    assert_clean("Team:\n1 Ebb\n\nDeck:\n4 Ash Wolf", "deck:4 Ash Wolf; team:1 Ebb");
    assert_clean(
        "1 Ebb\n\n2 Ash Wolf\n\n3 Salt Ward",
        "deck:1 Ebb; deck:2 Ash Wolf; deck:3 Salt Ward",
    );
    assert_clean("Characters (42)\n2 Ash Wolf\n\nEvents (1)\n1 Ebb", "deck:2 Ash Wolf; deck:1 Ebb");
    let (deck, notes) = read_deck(
        &Source::pasted("【イベント】9枚\n祈祷×3\n\n【スペアカード】\n虚無感 1枚"),
        &built_in("kanon", "").0,
    );
    assert_eq!((spelt(&deck).as_str(), notes.problems.len()), ("deck:3 祈祷; spare:1 虚無感", 0));
}

#[test]
fn other_programs_mark_the_sideboard_in_their_own_ways() {
    for text in [
        "About\nName Pack\n\nDeck\n4 Ash Wolf (ABC) 12\n\nSideboard\n2 Ebb (ABC) 11",
        "4 Ash Wolf\n\nSIDEBOARD:\n2 Ebb",
        "// Pack\n\n// 4 Maindeck\n4 Ash Wolf\nSB: 2 Ebb",
        "4\tAsh Wolf\t\nSide:\t\n2\tEbb",
        r#"<cockatrice_deck version="1"><zone name="main"><card number="4" name="Ash Wolf"/></zone><zone name="side"><card number="2" name="Ebb"/></zone></cockatrice_deck>"#,
        r#"<Deck><Cards CatID="1" Quantity="4" Sideboard="false" Name="Ash Wolf"/><Cards CatID="2" Quantity="2" Sideboard="true" Name="Ebb"/></Deck>"#,
        "Board;Qty;Card\nmain;4;Ash Wolf\nsideboard;2;Ebb",
    ] {
        assert_clean(text, "deck:4 Ash Wolf; side:2 Ebb");
    }
}

#[test]
fn a_second_block_is_the_side_section_with_a_notice_if_it_fits() {
    let (lines, notes) = read("4 Ash Wolf\n\n2 Ebb");
    assert_eq!((lines.as_str(), notes.problems[0].line), ("deck:4 Ash Wolf; side:2 Ebb", Some(3)));
    assert_clean("4 Ash Wolf\n\n20 Ebb", "deck:4 Ash Wolf; deck:20 Ebb");
}

#[test]
fn a_bad_quantity_is_reported_with_its_line() {
    for quantity in ["0", "-1", "two", "99999999999"] {
        let (lines, notes) = read(&format!("1 Ebb\n{quantity} Ash Wolf"));
        assert_eq!((lines.as_str(), notes.problems[0].line), ("deck:1 Ebb", Some(2)), "{quantity}");
    }
}

#[test]
fn encodings_give_the_same_deck_with_a_notice_where_we_guessed() {
    let xml = r#"<?xml version="1.0" encoding="UTF-8"?><cockatrice_deck><zone name="main"><card number="1" name="Séance Bell"/></zone></cockatrice_deck>"#;
    for (text, encoding, guesses) in [
        ("1 ドラゴン\r\n", "shift_jis", 1),
        ("1 ドラゴン", "euc-jp", 1),
        ("1 Séance Bell", "windows-1252", 1),
        ("1 ドラゴン", "utf-16", 0),
        ("1 ドラゴン", "utf-8-bom", 0),
        (xml, "latin1", 1),
    ] {
        let (deck, notes) = read_deck(&encoded(text, encoding), &cards());
        assert_eq!((spelt(&deck), notes.problems.len()), (read(text).0, guesses), "{encoding}");
    }
}

#[test]
fn an_export_says_what_it_leaves_out() {
    let deck =
        Deck { notes: "Mine".into(), ..crate::testing::deck("1 Ebb;2 No Such Card", &cards()) };
    let left_out = |format| {
        crate::model::Text::List(deck::write(&deck, &cards(), format, None).unwrap().1).to_string()
    };
    assert_eq!(
        [DeckFormat::Text, DeckFormat::Csv, DeckFormat::O8d].map(left_out),
        [
            "",
            "This format leaves out the title, the notes.",
            "This format leaves out the title, these cards or their printings: No Such Card."
        ]
    );
}

#[test]
fn hostile_files_are_refused_quickly() {
    let refusal = |text: &str| {
        deck::read(&Source::pasted(text), &cards(), &Hints::default(), &mut Notes::default())
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(&("<a>".repeat(100_000) + "</a>")).contains("nested more than 64"));
    assert!(
        refusal(
            "<?xml version=\"1.0\"?><!DOCTYPE d [<!ENTITY x SYSTEM \"other.txt\">]><deck>&x;</deck>"
        )
        .contains("No cards were found")
    );
    assert!(refusal("9000 Ebb\n9000 Ash Wolf").contains("at most 10000"));
    assert!(refusal("\0\0\0\0\0\u{1}").contains("not a text file"));
}

proptest! {
    #![proptest_config(quick(40))]

    #[test]
    fn a_deck_survives_every_format_that_we_read(
        lines in prop::collection::vec((0..3_usize, 0..19_usize, 1..9_u32), 1..12),
        unknown in "Zz[a-zé&<\"'ド,;]{1,6}",
        title in "[A-Za-zド&<\"]{1,8}",
        notes in "([a-z#=<&]{1,6}\n?){0,3}",
    ) {
        let cards = cards();
let mut deck = Deck { notes: notes.trim().into(), ..Deck::new("test", &title) };
        for (section, row, quantity) in lines {
            deck.add(&cards.game.sections[section].id, cards.pin(cards.rows().nth(row).unwrap()), quantity).unwrap();
        }
        for format in [DeckFormat::O8d, DeckFormat::Text, DeckFormat::Json, DeckFormat::Cod, DeckFormat::Csv, DeckFormat::Dek, DeckFormat::Markdown] {
            let (again, _) = read_deck(&Source::pasted(&deck::write(&deck, &cards, format, None).unwrap().0), &cards);
            prop_assert_eq!(Deck::difference(&deck.lines, &again.lines), vec![], "{:?}", format);
            prop_assert!(again.lines.is_sorted_by_key(|line| ["deck", "team", "side"].iter().position(|id| *id == line.section)));
            if matches!(format, DeckFormat::Text | DeckFormat::Json | DeckFormat::Cod) {
                prop_assert_eq!((&again.name, &again.notes), (&deck.name, &deck.notes));
            }
            deck.add("team", CardRef::named(&unknown), 2).unwrap();
        }
    }
}

#[test]
fn notes_and_chat_fences_are_not_cards() {
    let plain = read("2 Ebb").0;
    assert_clean("// Track each set, card, number\n2 Ebb", &plain);
    assert_clean("```text\n2 Ebb\n```\n", &plain);
}

#[test]
fn a_card_that_is_commented_out_is_not_imported() {
    let list = "1 Ebb;// Ash Wolf;// Ash Wolf x4;// 2 Salt Ward;1 Sage // Ebb";
    assert_eq!(crate::testing::deck(list, &cards()).copies(), 2);
}
