//! A game from a link or from scans, and its first minute.

use super::Person;
use crate::download::testing::{Answer, Server};
use crate::gui::dialog::{self, import, review};
use crate::gui::fetching::PictureOrder;
use crate::gui::{Message, Screen};
use crate::testing::{red_picture, zip_of};

/// A plugin whose link has been pasted. It has three cards, and two decks of ten.
fn with_pasted_link() -> (Person, Server) {
    let server = Server::start();
    let rows = ["sets/cards.txt", "decks/A.txt", "decks/B.txt"]
        .map(|path| format!("plugins/w/{path}\t{path}\t1\n"));
    server.serve(
        "wolves/updatelist.txt",
        format!("w\t1\n{}CardGeneralURLs:\n{}\n", rows.concat(), server.link("")),
    );
    server.serve(
        "wolves/sets/cards.txt",
        "Name\tSet\tImageFile\nOwl\tFS\t1\nBat\tFS\t2\nElk\tFS\t3\n",
    );
    server
        .serve("wolves/decks/A.txt", "4 Owl\n4 Bat\n2 Elk")
        .serve("wolves/decks/B.txt", "2 Owl\n4 Bat\n4 Elk");
    for number in 1..=3 {
        server.serve(&format!("{number}.jpg"), red_picture(number));
    }
    let mut person = Person::new();
    person.sends(Message::Pasted(Some(server.link("wolves/updatelist.txt"))));
    (person, server)
}

fn lacking(person: &Person) -> usize {
    person.library().pictures().lacking(&"wolves".into()).unwrap()
}

#[test]
fn a_pasted_link_leads_to_a_hand_with_pictures_by_way_of_what_was_guessed() {
    let (mut person, server) = with_pasted_link();
    person.sees("This contacts 127.0.0.1, and any hosts that its list of files names.");
    assert!(server.visits().is_empty());
    person.clicks("Download").sees("Downloaded from 127.0.0.1.").imports(import::Message::Proceed);
    person
        .sees("A guess: the files do not say.")
        .sees("Guessed from its 2 decks. Empty means no limit.");
    for (which, text) in [(review::ReviewBox::Hand, "5"), (review::ReviewBox::Set(0), "First Set")]
    {
        person.sends(Message::Dialog(dialog::Message::Review(review::Message::Typed(
            which,
            text.into(),
        ))));
    }
    person.clicks("Deal a hand").sees("Hand (5)");
    let game = person.library().games().get(&"wolves".into()).unwrap();
    assert!(
        game.set_name("FS") == "First Set"
            && game.rules.contains(">= 10")
            && game.rules.contains("limit(4)")
    );
    assert_eq!(lacking(&person), 0);

    server.serve("wolves/sets/cards.txt", "Name\tSet\tImageFile\nOwl\tFS\t1\nFox\tFS\t1\n");
    person
        .sends(Message::Show(Screen::Game))
        .clicks("Updates")
        .clicks("Check for updates")
        .sees("New: Fox.");
}

#[test]
fn pictures_wait_until_they_are_asked_for_and_a_failure_can_be_tried_again() {
    let (mut person, server) = with_pasted_link();
    server.answer("2.jpg", [Answer::Status(404, String::new()), Answer::File(red_picture(2))]);
    person
        .clicks("Download")
        .imports(import::Message::FetchPictures(false))
        .imports(import::Message::Proceed);
    person.clicks("Done").restarts().sends(Message::Show(Screen::Cards));
    assert_eq!(lacking(&person), 3);
    person.clicks("Fetch pictures").sends(Message::Show(Screen::Game)).clicks("Updates");
    person.sees("127.0.0.1 has no such file (404).").clicks("Try again");
    assert_eq!(lacking(&person), 0);
}

#[test]
fn pictures_that_were_asked_for_go_on_coming_after_a_restart() {
    let (mut person, _server) = with_pasted_link();
    person
        .clicks("Download")
        .imports(import::Message::FetchPictures(false))
        .imports(import::Message::Proceed);
    // As if the window were closed before any had come.
    let order = PictureOrder { game: "wolves".into(), allowed_hosts: Vec::new() };
    person.window.context.settings.picture_orders = vec![order];
    person.restarts();
    assert!(person.window.fetcher.view().is_some());
    let resumed = person.window.fetcher.resume(&person.window.context).map(Message::Fetching);
    let task = person.window.carry_out(resumed);
    assert_eq!(lacking(person.finishes(task)), 0);
}

#[test]
fn scans_become_a_game_whose_values_are_typed_card_after_card() {
    let mut person = Person::new();
    let scans = zip_of(&[("C1_AshWolf.png", &red_picture(1)), ("C2_MeekPup.png", &red_picture(2))]);
    person.drops("pups.zip", &scans).clicks("Make a new game of them").sees("Number: C1");
    person
        .imports(import::Message::Pattern("{rarity}{number}_{name}".into()))
        .sees("Number: 1 · Rarity: C");
    person.imports(import::Message::Proceed).clicks("Type in the cards");
    for kind in ["Beast", "Cub"] {
        person.types("card-unknown", kind).clicks("Save and next");
    }
    let cards = person.library().catalogue(&"pups".into()).unwrap();
    assert_eq!(
        cards.rows().map(|row| cards.get(row, "type")).collect::<Vec<_>>(),
        ["Beast", "Cub"]
    );
}
