//! Dropping what was downloaded on the window.

use super::Person;
use crate::exchange::Hints;
use crate::gui::dialog::import;
use crate::gui::{Message, Screen};
use crate::testing::{red_picture, zip_of};

const DEFINITION: &[u8] =
    br#"<game name="Wolves" id="g"><deck><section name="Leader" group="Hand"/>
    <section name="Beasts" group="Deck"/><section name="Spells" group="Deck"/></deck></game>"#;
const SET: &[u8] =
    br#"<set name="One"><cards><card name="Ash Wolf" id="c1"/><card name="Salt Ward" id="c2"/>
    <card name="Tin Knight" id="c3"><property name="Type" value="Hero"/></card>
    <card name="Tin Knight" id="c4"><property name="Type" value="Item"/></card>
    <card id="a"/><card id="b"/><card id="c"/><card id="d"/><card id="e"/></cards></set>"#;
const DECK: &[u8] = br#"<deck><section name="Leader"><card qty="1" id="c3"/></section>
    <section name="Beasts"><card qty="12" id="c1"/></section><section name="Spells"><card qty="8" id="c2"/></section></deck>"#;

impl Person {
    pub(super) fn drops(&mut self, name: &str, bytes: &[u8]) -> &mut Self {
        let path = self.folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        self.sends(Message::Dropped(path))
    }

    fn drops_wolves(&mut self) -> &mut Self {
        let files = [
            ("w/o8g/definition.xml", DEFINITION),
            ("w/o8g/Sets/One/set.xml", SET),
            ("w/Pack.o8d", DECK),
        ];
        self.drops("wolves-master.zip", &zip_of(&files))
    }
}

#[test]
fn a_dropped_zip_becomes_a_game_whose_piles_are_dealt_and_an_image_pack_joins_it() {
    let mut person = Person::new();
    let last = "Sets/One/set.xml, line 4: This row names no card, and was left out.";
    person.drops_wolves().sees("Also: 2 table zones.").sees("…and 3 more of this kind").sees(last);
    assert!(!person.clicks("Show").can_see("…and 3 more of this kind"));
    person
        .imports(import::Message::Proceed)
        .drops("art.o8c", &zip_of(&[("g/Sets/s/Cards/c1.png", &red_picture(1))]));
    person.sees("1 printing has a picture; 3 lack one.").imports(import::Message::Proceed);
    person
        .sends(Message::Request(crate::gui::WindowRequest::Deal("Pack".into())))
        .sees("Hand (8)")
        .taps(iced::keyboard::key::Named::Enter)
        .sees("13");

    person.sends(Message::Show(Screen::Game));
    let dealt =
        |person: &Person| person.library().play().dealer("Pack", None, None).unwrap().cards.len();
    let form = |pile: &[&str]| {
        let pile = crate::model::Pile(pile.iter().map(|id| id.to_string()).collect());
        Message::Game(crate::gui::game::Message::Form(crate::gui::game::form::Message::DealFrom(
            pile,
        )))
    };
    assert_eq!(dealt(person.sends(form(&["spells"]))), 1);
    assert_eq!(dealt(person.sends(form(&["spells", "beasts"]))), 2);
}

#[test]
fn the_preview_asks_which_of_two_cards_a_name_means() {
    let mut person = Person::new();
    person.drops_wolves().imports(import::Message::Proceed).sends(Message::Show(Screen::Decks));
    person.drops("Knights.txt", b"2 Tin Knight").sees("Which card is “Tin Knight”?");
    let cards = person.library().catalogue(&"wolves".into()).unwrap();
    let picks = vec![("Tin Knight".into(), cards.reference(cards.named("Tin Knight")[1]))];
    person
        .imports(import::Message::Hints(Box::new(Hints { picks, ..Hints::default() })))
        .imports(import::Message::Proceed);
    assert_eq!(
        person.library().decks().named("Knights").unwrap().lines[0].card.name,
        "Tin Knight (Item)"
    );
}

#[test]
fn a_game_takes_the_typed_name_and_a_later_download_is_offered_as_its_update() {
    let mut person = Person::new();
    person.drops_wolves().imports(import::Message::Name("My Wolves".into()));
    person.imports(import::Message::Proceed).imports(import::Message::Proceed);
    person.drops_wolves().sees("You seem to have this game already, as “My Wolves”.");
    person
        .clicks("Update that one")
        .sees("4 printings: 0 new, 0 changed.")
        .imports(import::Message::Proceed);
    assert_eq!(person.library().games().all().unwrap().len(), 3);
}

#[test]
fn opened_deck_files_are_previewed_in_turn_and_each_in_its_own_game() {
    use crate::gui::opening::OpeningStep;

    let mut person = Person::new();
    let files = [("Strikers.txt", "4 Diving Header\n"), ("Winter.txt", "3 Long Night\n")]
        .map(|(name, list)| person.file(name, list));
    for file in files {
        person.sends(Message::Opening(OpeningStep::Came(file)));
    }
    person.imports(import::Message::Proceed).imports(import::Message::Proceed);

    let game = |deck| person.library().decks().named(deck).unwrap().game;
    assert_eq!(
        [game("Strikers"), game("Winter")],
        ["superstar-soccer", "kanon"].map(crate::model::GameId::from)
    );
}
