//! Every import: choose a file, see what it would do, then do it.

mod report;
mod view;

use std::path::{Path, PathBuf};

use std::sync::Arc;

use super::system_dialog::{self, PathKind};
use super::{PATH, typed_path};
use crate::exchange::catalogue::{download_name, is_index};
use crate::exchange::collection::TradeList;
use crate::exchange::{FolderUse, Hints, Notes, Source, starts_as_json};
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::database::JobReply;
use crate::gui::request::{ImportKind, TheirList, WindowRequest};
use crate::gui::worker;
use crate::library::{Commit, Extras, ImportPlan, Library, Repeat};
use crate::model::GameId;
use crate::model::{Error, ErrorKind, Game, Result, Text, fold, msg, slug};
use crate::referee::Replay;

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
        let download = FolderUse::at(path);
        if download == Some(FolderUse::Pictures) {
            Self::Scans
        } else if download.is_some() || has(&["<cockatrice_carddatabase"]) || is_index(path) {
            Self::Game
        } else if top.starts_with(b"SQLite format 3") {
            Self::Backup
        } else if has(&["\"shoebox_replay\""]) {
            Self::Replay
        } else if has(&["<deck", "<cockatrice_deck", "\"shoebox_deck\""]) {
            Self::Deck
        } else if starts_as_json(&top) {
            Self::Game
        } else {
            otherwise
        }
    }
}

#[derive(Debug, Clone)]
pub enum Message {
    Kind(ImportKind),
    Path(String),
    Browse(PathKind),
    Browsed(Option<PathBuf>),
    Picked(Option<PathBuf>),
    Paste,
    Pasted(Option<String>),
    Name(String),
    /// Updates the game with this id, rather than adding another.
    Update(GameId),
    Hints(Hints),
    NameColumn(String),
    Repeat(Repeat),
    Extras(Extras),
    /// Lists all the problems of this kind.
    Open(String),
    /// Enter: a preview first, and then the import.
    Proceed,
    Previewed(u32, Result<Arc<ImportPlan>>),
    Committed(Result<()>),
    ReplayRead(Result<Box<Replay>>),
    ListRead(Result<Box<TheirList>>),
    Cancel,
}

/// All that an import needs, so that it can go to another thread.
#[derive(Clone)]
struct ImportJob {
    kind: ImportKind,
    path: String,
    pasted: Option<String>,
    /// The game's or the deck's name; empty to take it from the file.
    name: String,
    hints: Hints,
    repeat: Repeat,
    extras: Extras,
}

pub struct ImportDialog {
    job: ImportJob,
    /// Of the job as it stands, unless a newer one is being made. Enter carries out this very plan.
    preview: Option<Result<Arc<ImportPlan>>>,
    /// Why the last plan was not carried out, and has been made afresh.
    stale: Option<Error>,
    /// Numbers the runs, so that a stale result is dropped.
    run: u32,
    busy: Option<Commit>,
    /// The kind of problem that is listed in full.
    opened: Option<String>,
}

impl ImportJob {
    /// What was said of one file's columns, sheets and cards means nothing for another.
    fn forget_choices(&mut self) {
        self.repeat = Repeat::Refuse;
        self.hints =
            Hints { columns: Vec::new(), part: None, picks: Vec::new(), ..self.hints.clone() };
    }

    /// The id of the game that has the typed name, or else one made from that name or the file's.
    fn game_id(&self, games: &[Game]) -> GameId {
        let has_id = games.iter().find(|game| game.id == self.name.trim());
        if let Some(game) =
            has_id.or_else(|| games.iter().find(|game| game.name.is(&fold(&self.name))))
        {
            return game.id.clone();
        }
        let path = typed_path(&self.path);
        let path = path.parent().filter(|_| is_index(&path)).unwrap_or(&path);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        // Each game of a download that has several needs an id of its own.
        let part = self.hints.part.as_deref().and_then(|part| part.rsplit('/').next());
        let typed = Some(self.name.as_str()).filter(|name| !name.trim().is_empty());
        slug(typed.or(part).unwrap_or(download_name(&stem)), "-").into()
    }

    /// A path of "-" would wait on standard input, which a window does not have.
    fn file(&self) -> PathBuf {
        Path::new(".").join(typed_path(&self.path))
    }

