//! Exports, against what the programs that load them do.

use serde_json::{Value, json};

use super::spelt;
use crate::exchange::deck::{self, DeckFormat};
use crate::exchange::print::{self, PrintedDeck, PrintedFile};
use crate::exchange::{Source, xml};
use crate::model::{CardId, Catalogue, Deck, Grouping, ImageId, Printing, PrintingId, Text};
use crate::testing::{built_in, catalogue, deck, read_deck, red_picture};

#[test]
fn every_section_reaches_a_game_of_cockatrice_and_comes_back() {
    let (cards, decks) = built_in("superstar-soccer", "");
    let (text, remarks) = deck::write(&decks[0], &cards, DeckFormat::Cod, None).unwrap();
    let document = xml::parse(&text).unwrap();
    let copies = |zone| {
        xml::children(zone, "card")
            .map(|card| xml::attribute(card, "number").parse::<u32>().unwrap())
            .sum()
    };
    let zones: Vec<(_, u32)> = xml::children(document.root_element(), "zone")
        .map(|zone| (xml::attribute(zone, "name"), copies(zone)))
        .collect();
    assert_eq!(
        zones,
        [("main".into(), decks[0].size("deck")), ("side".into(), decks[0].size("team"))]
    );
    assert!(remarks[0].to_string().contains("Team → side"), "{remarks:?}");
    assert_eq!(spelt(&read_deck(&Source::pasted(&text), &cards).0), spelt(&decks[0]));
}

#[test]
fn the_plain_list_has_no_line_that_cockatrice_would_take_for_a_card_but_cards() {
    let cards = super::cards();
    let deck = Deck {
        notes: "Go fast".into(),
        ..deck("Deck:;4 Ash Wolf (DEF);Team:;1 Ebb;Side:;2 Salt Ward", &cards)
    };
    let (text, remarks) = deck::write(&deck, &cards, DeckFormat::Plain, None).unwrap();
    assert_eq!(text, "// Test\n// Go fast\n\n4 Ash Wolf\nSB: 1 Ebb\nSB: 2 Salt Ward\n");
    assert!(
        remarks.len() == 2 && remarks[1].to_string().contains("printings: Ash Wolf (DEF)"),
        "{remarks:?}"
    );
}

#[test]
fn a_dek_names_the_plugin() {
    let mut game = catalogue("Deck", "name\nEbb").game.as_ref().clone();
    game.lackey_id = Some("wolves_revival".into());
    let cards = crate::testing::catalogue_of(&game, "name\nEbb");
    assert!(
        deck::write(&deck("1 Ebb", &cards), &cards, DeckFormat::Dek, None)
            .unwrap()
            .0
            .contains("<game>wolves_revival</game>")
    );
}

/// Each picture's shade of red is its id: the back is 200, Ebb 100, and Moth 50 with 150 behind.
fn pictured() -> Catalogue {
    let mut cards = Catalogue::new(catalogue("Deck Side", "name,text\nEbb,x").game.clone());
    cards.back = Some(ImageId(200));
    for (id, (name, scans)) in (1..).zip([
        ("Ebb", [Some(100), None]),
        ("Moth", [Some(50), Some(150)]),
        ("<b>Tom</b> & Co", [None; 2]),
    ]) {
        let printing = Printing {
            id: PrintingId(id),
            card: CardId(id),
            source_id: "",
            scans: scans.map(|scan| scan.map(ImageId)),
        };
        cards.push(printing, [("name", name), ("text", "\"<script>")].into_iter());
    }
    cards
}

fn with_subject<T>(list: &str, print: impl FnOnce(PrintedDeck) -> T) -> T {
    let cards = pictured();
    print(PrintedDeck {
        deck: &deck(list, &cards),
        cards: &cards,
        grouping: &Grouping::Sections,
        verdict: &Text::from("Legal"),
        curve: None,
        lineup: None,
        image: &|id| Ok(Some(red_picture(id.0 as u8))),
    })
}

fn tabletop_files(list: &str) -> Vec<PrintedFile> {
    with_subject(list, |subject| {
        print::tabletop(subject, &|ending| format!("at{ending}")).unwrap().files
    })
}

fn beside<'a>(files: &'a [PrintedFile], kind: &str) -> &'a PrintedFile {
    files
        .iter()
        .find(|file| file.suffix.as_ref().is_some_and(|suffix| suffix.starts_with(kind)))
        .unwrap()
}

fn pile(files: &[PrintedFile]) -> Value {
    let object = files.iter().find(|file| file.suffix.is_none()).unwrap();
    serde_json::from_slice::<Value>(&object.bytes).unwrap()["ObjectStates"][0].take()
}

fn red_at(picture: &PrintedFile, x: u32) -> u8 {
    image::load_from_memory(&picture.bytes).unwrap().into_rgb8().get_pixel(x, 100)[0]
}

#[test]
fn a_tabletop_object_has_real_backs_and_each_card_knows_its_sheet() {
    let files = tabletop_files("2 Ebb");
    let address = |kind| format!("at{}", beside(&files, kind).suffix.as_ref().unwrap());
    let sheets = json!({ "1": {
        "FaceURL": address("-sheet-1"),
        "BackURL": address("-back-"),
        "NumWidth": 2,
        "NumHeight": 2,
        "BackIsHidden": true,
        "UniqueBack": false,
    } });
    assert_eq!(pile(&files)["CustomDeck"], sheets);
    assert_eq!(pile(&files)["ContainedObjects"][1]["CustomDeck"], sheets);
    assert_eq!(red_at(beside(&files, "-back-"), 100), 200);

    let files = tabletop_files("1 Ebb;1 Moth");
    assert_eq!(pile(&files)["CustomDeck"]["1"]["UniqueBack"], true);
    assert_eq!([100, 500].map(|x| red_at(beside(&files, "-backs-1"), x)), [200, 150]);
}

#[test]
fn a_tabletop_sheets_name_changes_with_its_content_and_only_then() {
    let name = |list| beside(&tabletop_files(list), "-sheet-1").suffix.clone();
    assert_eq!(name("2 Ebb"), name("3 Ebb"));
    assert_ne!(name("2 Ebb"), name("2 Moth"));
}

#[test]
fn the_picture_of_a_deck_shows_each_of_its_cards() {
    let files =
        with_subject("4 Ebb;Side:;2 Moth", |subject| print::overview(subject).unwrap().files);
    let picture = image::load_from_memory(&files[0].bytes).unwrap().into_rgb8();
    let area = |shade| picture.pixels().filter(|pixel| pixel.0 == [shade, 0, 0]).count();
    // The scans are 6 by 8, and keep that shape.
    assert_eq!([area(100), area(50)], [252 * 336; 2]);
}

#[test]
fn a_web_page_needs_no_other_file_and_users_text_stays_text() {
    let (page, _) = with_subject("4 Ebb;1 <b>Tom</b> & Co;2 Stray", |subject| {
        print::deck_page(subject).unwrap()
    });
    assert_eq!(
        [page.matches("src=").count(), page.matches("src=\"data:image/jpeg;base64,/9j/").count()],
        [1, 1]
    );
    for part in
        ["<b>4×</b> Ebb", "&lt;b&gt;Tom&lt;/b&gt; &amp; Co", "<b>2×</b> Stray", "7 cards · Legal"]
    {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<script") && !page.contains("href"));
}
