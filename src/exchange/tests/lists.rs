//! Lines as deck sites, other programs and people write them.

use super::decks::{assert_clean, read};
use super::{cards, problems, spelt};
use crate::exchange::deck::{self, DeckFormat};
use crate::exchange::{Hints, Notes, Source, collection};
use crate::model::{CardRef, Catalogue, Deck, Label, SetInfo};
use crate::testing::{catalogue, catalogue_of, read_deck};

fn named_sets() -> Catalogue {
    let table = "name,set,number,type\nMoon Hare,ABC,3,beast\nMoon Hare,DEF,7,beast\nOdd Brew,DF,9,spell\nGatekeeper,FL,1,hero\n\
        Gatekeeper 2.0,FL,2,hero\nBear,FL,3,beast\nTin Knight,FL,28,hero\nTin Knight,FL,29,item\nDawn // Dusk,FL,4,spell\nBeasts,FL,5,spell\n";
    let mut game = catalogue("Deck Side", table).game.as_ref().clone();
    game.sets = [("FL", "First Light"), ("DF", "Deep Frost")]
        .map(|(code, name)| SetInfo::new(code, Label::new(name)))
        .into();
    catalogue_of(&game, table)
}

#[track_caller]
fn assert_reads(text: &str, expected: &str) -> Deck {
    let (deck, notes) = read_deck(&Source::pasted(text), &named_sets());
    assert_eq!(
        (spelt(&deck).as_str(), notes.unresolved, notes.problems),
        (expected, vec![], vec![]),
        "{text}"
    );
    deck
}

#[test]
fn a_printing_may_be_written_in_many_ways() {
    for printing in [
        "DEF 7",
        "DEF\u{a0}7",
        "DEF",
        "(DEF #7)",
        "(DEF 7)",
        "(DEF) #7",
        "[def]",
        "[DEF:7]",
        "[7] (DEF)",
        "#7",
    ] {
        assert_reads(&format!("2 Moon Hare {printing}"), "deck:2 Moon Hare (DEF) 7");
    }
    assert_reads("1x Odd Brew [4] (Deep Frost)", "deck:1 Odd Brew");
    assert_reads("3x Gatekeeper 2.0 (First Light) ■ ■", "deck:3 Gatekeeper 2.0");
}

#[test]
fn bullets_and_bare_counts_are_read_after_the_whole_name() {
    for line in ["- 3 Bear", "• 3 Bear", "•3 Bear", "* 3x Bear", "Bear 3", "Bear (3)", "- Bear (3)"]
    {
        assert_reads(line, "deck:3 Bear");
    }
    assert_clean("Cub (2)\nGate 9 3/4\nCub (2) 3", "deck:4 Cub (2); deck:1 Gate 9 3/4");
    assert_reads("Beasts (5)\n2 Bear\n3 Moon Hare", "deck:2 Bear; deck:3 Moon Hare");
}

#[test]
fn a_front_alone_finds_a_card_with_a_back_and_the_reverse() {
    for line in ["2 Dawn", "2 Dawn (FL) 4", "Dawn//Dusk x2"] {
        assert_reads(line, "deck:2 Dawn // Dusk");
    }
    assert_reads("2 Moon Hare // Sun Hare (DEF) 7", "deck:2 Moon Hare (DEF) 7");
    assert_reads("Bear // Cub x2", "deck:2 Bear");
    for other in ["1 Dusk", "1 Dawn // Noon", "1 Bear/Cub"] {
        assert_eq!(
            read_deck(&Source::pasted(other), &named_sets()).1.unresolved.len(),
            1,
            "{other}"
        );
    }
}

#[test]
fn totals_and_the_end_of_an_octgn_list_are_not_cards() {
    for total in ["Total Cards: 5", "5 cards", "Total: 5", "(5 cards total)", "合計5枚"] {
        assert_reads(&format!("5 Bear\n\n{total}"), "deck:5 Bear");
    }
    let deck = assert_reads(
        "Deck\n2x Bear\n\nSide\n1x Odd Brew\n\nTest\nTry\n2 more bears",
        "deck:2 Bear; side:1 Odd Brew",
    );
    assert_eq!(deck.notes, "Try\n2 more bears");
    let (deck, notes) =
        read_deck(&Source::pasted("Deck\n2x Bear\n\nAnother Name\nGo fast"), &named_sets());
    assert_eq!(
        (deck.copies(), deck.notes.as_str(), notes.problems[0].line),
        (2, "Another Name\nGo fast", Some(4))
    );
}

