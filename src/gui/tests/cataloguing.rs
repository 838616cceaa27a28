//! Entering copies, by typing and in the binder.

use super::*;
use crate::gui::collection::{self, entry};
use crate::gui::game;

fn at_the_collection() -> Person {
    let mut person = in_the_woods();
    person.clicks("Collection");
    person
}

impl Person {
    /// Copies of Bear (A), Bear (B), Fox and Owl.
    fn copies(&self) -> Vec<u32> {
        let (cards, owned) = self.library().cards_and_copies(&"g".into()).unwrap();
        let rows = ["Bear", "Fox", "Owl"].into_iter().flat_map(|name| cards.named(name).to_vec());
        rows.map(|row| owned[row.index()]).collect()
    }

    fn enters(&mut self, message: entry::Message) -> &mut Self {
        self.sends(Message::Collection(collection::Message::Entry(message)))
    }
}

#[test]
fn a_reprint_is_asked_about_once_and_its_set_is_then_preferred() {
    let mut person = at_the_collection();
    person.types("entry", "bear\n").sees("Which one? Choose with ↑ and ↓, then press Enter.");
    assert_eq!(person.copies(), [0; 4]);
    person.taps(Named::ArrowDown).types("entry", "\n");
    assert!(person.window.status.clone().unwrap().unwrap().to_string().contains("7 · B"));
    assert_eq!(person.types("entry", "bear x2\n").copies(), [0, 3, 0, 0]);
}

#[test]
fn a_line_that_was_asked_about_and_typed_over_waits() {
    let mut person = at_the_collection();
    person
        .types("entry", "bear x4\n")
        .enters(entry::Message::Typed("f".into()))
        .types("entry", "ox\n");
    person
        .sees("Not entered yet. Choose a line to finish it:")
        .clicks("bear x4")
        .types("entry", "\n");
    assert_eq!(person.copies(), [4, 0, 1, 0]);

    person
        .enters(entry::Message::Lock(Some("B".into())))
        .types("entry", "owl\n")
        .enters(entry::Message::Typed("7".into()));
    person
        .sees("owl")
        .enters(entry::Message::Lock(None))
        .enters(entry::Message::Typed("Owl".into()))
        .types("entry", "\n");
    assert!(!person.can_see("owl"));
}

#[test]
fn a_lock_on_a_set_survives_a_restart() {
    let mut person = at_the_collection();
    person.enters(entry::Message::Lock(Some("B".into()))).restarts();
    assert_eq!(person.types("entry", "bear\n").types("entry", "fox\n").copies(), [0, 1, 0, 0]);
}

#[test]
fn a_holding_takes_another_printing() {
    let mut person = at_the_collection();
    person.types("entry", "1 x2\n").clicks("1 · A").clicks("7 · B");
    assert_eq!(person.copies(), [0, 2, 0, 0]);
}

#[test]
fn the_binder_adds_by_click_or_key_with_what_the_boxes_say() {
    let mut person = at_the_collection();
    person.clicks("Binder").types("location", "Blue box\n").clicks("Fox").clicks("Fox");
    person.taps(Named::ArrowRight).taps(Named::Enter).sees("own 2 of 3");
    let fox = person.finds("Fox")[0];
    assert_eq!(person.right_clicks(fox).copies(), [0, 0, 1, 1]);

    person.clicks("Missing only").sees("1 Bear");
    assert!(!person.can_see("2 Fox"));
    assert_eq!(person.clicks("Holdings").finds("Blue box").len(), 2);
    person.clicks("Summary").sees("2/3").sees("0/1");
}

#[test]
fn a_set_is_given_a_name() {
    let mut person = at_the_collection();
    let typed =
        game::names::Message::Typed(game::names::NameKind::Set, "B".into(), "Deep Frost".into());
    person
        .clicks("Game")
        .clicks("Names")
        .sends(Message::Game(game::Message::Names(typed)))
        .clicks("Save");
    person.clicks("Collection").types("entry", "bear").sees("7 · Deep Frost");
}
