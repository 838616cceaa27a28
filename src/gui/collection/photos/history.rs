//! Undo within a review, which takes back its edits and brings back the cards of an addition.

use super::sheet::ReviewedPhoto;
use super::{Message, Review};
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::library::Direction;
use crate::model::Text;

/// The review as it was before an edit, or before a change to the library.
pub struct ReviewStep {
    pub sheets: Vec<ReviewedPhoto>,
    place: (usize, usize),
    change: Option<Text>,
}

/// What an undo or a redo meant for the review.
pub struct ReviewUndo<M> {
    pub action: Action<M>,
    /// The library's own last change goes with it.
    pub with_change: bool,
}

impl Review {
    fn step(&self, change: Option<Text>) -> ReviewStep {
        ReviewStep { sheets: self.sheets.clone(), place: (self.page, self.selected), change }
    }

    pub(super) fn remember(&mut self) {
        self.history.push(self.step(None));
    }

    pub(super) fn remember_before(&mut self, change: Text) {
        self.history.push(self.step(Some(change)));
    }

    /// Whether leaving would lose any of the user's work.
    pub fn has_edits(&self) -> bool {
        self.cuts().any(|(.., cut)| cut.chosen.is_some())
            || !self.sheets.is_empty()
                && self.history.last().is_some_and(|step| step.change.is_none())
    }

    pub fn undo_or_redo(
        &mut self,
        direction: Direction,
        is_in_sight: bool,
        context: &Context,
    ) -> Option<ReviewUndo<Message>> {
        let [undo, redo] = &context.undo_and_redo;
        let step = match direction {
            Direction::Undo => self.history.pop_if(|step| {
                if step.change.is_some() { step.change == *undo } else { is_in_sight }
            })?,
            Direction::Redo => self.undone.take_if(|step| step.change == *redo)?,
        };
        // Copies that are added again must leave the review again.
        match (direction, step.change.clone()) {
            (Direction::Undo, Some(change)) => self.undone = Some(self.step(Some(change))),
            (Direction::Redo, Some(change)) => self.remember_before(change),
            (_, None) => {}
        }
        self.sheets = step.sheets;
        self.canvas = None;
        self.editor = None;
        let action = self.select(step.place);
        self.refresh(context);
        Some(ReviewUndo { action, with_change: step.change.is_some() })
    }
}
