//! Cataloguing from photographs.

use super::*;
use crate::gui::collection::photos::{self, Pointing, SEARCH};
use crate::library::tests::photos::{photograph, pictured_woods};
use crate::model::Face;
use crate::model::GameId;

impl Person {
    fn drops_a_page(&mut self, numbers: &[u64]) -> &mut Self {
        let path = photograph(&self.folder, numbers);
        self.clicks("Collection").sends(Message::Dropped(path))
    }

    fn owns(&self, game: &GameId) -> Vec<String> {
        let library = self.library();
        let cards = self.library().catalogue(game).unwrap();
        let line = |holding: &crate::model::Holding| {
            let place = crate::model::HoldingField::Location.get(holding);
            format!("{} {} {place}", holding.quantity, holding.reference(&cards).label())
                .trim()
                .into()
        };
        let mut lines: Vec<_> =
            library.collection().holdings(game, "").unwrap().iter().map(line).collect();
        lines.sort();
        lines
    }

    /// In the photograph's own pixels.
    fn drags_on_the_photo(&mut self, from: [f32; 2], to: [f32; 2]) -> &mut Self {
        let steps =
            [Pointing::Pressed(from.into()), Pointing::Moved(to.into()), Pointing::Released];
        let message = |step| {
            Message::Collection(crate::gui::collection::Message::Photos(photos::Message::Pointing(
                step,
            )))
        };
        steps.map(message).into_iter().fold(self, Self::sends)
    }
}

fn in_the_pictured_woods() -> Person {
    let mut person = Person::with(pictured_woods());
    person.sends(Message::Request(WindowRequest::OpenGame("g".into())));
    person
}

#[test]
fn sure_cards_are_added_as_one_change_and_the_doubtful_stay() {
    let mut person = in_the_pictured_woods();
    person
        .drops_a_page(&[0, 1, 1, 2])
        .sees("Which printing?")
        .sees("Which card is this?")
        .sees("Add 2 copies");
    person
        .types("location", "Red box")
        .types(SEARCH, "7\n")
        .sees("Add 3 copies")
        .types(SEARCH, "\n");
    assert_eq!(person.owns(&"g".into()), ["1 Bear (B) 7 Red box", "2 Fox (A) 2 Red box"]);
    person.sees("1 card is not known yet, and will stay here.").undoes();
    assert_eq!(person.owns(&"g".into()), [""; 0]);
    // The cards are back under review, and then the choice of a printing is taken back too.
    person
        .sees("Add 3 copies")
        .commands("y")
        .sees("Add 0 copies")
        .undoes()
        .undoes()
        .sees("Add 2 copies");
    person.presses(Named::ArrowDown.into(), Modifiers::ALT).sees("Add 3 copies");
    person
        .sends(Message::Request(WindowRequest::OpenGame("kanon".into())))
        .clicks("Discard all")
        .clicks("Lose my edits");
    assert!(person.window.context.game().as_str() == "g" && !person.can_see("Review"));
}

#[test]
fn a_photograph_is_not_counted_twice_unasked_but_can_still_become_a_deck() {
    let mut person = in_the_pictured_woods();
    person.drops_a_page(&[1, 1]).clicks("Add 2 copies").drops_a_page(&[1, 1]).types(SEARCH, "\n");
    assert_eq!(person.owns(&"g".into()), ["2 Fox (A) 2"]);
    person.clicks("Make a deck of these");
    assert_eq!(person.library().decks().named("page2").unwrap().copies(), 2);
    person.clicks("Collection").clicks("Count again").clicks("Add 2 copies");
    assert_eq!(person.owns(&"g".into()), ["4 Fox (A) 2"]);
}

#[test]
fn a_missed_card_is_outlined_by_hand_and_a_bad_file_holds_nothing_up() {
    let mut person = in_the_pictured_woods();
    let broken = person.file("broken.jpg", "not a picture");
    person
        .sends(Message::Dropped(broken))
        .drops_a_page(&[3, 1])
        .sees("Add 1 copy")
        .taps(Named::ArrowDown);
    person.clicks("Leave out").sees("Add 0 copies").clicks("Add a missed card");
    // It starts in the middle, a row below the Fox.
    person.drags_on_the_photo([262.0, 350.0], [262.0, 155.0]).sees("Add 1 copy");
}

#[test]
fn new_cards_are_typed_in_one_after_another_and_then_recognised() {
    let mut person = Person::new();
    person.drops_a_page(&[0, 1, 1, 2]).types(SEARCH, "hourglass\n").sees("Gets this picture");
    person
        .clicks("A new card…")
        .sees("Card 2 of 4 in page4.jpg")
        .clicks("Item")
        .types("card-name", "Snow Lamp\n");
    person
        .sees("Card 4 of 4 in page4.jpg")
        .types("card-name", "Snow Bell\n")
        .clicks("Add 4 copies");
    let cards = person.library().catalogue(&"kanon".into()).unwrap();
    assert!(cards.scan(cards.named("Hourglass")[0], Face::Front).is_some());
    person.drops_a_page(&[2, 0]).sees("Snow Bell").sees("Hourglass").clicks("Add 2 copies");
    assert_eq!(person.owns(&"kanon".into()).len(), 3);
}
