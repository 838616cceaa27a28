//! The window. Each screen owns its `Message`, and returns an [`Action`] for the window to carry out.

mod action;
mod browser;
mod cards;
mod collection;
mod context;
mod database;
mod decks;
mod dialog;
mod drafts;
mod fetching;
mod game;
mod handle_request;
mod lab;
mod launch;
mod library_state;
mod online;
mod opening;
mod panics;
mod play;
mod preview;
#[cfg(feature = "probes")]
pub mod probe;
mod request;
mod settings;
mod shell;
mod shortcuts;
#[cfg(test)]
mod tests;
mod value_box;
mod widget;
mod window_settings;

mod undo;
mod unsaved;
mod worker;

use std::path::PathBuf;

use action::{Action, Shortcut};
use context::Context;
use database::{DatabaseThread, JobReply, JobResult};
use dialog::Dialog;
use iced::{Task, Theme};
pub use launch::open;
use library_state::{LibraryState, Snapshot};
use request::WindowRequest;
use widget::pictures::PictureCache;
use window_settings::WindowSettings;

use crate::exchange::deck::DeckFormat;
use crate::library::{ChangeSubject, Direction, Library, Revision};
use crate::model::{Lang, PrintingId, Result, Row, Text, msg};
use crate::online::Invitation;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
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
    Online(online::Message),
    Lab(lab::Message),
    Game(game::Message),
    Settings(settings::Message),
    Dialog(dialog::Message),
    Fetching(fetching::Message),
    Request(WindowRequest),
    Show(Screen),
    Key(Shortcut),
    Modifiers(iced::keyboard::Modifiers),
    /// Undo or redo.
    UndoOrRedo(Direction),
    /// A change about this has been undone or redone, and should come into sight.
    Reveal(ChangeSubject),
    Help,
    Paste,
    /// A box has taken the text, which still counts if it is an invitation.
    PastedInBox,
    Pasted(Option<String>),
    Dropped(PathBuf),
    Opening(opening::OpeningStep),
    /// The window's size, before any zoom.
    Resized(iced::Size),
    /// The first run's offer has been taken up, or declined.
    Welcomed(Option<Box<Self>>),
    /// The database thread has something for the window.
    JobsDone,
    PicturesMade,
    Pointed(Option<PrintingId>),
    /// Enlarge the card in hand, turn it over, or put it down.
    Zoom,
    ChoosingGame(bool),
    Opened(iced::window::Id),
    /// The display's own pixels to a point.
    Density(f32),
    Close,
    /// All is saved, and the window may go.
    Closed,
    /// The database has been lost, and a new one is to take its place.
    StartAfresh,
    /// Open a database that could not be used.
    TryAgain,
    Restored(Result<Text>),
    Upgraded(Result<Lang>),
}

/// The state of every screen, for the chosen game.
#[derive(Default)]
struct Screens {
    cards: cards::CardsScreen,
    collection: collection::CollectionScreen,
    decks: decks::DecksScreen,
    play: play::PlayScreen,
    lab: lab::LabScreen,
    game: game::GameScreen,
    settings: settings::SettingsScreen,
}

struct Window {
    context: Context,
    database_thread: DatabaseThread<Message>,
    /// The memory as it was last handed over to be stored.
    remembered: WindowSettings,
    screens: Screens,
    /// It takes the place of the Play screen, and stays open whichever game is chosen.
    online: Option<online::OnlineScreen>,
    dialog: Option<Dialog>,
    fetcher: fetching::PictureFetcher,
    zoom: Option<preview::Zoom>,
    is_choosing_game: bool,
    opened_files: opening::OpenedFiles,
    density: f32,
    status: Option<Result<Text>>,
    themes: [Theme; 2],
    /// Counts messages; see [`widget::style::backdrop`].
    repaint_count: u8,
}

