//! What the reviewed cards become: copies, scans, or a deck.

use super::sheet::CutOutId;
use super::{Message, Review};
use crate::gui::action::Action;
use crate::gui::collection::entry::QuickEntryPane;
use crate::gui::context::Context;
use crate::gui::database::JobReply;
use crate::input::FromSet;
use crate::library::PhotoBatch;
use crate::model::{Result, Row, Text, error, msg};

impl Review {
    pub(super) fn ticked(&self, context: &Context, from: &FromSet) -> Vec<Row> {
        self.cuts().filter_map(|(_, sheet, cut)| sheet.ticked(cut, &context.cards, from)).collect()
    }

    /// All that would be stored, and the cards that it comes from.
    fn batch(
        &self,
        entry: &QuickEntryPane,
        from: &FromSet,
        context: &Context,
    ) -> Result<(PhotoBatch, Vec<CutOutId>)> {
        let cards = &context.cards;
        let mut batch = PhotoBatch::default();
        let mut ids = Vec::new();
        for (_, sheet, cut) in self.cuts() {
            let Some(row) = sheet.ticked(cut, cards, from) else { continue };
            if cut.becomes_scan(row, cards) {
                batch.scans.entry(cards.id(row)).or_insert_with(|| cut.scan.clone());
            }
            batch.copies.push(entry.holding(cards.reference(row), 1)?);
            batch.photos.push(sheet.digest.clone());
            ids.push(cut.id);
        }
        batch.photos.dedup();
        Ok((batch, ids))
    }

    pub(super) fn add(
        &mut self,
        entry: &QuickEntryPane,
        from: &FromSet,
        context: &Context,
    ) -> Action<Message> {
        let (batch, ids) = match self.batch(entry, from, context) {
            _ if self.pending > 0 => return Action::none(),
            Ok((_, ids)) if ids.is_empty() => {
                return Action::none().and(Err(error!("photo.nothing-ticked")));
            }
            Ok(taken) => taken,
            Err(error) => return Action::none().and(Err(error)),
        };
        let game = context.game().to_owned();
        self.pending += 1;
        Action::write_then(
            move |library| library.collection().add_photo_batch(&game, &batch),
            move |done| Some(Message::Added(ids, done.clone().ok())),
        )
    }

    /// Cards that are still in doubt stay, with their photographs.
    pub(super) fn drop_added(
        &mut self,
        ids: &[CutOutId],
        change: Option<Text>,
        context: &Context,
        from: &FromSet,
    ) -> Action<Message> {
        self.pending = self.pending.saturating_sub(1);
        let Some(change) = change else { return Action::none() };
        self.remember_before(change);
        self.problems.clear();
        self.sheets.retain_mut(|sheet| {
            let before = sheet.cuts.len();
            sheet.cuts.retain(|cut| !ids.contains(&cut.id));
            !sheet.cuts.is_empty() || before == 0
        });
        self.canvas = None;
        self.select(self.next_unknown((0, 0), context, from).unwrap_or_default())
    }

    /// Of the known cards in the photograph that is in sight, whether or not they have been counted.
    pub(super) fn make_deck(&self, from: &FromSet, context: &Context) -> Action<Message> {
        let Some(sheet) = self.sheet() else { return Action::none() };
        let wanted = sheet.cuts.iter().filter(|cut| cut.ticked != Some(false));
        let rows = wanted.filter_map(|cut| cut.row(&context.cards, from));
        let cards: Vec<_> = rows.map(|row| context.cards.reference(row)).collect();
        let game = context.game().to_owned();
        let stem = sheet.path.file_stem().unwrap_or_default().to_owned();
        let left_out = sheet.cuts.len() - cards.len();
        let told = move |what| {
            if left_out == 0 { what } else { msg!("photo.left-out", what = what, n = left_out) }
        };
        Action::job(move |state| {
            let made =
                state.library().decks().free_name(&stem.to_string_lossy()).and_then(|name| {
                    Ok((
                        state.write(|library| {
                            library.decks().create_from_cards(&game, &name, &cards)
                        })?,
                        name,
                    ))
                });
            let message = made.as_ref().ok().map(|(_, name)| Message::MadeDeck(name.clone()));
            JobReply { report: Some(made.map(|(what, _)| told(what))), message }
        })
    }
}
