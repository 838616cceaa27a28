//! Lending, locations and trades, and typing in cards with their effects.

use super::*;
use crate::model::Holding;

impl Person {
    fn holdings(&self, game: &str, query: &str) -> Vec<Holding> {
        self.library().collection().holdings(&game.into(), query).unwrap()
    }

    fn counts(&self, query: &str) -> Vec<u32> {
        self.holdings("g", query).iter().map(|holding| holding.quantity).collect()
    }
}

fn with_four_foxes() -> Person {
    let mut person = in_the_woods();
    person.clicks("Collection").types("location", "Attic").types("entry", "fox x4\n");
    person
}

#[test]
fn one_of_four_is_lent_and_returned_in_one_click() {
    let mut person = with_four_foxes();
    person.clicks("Fox").types("take", "1").types("borrower", "the club\n");
    assert_eq!([person.counts("lent:yes"), person.counts("lent:no")], [[1], [3]]);

    person.clicks("Summary").sees("the club").clicks("Returned");
    assert_eq!(person.counts(""), [4]);
}

#[test]
fn a_location_is_opened_from_the_summary() {
    let mut person = with_four_foxes();
    person
        .library()
        .collection()
        .add(&"g".into(), Holding::of(crate::model::CardRef::named("Owl"), 1))
        .unwrap();
    person.waits().sees("Owl").clicks("Summary").clicks("Attic").sees("Fox");
    assert!(!person.can_see("Owl"));
}

#[test]
fn a_trade_is_recorded_and_undone_as_one_change() {
    let mut person = with_four_foxes();
    person.clicks("Trades").types("trade-give", "fox x3\n").types("trade-get", "owl x2\n");
    person.types("partner", "the shop").clicks("Record").sees("the shop");
    assert_eq!([person.counts("fox"), person.counts("owl")], [[1], [2]]);

    person.undoes();
    assert_eq!(person.counts(""), [4]);
}

#[test]
fn a_typed_card_is_owned_and_its_effect_is_read_back_in_words() {
    let mut person = Person::new();
    person.clicks("Cards").commands("n").types("card-name", "Snow Lamp");
    person.clicks("Item").clicks("+ Add an effect");
    person.sees("While this card is face up: this card gets +1 to every value.").clicks("Save");
    assert_eq!(person.holdings("kanon", "snow lamp")[0].quantity, 1);
}

#[test]
fn a_filter_outlasts_adding_a_card() {
    let mut person = in_the_woods();
    person.clicks("Type");
    let beast = person.finds("Beast").pop().unwrap();
    person.drags(beast, beast).types("search", "fox\n").sees("Deck (1)");
    assert!(!person.can_see("3 of 3") && !person.can_see("Owl"));
}
