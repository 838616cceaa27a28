//! The keyboard, and the sheet that lists it.

use iced::keyboard::{self, Modifiers, key::Named};
use iced::widget::column;
use iced::{Element, Event, Subscription, event, window};

use super::widget::{body, hstack, meant_key, small, strong, vstack};
use super::{Message, Screen, Shortcut};
use crate::library::Direction;
use crate::model::tr;

/// What this platform calls the key that shortcuts are made with.
pub const COMMAND: &str = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };

pub fn listen() -> Subscription<Message> {
    event::listen_with(|event, status, window| match event {
        Event::Keyboard(keyboard::Event::KeyPressed {
            key,
            modified_key,
            physical_key,
            modifiers,
            ..
        }) => {
            let key = meant_key(&key, &modified_key, physical_key);
            pressed(&key, modifiers, status == event::Status::Ignored)
        }
        Event::Keyboard(keyboard::Event::ModifiersChanged(modifiers)) => {
            Some(Message::Modifiers(modifiers))
        }
        Event::Window(window::Event::FileDropped(path)) => Some(Message::Dropped(path)),

        Event::Window(window::Event::Opened { .. }) => Some(Message::Opened(window)),
        Event::Window(window::Event::Rescaled(density)) => Some(Message::Density(density)),
        Event::Window(window::Event::CloseRequested) => Some(Message::Close),
        _ => None,
    })
}

/// `free` is whether no text box has used the key already.
pub fn pressed(key: &keyboard::Key, modifiers: Modifiers, free: bool) -> Option<Message> {
    use keyboard::Key::{Character, Named as Is};
    let show = |screen| Some(Message::Show(screen));
    let meaning = match (key.as_ref(), modifiers.command()) {
        (Is(Named::F1), _) => return Some(Message::Help),
        (Is(Named::F2), _) => return show(Screen::Cards),
        (Is(Named::F3), _) => return show(Screen::Collection),
        (Is(Named::F4), _) => return show(Screen::Decks),
        (Is(Named::F5), _) => return show(Screen::Play),
        (Is(Named::F6), _) => return show(Screen::Lab),
        (Is(Named::F7), _) => return show(Screen::Game),
        (Is(Named::F8), _) => return show(Screen::Settings),

        (Is(Named::F9), _) => return Some(Message::Zoom),
        (Is(Named::F10), _) if modifiers.shift() => Shortcut::Menu,
        (Is(Named::ContextMenu), _) | (Character("m"), true) => Shortcut::Menu,
        (Character("p"), true) => Shortcut::Printings,
        (Character("l"), true) => Shortcut::Layout,
        (Character("o"), true) => Shortcut::Library,
        (Character("z" | "Z"), true) if free => {
            return Some(if modifiers.shift() {
                Message::UndoOrRedo(Direction::Redo)
            } else {
                Message::UndoOrRedo(Direction::Undo)
            });
        }
        (Character("y"), true) if free => return Some(Message::UndoOrRedo(Direction::Redo)),
        (Character("q"), true) => return Some(Message::Close),
        (Character("v"), true) => {
            return Some(if free { Message::Paste } else { Message::PastedInBox });
        }
        (Character("n"), true) => Shortcut::New,
        (Character("e"), true) => Shortcut::Edit,
        (Character("f"), true) => Shortcut::Find,
        (Character("a"), true) if free => Shortcut::SelectAll,
        _ if !free => return None,
        (Is(Named::Escape), _) => Shortcut::Escape,
        (Is(Named::ArrowUp), _) if modifiers.alt() => Shortcut::Line(-1),
        (Is(Named::ArrowDown), _) if modifiers.alt() => Shortcut::Line(1),
        (Character("+" | "="), false) => Shortcut::Copies(1),
        (Character("-"), false) => Shortcut::Copies(-1),
        (Is(Named::ArrowUp), true) => Shortcut::Copies(1),
        (Is(Named::ArrowDown), true) => Shortcut::Copies(-1),
        (Is(Named::ArrowUp), _) => Shortcut::Step(-1),
        (Is(Named::ArrowDown), _) => Shortcut::Step(1),
        (Is(Named::PageUp), _) => Shortcut::Page(-1),
        (Is(Named::PageDown), _) => Shortcut::Page(1),
        (Is(Named::ArrowLeft), _) => Shortcut::Side(-1),
        (Is(Named::ArrowRight), _) => Shortcut::Side(1),
        (Is(Named::Delete), _) => Shortcut::Delete,
        (Is(Named::Space), _) => Shortcut::Space,
        (Is(Named::Enter), _) => Shortcut::Enter,
        (Is(Named::Backspace), _) => Shortcut::TakeBack,
        (Character("h"), false) if !modifiers.shift() => Shortcut::Hint,
        (Character(letter), false) if !modifiers.alt() => {
            let letter = letter.chars().next()?;
            Shortcut::Letter(if modifiers.shift() { letter.to_ascii_uppercase() } else { letter })
        }
        _ => return None,
    };
    Some(Message::Key(meaning))
}

pub fn sheet<'a, M: 'a>() -> Element<'a, M> {
    let anywhere = [
        ("F2 – F8", tr!("help.screens")),
        ("Tab  Shift+Tab", tr!("help.tab")),
        ("Ctrl+Z  Ctrl+Y", tr!("help.undo")),
        ("Ctrl+V", tr!("help.paste")),
        ("F9", tr!("help.zoom")),
        ("Esc", tr!("help.escape")),
        ("Ctrl+Q", tr!("window.quit")),
    ];
    let lists = [
        ("Ctrl+F", tr!("help.find")),
        ("↑ ↓  PgUp PgDn", tr!("help.move")),
        ("Enter", tr!("help.enter")),
        ("Ctrl+↑  Ctrl+↓", tr!("help.copies")),
        ("Ctrl+N", tr!("help.new")),
        ("Ctrl+E", tr!("help.edit")),
        ("Ctrl+P  Ctrl+L", tr!("help.printings")),
        ("Alt+↑ ↓  Ctrl+M", tr!("help.deck-lines")),
        ("Ctrl+O", tr!("window.all-decks")),
        ("← →  +  −", tr!("help.binder")),
    ];
    let table = [
        ("Space", tr!("help.space")),
        ("↑ ↓  Enter", tr!("help.choose-move")),
        ("H  Backspace", tr!("help.hint")),
        ("← →", tr!("help.replay")),
        ("Ctrl+M", tr!("help.solo")),
    ];
    let group = |heading: String, keys: &[(&str, String)]| {
        let lines = keys.iter().map(|(keys, what)| {
            hstack![strong(keys.replace("Ctrl", COMMAND)).width(130), body(what)].into()
        });
        column![small(heading)].extend(lines)
    };
    vstack![
        group(tr!("help.anywhere"), &anywhere),
        group(tr!("help.lists"), &lists),
        group(tr!("help.table"), &table),
        small(tr!("help.queries")),
        super::dialog::takes_dropped_files().then(|| small(tr!("help.dropping"))),
    ]
    .into()
}
