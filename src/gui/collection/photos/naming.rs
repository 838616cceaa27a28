//! Saying which card a cut-out is: by searching for it, or by typing in a new one.

use super::sheet::CutOutId;
use super::{Message, Review, SEARCH};
use crate::gui::action::{Action, Shortcut};
use crate::gui::cards::editor::{self, CardEditor, ScanEdit};
use crate::gui::context::Context;
use crate::gui::worker;
use crate::input::FromSet;
use crate::input::QuickEntry;
use crate::library::copies_of;
use crate::model::{CardRef, Row, fold, tr};
use crate::query::Reach;

const MOST_RESULTS: usize = 6;

impl Review {
    pub(super) fn search(&mut self, context: &Context) {
        let read = QuickEntry::read(
            &self.typed,
            context.search(Reach::Names),
            &context.game_settings().from_set,
        );
        self.results = read.map(|entry| entry.candidates).unwrap_or_default();
        self.results.truncate(MOST_RESULTS);
        self.highlighted = self.highlighted.min(self.results.len());
    }

    /// What Enter takes: the first result or, if that is only a loose match, a new card.
    pub(super) fn likeliest(&self, context: &Context) -> usize {
        let cards = &context.cards;
        let words = fold(&self.typed);
        let is_meant = |&row: &Row| {
            cards.numbered(&self.typed).contains(&row)
                || words.split(' ').all(|word| cards.search_key(row).0.contains(word))
        };
        self.results.iter().position(is_meant).unwrap_or(self.results.len())
    }

    /// Goes on to the next cut-out that needs a name. With none, the form closes.
    fn go_on(&mut self, context: &Context, from: &FromSet) -> Action<Message> {
        let next = self.next_unknown((self.page, self.selected), context, from);
        self.editor.take_if(|_| next.is_none());
        self.select(next.unwrap_or((self.page, self.selected)))
    }

    /// Looks for further copies of the selected cut-out, whose card had no picture to know them by.
    fn find_twins(&self, card: CardRef, context: &Context, from: &FromSet) -> Action<Message> {
        let Some(scan) = self.cut().map(|cut| cut.scan.clone()) else { return Action::none() };
        let unknown = self
            .cuts()
            .filter(|(.., cut)| cut.chosen.is_none() && cut.row(&context.cards, from).is_none());
        let unknown: Vec<_> = unknown.map(|(.., cut)| (cut.id, cut.scan.clone())).collect();
        worker::spawn(move || Message::Twins(card, copies_of(&scan, unknown))).into()
    }

    pub(super) fn name_twins(
        &mut self,
        card: &CardRef,
        ids: &[CutOutId],
        from: &FromSet,
        context: &Context,
    ) -> Action<Message> {
        let is_typed_in = !self.typed.is_empty()
            || self.editor.as_ref().is_some_and(|editor| editor.has_draft(context));
        let in_hand = self.cut().map(|cut| cut.id).filter(|id| ids.contains(id));
        for cut in self.sheets.iter_mut().flat_map(|sheet| &mut sheet.cuts) {
            if ids.contains(&cut.id) && cut.chosen.is_none() {
                cut.chosen = Some(card.clone());
            }
        }
        if in_hand.is_some() && !is_typed_in { self.go_on(context, from) } else { Action::none() }
    }

    pub(super) fn choose(
        &mut self,
        row: Option<Row>,
        context: &Context,
        from: &FromSet,
    ) -> Action<Message> {
        let Some(row) = row else { return Action::none() };
        let Some(cut) = self.cut_mut() else { return Action::none() };
        let card = context.cards.reference(row);
        cut.name(Some(card.clone()));
        let twins = if cut.becomes_scan(row, &context.cards) {
            self.find_twins(card, context, from)
        } else {
            Action::none()
        };
        self.go_on(context, from).with(twins)
    }

    /// Takes the next candidate, or the last, and stays on the cut-out.
    pub(super) fn step_candidates(
        &mut self,
        by: isize,
        from: &FromSet,
        context: &Context,
    ) -> Action<Message> {
        self.remember();
        if let Some(cut) = self.cut_mut() {
            let choices = cut.found.choices(&context.cards, from);
            let now = cut.row(&context.cards, from);
            let next = Shortcut::cycled(
                choices.iter().position(|&row| Some(row) == now),
                by,
                choices.len(),
            );
            if let Some(&row) = choices.get(next) {
                cut.name(Some(context.cards.reference(row)));
            }
        }
        self.refresh(context);
        Action::none()
    }

    pub(super) fn show_in_the_form(&mut self) {
        if let picture = self.picture()
            && let Some(editor) = &mut self.editor
        {
            editor.picture = picture;
        }
    }

    fn picture(&self) -> Option<ScanEdit> {
        let sheet = self.sheet()?;
        let cut = self.cut()?;
        let caption = tr!(
            "photo.card-of",
            at = self.selected + 1,
            n = sheet.cuts.len(),
            photo = sheet.name()
        );
        Some(ScanEdit { file: cut.scan.clone(), shown: self.enlarged.clone()?, caption })
    }

    pub(super) fn open_editor(&mut self, context: &Context) -> Action<Message> {
        if self.cut().is_none_or(|cut| cut.scan.is_empty()) {
            return Action::none();
        }
        self.editor = Some(CardEditor::new(&self.typed, context));
        CardEditor::focus_for_next().map(Message::Editor)
    }

    pub(super) fn after_editor(
        &mut self,
        event: editor::Event,
        from: &FromSet,
        context: &Context,
    ) -> Action<Message> {
        let editor::Event::Submitted { card, and_next } = event else {
            self.editor = None;
            return Action::focus_at_end(SEARCH);
        };
        self.editor.take_if(|_| !and_next);
        if let Some(cut) = self.cut_mut() {
            cut.name(Some(card.reference.clone()));
            cut.stored = Some(cut.scan.clone());
        }
        // Undo now means the new card.
        self.history.clear();
        let twins = self.find_twins(card.reference.clone(), context, from);
        // If it is refused, the status line says why, and the cut-out is unknown again.
        card.save(|_| None).with(twins).with(self.go_on(context, from))
    }
}
