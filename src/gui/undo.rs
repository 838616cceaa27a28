//! What undo and redo mean on each screen, and bringing what they changed into sight.

use iced::Task;

use super::action::{Action, Key};
use super::keeper::Reply;
use super::{Message, Screen, Window};
use crate::library::{Direction, Subject};

impl Window {
    /// Undo acts on what is in sight: at a table it is a move, and under a form it is nothing.
    pub(super) fn flip(&mut self, direction: Direction) -> Action<Message> {
        if self.is_at_a_table() && direction == Direction::Undo && self.dialog.is_none() {
            return self.key(Key::TakeBack);
        } else if !self.flips_changes() {
            return Action::none();
        }
        self.finish_editing().with(Action::errand(move |desk| match desk.flip(direction) {
            Ok((report, subject)) => {
                Reply { report: Some(Ok(report)), message: subject.map(Message::Flipped) }
            }
            Err(error) => Reply::quiet(Err(error)),
        }))
    }

    fn is_at_a_table(&self) -> bool {
        self.shelf.memory.screen == Screen::Play && self.screens.play.is_at_a_table()
    }

    pub(super) fn flips_changes(&self) -> bool {
        let in_card_form =
            self.shelf.memory.screen == Screen::Cards && self.screens.cards.is_editing();
        self.dialog.is_none() && !in_card_form && !self.is_at_a_table()
    }

    pub(super) fn reveal(&mut self, subject: Subject) -> Task<Message> {
        let (here, screens) = (self.shelf.memory.screen, &mut self.screens);
        let screen = match subject {
            Subject::Game => Screen::Game,
            Subject::Deck(_) => Screen::Decks,
            Subject::Printing(id) => {
                screens.cards.reveal(id, &self.shelf);
                Screen::Cards
            }
            // Both of these screens show what is owned.
            Subject::Holding(_) if matches!(here, Screen::Cards | Screen::Collection) => here,
            Subject::Holding(id) => {
                screens.collection.reveal_holding(id);
                Screen::Collection
            }
            Subject::Wants => {
                screens.collection.reveal_wants();
                Screen::Collection
            }
        };
        if screen == here { self.refresh() } else { self.show(screen) }
    }
}
