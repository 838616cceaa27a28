//! Practice hands, the free table and boosters.

use super::*;
use crate::gui::play::{self, boosters};
use crate::input::TableEdit;
use crate::model::{CardRef, Redraw};

/// With a hand of three from ten Foxes, and gold.
fn with_foxes(redraw: Redraw) -> Person {
    let mut person = in_the_woods();
    let library = person.library();
    library.decks().add_card(library.deck_id("D"), &CardRef::named("Fox"), 10, None).unwrap();
    let edit = |game: &mut crate::model::Game| {
        game.opening.hand = 3;
        TableEdit::Counter("Gold".into(), "5".into())
            .apply(game)
            .and(TableEdit::Redraw(redraw).apply(game))
    };
    library.games().edit(&"g".into(), edit).unwrap();
    person.waits().clicks("Deal").sees("Hand (3)");
    person
}

fn at_the_table() -> Person {
    let mut person = with_foxes(Redraw::Free);
    person.taps(Named::Enter).sees("Dealt D");
    person
}

impl Person {
    fn keys(&mut self, letters: &str) -> &mut Self {
        letters.chars().fold(self, |person, letter| {
            let modifiers =
                if letter.is_uppercase() { Modifiers::SHIFT } else { Modifiers::empty() };
            person.presses(
                keyboard::Key::Character(letter.to_lowercase().to_string().into()),
                modifiers,
            )
        })
    }
}

#[test]
fn hands_are_kept_and_sent_back_by_key_and_tallied() {
    let mut person = with_foxes(Redraw::OneFewer);
    person.keys("m").sees("Hand (2)").keys("m").sees("This game allows only 2 mulligans.");
    person.keys("kk").sees("Kept 2, sent back 2").sees("Kept with no mulligan: 1 of 2");
    with_foxes(Redraw::Bottom)
        .keys("mk")
        .sees("Kept 0, sent back 1")
        .keys("1")
        .sees("Hand (2)")
        .keys("k")
        .sees("Kept 1, sent back 1");
}

#[test]
fn a_good_hand_marks_each_hand_and_its_chance_follows_the_deck() {
    let mut person = with_foxes(Redraw::None);
    person
        .types("good-hand", "3 or more Beasts\n")
        .sees("✓ Good hand")
        .keys("t")
        .sees("Good: 12 of 12");
    person
        .library()
        .decks()
        .add_card(person.library().deck_id("D"), &CardRef::named("Owl"), 1, None)
        .unwrap();
    // 120 of the 165 hands have no Owl.
    person.waits().clicks("Decks").sees("Good hand 72.7%");
}

#[test]
fn the_referee_scores_the_hand_in_sight() {
    let mut person = Person::new();
    person
        .clicks("Deal")
        .sees("From 100 games each between greedy bots with this deck. A draw is half a win.");
}

#[test]
fn a_table_is_played_by_keys_and_resumes_after_a_restart() {
    let mut person = at_the_table();
    person
        .taps(Named::ArrowRight)
        .keys("pt")
        .sees("Turned Fox")
        .keys("c")
        .types("answer", "wounds 2\n")
        .sees("+2 wounds on Fox");
    person.keys("i").types("answer", "gold -2\n").sees("Gold -2, now 3");
    person.keys("D").types("answer", "3\n").sees("Hand (5)").undoes().sees("Hand (2)");
    person.restarts().sees("Gold -2, now 3").commands("y").sees("Hand (5)");
    person.clicks("Leave").restarts().clicks("Resume turn 0").sees("Hand (5)");
}

#[test]
fn cards_are_dragged_into_play_boxed_and_discarded_together() {
    let mut person = at_the_table();
    for x in [300.0, 500.0] {
        let held = person.finds("Fox").into_iter().find(|fox| fox.y > 700.0).unwrap();
        person.drags(held, Point::new(x, 300.0));
    }
    assert!(person.finds("Fox").iter().any(|fox| fox.distance(Point::new(500.0, 300.0)) < 3.0));
    person.drags(Point::new(150.0, 100.0), Point::new(700.0, 400.0));
    let aside = person.finds("Set aside (0)")[0];
    person
        .drags(Point::new(300.0, 300.0), aside)
        .sees("Set aside (2)")
        .sees("Moved Fox, Fox to Set aside");
}

#[test]
fn a_search_ends_with_a_shuffle_and_a_look_does_not() {
    let mut person = at_the_table();
    person
        .keys("l")
        .types("answer", "\n")
        .sees("Looked at 3 of Deck")
        .keys("b")
        .sees("Put Fox under Deck")
        .taps(Named::Escape);
    assert!(!person.can_see("Shuffled Deck"));
    person
        .keys("S")
        .types("pile-filter", "fo\n")
        .keys("h")
        .sees("Hand (4)")
        .taps(Named::Escape)
        .sees("Shuffled Deck");
}

#[test]
fn two_people_pass_the_computer_without_seeing_each_others_hand() {
    let mut person = at_the_table();
    let library = person.library();
    library.decks().create(&"g".into(), "E").unwrap();
    library.decks().add_card(library.deck_id("E"), &CardRef::named("Owl"), 10, None).unwrap();
    person
        .waits()
        .sends(Message::Play(play::Message::Table(play::free::Message::Seat(
            play::free::seat::Message::Join("E".into()),
        ))))
        .keys("H");
    person.taps(Named::Space).sees("D: Turn 1: drew Fox").taps(Named::Space);
    assert!(!person.can_see("Fox") && !person.can_see("Owl"));
    person.clicks("Show my cards").sees("Owl").sees("D: Turn 1: drew 1 card");
    assert!(!person.can_see("Fox"));
}

#[test]
fn a_written_recipe_is_opened_into_a_pool_that_limits_its_deck() {
    let mut person = in_the_woods();
    person.clicks("Play").clicks("Open boosters").clicks("New recipe");
    let pick = boosters::form::Message::Pick(
        0,
        boosters::form::TypedPick { count: "1".into(), query: "type:bird".into() },
    );
    person
        .sends(Message::Play(play::Message::Boosters(boosters::Message::Form(pick))))
        .types("booster-name", "Nest\n");
    person.types("boosters", "2\n").clicks("Build a deck from these").sees("1 of 1");
    person.types("search", "3 owl\n").sees("The pool has 2 of Owl; this deck has 3.");
    assert_eq!(person.library().collection().summary(&"g".into()).unwrap().copies, 0);
}

#[test]
fn the_games_form_adds_a_zone_and_a_counter_to_the_table() {
    let mut person = with_foxes(Redraw::Free);
    person.clicks("Game").clicks("Table").types("new-zone", "Den\n").types("new-counter", "Life\n");
    person.clicks("Play").taps(Named::Enter).sees("Den (0)").sees("Life");
}
