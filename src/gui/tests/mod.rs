//! The window, driven by clicks and keys as a person drives it.

mod building;
mod cataloguing;
mod collecting;
mod downloading;
mod friends;
mod importing;
mod keeping;
mod photographing;
mod playing;
mod practising;
mod recovering;
mod remote;

use iced::advanced::renderer::Headless;
use iced::advanced::widget::Tree;
use iced::futures::StreamExt;
use iced::keyboard::{self, Modifiers, key::Named};
use iced::widget::Id;
use iced::{Event, Point, Size, Task, mouse};
use iced_test::Simulator;
use iced_test::runtime::{Action, task};
use iced_test::selector::Candidate;

use super::{Message, Screen, Window, WindowRequest, shortcuts};
use crate::library::{Direction, Library};
use crate::model::Lang;

const ROOM: Size = Size::new(1280.0, 900.0);

struct Person {
    window: Window,
    /// The widgets' state, which the real window carries from one view to the next.
    tree: Tree,
    folder: tempfile::TempDir,
}

fn renderer() -> iced::Renderer {
    let headless = <iced::Renderer as Headless>::new(iced::Font::DEFAULT, 14.into(), None);
    iced::futures::executor::block_on(headless).unwrap()
}

/// Its bots do not wait, and it simulates few games.
fn quick_window(library: Library) -> Window {
    let mut window = Window::new(library).unwrap().0;
    window.context.budgets = super::context::Budgets {
        bot_move: Default::default(),
        reading: Default::default(),
        games_to_score_a_hand: 100,
        games_to_check_a_referee: 10,
        requests_per_second: 0,
    };
    window
}

impl Person {
    fn new() -> Self {
        Self::with(crate::library::tests::fresh())
    }

    fn with((folder, library): (tempfile::TempDir, Library)) -> Self {
        let mut person = Self { window: quick_window(library), tree: Tree::empty(), folder };
        person.waits();
        person
    }

    /// The database, as another process sees it.
    fn library(&self) -> Library {
        Library::open(&self.folder.path().join("db")).unwrap()
    }

    /// Lets the database thread catch up, and the window with it.
    fn waits(&mut self) -> &mut Self {
        let task = self.window.carry_out(super::Action::quietly(|_| Ok(())));
        self.finishes(task)
    }

    fn restarts(&mut self) -> &mut Self {
        self.sends(Message::Close);
        self.window = quick_window(self.library());
        self.waits()
    }

    fn undoes(&mut self) -> &mut Self {
        self.commands("z")
    }