    fn source(&self, library: &Library) -> Result<Source> {
        match &self.pasted {
            Some(text) => Ok(Source::pasted(text)),
            None => library.read_source(&self.file()),
        }
    }

    fn their_list(
        &self,
        list: TradeList,
        library: &Library,
        game: &GameId,
    ) -> Result<Box<TheirList>> {
        /// Of each printing, as among the spares.
        const KEPT: u32 = 1;
        let mut notes = Notes::default();
        let theirs = library.collection().read_trade_list(
            game,
            &self.source(library)?,
            list,
            &self.hints,
            &mut notes,
        )?;
        let matches = library.collection().match_trade_list(game, list, &theirs, KEPT)?;
        Ok(Box::new(TheirList {
            list,
            matches,
            cards_listed: theirs.len(),
            problems: notes.grouped().concat(),
        }))
    }

    fn plan(&self, library: &Library, game: &GameId) -> Result<ImportPlan> {
        let path = self.file();
        let hints = &self.hints;
        let source = || self.source(library);
        let name = Some(self.name.trim()).filter(|name| !name.is_empty());
        match self.kind {
            ImportKind::Game => {
                let hints = Hints { name: name.map(Into::into), ..hints.clone() };
                library.imports().plan_game(
                    &path,
                    &self.game_id(&library.games().all()?),
                    &hints,
                    self.extras,
                )
            }
            ImportKind::Cards => library.imports().plan_cards(game, &source()?, hints),
            ImportKind::Collection => {
                library.imports().plan_collection(game, &source()?, hints, self.repeat)
            }
            ImportKind::Values => library.imports().plan_values(game, &source()?, hints),
            ImportKind::Deck => library.imports().plan_deck(game, &source()?, name, hints),
            _ => library.imports().plan_scans(game, &path),
        }
    }
}

impl ImportDialog {
    pub fn new(kind: ImportKind) -> Self {
        let job = ImportJob {
            kind,
            path: String::new(),
            pasted: None,
            name: String::new(),
            hints: Hints::default(),
            repeat: Repeat::Refuse,
            extras: Extras { preset: true, decks: true },
        };
        Self { job, preview: None, stale: None, run: 0, busy: None, opened: None }
    }

    fn has_source(&self) -> bool {
        !self.job.path.trim().is_empty() || self.job.pasted.is_some()
    }

    /// Whether there is nothing to preview: the file is simply opened.
    fn is_direct(&self) -> bool {
        matches!(
            self.job.kind,
            ImportKind::Scan(..)
                | ImportKind::Photos
                | ImportKind::Scripts
                | ImportKind::Replay
                | ImportKind::Backup
                | ImportKind::TheirList(_)
        )
    }

    fn start_preview(&mut self, context: &Context) -> Action<Message> {
        self.run += 1;
        if !self.has_source() || self.is_direct() {
            return self.forget_preview();
        }
        self.busy = Some(Commit::Preview);
        let job = self.job.clone();
        let game = context.game().to_owned();
        let run = self.run;
        let plan = move |library: &Library| {
            library.imports().preview(|library| job.plan(library, &game)).map(Arc::new)
        };
        worker::with_library(&context.database, plan)
            .map(move |plan| Message::Previewed(run, plan))
            .into()
    }

    fn forget_preview(&mut self) -> Action<Message> {
        self.preview = None;
        self.busy = None;
        self.run += 1;
        Action::none()
    }

    fn commit(&mut self, plan: Arc<ImportPlan>) -> Action<Message> {
        self.busy = Some(Commit::Undoable);
        let kind = self.job.kind;
        Action::job(move |state| {
            let done =
                state.write(|library| library.imports().commit(&plan)).and_then(|_| match kind {
                    ImportKind::Game => {
                        state.open_game(&plan.receipt.name.as_str().into());
                        Ok(())
                    }
                    ImportKind::Deck => state.open_deck(&plan.receipt.name),
                    _ => Ok(()),
                });
            let summary: Vec<_> = plan.receipt.summary.iter().map(Text::to_string).collect();
            JobReply {
                report: Some(done.clone().map(|()| summary.join("  ").into())),
                message: Some(Message::Committed(done)),
            }
        })
    }