impl Window {
    fn new(library: Library) -> Result<(Self, Task<Message>)> {
        let database = library.path().to_owned();
        let (mut settings, unreadable) =
            library.settings().get_in_parts::<WindowSettings>(WindowSettings::KEY)?;
        let finished =
            settings.unsaved_edit.take().map(|edit| edit.save(&library).map(|change| change.what));
        let state = LibraryState::new(
            library,
            &settings.game,
            settings.last_decks.values().chain([&settings.deck]),
        )?;
        let snapshot = state.snapshot().clone();
        let (database_thread, delivered) = DatabaseThread::start(state);
        let (pictures, made) = PictureCache::new(database.clone());
        let mut context = Context {
            budgets: Default::default(),
            database,
            snapshot,
            settings,
            last_export: DeckFormat::Text.into(),
            modifiers: Default::default(),
            pictures: pictures.into(),
            in_sight: Default::default(),
            pointer: Default::default(),
            pointed: None,
            received: Default::default(),
        };
        context.remember_selection();
        let mut window = Self {
            remembered: context.settings.clone(),
            context,
            database_thread,
            screens: Screens::default(),

            online: None,
            opened_files: Default::default(),
            dialog: None,
            fetcher: Default::default(),
            zoom: None,
            is_choosing_game: false,
            density: 1.0,
            status: None,
            themes: [false, true].map(widget::style::theme),
            repaint_count: 0,
        };
        if widget::style::japanese_family().is_none()
            && (!std::mem::replace(&mut window.context.settings.told_of_font, true)
                || Lang::current() == Lang::Ja)
        {
            // In English, which is all that can be read then.
            let language = Lang::current();
            Lang::En.activate();
            let warning = Text::from(msg!("window.no-font").to_string());
            language.activate();
            window.status = Some(Err(warning.into()));
        }
        if finished.is_some() {
            // So that it is not made again at the next start.
            window.database_thread.remember(window.remembered.clone());
        }
        let resumed = window.fetcher.resume(&window.context).map(Message::Fetching);
        let resumed = window.carry_out(resumed);
        let shown = window.show(window.context.settings.screen);
        if let Some(report) = unreadable.map(|notice| Err(notice.into())).or(finished) {
            window.status = Some(report);
        }
        Ok((
            window,
            Task::batch([
                delivered.map(|()| Message::JobsDone),
                made.map(|()| Message::PicturesMade),
                resumed,
                shown,
            ]),
        ))
    }

    fn update(&mut self, message: Message) -> Task<Message> {
        // A picture that has come is repainted by itself, and X11 repeats the modifiers at each turn of the wheel.
        if !matches!(message, Message::PicturesMade | Message::Modifiers(_)) {
            self.repaint_count = self.repaint_count.wrapping_add(1);
        }
        let task = Task::batch([self.react(message), self.open_next_file()]);
        if let Some(online) = &mut self.online {
            online.follow_window(&self.context);
        }
        self.context.pictures.density.set(self.density * self.context.settings.scale());
        self.context.settings.unsaved_edit = self
            .screens
            .collection
            .unsaved_edit(&self.context)
            .or_else(|| self.screens.decks.unsaved_edit(&self.context));
        if self.remembered != self.context.settings {
            self.remembered = self.context.settings.clone();
            self.database_thread.remember(self.remembered.clone());
        }
        task
    }

