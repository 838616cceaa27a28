//! Every import: choose a file, see what it would do, then do it.

use std::path::{Path, PathBuf};

use iced::widget::{column, container, row};
use iced::{Element, Fill, Task};

use super::{PATH, typed_path};
use crate::exchange::{DateOrder, Hints, Source, collection, deck, is_picture};
use crate::gui::action::{Action, Request};
use crate::gui::look::style::{GAP, SMALL, TIGHT};
use crate::gui::look::{
    Tone, bar, body, cell, check, fault, input, labelled, notice, picker, pile, primary, scroll,
    secondary, small, spring, tabs, title,
};
use crate::gui::shelf::Shelf;
use crate::gui::worker;
use crate::library::{Commit, Extras, Library, Receipt, Repeat};
use crate::model::{ErrorKind, Face, PrintingId, Result, Text, slug, tr};
use crate::referee::Replay;

const ENCODINGS: [&str; 5] = ["UTF-8", "Shift_JIS", "windows-1252", "EUC-JP", "UTF-16LE"];
const LINES_SHOWN: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ImportKind {
    Game,
    Cards,
    Collection,
    Deck,
    Scans,
    Scan(PrintingId, Face),
    Replay,
    Backup,
}

impl ImportKind {
    /// What a dropped file or folder is, as far as can be told without reading it all.
    pub fn of(path: &Path, otherwise: Self) -> Self {
        let mut top = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| {
                std::io::Read::read_to_end(&mut std::io::Read::take(file, 2048), &mut top)
            })
            .ok();
        let has = |marks: &[&str]| {
            marks.iter().any(|mark| memchr::memmem::find(&top, mark.as_bytes()).is_some())
        };
        match () {
            () if path.is_dir()
                && crate::exchange::files_in(path, 2).iter().all(|file| is_picture(file)) =>
            {
                Self::Scans
            }
            () if path.is_dir() || has(&["<cockatrice_carddatabase"]) => Self::Game,
            () if has(&["\"shoebox_replay\""]) => Self::Replay,
            () if has(&["<deck", "<cockatrice_deck", "\"shoebox_deck\""]) => Self::Deck,
            () => otherwise,
        }
    }
}

#[derive(Debug, Clone)]
pub enum Message {
    Kind(ImportKind),
    Path(String),
    Browse {
        folder: bool,
    },
    Picked(Option<PathBuf>),
    Paste,
    Pasted(Option<String>),
    Name(String),
    Hints(Hints),
    NameColumn(String),
    Repeat(Repeat),
    Extras(Extras),
    /// Enter: a preview first, and then the import.
    Proceed,
    Finished(u32, Commit, Box<Result<Receipt>>),
    Cancel,
}

/// All that an import needs, so that it can go to another thread.
#[derive(Clone)]
struct Order {
    kind: ImportKind,
    path: String,
    pasted: Option<String>,
    /// The game's id or the deck's name; empty to take it from the file.
    name: String,
    hints: Hints,
    repeat: Repeat,
    extras: Extras,
}

pub struct Importer {
    order: Order,
    preview: Option<Result<Receipt>>,
    /// Numbers the runs, so that a stale result is dropped.
    run: u32,
    busy: Option<Commit>,
}

impl Order {
    fn game_id(&self) -> String {
        let path = typed_path(&self.path);
        slug(
            Some(self.name.as_str())
                .filter(|name| !name.trim().is_empty())
                .unwrap_or(&path.file_stem().unwrap_or_default().to_string_lossy()),
            "-",
        )
    }

    fn run(&self, library: &Library, game: &str, commit: Commit) -> Result<Receipt> {
        // A path of "-" would wait on standard input, which a window does not have.
        let (path, hints) = (Path::new(".").join(typed_path(&self.path)), &self.hints);
        let source = || {
            self.pasted
                .as_deref()
                .map_or_else(|| Source::read(&path), |text| Ok(Source::pasted(text)))
        };
        match self.kind {
            ImportKind::Game => {
                library.import_game(&path, &self.game_id(), hints, self.extras, commit)
            }
            ImportKind::Cards => library.import_cards(game, &source()?, hints, commit),
            ImportKind::Collection => {
                library.import_collection(game, &source()?, hints, self.repeat, commit)
            }
            ImportKind::Deck => library.import_deck(
                game,
                &source()?,
                Some(self.name.trim()).filter(|name| !name.is_empty()),
                hints,
                commit,
            ),
            _ => library.import_scans(game, &path, commit),
        }
    }
}

