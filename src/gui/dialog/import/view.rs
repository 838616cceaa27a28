//! The import dialog: its source and its options.

use iced::widget::container;
use iced::{Element, Fill};

use super::{ImportDialog, ImportKind, Message, Work};
use crate::exchange::catalogue::listed::direct_link;
use crate::exchange::collection::TradeList;
use crate::exchange::{Hints, deck};
use crate::gui::context::Context;
use crate::gui::dialog::system_dialog::PathKind;
use crate::gui::dialog::{PATH, takes_dropped_files};
use crate::gui::widget::style::SMALL;
use crate::gui::widget::{
    Tone, body, chart, fault, hstack, input, labelled, notice, picker, primary, scroll, secondary,
    small, tabs, title, vstack,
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
        let hint = match kind {
            _ if job.pasted.is_some() => tr!("dialog.from-clipboard"),
            ImportKind::Game => tr!("dialog.link-or-path"),
            _ if takes_dropped_files() => tr!("dialog.path-or-drop"),
            _ => tr!("dialog.path"),
        };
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
        let proceed = match (&self.preview, &self.busy) {
            (_, Some(_)) => primary(tr!("window.working"), None),
            _ if job.link_to_download().is_some() => {
                primary(tr!("dialog.download"), Message::Proceed)
            }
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
            .max_height((context.settings.room().height - 330.0).clamp(280.0, 420.0))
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
            (kind == ImportKind::Scans && self.has_source()).then(|| hstack![
                body(tr!("dialog.scans-of-other-game", game = &context.cards.game.name))
                    .size(SMALL)
                    .width(Fill),
                secondary(tr!("dialog.game-from-scans"), Message::Kind(ImportKind::Game))
            ]),
            container(self.pattern()),
            is_restore.then(|| notice(body(tr!("settings.restore-means")), Tone::Warn)),
            container(
                self.stale.as_ref().map(|why| notice(body(why.text()).size(SMALL), Tone::Warn))
            ),
            preview,
            hstack![self.progress(), secondary(tr!("window.cancel"), Message::Cancel), proceed]
        ]
        .spacing(10)
        .into()
    }

    /// What is being done, and how far it has come. With nothing going on, whom a download would ask.
    fn progress(&self) -> Element<'_, Message> {
        let (what, progress) = match &self.busy {
            Some(Work::Downloading(job)) => (tr!("dialog.downloading"), job.progress()),
            Some(Work::Previewing(job)) => (tr!("dialog.reading"), job.progress()),
            Some(Work::Committing(progress)) => (tr!("dialog.storing"), &**progress),
            None => {
                let link = self.job.link_to_download();
                let link =
                    link.as_ref().and_then(|link| link.link()).map(|link| direct_link(link).0);
                let host = link.as_ref().and_then(|link| link.host_str());
                return container(host.map(|host| small(tr!("dialog.will-ask", host = host))))
                    .width(Fill)
                    .into();
            }
        };
        hstack![small(what), chart::meter(progress.share().into(), true)].width(Fill).into()
    }

    /// The box for the pattern by which scans are named. It stays while what is typed in it is unfinished.
    fn pattern(&self) -> Option<Element<'_, Message>> {
        let guessed =
            self.preview.as_ref().and_then(|plan| plan.as_ref().ok()?.receipt.notes.scans.as_ref());
        let pattern = self.job.hints.pattern.as_ref().or(guessed.map(|scans| &scans.pattern))?;
        let entry =
            input("", pattern, Message::Pattern).id("scan-pattern").on_submit(Message::Proceed);
        Some(labelled(tr!("dialog.pattern"), entry).into())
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
                picker(encodings, &job.hints.encoding, |encoding| Message::Hints(Box::new(
                    Hints { encoding, ..job.hints.clone() }
                )))
            ),
            (job.kind == ImportKind::Deck).then(|| labelled(
                tr!("dialog.blank-line"),
                picker(dialects, &job.hints.dialect, |dialect| Message::Hints(Box::new(Hints {
                    dialect,
                    ..job.hints.clone()
                })))
            )),
            is_collection.then(|| labelled(
                tr!("dialog.dates"),
                picker(dates, &job.hints.dates, |dates| Message::Hints(Box::new(Hints {
                    dates,
                    ..job.hints.clone()
                })))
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
            ErrorKind::NeedsPart => {
                let choose = |part| {
                    Message::Hints(Box::new(Hints { part: Some(part), ..self.job.hints.clone() }))
                };
                let parts = error.choices().iter().map(|part| (part.clone(), part));
                let choice = picker(parts, &String::new(), choose)
                    .placeholder(tr!("dialog.choose"))
                    .width(Fill);
                notice(vstack![body(tr!("dialog.which-part")), choice], Tone::Warn).into()
            }
            ErrorKind::PrivateHost if self.job.is_stated_link => {
                vstack![fault(error), secondary(tr!("download.allow"), Message::AllowHost)].into()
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
