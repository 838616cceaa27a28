//! Mending where the cards are: dragging, turning, adding and leaving out.

use super::canvas::{OutlineDrag, Pointing};
use super::sheet::{self, CutOut, CutOutId};
use super::{ENLARGED, Message, Review, SEARCH};
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::worker;
use crate::library::RecognisedCard;
use crate::model::Result;
use crate::photo::{Outline, Point};

impl Review {
    /// Cuts the selected card out again, and looks at it again unless it has only been turned.
    fn recut(&mut self, looks_again: bool, context: &Context) -> Action<Message> {
        let Some(sheet) = self.sheet() else { return Action::none() };
        let Some(cut) = self.cut() else { return Action::none() };
        let path = sheet.path.clone();
        let id = cut.id;
        let found = cut.found.clone();
        let outline = found.outline;
        let known = self.reading.recogniser().filter(|_| looks_again);
        self.pending += 1;
        let work = worker::with_library(&context.database, move |library| {
            let shot = library.pictures().read_photo(&path)?;
            let found = known.map_or(found, |known| known.card_at(&shot.photo, outline));
            CutOut::of(&shot, found).map(Box::new)
        });
        work.map(move |cut| Message::Recut(id, outline, cut)).into()
    }

    /// It is dropped if the outline has been moved again since.
    pub(super) fn take_recut(&mut self, id: CutOutId, outline: Outline, new: Result<Box<CutOut>>) {
        self.pending = self.pending.saturating_sub(1);
        let mut cuts = self.sheets.iter_mut().flat_map(|sheet| &mut sheet.cuts);
        match (cuts.find(|cut| cut.id == id && cut.found.outline == outline), new) {
            (Some(cut), Ok(new)) => {
                cut.found = new.found;
                cut.scan = new.scan;
                cut.thumbnail = new.thumbnail;
            }
            (_, Err(error)) => self.problems.push(error),
            (None, _) => {}
        }
        self.enlarged = self.cut().map(|cut| sheet::handle(&cut.scan, ENLARGED));
    }

    pub(super) fn add_missed(&mut self, context: &Context) -> Action<Message> {
        let Some(sheet) = self.sheets.get_mut(self.page) else { return Action::none() };
        let found = RecognisedCard {
            outline: sheet.new_outline(),
            certain: Vec::new(),
            candidates: Vec::new(),
        };
        sheet.cuts.push(CutOut::blank(found));
        self.select((self.page, usize::MAX)).with(self.recut(false, context))
    }

    pub(super) fn rotate(&mut self, context: &Context) -> Action<Message> {
        if let Some(cut) = self.cut_mut() {
            cut.found.outline = cut.found.outline.turned(3);
        }
        self.recut(false, context)
    }

    pub(super) fn remove(&mut self) -> Action<Message> {
        if self.cut().is_some() {
            self.sheets[self.page].cuts.remove(self.selected);
        }
        self.select((self.page, self.selected))
    }

    fn press(&mut self, at: Point) -> Option<usize> {
        let sheet = self.sheet()?;
        let outline = self.cut()?.found.outline;
        let grip = OutlineDrag::on(&outline, at, sheet);
        let pressed = sheet.cuts.iter().position(|cut| cut.found.outline.contains(at));
        self.grip = grip.map(|grip| (grip, outline));
        pressed.filter(|_| grip.is_none())
    }

    pub(super) fn point(&mut self, pointing: Pointing, context: &Context) -> Action<Message> {
        let Some(outline) = self.cut().map(|cut| cut.found.outline) else { return Action::none() };
        match (pointing, self.grip.take()) {
            (Pointing::Pressed(at), _) => {
                self.press(at).map_or_else(Action::none, |at| self.select((self.page, at)))
            }
            (Pointing::Moved(to), Some((mut grip, before))) => {
                if outline == before {
                    self.remember();
                }
                if let Some(cut) = self.cut_mut() {
                    grip.drag(&mut cut.found.outline, to);
                }
                self.grip = Some((grip, before));
                Action::none()
            }
            (Pointing::Released, Some((_, before))) if outline != before => {
                self.recut(true, context).with(Action::focus_at_end(SEARCH))
            }
            (Pointing::Released | Pointing::Moved(_), _) => Action::focus_at_end(SEARCH),
        }
    }
}
