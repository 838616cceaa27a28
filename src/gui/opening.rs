//! Files that are opened with Shoebox from outside its window.

use std::path::PathBuf;
use std::time::Duration;

use iced::futures::channel::mpsc::unbounded;
use iced::{Subscription, Task, window};

use super::dialog::Dialog;
use super::request::ImportKind;
use super::{Action, Message, Window, WindowRequest};
use crate::library::Inbox;
use crate::model::GameId;

const POLL: Duration = Duration::from_millis(400);

#[derive(Debug, Clone)]
pub enum OpeningStep {
    Came(PathBuf),
    /// It is a deck of this game.
    Identified(PathBuf, GameId),
    /// That game has been asked to open.
    Ready(PathBuf, GameId),
}

/// Files wait their turn, since each needs the dialog.
#[derive(Default)]
pub struct OpenedFiles {
    waiting: std::collections::VecDeque<PathBuf>,
    is_busy: bool,
}

pub fn listen(database: PathBuf) -> Subscription<Message> {
    Subscription::run_with(database, |database| {
        let (files, opened) = unbounded();
        let mut inbox = Inbox::of(database);
        std::thread::spawn(move || {
            while !files.is_closed() {
                for file in inbox.take() {
                    files.unbounded_send(Message::Opening(OpeningStep::Came(file))).ok();
                }
                std::thread::sleep(POLL);
            }
        });
        opened
    })
}

impl Window {
    pub(super) fn follow_opening(&mut self, step: OpeningStep) -> Task<Message> {
        match step {
            OpeningStep::Came(file) => {
                self.opened_files.waiting.push_back(file);
                window::latest().and_then(window::gain_focus)
            }
            OpeningStep::Identified(file, game) => self
                .handle_request(WindowRequest::OpenGame(game.clone()))
                .chain(Task::done(Message::Opening(OpeningStep::Ready(file, game)))),
            OpeningStep::Ready(file, game) => {
                self.opened_files.is_busy = false;
                if *self.context.game() != game {
                    // The window is showing the unfinished work that keeps the other game open.
                    Task::none()
                } else if self.dialog.is_some() {
                    self.opened_files.waiting.push_front(file);
                    Task::none()
                } else {
                    self.open_dialog(Dialog::import(ImportKind::Deck, Some(file), &self.context))
                }
            }
        }
    }

    pub(super) fn open_next_file(&mut self) -> Task<Message> {
        let is_free = self.dialog.is_none() && !self.opened_files.is_busy;
        let Some(file) = self.opened_files.waiting.pop_front_if(|_| is_free) else {
            return Task::none();
        };
        let is_own = crate::library::is_part_of(&self.context.database, &file);
        // Unlike a dropped one, an opened picture is not meant for the chosen card.
        if !is_own && crate::exchange::is_picture(&file) {
            return self.handle_request(WindowRequest::Photos(file));
        } else if is_own || ImportKind::of(&file, ImportKind::Deck) != ImportKind::Deck {
            let action = self.dropped(file);
            return self.carry_out(action);
        }

        self.opened_files.is_busy = true;
        let usual = self.context.game().clone();
        self.carry_out(Action::read(move |library| {
            // The dialog tells of a file that cannot be read.
            let game = library
                .read_source(&file)
                .and_then(|source| library.imports().game_of_deck(&source, &usual));
            Message::Opening(OpeningStep::Identified(file, game.unwrap_or(usual)))
        }))
    }
}