    fn open_directly(&self, context: &Context) -> Action<Message> {
        let path = self.job.file();
        match self.job.kind {
            ImportKind::Scan(id, face) => Action::write_then(
                move |library| library.pictures().set_scan(id, face, Some(&path)),
                |done| Some(Message::Committed(done.clone().map(drop))),
            ),
            ImportKind::TheirList(list) => {
                let job = self.job.clone();
                let game = context.game().clone();
                worker::with_library(&context.database, move |library| {
                    job.their_list(list, library, &game)
                })
                .map(Message::ListRead)
                .into()
            }
            ImportKind::Photos => WindowRequest::Photos(path).into(),
            ImportKind::Scripts => {
                let game = context.game().to_owned();
                Action::write_then(
                    move |library| library.games().load_referee(&game, &path),
                    |done| Some(Message::Committed(done.clone().map(drop))),
                )
            }
            ImportKind::Replay => {
                let read = move |library: &Library| {
                    Replay::read(&String::from_utf8_lossy(&library.read_source(&path)?.bytes))
                        .map(Box::new)
                };
                worker::with_library(&context.database, read).map(Message::ReplayRead).into()
            }
            _ => WindowRequest::Restore(path).into(),
        }
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        let is_direct = self.is_direct();
        let job = &mut self.job;
        match message {
            Message::Previewed(run, plan) => {
                if run == self.run {
                    self.preview = Some(plan);
                    self.busy = None;
                }
                return Action::none();
            }
            Message::Committed(Ok(())) if job.kind == ImportKind::Deck => {
                return WindowRequest::OpenDeck(String::new()).into();
            }
            Message::Committed(Ok(())) => return WindowRequest::CloseDialog.into(),
            Message::Committed(Err(error)) if error.kind() == ErrorKind::Stale => {
                self.stale = Some(error);
            }
            Message::ReplayRead(Ok(replay)) => return WindowRequest::Watch(replay).into(),
            Message::ListRead(Ok(theirs)) => return WindowRequest::Trade(theirs).into(),
            Message::Committed(Err(error))
            | Message::ReplayRead(Err(error))
            | Message::ListRead(Err(error)) => {
                self.preview = Some(Err(error));
                self.busy = None;
                return Action::none();
            }
            _ if self.busy == Some(Commit::Undoable) => return Action::none(),
            Message::Cancel => return WindowRequest::CloseDialog.into(),
            Message::Open(kind) => {
                self.opened = Some(kind);
                return Action::none();
            }
            Message::Paste => return iced::clipboard::read().map(Message::Pasted).into(),
            Message::Browse(kind) => return system_dialog::ask(kind).map(Message::Browsed).into(),
            Message::Browsed(None) => {
                return Action::focus_at_end(PATH).and(Ok(msg!("dialog.none-chosen")));
            }
            Message::Browsed(path) => {
                return self
                    .update(Message::Picked(path), context)
                    .with(Action::focus_at_end(PATH));
            }
            Message::Picked(None) | Message::Pasted(None) => {
                return Action::none();
            }
            Message::Path(path) => {
                job.path = path;
                job.pasted = None;
                job.forget_choices();
                return self.forget_preview();
            }
            Message::Name(name) => {
                job.name = name;
                return self.forget_preview();
            }
            Message::NameColumn(heading) => {
                job.hints.columns = vec![(heading, "name".into())];
                // The box for it is part of the error, which therefore stays.
                let error = self.preview.take().filter(Result::is_err);
                let action = self.forget_preview();
                self.preview = error;
                return action;
            }
            Message::Proceed if is_direct => return self.open_directly(context),
            Message::Proceed => {
                if let Some(Ok(plan)) = &self.preview
                    && self.busy.is_none()
                {
                    return self.commit(plan.clone());
                }
            }
            Message::Kind(kind) => {
                job.kind = kind;
                job.forget_choices();
                return self.start_preview(context).with(Action::focus(PATH));
            }
            Message::Picked(Some(path)) => {
                job.path = path.display().to_string();
                job.pasted = None;
                job.forget_choices();
            }
            Message::Pasted(text) => {
                job.path.clear();
                job.pasted = text;
            }
            Message::Update(id) => job.name = id.to_string(),
            Message::Hints(hints) => job.hints = hints,
            Message::Repeat(repeat) => job.repeat = repeat,
            Message::Extras(extras) => job.extras = extras,
        }
        self.start_preview(context)
    }
}