    fn looks(&self) -> Simulator<'_, Message> {
        Simulator::with_size(iced::Settings::default(), ROOM, self.window.view())
    }

    fn sends(&mut self, message: Message) -> &mut Self {
        let task = self.window.update(message);
        self.finishes(task)
    }

    /// Runs background work to its end. Focus and clipboard requests have nobody to answer them here.
    fn finishes(&mut self, task: Task<Message>) -> &mut Self {
        let output = |action| async {
            if let Action::Output(message) = action { Some(message) } else { None }
        };
        let messages: Vec<_> = task::into_stream(task).map_or_else(Vec::new, |stream| {
            iced::futures::executor::block_on(stream.filter_map(output).collect())
        });
        messages.into_iter().fold(self, Self::sends)
    }

    /// Each simulator starts afresh, and so would miss a widget that is handed another's state.
    fn carries_state_over(&mut self) {
        let mut view = self.window.view();
        self.tree.diff(&view);
        let limits = iced::advanced::layout::Limits::new(Size::ZERO, ROOM);
        view.as_widget_mut().layout(&mut self.tree, &renderer(), &limits);
    }

    fn does(&mut self, act: impl FnOnce(&mut Simulator<Message>)) -> &mut Self {
        self.carries_state_over();
        let mut screen = self.looks();
        act(&mut screen);
        screen.into_messages().collect::<Vec<_>>().into_iter().fold(self, Self::sends)
    }

    #[track_caller]
    fn clicks(&mut self, text: &str) -> &mut Self {
        self.sees(text).does(|screen| drop(screen.click(text)))
    }

    /// The middle of each thing that says this, in the order of the screen's parts.
    #[track_caller]
    fn finds(&mut self, text: &str) -> Vec<Point> {
        let mut places = Vec::new();
        let note = |candidate: Candidate| {
            if let Candidate::Text { content, bounds, .. } = candidate
                && content == text
            {
                places.push(bounds.center());
            }
            None::<()>
        };
        self.sees(text).looks().find(note).ok();
        places
    }

    fn uses_mouse(&mut self, steps: &[(Point, mouse::Event)]) -> &mut Self {
        self.does(|screen| {
            for &(position, event) in steps {
                screen.point_at(position);
                screen.simulate([mouse::Event::CursorMoved { position }, event].map(Event::Mouse));
            }
        })
    }

    fn drags(&mut self, from: Point, to: Point) -> &mut Self {
        let left = mouse::Button::Left;
        self.uses_mouse(&[
            (from, mouse::Event::ButtonPressed(left)),
            (to, mouse::Event::ButtonReleased(left)),
        ])
    }

    fn right_clicks(&mut self, at: Point) -> &mut Self {
        self.uses_mouse(&[(at, mouse::Event::ButtonPressed(mouse::Button::Right))])
    }

    fn taps(&mut self, key: Named) -> &mut Self {
        self.presses(key.into(), Modifiers::empty())
    }

    fn commands(&mut self, letter: &str) -> &mut Self {
        self.presses(keyboard::Key::Character(letter.into()), Modifiers::COMMAND)
    }

    /// Types at the end of a box, and then presses Enter if the text ends in a line break.
    fn types(&mut self, id: &'static str, text: &str) -> &mut Self {
        self.does(|screen| {
            screen.click(Id::new(id)).unwrap();
            screen.typewrite(text.trim_end_matches('\n'));
            if text.ends_with('\n') {
                screen.tap_key(Named::Enter);
            }
        })
    }

    fn presses(&mut self, key: keyboard::Key, modifiers: Modifiers) -> &mut Self {
        self.sends(shortcuts::pressed(&key, modifiers, true).unwrap())
    }

    fn can_see(&self, text: &str) -> bool {
        self.looks().find(text).is_ok()
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        assert!(
            self.can_see(text),
            "“{text}” is not on the screen; the status is {:?}",
            self.window.status
        );
        self
    }

    fn file(&self, name: &str, contents: &str) -> std::path::PathBuf {
        let path = self.folder.path().join(name);
        std::fs::write(&path, contents).unwrap();
        path
    }
}

/// In the game in which Bear has two printings.
fn in_the_woods() -> Person {
    let mut person = Person::with(crate::library::tests::woods_with_a_sideboard());
    person.sends(Message::Request(WindowRequest::OpenGame("g".into())));
    person
}

#[test]
fn a_first_run_deals_a_hand_in_one_click() {
    Person::new()
        .clicks("Deal a hand")
        .sees("Hand (7)")
        .clicks("Play it out (Enter)")
        .clicks("Next turn")
        .sees("Hand (9)")
        .undoes()
        .sees("Hand (7)");
}

#[test]
fn a_deck_goes_from_illegal_to_legal_and_back_with_undo() {
    let mut person = Person::new();
    person
        .clicks("New")
        .clicks("Deck")
        .types("search", "hourgl\n")
        .sees("The deck needs at least 60 cards; it has 1.");
    person
        .clicks("Fix…")
        .sees("59 edits make the deck legal, and no fewer will do.")
        .clicks("Apply")
        .sees("This deck meets every rule.");
    person.presses(keyboard::Key::Character("z".into()), Modifiers::COMMAND).sees("Not legal");
}

