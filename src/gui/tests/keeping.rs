//! Nothing is lost, and nothing changes out of sight.

use super::*;
use crate::gui::collection::{self, boxes, holdings};
use crate::gui::dialog::{self, import};
use crate::gui::{cards, game, play};

use crate::model::HoldingField;

fn command(letter: &str) -> [Event; 1] {
    let key = keyboard::Key::Character(letter.into());
    [Event::Keyboard(keyboard::Event::KeyPressed {
        modified_key: key.clone(),
        key,
        physical_key: keyboard::key::Physical::Unidentified(
            keyboard::key::NativeCode::Unidentified,
        ),
        location: keyboard::Location::Standard,
        modifiers: Modifiers::COMMAND,
        text: None,
        repeat: false,
    })]
}

impl Person {
    fn edits_holding(&mut self, field: HoldingField, value: &str) -> &mut Self {
        self.sends(Message::Collection(collection::Message::Holdings(holdings::Message::Detail(
            boxes::Message::Typed(field, value.into()),
        ))))
    }

    pub(super) fn imports(&mut self, message: import::Message) -> &mut Self {
        self.sends(Message::Dialog(dialog::Message::Import(message)))
    }

    #[track_caller]
    fn sees_holding_of(&mut self, name: &str) -> &mut Self {
        let context = &self.window.context;
        assert_eq!(
            self.window.screens.collection.chosen_row(context).map(|row| context.cards.name(row)),
            Some(name)
        );
        self.sees("Sell…")
    }

    fn moves_kept(&self) -> Vec<u32> {
        self.library()
            .play()
            .unfinished_games(None)
            .unwrap()
            .iter()
            .map(|game| game.moves)
            .collect()
    }
}