#[test]
fn cockatrices_notes_follow_a_blank_line_and_its_zones_may_nest() {
    let deck = assert_reads(
        "// Pack\n\n// Go fast\n// or not\n\n// 2 Maindeck\n// 2 Beast\n2 Bear\n\n\nSB: 1 Odd Brew",
        "deck:2 Bear; side:1 Odd Brew",
    );
    assert_eq!((deck.name.as_str(), deck.notes.as_str()), ("Pack", "Go fast\nor not"));
    let nested = r#"<cockatrice_deck><zone name="side"><zone name="Tricks"><card number="2" name="Old" uuId="d1"/></zone></zone></cockatrice_deck>"#;
    assert_clean(nested, "side:2 Ebb");
}

#[test]
fn an_unknown_line_suggests_a_card_whose_name_is_in_it() {
    assert_eq!(
        read("2 my old ash wolf, signed by the artist").1.unresolved[0].suggestions,
        ["Ash Wolf"]
    );
    assert_eq!(read("2 Pebbles on the long shore").1.unresolved[0].suggestions, [""; 0]);
}

#[test]
fn an_unknown_card_keeps_its_set_through_export_and_import() {
    let cards = cards();
    let mut deck = Deck::new("test", "Odd");
    for (name, set, number) in
        [("Stray Cat", "Lost Set", ""), ("Stray (Dog)", "XYZ", "7"), ("Stray Owl", "", "9")]
    {
        deck.add(
            "deck",
            CardRef { set: set.into(), number: number.into(), ..CardRef::named(name) },
            2,
        )
        .unwrap();
    }
    for format in [
        DeckFormat::Text,
        DeckFormat::Markdown,
        DeckFormat::Csv,
        DeckFormat::Json,
        DeckFormat::Cod,
        DeckFormat::Dek,
    ] {
        let text = deck::write(&deck, &cards, format, None).unwrap().0;
        assert_eq!(read_deck(&Source::pasted(&text), &cards).0.lines, deck.lines, "{text}");
    }
}

#[test]
fn two_cards_of_one_name_are_both_offered_and_either_can_be_picked() {
    let cards = named_sets();
    let source = Source::pasted("1 Tin Knight (First Light)");
    let (deck, notes) = read_deck(&source, &cards);
    let said = &problems(&notes)[0];
    assert!(
        said.contains("“Tin Knight (FL) 28” (hero)")
            && said.contains("“Tin Knight (FL) 29” (item)"),
        "{said}"
    );
    // What was taken is then spelt so that it is in no doubt.
    assert_reads(&deck::write_text(&deck, &cards), "deck:1 Tin Knight");

    let offer = &notes.namesakes[0];
    let hints =
        Hints { picks: vec![(offer.text.clone(), offer.choices[1].0.clone())], ..Hints::default() };
    let mut notes = Notes::default();
    let picked = deck::read(&source, &cards, &hints, &mut notes).unwrap();
    assert_eq!((spelt(&picked).as_str(), notes.problems.len()), ("deck:1 Tin Knight (FL) 29", 0));

    collection::read(
        &Source::pasted("name,qty\nTin Knight,1\nMoon Hare,1"),
        &cards,
        &Hints::default(),
        &mut notes,
    )
    .map(collection::CollectionTable::holdings)
    .unwrap();
    assert_eq!(problems(&notes).len(), 1);
}

#[test]
fn a_guess_at_a_form_never_swaps_or_loses_a_card_unnoticed() {
    assert_eq!(read("1 Salt Ward [d1]").0, "deck:1 Salt Ward (d1)");
    assert_reads("# Mine\n2 Bear\n\n## Side\n- 1 Odd Brew", "deck:2 Bear; side:1 Odd Brew");
    assert_eq!(read("4 Ebb\n\nTest\n2 Salt Ward").1.unresolved[0].text, "Test");
    assert_eq!((read("Ebb 47").1.problems.len(), read("Ebb 2049").1.unresolved.len()), (1, 1));
}

#[test]
fn what_deck_sites_add_round_their_cards_is_passed_over() {
    assert_reads("1x Moon Hare (def) 7 [Beast]", "deck:1 Moon Hare (DEF) 7");
    assert_reads(
        "Hero: 1\n1 Gatekeeper\n15 influence spent (max 15, available 0)\n45 cards (min 45)",
        "deck:1 Gatekeeper",
    );
}

#[test]
fn an_unknown_card_that_sounds_like_a_total_survives_a_text_export() {
    let cards = named_sets();
    let (deck, _) = read_deck(&Source::pasted("2 Bear\nCard"), &cards);
    let text = crate::exchange::deck::write_text(&deck, &cards);
    assert_eq!(read_deck(&Source::pasted(&text), &cards).0.copies(), 3);
}