impl Importer {
    pub fn new(kind: ImportKind) -> Self {
        let order = Order {
            kind,
            path: String::new(),
            pasted: None,
            name: String::new(),
            hints: Hints::default(),
            repeat: Repeat::Refuse,
            extras: Extras { preset: true, decks: true },
        };
        Self { order, preview: None, run: 0, busy: None }
    }

    fn has_source(&self) -> bool {
        !self.order.path.trim().is_empty() || self.order.pasted.is_some()
    }

    /// Whether there is nothing to preview: the file is simply opened.
    fn is_direct(&self) -> bool {
        matches!(self.order.kind, ImportKind::Scan(..) | ImportKind::Replay | ImportKind::Backup)
    }

    fn start(&mut self, commit: Commit, shelf: &Shelf) -> Action<Message> {
        self.run += 1;
        self.busy = (self.has_source() && !self.is_direct()).then_some(commit);
        let (order, game, run) = (self.order.clone(), shelf.game().to_owned(), self.run);
        let work = || {
            worker::with_library(shelf.library.path(), move |library| {
                order.run(library, &game, commit)
            })
        };
        self.busy
            .map_or_else(Task::none, |_| {
                work().map(move |receipt| Message::Finished(run, commit, Box::new(receipt)))
            })
            .into()
    }

    fn open_directly(&self, shelf: &Shelf) -> Result<Action<Message>> {
        let path = Path::new(".").join(typed_path(&self.order.path));
        Ok(match self.order.kind {
            ImportKind::Scan(id, face) => Action::from(Request::CloseDialog)
                .and(Ok(shelf.library.set_scan(id, face, Some(&path))?)),
            ImportKind::Replay => Request::Watch(Box::new(Replay::read(
                &String::from_utf8_lossy(&Source::read(&path)?.bytes),
            )?))
            .into(),
            _ => Request::Restore(path).into(),
        })
    }

    pub fn update(&mut self, message: Message, shelf: &Shelf) -> Action<Message> {
        let (is_direct, order) = (self.is_direct(), &mut self.order);
        match message {
            Message::Finished(run, ..) if run != self.run => return Action::none(),
            Message::Finished(_, commit, receipt) => {
                self.busy = None;
                match (*receipt, commit) {
                    (Ok(Receipt { name, summary, .. }), Commit::Undoable) => {
                        let next = match order.kind {
                            ImportKind::Game => Request::OpenGame(name),
                            ImportKind::Deck => Request::OpenDeck(name),
                            _ => Request::CloseDialog,
                        };
                        return Action::from(next).and(Ok(Text::List(summary)));
                    }
                    (preview, _) => self.preview = Some(preview),
                }
                return Action::none();
            }
            _ if self.busy == Some(Commit::Undoable) => return Action::none(),
            Message::Cancel => return Request::CloseDialog.into(),
            Message::Browse { folder } => {
                return worker::spawn(move || {
                    if folder {
                        rfd::FileDialog::new().pick_folder()
                    } else {
                        rfd::FileDialog::new().pick_file()
                    }
                })
                .map(Message::Picked)
                .into();
            }
            Message::Paste => return iced::clipboard::read().map(Message::Pasted).into(),
            Message::Picked(None) | Message::Pasted(None) => return Action::none(),
            Message::Path(path) => {
                (order.path, order.pasted, order.hints.columns) = (path, None, Vec::new());
                (self.preview, self.busy, self.run) = (None, None, self.run + 1);
                return Action::none();
            }
            Message::Name(name) => {
                order.name = name;
                return Action::none();
            }
            Message::NameColumn(heading) => {
                order.hints.columns = vec![(heading, "name".into())];
                return Action::none();
            }
            Message::Proceed if is_direct => {
                return self.open_directly(shelf).unwrap_or_else(|error| {
                    self.preview = Some(Err(error));
                    Action::none()
                });
            }
            Message::Proceed if matches!((&self.preview, self.busy), (Some(Ok(_)), None)) => {
                return self.start(Commit::Undoable, shelf);
            }
            Message::Proceed => {}
            Message::Kind(kind) => {
                (order.kind, order.hints.columns) = (kind, Vec::new());
                let preview = self.start(Commit::Preview, shelf).task;
                return Task::batch([preview, Action::focus(PATH).task]).into();
            }
            Message::Picked(Some(path)) => {
                (order.path, order.pasted) = (path.display().to_string(), None)
            }
            Message::Pasted(text) => (order.path, order.pasted) = (String::new(), text),
            Message::Hints(hints) => order.hints = hints,
            Message::Repeat(repeat) => order.repeat = repeat,
            Message::Extras(extras) => order.extras = extras,
        }
        self.start(Commit::Preview, shelf)
    }