#[test]
fn copies_are_entered_by_number_and_survive_a_restart() {
    let mut person = Person::new();
    person
        .clicks("Collection")
        .types("entry", "61 x3\n")
        .types("entry", "61 -1\n")
        .sees("Copies so far: 2")
        .clicks("Undo")
        .sees("Copies so far: 3");
    person.restarts().sees("Everyday Kaori").sees("3 copies of 1 printing");
}

#[test]
fn the_card_editor_warns_of_duplicates_and_carries_the_type_over() {
    let mut person = Person::new();
    person
        .clicks("Cards")
        .clicks("New card")
        .types("card-name", "Snow Lamp\n")
        .sees("A card needs a type: character, item, event.");
    person
        .clicks("Item")
        .clicks("Save and next")
        .types("card-name", "Snow Bell\n")
        .sees("2 saved so far");
    person.types("card-name", "snow bell").sees("The catalogue already has Snow Bell.");
}

#[test]
fn a_mistyped_query_is_explained() {
    Person::new()
        .clicks("Cards")
        .types("search", "type:evnt")
        .sees("This game has no card type “evnt”. Did you mean “event”?");
}

#[test]
fn a_dropped_table_is_previewed_and_becomes_a_game_with_no_rules() {
    let mut person = Person::new();
    let cards = person.file("Wolves.csv", "Name;Cost\nAsh Wolf;1\nEbb;2\n");
    let deck = person.file("pack.txt", "9 Ash Wolf\n1 Ebbb\n");
    person.clicks("Game").sends(Message::Dropped(cards)).sees("2 printings: 2 new, 0 changed.");
    assert_eq!(person.library().games().all().unwrap().len(), 2);
    person
        .types("path", "\n")
        .clicks("Done")
        .clicks("Decks")
        .sends(Message::Dropped(deck))
        .sees("line 2: “Ebbb” is not in the catalogue, and was kept as typed. Did you mean “Ebb”?");
    person.types("path", "\n").sees("No rules yet").clicks("Deal").sees("Hand (7)");
    person.clicks("Decks").clicks("Set the deck rules…").sees("The opening hand");
}

#[test]
fn a_deck_is_exported_to_the_typed_path() {
    let mut person = Person::new();
    let path = person.folder.path().join("out.txt");
    person
        .clicks("Export…")
        .sends(Message::Dialog(super::dialog::Message::Export(
            super::dialog::export::Message::Path(path.display().to_string()),
        )))
        .types("path", "\n");
    assert!(std::fs::read_to_string(path).unwrap().starts_with("// Cat Long Night\n"));
}

#[test]
fn another_processs_change_shows() {
    let mut person = Person::new();
    Library::open(&person.folder.path().join("db"))
        .unwrap()
        .decks()
        .add_card(
            Library::open(&person.folder.path().join("db")).unwrap().deck_id("Cat Long Night"),
            &crate::model::CardRef::named("Long Night"),
            1,
            None,
        )
        .unwrap();
    person
        .sees("Legal")
        .waits()
        .sees("At most 3 copies of Long Night; this deck has 4. Copies: 4 in Deck.");
}

#[test]
fn each_game_is_left_resumed_and_played_to_its_end() {
    for game in ["kanon", "superstar-soccer"] {
        let mut person = Person::new();
        person
            .sends(Message::Request(WindowRequest::OpenGame(game.into())))
            .clicks("Goldfish")
            .presses(Named::Space.into(), Modifiers::empty())
            .clicks("Leave");
        person.clicks("Resume").plays_to_the_end();
        assert!(person.library().play().unfinished_games(None).unwrap().is_empty());
    }
}

#[test]
fn a_refused_click_names_its_rule() {
    let mut person = Person::new();
    person
        .sends(Message::Request(WindowRequest::OpenGame("superstar-soccer".into())))
        .clicks("Goldfish")
        .clicks("Midfield");
    person.sees("Ten players start in your own backs or midfield, at least one in midfield, and a keeper in goal. (rule S22)");
}

