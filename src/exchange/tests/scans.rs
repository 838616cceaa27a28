//! Games that are only pictures.

use super::{import_text, pictures, problems};
use crate::exchange::catalogue::Imported;
use crate::exchange::{Hints, Notes};
use crate::model::Result;
use crate::testing::folder_of;

fn read(names: &[&str], pattern: Option<&str>) -> (Result<Imported>, Notes) {
    let folder = folder_of(&names.iter().map(|name| (*name, &b""[..])).collect::<Vec<_>>());
    let mut notes = Notes::default();
    let hints = Hints { pattern: pattern.map(Into::into), ..Hints::default() };
    (Imported::read(&folder.path().join("game"), None, &hints, &mut notes), notes)
}

/// Each card's name, set, number and type.
fn cards(names: &[&str], pattern: Option<&str>) -> Vec<String> {
    let cards = read(names, pattern).0.unwrap().cards;
    cards
        .iter()
        .map(|card| ["name", "set", "number", "type"].map(|id| card.get(id)).join("|"))
        .collect()
}

#[test]
fn names_numbers_sets_and_types_come_from_the_paths() {
    assert_eq!(
        cards(&["C24_AshWolf.png", "R2_OldMcGraw.jpg"], None),
        ["Ash Wolf||C24|", "Old McGraw||R2|"]
    );
    assert_eq!(
        cards(&["7 Crows.png", "Cold Front.png", "meek-pup.png"], None),
        ["7 Crows|||", "Cold Front|||", "Meek Pup|||"]
    );
    assert_eq!(cards(&["AB-001 Owl.png", "AB-002 Bat.png"], None), ["Owl|AB|001|", "Bat|AB|002|"]);
    assert_eq!(cards(&["IMG_01.png", "IMG_02.png"], None), ["IMG 01|||", "IMG 02|||"]);
    assert_eq!(
        cards(&["top/First_Set/Heroes/Owl_1.png", "top/Second/scans/Spells/Gust_2.png"], None),
        ["Owl|First Set|1|Hero", "Gust|Second|2|Spell"]
    );
}

#[test]
fn backs_are_kept_apart() {
    let names = [
        "Back.png",
        "Bat.png",
        "Owl_back.png",
        "Owl_front.png",
        "Strike Back.png",
        "backs/Bat.png",
        "backs/x.png",
    ];
    let (read, notes) = read(&names, None);
    let read = read.unwrap();
    let expected = [
        "0 Front Bat.png",
        "0 Back backs/Bat.png",
        "1 Front Owl_front.png",
        "1 Back Owl_back.png",
        "2 Front Strike Back.png",
    ];
    assert_eq!(pictures(&read), expected);
    assert_eq!(read.back.unwrap().name, "Back.png");
    assert!(matches!(&problems(&notes)[..], [spare] if spare.starts_with("backs/x.png")));
}

#[test]
fn a_typed_pattern_is_followed_and_a_file_that_does_not_fit_is_kept() {
    let (fitted, notes) =
        read(&["UR24_hi_AshWolf.png", "odd.png"], Some("{rarity}{number} {skip} {name}.png"));
    let fitted = fitted.unwrap().cards;
    assert_eq!(fitted[0].name, "Odd");
    assert_eq!(["name", "rarity", "number"].map(|id| fitted[1].get(id)), ["Ash Wolf", "UR", "24"]);
    assert!(problems(&notes)[0].contains("does not fit"));
    for (pattern, words) in [("{number}", "{name}"), ("{name", "never closed")] {
        assert!(read(&["a.png"], Some(pattern)).0.unwrap_err().to_string().contains(words));
    }
}

#[test]
fn notes_beside_the_scans_do_not_stop_them() {
    let (read, _) =
        import_text(&[("Owl.png", ""), ("Bat.png", ""), ("notes.txt", "Scanned in 2004")]);
    assert_eq!(read.cards.len(), 2);
}
