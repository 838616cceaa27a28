//! Sections, counts, printings and tags in a deck.

use super::*;
use crate::model::SectionRef;

fn edition(deck: &str, version: Option<usize>) -> DeckAtVersion {
    DeckAtVersion { deck: deck.into(), version }
}

#[test]
fn moved_copies_keep_their_printing_and_too_many_move_none() {
    let (_folder, library) = woods_with_a_sideboard();
    let bear = library.card("Bear (B) 7");
    library.put("D", "Bear (B) 7", 3);
    library
        .decks()
        .move_card(library.deck_id("D"), &bear, 1, SectionRef("deck"), SectionRef("side"))
        .unwrap();
    assert!(
        library
            .decks()
            .move_card(library.deck_id("D"), &bear, 3, SectionRef("deck"), SectionRef("side"))
            .is_err()
    );
    assert!(
        library
            .decks()
            .move_card(library.deck_id("D"), &bear, 1, SectionRef("deck"), SectionRef("nowhere"))
            .is_err()
    );
    assert_eq!(library.lines("D"), ["2 Bear (B) 7", "1 Bear (B) 7"]);
    assert_eq!(library.decks().named("D").unwrap().size("side"), 1);
}

#[test]
fn a_typed_count_changes_only_its_own_line() {
    let (_folder, library) = woods();
    library.put("D", "Bear", 1);
    library.put("D", "Bear (B) 7", 2);
    let line = library.decks().named("D").unwrap().lines.remove(1);
    library
        .decks()
        .set_copies(library.deck_id("D"), SectionRef(&line.section), &line.card, 12)
        .unwrap();
    assert_eq!(library.lines("D"), ["1 Bear", "12 Bear (B) 7"]);
    library
        .decks()
        .set_copies(library.deck_id("D"), SectionRef(&line.section), &line.card, 0)
        .unwrap();
    assert_eq!(library.lines("D"), ["1 Bear"]);
}

#[test]
fn a_line_takes_another_printing_of_its_card_and_of_no_other() {
    let (_folder, library) = woods();
    library.put("D", "Bear", 1);
    library.put("D", "Bear (B) 7", 2);
    let reprint = |as_| {
        library.decks().change_printing(
            library.deck_id("D"),
            None,
            &library.card("Bear"),
            &library.card(as_),
        )
    };
    assert!(reprint("Fox").is_err());
    assert!(reprint("Bear (Z) 1").is_err());
    assert!(reprint("Bear (B) 7").unwrap().what.to_string().contains("7 · B"));
    assert_eq!(library.lines("D"), ["3 Bear (B) 7"]);
}

#[test]
fn a_cards_tags_follow_its_name_and_can_be_undone() {
    let (_folder, library) = woods();
    let tags = |name| library.decks().named("D").unwrap().tags_of(name).join("|");
    library.put("D", "Fox", 1);
    assert!(library.decks().tag_card(library.deck_id("D"), &library.card("Owl"), "wise").is_err());
    library.decks().tag_card(library.deck_id("D"), &library.card("fox"), "quick, sly,").unwrap();
    library.rename("Fox", "Vixen");
    assert_eq!(tags("Vixen"), "quick|sly");
    library.undo_or_redo(Direction::Undo).unwrap();
    library.undo_or_redo(Direction::Undo).unwrap();
    assert_eq!(tags("Fox"), "");
}

#[test]
fn the_difference_of_two_decks_turns_one_into_the_other() {
    let (_folder, library) = woods();
    library.decks().create(&"g".into(), "E").unwrap();
    for (deck, card, copies) in
        [("D", "Fox", 3), ("D", "Owl", 1), ("E", "Fox", 1), ("E", "Bear", 2)]
    {
        library.put(deck, card, copies);
    }
    let between =
        |first, second| library.decks().difference(&edition(first, None), &edition(second, None));
    assert_eq!(between("D", "E").unwrap().len(), 3);
    library.decks().apply(library.deck_id("D"), &between("D", "E").unwrap()).unwrap();
    assert_eq!(library.lines("D"), library.lines("E"));
    assert!(between("D", "Clock Rows").is_err());
    assert!(library.decks().difference(&edition("D", Some(99)), &edition("D", None)).is_err());
}

#[test]
fn a_count_is_read_from_either_end_of_a_search_unless_it_starts_a_name() {
    let cards = crate::testing::catalogue("deck", "name\nAsh Wolf\n4 Mill Lane\n");
    for (typed, copies, query) in [
        ("4 ash wolf", 4, "ash wolf"),
        ("2x ash", 2, "ash"),
        ("ash wolf x3", 3, "ash wolf"),
        ("4 mill", 1, "4 mill"),
        ("2 4 mill", 2, "4 mill"),
        ("0 ash", 1, "0 ash"),
    ] {
        assert_eq!(Counted::read(typed, &cards), Counted { copies, query }, "{typed}");
    }
}
