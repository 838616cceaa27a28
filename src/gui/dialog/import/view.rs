//! The import dialog: its source and its options.

use iced::widget::container;
use iced::{Element, Fill};

use super::{ImportDialog, ImportKind, Message};
use crate::exchange::collection::TradeList;
use crate::exchange::{Hints, deck};
use crate::gui::context::Context;
use crate::gui::dialog::PATH;
use crate::gui::dialog::system_dialog::PathKind;
use crate::gui::widget::style::SMALL;
use crate::gui::widget::{
    Tone, body, fault, hstack, input, labelled, notice, picker, primary, scroll, secondary, small,
    spacer, tabs, title, vstack,
};
use crate::library::Repeat;
use crate::model::{DateOrder, Error, ErrorKind, tr};

const ENCODINGS: [&str; 5] = ["UTF-8", "Shift_JIS", "windows-1252", "EUC-JP", "UTF-16LE"];

impl ImportDialog {
    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let job = &self.job;
        let kind = self.job.kind;
        let advice = match kind {
            ImportKind::Game => tr!("dialog.game"),
            ImportKind::Cards => tr!("dialog.cards", game = &context.cards.game.name),
            ImportKind::Collection => tr!("dialog.collection"),
            ImportKind::Values => tr!("dialog.values"),
            ImportKind::TheirList(_) => tr!("dialog.their-list"),
            ImportKind::Deck => tr!("dialog.deck", game = &context.cards.game.name),
            ImportKind::Scans => tr!("dialog.scans", game = &context.cards.game.name),
            ImportKind::Photos => tr!("dialog.photos"),
            ImportKind::Scan(..) => tr!("dialog.scan"),
            ImportKind::Scripts => tr!("dialog.scripts", game = &context.cards.game.name),
            ImportKind::Replay => tr!("dialog.replay"),
            ImportKind::Backup => tr!("dialog.backup"),
        };
        let is_theirs = matches!(kind, ImportKind::TheirList(_));
        let kinds = if is_theirs {
            vec![
                (ImportKind::TheirList(TradeList::Spares), tr!("trade.their-spares")),
                (ImportKind::TheirList(TradeList::Wants), tr!("trade.their-wants")),
                (ImportKind::Collection, tr!("dialog.my-collection")),
            ]
        } else {
            vec![
                (ImportKind::Game, tr!("window.game")),
                (ImportKind::Cards, tr!("window.cards")),
                (ImportKind::Collection, tr!("window.collection")),
                (ImportKind::Values, tr!("dialog.prices")),
                (ImportKind::Deck, tr!("dialog.a-deck")),
            ]
        };
        let is_restore = kind == ImportKind::Backup;
        let is_data = kinds.iter().any(|known| known.0 == kind);
        let hint =
            if job.pasted.is_some() { tr!("dialog.from-clipboard") } else { tr!("dialog.path") };
        let source = hstack![
            input(hint, &job.path, Message::Path).id(PATH).on_submit(Message::Proceed),
            (kind != ImportKind::Scripts)
                .then(|| secondary(tr!("dialog.file"), Message::Browse(PathKind::File))),
            matches!(
                kind,
                ImportKind::Game | ImportKind::Scans | ImportKind::Photos | ImportKind::Scripts
            )
            .then(|| secondary(tr!("dialog.folder"), Message::Browse(PathKind::Folder))),
            (is_data && kind != ImportKind::Game)
                .then(|| secondary(tr!("dialog.paste"), Message::Paste)),
        ];
        let proceed = match (&self.preview, self.busy) {
            (_, Some(_)) => primary(tr!("window.working"), None),
            _ if is_restore => {
                primary(tr!("settings.restore-this"), self.has_source().then_some(Message::Proceed))
            }
            _ if self.is_direct() => {
                primary(tr!("dialog.open"), self.has_source().then_some(Message::Proceed))
            }
            (Some(Ok(_)), _) => primary(tr!("dialog.import"), Message::Proceed),
            _ => primary(tr!("dialog.preview"), self.has_source().then_some(Message::Proceed)),
        };
        let preview = self.preview.as_ref().map(|preview| {
            container(scroll(preview.as_ref().map_or_else(
                |error| self.trouble(error),
                |plan| self.receipt(&plan.receipt, context),
            )))
            .max_height(300)
        });
        let header = hstack![
            title(if is_restore { tr!("window.restore") } else { tr!("dialog.import-title") }),
            is_data.then(|| tabs(kinds, kind, Message::Kind))
        ];
        vstack![
            header,
            small(advice),
            source,
            is_data.then(|| self.options(context)),
            is_restore.then(|| notice(body(tr!("settings.restore-means")), Tone::Warn)),
            container(
                self.stale.as_ref().map(|why| notice(body(why.text()).size(SMALL), Tone::Warn))
            ),
            preview,
            hstack![spacer(), secondary(tr!("window.cancel"), Message::Cancel), proceed]
        ]
        .spacing(10)
        .into()
    }

    fn options(&self, context: &Context) -> Element<'_, Message> {
        let job = &self.job;
        let automatic = || tr!("dialog.automatic");
        let label = match job.kind {
            ImportKind::Game => {
                let id = job.game_id(&context.games);
                let updated = context.games.iter().find(|game| game.id == id);
                Some(updated.map_or_else(
                    || tr!("window.name"),
                    |game| tr!("dialog.game-update", name = &game.name),
                ))
            }
            ImportKind::Deck => Some(tr!("window.name")),
            _ => None,
        };
        let encodings = [(None, automatic())]
            .into_iter()
            .chain(ENCODINGS.map(|name| (Some(name.to_owned()), name.into())));
        let dates = [
            (None, automatic()),
            (Some(DateOrder::Dmy), "31/12/2024".into()),
            (Some(DateOrder::Mdy), "12/31/2024".into()),
            (Some(DateOrder::Ymd), "24/12/31".into()),
        ];
        let dialects = [
            (deck::Dialect::Guess, automatic()),
            (deck::Dialect::Blocks, tr!("dialog.blocks")),
            (deck::Dialect::Headings, tr!("dialog.headings")),
        ];
        let repeats = [
            (Repeat::Refuse, tr!("dialog.refuse")),
            (Repeat::Sync, tr!("dialog.sync")),
            (Repeat::Replace, tr!("dialog.replace")),
            (Repeat::Add, tr!("dialog.add")),
        ];
        let is_collection = job.kind == ImportKind::Collection;
        hstack![
            label.map(|label| labelled(
                label,
                input(automatic(), &job.name, Message::Name).on_submit(Message::Proceed)
            )
            .width(Fill)),
            labelled(
                tr!("dialog.encoding"),
                picker(encodings, &job.hints.encoding, |encoding| Message::Hints(Hints {
                    encoding,
                    ..job.hints.clone()
                }))
            ),
            (job.kind == ImportKind::Deck).then(|| labelled(
                tr!("dialog.blank-line"),
                picker(dialects, &job.hints.dialect, |dialect| Message::Hints(Hints {
                    dialect,
                    ..job.hints.clone()
                }))
            )),
            is_collection.then(|| labelled(
                tr!("dialog.dates"),
                picker(dates, &job.hints.dates, |dates| Message::Hints(Hints {
                    dates,
                    ..job.hints.clone()
                }))
            )),
            is_collection.then(|| labelled(
                tr!("dialog.repeat"),
                picker(repeats, &job.repeat, Message::Repeat)
            )),
        ]
        .into()
    }

    fn trouble(&self, error: &Error) -> Element<'_, Message> {
        let told = self.job.hints.columns.first().map_or("", |column| &column.0);
        match error.kind() {
            ErrorKind::ImportedBefore => {
                let choice = |name, meaning, repeat| {
                    hstack![
                        container(secondary(name, Message::Repeat(repeat))).width(110),
                        body(meaning).size(SMALL)
                    ]
                };
                let choices = vstack![
                    body(error.text()),
                    choice(tr!("dialog.sync"), tr!("dialog.sync-means"), Repeat::Sync),
                    choice(tr!("dialog.replace"), tr!("dialog.replace-means"), Repeat::Replace),
                    choice(tr!("dialog.add"), tr!("dialog.add-means"), Repeat::Add),
                ];
                notice(choices, Tone::Warn).into()
            }
            kind if kind == ErrorKind::NeedsNameColumn || !told.is_empty() => vstack![
                fault(error),
                labelled(
                    tr!("dialog.name-column"),
                    input("", told, Message::NameColumn).on_submit(Message::Proceed)
                )
            ]
            .into(),
            _ => fault(error).into(),
        }
    }
}