#[test]
fn the_lab_answers_and_a_bar_opens_a_replay() {
    let mut person = Person::new();
    person
        .clicks("Lab")
        .sees("31.54% (exact)")
        .clicks("Play")
        .clicks("Let a bot goldfish it")
        .clicks("Won: seven victory points (K60)")
        .sees("Forward");
}

#[test]
fn every_screen_speaks_japanese() {
    Lang::Ja.activate();
    let mut person = Person::new();
    let screens = [
        (Screen::Cards, "カードを登録"),
        (Screen::Collection, "所持カード"),
        (Screen::Decks, "使用可"),
        (Screen::Play, "対戦開始"),
        (Screen::Lab, "確率"),
        (Screen::Game, "構築ルール"),
        (Screen::Settings, "言語"),
    ];
    for (screen, word) in screens {
        person.sends(Message::Show(screen)).sees(word);
    }
}

#[test]
fn tab_moves_on_at_once_and_selects_what_was_carried_over() {
    let mut person = Person::new();
    person.clicks("Cards").clicks("New card").clicks("Item");
    for (name, set) in [("Snow Lamp", "first"), ("Snow Bell", "second")] {
        person.does(|screen| {
            screen.click(Id::new("card-name")).unwrap();
            screen.typewrite(name);
            screen.tap_key(Named::Tab);
            screen.typewrite(set);
            screen.tap_key(Named::Enter);
        });
        let cards = &person.window.context.cards;
        assert_eq!(cards.set(cards.named(name)[0]), set);
    }
}

#[test]
fn tab_stays_within_a_dialog_and_enter_presses_a_button() {
    let mut person = Person::new();
    person.presses(Named::F1.into(), Modifiers::empty()).sees("At the table").does(|screen| {
        screen.tap_key(Named::Tab);
        screen.tap_key(Named::Enter);
    });
    assert!(person.window.dialog.is_none());
}

#[test]
fn a_refereed_game_can_be_played_from_the_keyboard() {
    let mut person = Person::new();
    let none = Modifiers::empty();
    person.sends(Message::Request(WindowRequest::OpenGame("superstar-soccer".into())));
    person.clicks("Decks").clicks("Goldfish");
    let moves = |person: &Person| person.library().play().unfinished_games(None).unwrap()[0].moves;
    let before = moves(&person);
    person.presses(Named::ArrowUp.into(), none);
    assert_eq!(moves(&person), before);
    person.presses(Named::Enter.into(), none);
    assert_eq!(moves(&person), before + 1);
}

#[test]
fn enter_never_replaces_a_file_but_the_button_does() {
    let mut person = Person::new();
    let path = person.file("notes.txt", "mine");
    let typed = super::dialog::export::Message::Path(path.display().to_string());
    person
        .clicks("Export…")
        .sends(Message::Dialog(super::dialog::Message::Export(typed)))
        .types("path", "\n");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "mine");
    person.clicks("Replace the file");
    assert!(std::fs::read_to_string(&path).unwrap().starts_with("// Cat Long Night\n"));
}

#[test]
fn each_lab_tab_keeps_its_result() {
    let mut person = Person::new();
    person.clicks("Play").clicks("Let a bot goldfish it").clicks("Compare");
    assert!(!person.can_see("Won: seven victory points (K60)"));
    person.clicks("Simulate").sees("Won: seven victory points (K60)");
}

#[test]
fn a_new_name_and_tags_are_saved_as_one_change() {
    let mut person = Person::new();
    person.clicks("Details").does(|screen| {
        screen.click(Id::new("deck-name")).unwrap();
        screen.typewrite("s");
        screen.tap_key(Named::Tab);
        screen.typewrite("fast");
        screen.tap_key(Named::Enter);
    });
    let is_tagged = |person: &Person, name| {
        person.library().decks().named(name).unwrap().tags.iter().any(|tag| tag == "fast")
    };
    assert!(is_tagged(&person, "Cat Long Nights"));
    person.sends(Message::UndoOrRedo(Direction::Undo));
    assert!(!is_tagged(&person, "Cat Long Night"));
}
