//! What undo and redo mean on each screen, and bringing what they changed into sight.

use iced::Task;

use super::action::{Action, Shortcut};
use super::collection::CollectionTab;
use super::collection::photos::ReviewUndo;
use super::database::JobReply;
use super::{Message, Screen, Window};
use crate::library::{ChangeSubject, Direction};
use crate::model::{error, msg};

impl Window {
    /// Undo acts on what is in sight: at a table it is a move, and in a form or in Settings nothing.
    pub(super) fn undo_or_redo(&mut self, direction: Direction) -> Action<Message> {
        if self.is_at_a_table() && self.dialog.is_none() {
            return self.key(if direction == Direction::Undo {
                Shortcut::TakeBack
            } else {
                Shortcut::Redo
            });
        } else if !self.undo_acts_on_library() {
            let report = (self.dialog.is_none() && self.is_in_a_form())
                .then(|| Err(error!("window.no-undo-in-form")));
            return Action { report, ..Action::none() };
        }
        let is_here = self.context.settings.screen == Screen::Collection;
        let (before, reveals) =
            match self.screens.collection.undo_or_redo_review(direction, is_here, &self.context) {
                Some(ReviewUndo { action, with_change: false }) => {
                    return action.map(Message::Collection).and(Ok(msg!("photo.taken-back")));
                }
                Some(ReviewUndo { action, .. }) => (action.map(Message::Collection), false),
                None => (self.finish_editing(), true),
            };
        before.with(Action::job(move |state| match state.undo_or_redo(direction) {
            Ok((report, subject)) => JobReply {
                report: Some(Ok(report)),
                message: subject.filter(|_| reveals).map(Message::Reveal),
            },
            Err(error) => JobReply::quiet(Err(error)),
        }))
    }

    pub(super) fn is_filled_by_a_game(&self) -> bool {
        self.online_in_sight().map_or_else(
            || self.context.settings.screen == Screen::Play && self.screens.play.fills_the_window(),
            super::online::OnlineScreen::fills_the_window,
        )
    }

    pub(super) fn theme(&self) -> &iced::Theme {
        &self.themes[usize::from(self.context.settings.dark || self.is_filled_by_a_game())]
    }

    pub(super) fn is_at_a_table(&self) -> bool {
        self.context.settings.screen == Screen::Play
            && (self.online.is_some() || self.screens.play.is_at_a_table())
    }

    fn is_in_a_form(&self) -> bool {
        let context = &self.context;
        let screens = &self.screens;
        match context.settings.screen {
            Screen::Cards => screens.cards.is_editing(),
            Screen::Decks => screens.decks.shows_unsaved_words(context),
            Screen::Game => screens.game.shows_unsaved_words(context),
            Screen::Collection | Screen::Play | Screen::Lab | Screen::Settings => false,
        }
    }

    pub(super) fn undo_acts_on_library(&self) -> bool {
        // Neither a preference nor a restore is a change that undo knows of.
        let is_in_settings = self.context.settings.screen == Screen::Settings;
        self.dialog.is_none() && !self.is_in_a_form() && !self.is_at_a_table() && !is_in_settings
    }

    pub(super) fn reveal(&mut self, subject: ChangeSubject) -> Task<Message> {
        let here = self.context.settings.screen;
        let screens = &mut self.screens;
        let screen = match subject {
            ChangeSubject::Game => Screen::Game,
            ChangeSubject::Deck(_) => {
                screens.decks.leave_library();
                Screen::Decks
            }
            ChangeSubject::Printing(id) => {
                screens.cards.reveal(id, &self.context);
                Screen::Cards
            }
            // These show what is owned as they are.
            ChangeSubject::Holding(_) if here == Screen::Cards => here,
            ChangeSubject::Holding(_)
                if here == Screen::Collection && screens.collection.is_entering() =>
            {
                here
            }
            ChangeSubject::Holding(id) => {
                screens.collection.reveal_holding(id);
                Screen::Collection
            }
            ChangeSubject::Values if matches!(here, Screen::Cards | Screen::Collection) => here,
            ChangeSubject::Values => Screen::Collection,
            ChangeSubject::Trade => {
                screens.collection.reveal_tab(CollectionTab::Trades);
                Screen::Collection
            }
            ChangeSubject::Wants => {
                screens.collection.reveal_tab(CollectionTab::Wants);
                Screen::Collection
            }
        };
        if screen == here { self.refresh() } else { self.show(screen) }
    }
}