    pub fn view<'a>(&'a self, shelf: &'a Shelf) -> Element<'a, Message> {
        let (order, kind) = (&self.order, self.order.kind);
        let advice = match kind {
            ImportKind::Game => tr!("dialog.game"),
            ImportKind::Cards => tr!("dialog.cards", game = &shelf.cards.game.name),
            ImportKind::Collection => tr!("dialog.collection"),
            ImportKind::Deck => tr!("dialog.deck", game = &shelf.cards.game.name),
            ImportKind::Scans => tr!("dialog.scans"),
            ImportKind::Scan(..) => tr!("dialog.scan"),
            ImportKind::Replay => tr!("dialog.replay"),
            ImportKind::Backup => tr!("dialog.backup"),
        };
        let kinds = [
            (ImportKind::Game, tr!("window.game")),
            (ImportKind::Cards, tr!("window.cards")),
            (ImportKind::Collection, tr!("window.collection")),
            (ImportKind::Deck, tr!("dialog.a-deck")),
        ];
        let is_data = kinds.iter().any(|known| known.0 == kind);
        let hint =
            if order.pasted.is_some() { tr!("dialog.from-clipboard") } else { tr!("dialog.path") };
        let source = bar![
            input(hint, &order.path, Message::Path).id(PATH).on_submit(Message::Proceed),
            (kind != ImportKind::Scans)
                .then(|| secondary(tr!("dialog.file"), Message::Browse { folder: false })),
            matches!(kind, ImportKind::Game | ImportKind::Scans)
                .then(|| secondary(tr!("dialog.folder"), Message::Browse { folder: true })),
            (is_data && kind != ImportKind::Game)
                .then(|| secondary(tr!("dialog.paste"), Message::Paste)),
        ];
        let proceed = match (&self.preview, self.busy) {
            (_, Some(_)) => primary(tr!("window.working"), None),
            _ if self.is_direct() => {
                primary(tr!("dialog.open"), self.has_source().then_some(Message::Proceed))
            }
            (Some(Ok(_)), _) => primary(tr!("dialog.import"), Message::Proceed),
            _ => primary(tr!("dialog.preview"), self.has_source().then_some(Message::Proceed)),
        };
        let preview =
            self.preview.as_ref().map(|preview| {
                container(scroll(preview.as_ref().map_or_else(
                    |error| self.trouble(error),
                    |receipt| self.receipt(receipt, shelf),
                )))
                .max_height(300)
            });
        let header =
            bar![title(tr!("dialog.import")), is_data.then(|| tabs(kinds, kind, Message::Kind))];
        pile![
            header,
            small(advice),
            source,
            is_data.then(|| self.options(shelf)),
            preview,
            bar![spring(), secondary(tr!("window.cancel"), Message::Cancel), proceed]
        ]
        .spacing(10)
        .into()
    }