    fn react(&mut self, message: Message) -> Task<Message> {
        // A refusal at a table is about the last thing that was tried.
        if self.is_at_a_table() && matches!(message, Message::Key(_)) {
            self.forget_error();
        }

        let is_online = self.online_in_sight().is_some();
        let context = &mut self.context;
        let screens = &mut self.screens;
        let action = match message {
            Message::Cards(message) => screens.cards.update(message, context).map(Message::Cards),
            Message::Collection(message) => {
                screens.collection.update(message, context).map(Message::Collection)
            }
            Message::Decks(message) => screens.decks.update(message, context).map(Message::Decks),
            Message::Play(message) => screens.play.update(message, context).map(Message::Play),
            Message::Online(message) => {
                self.in_online_game(|online, context| online.update(message, context))
            }
            Message::Lab(message) => screens.lab.update(message, context).map(Message::Lab),
            Message::Game(message) => screens.game.update(message, context).map(Message::Game),
            Message::Settings(message) => {
                screens.settings.update(message, context).map(Message::Settings)
            }
            Message::Dialog(message) => self.dialog.as_mut().map_or_else(Action::none, |dialog| {
                dialog.update(message, context).map(Message::Dialog)
            }),
            Message::Fetching(message) => {
                self.fetcher.update(message, context).map(Message::Fetching)
            }
            Message::Request(request) => request.into(),
            Message::Show(screen) if self.dialog.is_none() => return self.show(screen),
            Message::Key(key) if self.zoom.is_some() || self.is_choosing_game => {
                self.zoom = None;
                self.is_choosing_game &= key != Shortcut::Escape;
                return Task::none();
            }
            Message::Key(Shortcut::Letter(_)) if self.dialog.is_some() => return Task::none(),
            Message::Key(key) => match &self.dialog {
                Some(_) => Dialog::key(key).map(Message::Dialog),
                None => self.key(key),
            },
            Message::Show(_)
            | Message::Pasted(None)
            | Message::StartAfresh
            | Message::TryAgain
            | Message::Restored(_)
            | Message::Upgraded(_) => {
                return Task::none();
            }

            Message::UndoOrRedo(direction) => self.undo_or_redo(direction),
            Message::Reveal(subject) => return self.reveal(subject),
            Message::Help => self.open_dialog(Dialog::help()).into(),
            Message::Paste => return iced::clipboard::read().map(Message::Pasted),
            Message::PastedInBox if self.dialog.is_some() || is_online => {
                return Task::none();
            }
            Message::PastedInBox => {
                return iced::clipboard::read()
                    .map(|text| Message::Pasted(text.filter(|text| Invitation::is_in(text))));
            }
            Message::Pasted(Some(text)) if Invitation::is_in(&text) => {
                WindowRequest::Join(text).into()
            }
            Message::Pasted(Some(text)) => {
                let dialog = Dialog::paste(self.import_kind(), text, &self.context);
                self.open_dialog(dialog).into()
            }
            Message::Dropped(path) => self.dropped(path),
            Message::Opening(step) => return self.follow_opening(step),
            Message::Modifiers(modifiers) => {
                context.modifiers = modifiers;
                return Task::none();
            }
            Message::Resized(size) => {
                context.settings.size = (size.width.round(), size.height.round());
                return Task::none();
            }
            Message::Welcomed(choice) => {
                context.settings.welcomed = true;
                return choice.map_or_else(Task::none, |choice| self.react(*choice));
            }
            Message::Pointed(printing) => {
                context.pointed = printing;
                return Task::none();
            }
            Message::Zoom => {
                self.zoom =
                    preview::Zoom::next(self.zoom, self.current_card(), self.context_in_sight());
                return Task::none();
            }
            Message::ChoosingGame(is_open) => {
                self.is_choosing_game = is_open;
                if is_open { Action::unfocus() } else { Action::none() }
            }
            Message::Opened(window) => {
                let density = iced::window::scale_factor(window).map(Message::Density);
                return Task::batch([density, launch::fit_to_screen(window, &context.settings)]);
            }
            Message::Density(density) => {
                self.density = density;
                return Task::none();
            }
            Message::JobsDone => return self.take_job_results(),
            Message::PicturesMade => {
                context.pictures.take_made();
                return Task::none();
            }
            Message::Close => self.close(),
            Message::Closed => return iced::exit(),
        };
        self.carry_out(action)
    }

    fn carry_out(
        &mut self,
        Action { task, report, clears_error, request, jobs, settings_edits, event: _ }: Action<
            Message,
        >,
    ) -> Task<Message> {
        for edit in settings_edits {
            self.context.apply(edit);
        }
        if clears_error {
            self.forget_error();
        }
        let mut tasks = vec![task];
        tasks.extend(
            jobs.into_iter().map(|job| self.database_thread.send(job).map(|()| Message::JobsDone)),
        );
        tasks.extend(request.map(|request| self.handle_request(request)));
        if report.is_some() {
            self.status = report;
        }
        Task::batch(tasks)
    }

    fn take_job_results(&mut self) -> Task<Message> {
        let mut tasks = Vec::new();
        while let Some(JobResult { snapshot, reply: JobReply { report, message } }) =
            self.database_thread.next_result()
        {
            tasks.extend(snapshot.map(|snapshot| self.adopt(snapshot)));
            tasks.extend(message.map(|message| self.react(message)));
            if report.is_some() {
                self.status = report;
            }
        }
        Task::batch(tasks)
    }

