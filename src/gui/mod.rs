//! The window. Each screen owns its `Message`, and returns an [`Action`] for the window to carry out.

mod action;
mod browser;
mod cards;
mod collection;
mod decks;
mod dialog;
mod game;
mod lab;
mod launch;
mod look;
mod memory;
mod play;
mod settings;
mod shelf;
mod shell;
mod shortcuts;
#[cfg(test)]
mod tests;
mod worker;

use std::path::PathBuf;

use iced::{Task, Theme};

use action::{Action, Key, Request};
use dialog::{Dialog, ImportKind};
pub use launch::open;
use memory::Memory;
use shelf::Shelf;
use worker::News;

use crate::exchange::is_picture;
use crate::library::Library;
use crate::model::{Result, Text, msg};

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Screen {
    Cards,
    Collection,
    Decks,
    Play,
    Lab,
    Game,
    Settings,
}

#[derive(Debug, Clone)]
enum Message {
    Cards(cards::Message),
    Collection(collection::Message),
    Decks(decks::Message),
    Play(play::Message),
    Lab(lab::Message),
    Game(game::Message),
    Settings(settings::Message),
    Dialog(dialog::Message),
    Request(Request),
    Show(Screen),
    Key(Key),
    Modifiers(iced::keyboard::Modifiers),
    Undo,
    Redo,
    Help,
    Paste,
    Pasted(Option<String>),
    Dropped(PathBuf),
    /// The window's size, before any zoom.
    Resized(iced::Size),
    Welcomed,
    News(News),
    Close,
}

/// The state of every screen, for the chosen game.
#[derive(Default)]
struct Screens {
    cards: cards::Cards,
    collection: collection::Collection,
    decks: decks::Decks,
    play: play::Play,
    lab: lab::Lab,
    game: game::Setup,
    settings: settings::Settings,
}

struct Window {
    shelf: Shelf,
    screens: Screens,
    dialog: Option<Dialog>,
    status: Option<Result<Text>>,
    themes: [Theme; 2],
    /// Counts messages; see [`look::style::backdrop`].
    beat: u8,
}

impl Window {
    fn new(library: Library) -> Result<(Self, Task<Message>)> {
        let (chores, news) = worker::watch(library.path().to_owned());
        let mut window = Self {
            shelf: Shelf::new(library, chores)?,
            screens: Screens::default(),
            dialog: None,
            status: None,
            themes: [false, true].map(look::style::theme),
            beat: 0,
        };
        if look::style::japanese_family().is_none()
            && !std::mem::replace(&mut window.shelf.memory.told_of_font, true)
        {
            window.status = Some(Err(msg!("window.no-font").into()));
        }
        let shown = window.show(window.shelf.memory.screen);
        Ok((window, Task::batch([news.map(Message::News), shown])))
    }

    fn update(&mut self, message: Message) -> Task<Message> {
        let task = self.react(message);
        self.shelf.remember();
        self.beat = self.beat.wrapping_add(1);
        task
    }

    fn react(&mut self, message: Message) -> Task<Message> {
        let (shelf, screens) = (&mut self.shelf, &mut self.screens);
        let action = match message {
            Message::Cards(message) => screens.cards.update(message, shelf).map(Message::Cards),
            Message::Collection(message) => {
                screens.collection.update(message, shelf).map(Message::Collection)
            }
            Message::Decks(message) => screens.decks.update(message, shelf).map(Message::Decks),
            Message::Play(message) => screens.play.update(message, shelf).map(Message::Play),
            Message::Lab(message) => screens.lab.update(message, shelf).map(Message::Lab),
            Message::Game(message) => screens.game.update(message, shelf).map(Message::Game),
            Message::Settings(message) => {
                screens.settings.update(message, shelf).map(Message::Settings)
            }
            Message::Dialog(message) => self.dialog.as_mut().map_or_else(Action::none, |dialog| {
                dialog.update(message, shelf).map(Message::Dialog)
            }),
            Message::Request(request) => request.into(),
            Message::Show(screen) if self.dialog.is_none() => return self.show(screen),
            Message::Key(Key::Escape) if self.dialog.is_some() => Request::CloseDialog.into(),
            Message::Key(key) if self.dialog.is_none() => self.key(key),
            Message::Show(_) | Message::Key(_) | Message::Pasted(None) => return Task::none(),

            Message::Undo => shelf.library.undo().map(Library::undone).into(),
            Message::Redo => shelf.library.redo().map(Library::redone).into(),
            Message::Help => self.open_dialog(Dialog::help()).into(),
            Message::Paste => return iced::clipboard::read().map(Message::Pasted),
            Message::Pasted(Some(text)) => {
                let dialog = Dialog::paste(self.import_kind(), text, &self.shelf);
                self.open_dialog(dialog).into()
            }
            Message::Dropped(path) => self.dropped(path),
            Message::Modifiers(modifiers) => {
                shelf.modifiers = modifiers;
                return Task::none();
            }
            Message::Resized(size) => {
                shelf.memory.size = (size.width.round(), size.height.round());
                return Task::none();
            }
            Message::Welcomed => {
                shelf.memory.welcomed = true;
                return Task::none();
            }
            Message::News(News::Thumbnail(id, picture)) => {
                shelf.receive(id, picture);
                return Task::none();
            }
            Message::News(News::Changed) => Action::none(),
            Message::News(News::BackupFailed(error)) => {
                Err::<Text, _>(msg!("store.backup-failed", why = error.text()).into()).into()
            }
            Message::Close => return self.close(),
        };
        self.carry_out(action)
    }