    fn options(&self, shelf: &Shelf) -> Element<'_, Message> {
        let (order, automatic) = (&self.order, || tr!("dialog.automatic"));
        let name = match order.kind {
            ImportKind::Game if shelf.games.iter().any(|game| game.id == order.game_id()) => {
                Some((tr!("dialog.game-update"), order.game_id()))
            }
            ImportKind::Game => Some((tr!("dialog.game-id"), order.game_id())),
            ImportKind::Deck => Some((tr!("window.name"), automatic())),
            _ => None,
        };
        let encodings = [(None, automatic())]
            .into_iter()
            .chain(ENCODINGS.map(|name| (Some(name.to_owned()), name.into())));
        let dates = [
            (None, automatic()),
            (Some(DateOrder::DayFirst), "31/12/2024".into()),
            (Some(DateOrder::MonthFirst), "12/31/2024".into()),
        ];
        let dialects = [
            (deck::Dialect::Guess, automatic()),
            (deck::Dialect::Blocks, tr!("dialog.blocks")),
            (deck::Dialect::Headings, tr!("dialog.headings")),
        ];
        let repeats = [
            (Repeat::Refuse, tr!("dialog.refuse")),
            (Repeat::Add, tr!("dialog.add")),
            (Repeat::Replace, tr!("dialog.replace")),
        ];
        let is_collection = order.kind == ImportKind::Collection;
        bar![
            name.map(|(label, hint)| labelled(
                label,
                input(hint, &order.name, Message::Name).on_submit(Message::Proceed)
            )
            .width(Fill)),
            labelled(
                tr!("dialog.encoding"),
                picker(encodings, &order.hints.encoding, |encoding| Message::Hints(Hints {
                    encoding,
                    ..order.hints.clone()
                }))
            ),
            (order.kind == ImportKind::Deck).then(|| labelled(
                tr!("dialog.blank-line"),
                picker(dialects, &order.hints.dialect, |dialect| Message::Hints(Hints {
                    dialect,
                    ..order.hints.clone()
                }))
            )),
            is_collection.then(|| labelled(
                tr!("dialog.dates"),
                picker(dates, &order.hints.dates, |dates| Message::Hints(Hints {
                    dates,
                    ..order.hints.clone()
                }))
            )),
            is_collection.then(|| labelled(
                tr!("dialog.repeat"),
                picker(repeats, &order.repeat, Message::Repeat)
            )),
        ]
        .into()
    }

    fn trouble(&self, error: &crate::model::Error) -> Element<'_, Message> {
        let told = self.order.hints.columns.first().map_or("", |column| &column.0);
        match error.kind() {
            ErrorKind::ImportedBefore => {
                let choices = bar![
                    secondary(tr!("dialog.add"), Message::Repeat(Repeat::Add)),
                    secondary(tr!("dialog.replace"), Message::Repeat(Repeat::Replace))
                ];
                notice(pile![body(tr!("dialog.seen-before")), choices], Tone::Warn).into()
            }
            kind if kind == ErrorKind::NeedsNameColumn || !told.is_empty() => pile![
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

    fn receipt<'a>(
        &'a self,
        Receipt { summary, notes, preset, loose_decks, .. }: &'a Receipt,
        shelf: &Shelf,
    ) -> Element<'a, Message> {
        let mut meanings: Vec<String> = match self.order.kind {
            ImportKind::Collection => {
                collection::MEANINGS.iter().map(|meaning| meaning.0.into()).collect()
            }
            ImportKind::Deck => deck::MEANINGS.iter().map(|meaning| meaning.0.into()).collect(),
            ImportKind::Cards => {
                shelf.cards.columns().map(|column| shelf.cards.field(column).id.clone()).collect()
            }
            _ => ["name", "set", "number", "type", "text"].map(String::from).into(),
        };
        meanings.extend(
            notes
                .columns
                .iter()
                .map(|column| column.1.clone())
                .filter(|meaning| !meaning.is_empty() && !meanings.contains(meaning))
                .collect::<Vec<_>>(),
        );
        let mapping = |(heading, meaning): &'a (String, String)| {
            let choices = [(String::new(), tr!("dialog.ignore"))]
                .into_iter()
                .chain(meanings.iter().map(|meaning| (meaning.clone(), meaning.clone())));
            let choose = move |meaning: String| {
                let others = self
                    .order
                    .hints
                    .columns
                    .iter()
                    .filter(|told| told.0 != *heading && (told.1 != meaning || meaning.is_empty()))
                    .cloned();
                Message::Hints(Hints {
                    columns: others.chain([(heading.clone(), meaning.clone())]).collect(),
                    ..self.order.hints.clone()
                })
            };
            column![
                cell(small(heading), 116),
                picker(choices, meaning, choose).compact().width(116)
            ]
            .into()
        };
        let encoding =
            notes.encoding.map(|encoding| Text::from(tr!("dialog.read-as", encoding = encoding)));
        let flagged = notes
            .unresolved
            .iter()
            .map(|card| card.explain().to_string())
            .chain(notes.problems.iter().map(ToString::to_string));
        let extras = self.order.extras;
        let count = notes.unresolved.len() + notes.problems.len();
        let lines = column![body(tr!("dialog.to-look-at", n = count))]
            .extend(flagged.take(LINES_SHOWN).map(|line| body(line).size(SMALL).into()));
        pile![
            notice(
                column(summary.iter().chain(&encoding).map(|line| body(line).into())),
                Tone::Good
            ),
            preset.as_ref().map(|preset| check(
                tr!("dialog.preset", name = &preset.name),
                extras.preset,
                move |preset| Message::Extras(Extras { preset, ..extras })
            )),
            (*loose_decks > 0).then(|| check(
                tr!("dialog.with-decks", n = *loose_decks),
                extras.decks,
                move |decks| Message::Extras(Extras { decks, ..extras })
            )),
            row(notes.columns.iter().map(mapping)).spacing(GAP).wrap().vertical_spacing(TIGHT),
            (count > 0).then(|| notice(lines, Tone::Warn)),
        ]
        .into()
    }
}
