//! Every import: choose a file, see what it would do, then do it.

mod view;

use std::path::{Path, PathBuf};

use iced::Task;

use super::{PATH, typed_path};
use crate::exchange::{Hints, Source, files_in, is_picture};
use crate::gui::action::{Action, Request};
use crate::gui::shelf::Shelf;
use crate::gui::worker;
use crate::library::{Commit, Extras, Library, Receipt, Repeat};
use crate::model::{Face, PrintingId, Result, Text, slug};
use crate::referee::Replay;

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
        if path.is_dir() && files_in(path, 2).iter().all(|file| is_picture(file)) {
            Self::Scans
        } else if path.is_dir() || has(&["<cockatrice_carddatabase"]) {
            Self::Game
        } else if has(&["\"shoebox_replay\""]) {
            Self::Replay
        } else if has(&["<deck", "<cockatrice_deck", "\"shoebox_deck\""]) {
            Self::Deck
        } else {
            otherwise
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
                        let summary: Vec<_> = summary.iter().map(Text::to_string).collect();
                        return Action::from(next).and(Ok(summary.join("  ").into()));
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
                order.path = path;
                order.pasted = None;
                order.hints.columns = Vec::new();
                self.preview = None;
                self.busy = None;
                self.run = self.run + 1;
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
                order.kind = kind;
                order.hints.columns = Vec::new();
                let preview = self.start(Commit::Preview, shelf).task;
                return Task::batch([preview, Action::focus(PATH).task]).into();
            }
            Message::Picked(Some(path)) => {
                order.path = path.display().to_string();
                order.pasted = None;
            }
            Message::Pasted(text) => (order.path, order.pasted) = (String::new(), text),
            Message::Hints(hints) => order.hints = hints,
            Message::Repeat(repeat) => order.repeat = repeat,
            Message::Extras(extras) => order.extras = extras,
        }
        self.start(Commit::Preview, shelf)
    }
}