    fn carry_out(&mut self, Action { task, report, request }: Action<Message>) -> Task<Message> {
        self.catch_up(None);
        let requested = request.map_or_else(Task::none, |request| self.grant(request));
        if report.is_some() {
            self.status = report;
        }
        Task::batch([task, requested])
    }

    /// Reloads whatever has changed, and lets the screen in sight, or the one coming into sight, follow.
    fn catch_up(&mut self, coming: Option<Screen>) {
        let game = self.shelf.game().to_owned();
        self.shelf.memory.screen = coming.unwrap_or(self.shelf.memory.screen);
        let caught_up = self.shelf.reload().and_then(|changed| {
            if game != self.shelf.game() {
                self.screens = Screens::default();
            }
            let (shelf, screens) = (&self.shelf, &mut self.screens);
            match shelf.memory.screen {
                _ if !changed && coming.is_none() => Ok(()),
                Screen::Cards => screens.cards.refresh(shelf),
                Screen::Collection => screens.collection.refresh(shelf),
                Screen::Decks => screens.decks.refresh(shelf),
                Screen::Play => screens.play.refresh(shelf),
                Screen::Lab => screens.lab.refresh(shelf),
                Screen::Game => screens.game.refresh(shelf),
                Screen::Settings => screens.settings.refresh(shelf),
            }
        });
        if let Err(error) = caught_up {
            self.status = Some(Err(error));
        }
    }

    fn show(&mut self, screen: Screen) -> Task<Message> {
        self.catch_up(Some(screen));
        self.key(Key::Find).task
    }

    fn key(&mut self, key: Key) -> Action<Message> {
        let (shelf, screens) = (&mut self.shelf, &mut self.screens);
        match shelf.memory.screen {
            Screen::Cards => screens.cards.key(key, shelf).map(Message::Cards),
            Screen::Collection => screens.collection.key(key, shelf).map(Message::Collection),
            Screen::Decks => screens.decks.key(key, shelf).map(Message::Decks),
            Screen::Play => screens.play.key(key, shelf).map(Message::Play),
            Screen::Lab | Screen::Game | Screen::Settings => Action::none(),
        }
    }

    fn grant(&mut self, request: Request) -> Task<Message> {
        self.dialog = None;
        self.status = None;
        let (screen, action) = match request {
            Request::CloseDialog => return Task::none(),
            Request::Import(kind) => {
                return self.open_dialog(Dialog::import(kind, None, &self.shelf));
            }
            Request::Export(what) => return self.open_dialog(Dialog::export(what, &self.shelf)),
            // The window cannot restore the database that it has open; see `launch`.
            Request::Restore(_) => return Task::done(Message::Request(request)),
            Request::OpenGame(id) => {
                self.shelf.memory.game = id;
                (self.shelf.memory.screen, Action::none())
            }
            Request::SetUpGame => (Screen::Game, Action::none()),
            Request::OpenDeck(name) => {
                self.shelf.memory.deck = name;
                (Screen::Decks, Action::none())
            }
            Request::NewCard(name) => {
                (Screen::Cards, self.screens.cards.new_card(name).map(Message::Cards))
            }
            Request::Deal(deck) => {
                (Screen::Play, self.screens.play.deal(&deck, &mut self.shelf).map(Message::Play))
            }
            Request::Play(contest) => (
                Screen::Play,
                self.screens.play.start(&contest, None, &self.shelf).map(Message::Play),
            ),
            Request::Watch(replay) => {
                (Screen::Play, self.screens.play.watch(*replay).map(Message::Play))
            }
            Request::Simulate(deck) => {
                (Screen::Lab, self.screens.lab.goldfish(deck, &mut self.shelf).map(Message::Lab))
            }
        };
        let shown =
            if matches!(action.report, Some(Err(_))) { Task::none() } else { self.show(screen) };
        shown.chain(self.carry_out(action))
    }

    fn open_dialog(&mut self, (dialog, task): (Dialog, Task<dialog::Message>)) -> Task<Message> {
        self.dialog = Some(dialog);
        task.map(Message::Dialog)
    }

    /// What an import is most likely to be, going by the screen in sight.
    fn import_kind(&self) -> ImportKind {
        match self.shelf.memory.screen {
            Screen::Cards => ImportKind::Cards,
            Screen::Collection => ImportKind::Collection,
            Screen::Game => ImportKind::Game,
            _ => ImportKind::Deck,
        }
    }

    fn dropped(&mut self, path: PathBuf) -> Action<Message> {
        if is_picture(&path) {
            return self.screens.cards.attach(&path, &self.shelf).into();
        }
        self.open_dialog(Dialog::import(
            ImportKind::of(&path, self.import_kind()),
            Some(path),
            &self.shelf,
        ))
        .into()
    }

    fn close(&mut self) -> Task<Message> {
        let library = &self.shelf.library;
        // There is no window left in which to tell of a failure, and neither loses the user's work.
        library.back_up_if_due(jiff::SignedDuration::ZERO).ok();
        library.set_setting(Memory::KEY, &self.shelf.memory).ok();
        iced::exit()
    }
}