#[test]
fn undo_at_a_table_takes_back_the_move_and_leaves_the_deck() {
    let mut person = Person::new();
    person
        .clicks("Details")
        .clicks("Win")
        .clicks("Deal")
        .taps(Named::Enter)
        .clicks("Next turn")
        .undoes()
        .sees("Hand (7)");
    person.undoes().clicks("Decks").clicks("Goldfish");
    let before = person.moves_kept();
    person.presses(Named::Space.into(), Modifiers::empty());
    assert!(person.moves_kept() > before);
    assert_eq!(person.undoes().undoes().moves_kept(), before);
    assert_eq!(
        person
            .library()
            .decks()
            .paper_results(person.library().deck_id("Cat Long Night"))
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn undo_in_a_text_box_takes_back_the_typing_and_only_then() {
    use iced::event::Status::{Captured, Ignored};
    let mut person = Person::new();
    person.clicks("Cards").does(|screen| {
        screen.click(Id::new("search")).unwrap();
        assert_eq!(screen.simulate(command("z")), [Ignored]);
    });
    person.types("search", "hourglass").sees("1 of 116").does(|screen| {
        screen.click(Id::new("search")).unwrap();
        screen.typewrite("es");
    });
    assert!(!person.can_see("1 of 116"));

    // One tree of widgets, as in the real window, shown the box's text as it changes.
    let mut tree = iced::advanced::widget::Tree::empty();
    let mut send = |text: &str, event: Event| {
        let mut input: iced::Element<String> =
            crate::gui::widget::input("", text, |text| text).into();
        let renderer = renderer();
        tree.diff(&input);
        let limits = iced::advanced::layout::Limits::new(Size::ZERO, Size::new(99.0, 99.0));
        let node = input.as_widget_mut().layout(&mut tree, &renderer, &limits);
        let mut typed = Vec::new();
        let mut shell = iced::advanced::Shell::new(&mut typed);
        let cursor = iced::mouse::Cursor::Available((9.0, 9.0).into());
        input.as_widget_mut().update(
            &mut tree,
            &event,
            iced::advanced::Layout::new(&node),
            cursor,
            &renderer,
            &mut iced::advanced::clipboard::Null,
            &mut shell,
            &node.bounds(),
        );
        (shell.event_status(), typed.pop())
    };
    let [undo, redo] = ["z", "y"].map(|letter| command(letter)[0].clone());
    let letter = |letter: &str| {
        iced_test::simulator::press_key(
            keyboard::Key::Character(letter.into()),
            Some(letter.into()),
        )
    };
    send("", Event::Mouse(iced::mouse::Event::ButtonPressed(iced::mouse::Button::Left)));
    send("", letter("a"));
    send("a", letter("b"));
    assert_eq!(send("ab", undo.clone()), (Captured, Some(String::new())));
    assert_eq!(send("", undo.clone()), (Captured, None));
    assert_eq!(send("", redo), (Captured, Some("ab".into())));
    send("ab", Event::Mouse(iced::mouse::Event::CursorLeft));
    assert_eq!(send("set by the program", undo), (Ignored, None));
}

#[test]
fn undo_under_a_form_or_a_dialog_changes_nothing() {
    let mut person = in_the_woods();
    person.clicks("Cards").clicks("New card").undoes().clicks("Close").clicks("Import…").undoes();
    assert!(person.library().decks().named("D").is_ok());
}

#[test]
fn undoing_a_change_on_another_screen_shows_it() {
    let mut person = in_the_woods();
    person.clicks("Collection").types("entry", "fox x3\n").types("entry", "fox -1\n");
    person.clicks("Decks").types("search", "owl\n").clicks("Cards").clicks("Fox").clicks("Delete");
    person.sends(Message::Request(WindowRequest::OpenGame("kanon".into()))).clicks("Lab");
    person.undoes().sees("own 2").sees("Undone: Deleted the card Fox");
    assert_eq!(
        (person.window.context.game(), person.window.context.settings.screen),
        (&"g".into(), Screen::Cards)
    );
    person
        .undoes()
        .sees(&crate::model::tr!("window.empty-deck"))
        .undoes()
        .sees("3 copies of 1 printing")
        .sees_holding_of("Fox");
}

#[test]
fn a_holdings_edit_is_saved_on_leaving_it_and_a_bad_one_stays_in_its_box() {
    let mut person = in_the_woods();
    person.clicks("Collection").types("entry", "fox\n").types("entry", "owl\n");
    person.clicks("Fox").edits_holding(HoldingField::Location, "Attic").clicks("Owl").sees("Attic");
    person.edits_holding(HoldingField::Location, "Shed").edits_holding(HoldingField::Price, "dear");
    person.clicks("Fox").sees("Shed").sees_holding_of("Owl").sees("dear");
    assert!(matches!(person.window.status, Some(Err(_))));
    person
        .edits_holding(HoldingField::Price, "2")
        .restarts()
        .sees("2 copies of 2 printings, paid 2.00");
}

#[test]
fn a_half_typed_card_survives_escape_another_game_and_a_restart() {
    let mut person = in_the_woods();
    person.clicks("Cards").clicks("New card").types("card-name", "Mo");
    person
        .presses(Named::Escape.into(), Modifiers::empty())
        .clicks("New card")
        .types("card-name", "o");
    for game in ["kanon", "g"] {
        person.sends(Message::Request(WindowRequest::OpenGame(game.into())));
    }
    person.restarts().clicks("New card").types("card-name", "se\n");
    assert_eq!(person.window.context.cards.named("Moose").len(), 1);
    person.types("card-name", "Elk").clicks("Discard").clicks("Close").clicks("New card");
    assert!(!person.can_see("Elk"));
}

#[test]
fn a_card_that_is_refused_comes_back_to_its_form() {
    let mut person = in_the_woods();
    person
        .clicks("Cards")
        .clicks("New card")
        .types("card-name", "Elk\n")
        .types("card-name", "Elk\n");
    person.types("card-name", " Calf\n").sees("2 saved so far");
    assert_eq!(person.window.context.cards.named("Elk Calf").len(), 1);
}

#[test]
fn unsaved_rules_and_deck_names_are_there_on_coming_back() {
    let mut person = in_the_woods();
    person.clicks("Details").types("deck-name", "en");
    person.clicks("Game").sends(Message::Game(game::Message::Retyped("ban: Fox".into())));
    person
        .restarts()
        .clicks("Deck rules")
        .clicks("Save the rules")
        .clicks("Decks")
        .clicks("Details")
        .clicks("Save");
    let library = person.library();
    assert_eq!(
        (
            library.games().get(&"g".into()).unwrap().rules.trim(),
            library.decks().named("Den").is_ok()
        ),
        ("ban: Fox", true)
    );
}

#[test]
fn every_game_is_kept_to_its_last_move_even_while_a_bot_thinks() {
    let mut person = Person::new();
    person.clicks("Goldfish").clicks("Leave").clicks("Decks").clicks("Goldfish").clicks("Leave");
    assert_eq!(person.moves_kept().len(), 2);

    person
        .sends(Message::Play(play::Message::Opponent(Some(crate::referee::Player::Greedy))))
        .clicks("Start");
    // The tasks are dropped, so the bot never answers.
    while let Some(intent) = person.greedy_move() {
        let before = person.moves_kept()[0];
        drop(person.window.update(Message::Play(play::Message::Refereed(
            play::refereed::Message::Seat(intent.into()),
        ))));
        assert!(person.waits().moves_kept()[0] > before);
    }
    assert_eq!(person.clicks("Leave").moves_kept().len(), 3);
}

#[test]
fn the_old_games_form_is_out_of_reach_while_a_new_one_is_named() {
    let mut person = in_the_woods();
    person.clicks("Game").sees("Save").clicks("New game");
    assert!(!person.can_see("Save"));
    person.types("new-game", "Moths\n").sees("Save");
    assert_eq!(person.window.context.game().as_str(), "moths");
}

#[test]
fn enter_imports_only_what_has_been_previewed() {
    let mut person = Person::new();
    let cards = person.file("Wolves.csv", "Name\nAsh Wolf\n");
    person.clicks("Game").sends(Message::Dropped(cards)).sees("1 printing: 1 new, 0 changed.");
    person.imports(import::Message::Name("kanon".into())).imports(import::Message::Proceed);
    assert!(person.library().catalogue(&"kanon".into()).unwrap().named("Ash Wolf").is_empty());

    person.imports(import::Message::Name("foxes".into())).imports(import::Message::Proceed);
    person.library().games().create(&"foxes".into(), "Foxes").unwrap();
    person.imports(import::Message::Proceed).sees(&crate::model::tr!("import.stale"));
    assert_eq!(person.library().catalogue(&"foxes".into()).unwrap().len(), 0);
    assert_eq!(person.imports(import::Message::Proceed).window.context.cards.len(), 1);
}

#[test]
fn an_error_stays_on_its_screen_and_the_database_cannot_be_dropped() {
    let mut person = Person::new();
    let refusal = crate::model::tr!("store.is-live");
    person.sends(Message::Dropped(person.folder.path().join("db"))).sees(&refusal).clicks("Cards");
    assert!(!person.can_see(&refusal) && person.window.dialog.is_none());
}

#[test]
fn the_window_goes_on_while_another_process_holds_the_write_lock() {
    let mut person = in_the_woods();
    person.clicks("Decks");
    let mut edit = None;
    let library = person.library();
    let meanwhile = |_: &mut _| {
        edit = Some(person.window.update(Message::Key(super::super::Shortcut::Copies(1))));
        person.sees(&crate::model::tr!("window.empty-deck"));
    };
    library.settings().set_preferences(meanwhile).unwrap();
    person.finishes(edit.unwrap()).sees("Deck (1)");
}

/// The simulator, like the window under load, takes all its keys before it draws again.
#[test]
fn lines_typed_faster_than_the_window_redraws_stay_apart() {
    let types_all = |id: &'static str, lines: [&'static str; 3]| {
        move |screen: &mut Simulator<Message>| {
            screen.click(Id::new(id)).unwrap();
            for line in lines {
                screen.typewrite(line);
                screen.tap_key(Named::Enter);
            }
        }
    };
    let mut person = in_the_woods();
    person
        .clicks("Collection")
        .does(types_all("entry", ["fox x2", "owl", "fox"]))
        .sees("4 copies of 2 printings");
    person.clicks("Decks").does(types_all("search", ["fox", "owl", "fox"])).sees("Deck (3)");
    assert_eq!(person.library().decks().named("D").unwrap().lines.len(), 2);
    person.clicks("Cards").clicks("New card").does(types_all("card-name", ["Elk", "Yak", "Emu"]));
    assert_eq!(
        ["Elk", "Yak", "Emu"].map(|name| person.window.context.cards.named(name).len()),
        [1; 3]
    );
}

#[test]
fn undo_beside_unsaved_words_or_in_settings_changes_nothing() {
    let mut person = in_the_woods();
    person.clicks("Collection").types("entry", "fox\n").clicks("Settings").undoes();
    person.clicks("Decks").clicks("Details").types("deck-name", "en").undoes().clicks("Discard");
    let typed = game::form::Message::Typed(crate::gui::drafts::SetupBox::Name, "Wolds".into());
    person.clicks("Game").sends(Message::Game(game::Message::Form(typed))).undoes();
    assert_eq!(person.library().collection().holdings(&"g".into(), "").unwrap().len(), 1);
    person.clicks("Discard").undoes();
    assert_eq!(person.library().collection().holdings(&"g".into(), "").unwrap().len(), 0);
}

#[test]
fn undoing_an_edit_of_another_holding_selects_that_one() {
    let mut person = in_the_woods();
    person.clicks("Collection").types("entry", "fox\n").types("entry", "owl\n");
    person
        .clicks("Fox")
        .edits_holding(HoldingField::Location, "Attic")
        .clicks("Owl")
        .undoes()
        .sees_holding_of("Fox");
}

#[test]
fn a_solo_table_waits_while_another_game_is_open() {
    let mut person = Person::new();
    person.clicks("Deal a hand").taps(Named::Enter).clicks("Next turn");
    person
        .sends(Message::Request(WindowRequest::OpenGame("superstar-soccer".into())))
        .sees("Start");
    person.sends(Message::Request(WindowRequest::OpenGame("kanon".into()))).sees("Hand (9)");
}

#[test]
fn a_value_that_cannot_be_read_keeps_its_game_open_and_its_error_on_its_tab() {
    let mut person = in_the_woods();
    person
        .clicks("Collection")
        .types("entry", "fox\n")
        .clicks("Fox")
        .edits_holding(HoldingField::Price, "dear");
    person
        .clicks("Cards")
        .sends(Message::Request(WindowRequest::OpenGame("kanon".into())))
        .sees("dear");
    assert!(matches!(person.window.status, Some(Err(_))));
    assert!(person.clicks("Spares").window.status.is_none());
}

#[test]
fn a_renamed_card_stays_in_sight_and_a_merge_is_announced() {
    let mut person = in_the_woods();
    person.clicks("Cards").types("search", "fox");
    let renames = |name: &str| {
        Message::Cards(cards::Message::Editor(cards::editor::Message::Typed(
            "name".into(),
            name.into(),
        )))
    };
    person.clicks("Edit").sends(renames("owl")).sees(&crate::model::tr!(
        "window.will-merge",
        gone = "Fox",
        kept = "Owl"
    ));
    person.sends(renames("Vixen")).clicks("Save").sees("Vixen");
}
