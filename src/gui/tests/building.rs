//! Finding cards, and arranging them in a deck.

use super::*;
use crate::gui::browser::{self, finder};
use crate::gui::decks;

impl Person {
    /// The deck `D`, a line at a time.
    fn deck(&self) -> Vec<String> {
        let lines = self.library().decks().named("D").unwrap().lines;
        lines
            .iter()
            .map(|line| format!("{} {} {}", line.section, line.quantity, line.card.label()))
            .collect()
    }

    /// Enters each line in place of the last, as the real window's selection makes it.
    fn adds(&mut self, lines: &[&str]) -> &mut Self {
        lines
            .iter()
            .fold(self, |person, line| person.searches(line).types("search", "\n"))
            .searches("")
    }

    /// The browser comes first, with a picture and a caption for the card.
    fn in_the_deck(&mut self, name: &str) -> Point {
        self.finds(name)[2]
    }

    fn browses(&mut self, message: finder::Message) -> &mut Self {
        self.sends(Message::Decks(decks::Message::Browser(browser::Message::Finder(message))))
    }

    fn searches(&mut self, query: &str) -> &mut Self {
        self.browses(finder::Message::Typed(query.into()))
    }
}

#[test]
fn a_count_at_either_end_of_a_search_adds_that_many() {
    assert_eq!(
        in_the_woods().adds(&["4 fox", "owl x3", "bear"]).deck(),
        ["deck 4 Fox", "deck 3 Owl", "deck 1 Bear"]
    );
}

#[test]
fn a_card_is_one_entry_that_opens_to_its_printings() {
    let mut person = in_the_woods();
    person.sees("3 of 3").clicks("↳2").sees("↳ 7 · B");
    person.taps(Named::ArrowDown).taps(Named::ArrowDown).types("search", "\n");
    assert_eq!(person.deck(), ["deck 1 Bear (B) 7"]);
}

#[test]
fn a_filter_writes_the_query_and_the_search_can_be_saved() {
    let mut person = in_the_woods();
    person.types("search", "type:").sees("3 of 3").clicks("Bird").sees("1 of 3");
    person.searches("").clicks("Type");
    let beast = person.finds("Beast").pop().unwrap();
    person.drags(beast, beast).sees("2 of 3");
    person.browses(finder::Message::Open(Some(finder::FilterMenu::Saved)));
    person.types("filter", "Furry\n");
    assert_eq!(person.library().games().get(&"g".into()).unwrap().searches["Furry"], "type:beast");
}

#[test]
fn cards_are_dragged_into_a_deck_between_its_sections_and_out_again() {
    let mut person = in_the_woods();
    for held in 0..2 {
        let fox = person.finds("Fox")[0];
        let deck = person.finds(&format!("Deck ({held})"))[0];
        person.drags(fox, deck);
    }
    assert_eq!(person.deck(), ["deck 2 Fox"]);

    let fox = person.in_the_deck("Fox");
    let side = person.finds("Side (0)")[0];
    assert_eq!(person.drags(fox, side).deck(), ["side 2 Fox"]);

    let fox = person.in_the_deck("Fox");
    let browser = person.finds("Owl")[0];
    assert_eq!(person.drags(fox, browser).deck(), ["side 1 Fox"]);
    assert_eq!(person.undoes().deck(), ["side 2 Fox"]);
}

#[test]
fn a_lines_menu_sets_its_count_printing_tags_and_section() {
    let mut person = in_the_woods();
    person.adds(&["bear"]);
    let opens = |person: &mut Person| {
        let bear = person.in_the_deck("Bear");
        person.right_clicks(bear);
    };
    opens(&mut person);
    person.does(|screen| {
        screen.click(Id::new("copies")).unwrap();
        screen.tap_key(Named::End);
        screen.typewrite("2");
        screen.tap_key(Named::Enter);
    });
    person.taps(Named::Enter).types("card-tags", "big\n");
    person.taps(Named::Enter).clicks("7 · B");
    opens(&mut person);
    person.clicks("just one");
    assert_eq!(person.deck(), ["deck 11 Bear (B) 7", "side 1 Bear (B) 7"]);
    assert_eq!(person.library().decks().named("D").unwrap().tags_of("Bear"), ["big"]);
}

#[test]
fn every_tab_of_the_builder_follows_every_other() {
    let mut person = in_the_woods();
    let tabs = ["Deck", "Charts", "Details", "History", "Compare"];
    for (at, first) in tabs.iter().enumerate() {
        for second in &tabs[at + 1..] {
            person.clicks(first).clicks(second);
        }
    }
    person.sees("They have the same cards.");
}

#[test]
fn the_library_says_what_can_be_built_and_opens_it() {
    let mut person = in_the_woods();
    person.adds(&["2 fox"]).commands("n").clicks("Deck").adds(&["owl"]);
    person.taps(Named::F3).types("entry", "fox x2\n").taps(Named::F4).commands("o");
    person
        .clicks("What can I build?")
        .sees("You have the cards for 1. The nearest of the others follow.");
    person.sees("own 2 of 2").sees("own 0 of 1").taps(Named::Enter);
    assert_eq!(person.window.context.settings.deck, "D");
    person.clicks("Compare").sees("2 cards only here").sees("1 card only here");
}

#[test]
fn a_key_zooms_the_chosen_card_and_escape_puts_it_down() {
    let mut person = in_the_woods();
    let hint = "F9, Esc or a click closes this.";
    person.taps(Named::F9).sees(hint).taps(Named::Escape);
    assert!(!person.can_see(hint));
}

#[test]
fn a_count_outlives_a_filter_and_a_drop_on_a_tag_keeps_the_others() {
    let mut person = in_the_woods();
    person.searches("fox x3").browses(finder::Message::ToggleValue("type:beast".into()));
    assert_eq!(person.types("search", "\n").deck(), ["deck 3 Fox"]);

    for tag in ["quick", "sly", "quick"] {
        let retag =
            decks::contents::Message::Retag(crate::model::CardRef::named("Fox"), tag.into());
        person.sends(Message::Decks(decks::Message::Contents(retag)));
    }
    assert_eq!(person.library().decks().named("D").unwrap().tags_of("Fox"), ["quick", "sly"]);
}