    /// Takes a newer snapshot, and lets the screen in sight follow whatever differs in it.
    fn adopt(&mut self, snapshot: Snapshot) -> Task<Message> {
        let old = std::mem::replace(&mut self.context.snapshot, snapshot);
        let deck = self.context.settings.deck.clone();
        self.context.remember_selection();
        let is_other_game = old.cards.game.id != *self.context.game();
        if is_other_game {
            self.screens = Screens::default();
            self.forget_error();
        }
        let differs = is_other_game
            // Pictures that arrive show by themselves, and must not disturb what is being done.
|| Revision { fetched: self.context.revision.fetched, ..old.revision } != self.context.revision
            || old.preferences != self.context.preferences
            || deck != self.context.settings.deck;
        self.database_thread.discard(old);
        if differs { self.refresh() } else { Task::none() }
    }

    fn forget_error(&mut self) {
        self.status.take_if(|status| status.is_err());
    }

    fn refresh(&mut self) -> Task<Message> {
        let context = &self.context;
        let screens = &mut self.screens;
        let action = match context.settings.screen {
            Screen::Cards => screens.cards.refresh(context).map(Message::Cards),
            Screen::Collection => screens.collection.refresh(context).map(Message::Collection),
            Screen::Decks => screens.decks.refresh(context).map(Message::Decks),
            Screen::Play => screens.play.refresh(context).map(Message::Play),
            Screen::Lab => screens.lab.refresh(context).map(Message::Lab),
            Screen::Game => screens.game.refresh(context).map(Message::Game),
            Screen::Settings => screens.settings.refresh(context).map(Message::Settings),
        };
        self.carry_out(action)
    }

    /// Saves what is being typed into holdings and deck lines, which have no drafts.
    fn finish_editing(&mut self) -> Action<Message> {
        let lines = self.screens.decks.finish(&self.context).map(Message::Decks);
        let value = self.screens.cards.finish(&self.context).map(Message::Cards);
        lines
            .with(value)
            .with(self.screens.collection.finish(&self.context).map(Message::Collection))
    }

    fn show(&mut self, screen: Screen) -> Task<Message> {
        self.zoom = None;
        self.context.pointed = None;
        let finishing = self.finish_editing();
        let finished = self.carry_out(Action { report: None, ..finishing });
        if std::mem::replace(&mut self.context.settings.screen, screen) != screen {
            self.forget_error();
        }
        let refreshed = self.refresh();
        let focus = self.key(Shortcut::Find);
        Task::batch([finished, refreshed, self.carry_out(focus)])
    }

    fn key(&mut self, key: Shortcut) -> Action<Message> {
        if self.online_in_sight().is_some() {
            return self.in_online_game(|online, _| online.key(key));
        }
        let context = &self.context;
        let screens = &mut self.screens;
        match context.settings.screen {
            Screen::Play => screens.play.key(key, context).map(Message::Play),
            _ if matches!(key, Shortcut::Letter(_)) => Action::none(),
            Screen::Cards => screens.cards.key(key, context).map(Message::Cards),
            Screen::Collection => screens.collection.key(key, context).map(Message::Collection),
            Screen::Decks => screens.decks.key(key, context).map(Message::Decks),
            Screen::Lab | Screen::Game | Screen::Settings => Action::none(),
        }
    }

    /// The card that is pointed at, or else the one that is chosen.
    fn current_card(&self) -> Option<Row> {
        if let Some(online) = self.online_in_sight() {
            return online.chosen_row();
        }
        let context = &self.context;
        let screens = &self.screens;
        context.pointed_row().or_else(|| match context.settings.screen {
            Screen::Cards => screens.cards.chosen_row(),
            Screen::Collection => screens.collection.chosen_row(context),
            Screen::Decks => context.row_of(&screens.decks.card(context)?),
            Screen::Play => screens.play.chosen_row(context),
            Screen::Lab | Screen::Game | Screen::Settings => None,
        })
    }

    /// Nothing depends on this work, since macOS and a power cut end the program without it.
    fn close(&mut self) -> Action<Message> {
        let settings = WindowSettings { unsaved_edit: None, ..self.context.settings.clone() };
        let tidy_up = Action::quietly(move |library| {
            library.settings().set(WindowSettings::KEY, &settings)?;
            library.upkeep().back_up_if_due(jiff::SignedDuration::ZERO)
        });
        // A job of its own, so that the window closes whatever becomes of the others.
        self.finish_editing().with(tidy_up).with(Action::read(|_| Message::Closed))
    }
}
