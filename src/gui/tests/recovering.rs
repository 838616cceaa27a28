//! The window after a panic, an abrupt end, or stored work that it cannot read.

use super::*;
use crate::gui::collection::{self, boxes, holdings};
use crate::gui::dialog::{self, export};
use crate::gui::request::Export;
use crate::gui::window_settings::WindowSettings;
use crate::model::{CardRef, Holding, HoldingField};

#[test]
fn a_panic_on_the_database_thread_is_reported_and_saving_goes_on() {
    let mut person = in_the_woods();
    let task = person.window.carry_out(crate::gui::Action::quietly(|_| panic!("planted")));
    person.finishes(task);
    assert!(person.window.status.clone().unwrap().unwrap_err().to_string().contains("planted"));
    person.clicks("Decks").types("search", "2 fox\n");
    assert_eq!(person.library().decks().named("D").unwrap().copies(), 2);
}

#[test]
fn a_holding_that_was_being_edited_is_saved_though_the_window_never_closed() {
    let mut person = in_the_woods();
    person.library().collection().add(&"g".into(), Holding::of(CardRef::named("Fox"), 1)).unwrap();
    person.waits().clicks("Collection");
    for message in [
        holdings::Message::Click(0),
        holdings::Message::Detail(boxes::Message::Typed(HoldingField::Location, "Attic".into())),
    ] {
        person.sends(Message::Collection(collection::Message::Holdings(message)));
    }
    // As the database thread does at the next lull.
    person.library().settings().set(WindowSettings::KEY, &person.window.remembered).unwrap();
    person.window = Window::new(person.library()).unwrap().0;
    assert_eq!(
        person.library().collection().holdings(&"g".into(), "").unwrap()[0]
            .word(HoldingField::Location),
        "Attic"
    );
}

#[test]
fn drafts_that_cannot_be_read_go_to_a_file_and_the_rest_is_remembered() {
    let (folder, library) = crate::library::tests::fresh();
    let stored =
        serde_json::json!({ "dark": true, "drafts": { "kanon": { "rules": ["my long rules"] } } });
    library.settings().set(WindowSettings::KEY, &stored).unwrap();
    let person = Person::with((folder, library));
    assert!(person.window.context.settings.dark);
    let notice = person.window.status.clone().unwrap().unwrap_err().to_string();
    let kept = std::fs::read_to_string(notice.split_once("kept in ").unwrap().1).unwrap();
    assert!(kept.contains("my long rules"));
}

#[test]
fn an_export_follows_its_ending_and_replaces_a_database_only_when_told_twice() {
    let mut person = in_the_woods();
    let saves_to = |person: &mut Person, name: &str| {
        let path = person.folder.path().join(name);
        person.sends(Message::Request(WindowRequest::Export(Export::Collection)));
        for message in [export::Message::Path(path.display().to_string()), export::Message::Save] {
            person.sends(Message::Dialog(dialog::Message::Export(message)));
        }
        path
    };
    assert!(std::fs::read(saves_to(&mut person, "c.xlsx")).unwrap().starts_with(b"PK"));
    drop(Library::open(&person.folder.path().join("other")).unwrap());
    let other = saves_to(&mut person, "other");
    assert!(std::fs::read(&other).unwrap().starts_with(b"SQLite"));
    person.clicks("Replace anyway");
    assert!(std::fs::read(&other).unwrap().starts_with(b"quantity"));
}
