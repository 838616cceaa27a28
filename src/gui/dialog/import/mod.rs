//! Every import: choose a file, see what it would do, then do it.

mod job;
mod report;
mod view;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::PATH;
use super::system_dialog::{self, PathKind};
use crate::exchange::catalogue::is_index;
use crate::exchange::{FolderUse, Hints, starts_as_json};
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::database::JobReply;
use crate::gui::fetching::PictureOrder;
use crate::gui::request::{ImportKind, TheirList, WindowRequest};
use crate::gui::worker;
use crate::gui::worker::Job;
use crate::library::{Extras, GameFiles, ImportPlan, Library, Repeat};
use crate::model::{Error, ErrorKind, GameId, OriginPlace, Progress, Result, Text, msg, web_link};
use crate::referee::Replay;
use job::ImportJob;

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
    Hints(Box<Hints>),
    NameColumn(String),
    Repeat(Repeat),
    Extras(Extras),
    /// Lists all the problems of this kind.
    Open(String),
    /// Enter: a preview first, and then the import.
    Proceed,
    /// Update the open game from where it came.
    FromOrigin,
    Pattern(String),
    FetchPictures(bool),
    /// Follow the game's links to this host, though it is on a private network.
    AllowHost,
    /// Each of these is first a cue to redraw the progress bar, and at last has its result.
    Downloaded(Option<Result<GameFiles>>),
    /// With the number of the preview, since an earlier one may still be on its way.
    Previewed(u32, Option<Result<Arc<ImportPlan>>>),
    Committed(Result<()>),
    ReplayRead(Result<Box<Replay>>),
    ListRead(Result<Box<TheirList>>),
    Cancel,
}

/// What the dialog is waiting for. Dropping a job stops it, and silences its result.
enum Work {
    Downloading(Job),
    Previewing(Job),
    Committing(Arc<Progress>),
}

pub struct ImportDialog {
    job: ImportJob,
    /// Of the job as it stands, unless a newer one is being made. Enter carries out this very plan.
    preview: Option<Result<Arc<ImportPlan>>>,
    /// Why the last plan was not carried out, and has been made afresh.
    stale: Option<Error>,
    busy: Option<Work>,
    /// How many have been started or given up.
    previews: u32,
    /// Whether to fetch the pictures that are links, once the game is in.
    fetches_pictures: bool,
    /// The kind of problem that is listed in full.
    opened: Option<String>,
}

impl ImportDialog {
    pub fn new(kind: ImportKind) -> Self {
        let job = ImportJob {
            kind,
            path: String::new(),
            is_stated_link: false,
            download: None,
            pasted: None,
            name: String::new(),
            hints: Hints::default(),
            repeat: Repeat::Refuse,
            extras: Extras { preset: true, decks: true },
        };
        Self {
            job,
            preview: None,
            stale: None,
            fetches_pictures: false,
            busy: None,
            previews: 0,
            opened: None,
        }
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
        // Only Enter, or the button, starts a download.
        if !self.has_source() || self.is_direct() || self.job.link_to_download().is_some() {
            return self.forget_preview();
        }
        let job = self.job.clone();
        let game = context.game().to_owned();
        let (work, task) = Job::start(&context.database, move |library, progress| {
            library.imports().preview(|library| job.plan(library, &game, progress)).map(Arc::new)
        });
        self.busy = Some(Work::Previewing(work));
        self.previews += 1;
        let run = self.previews;
        task.map(move |plan| Message::Previewed(run, plan)).into()
    }

    /// Downloads first, if that is needed.
    fn start(&mut self, context: &Context) -> Action<Message> {
        let Some(link) = self.job.link_to_download() else { return self.start_preview(context) };
        let access = context.budgets.access();
        let (work, task) = Job::start(&context.database, move |_, progress| {
            GameFiles::at(link, &access, progress)
        });
        self.preview = None;
        self.busy = Some(Work::Downloading(work));
        task.map(Message::Downloaded).into()
    }

    fn forget_preview(&mut self) -> Action<Message> {
        self.previews += 1;
        self.preview = None;
        self.busy = None;
        Action::none()
    }

    fn commit(&mut self, plan: Arc<ImportPlan>) -> Action<Message> {
        let progress = Arc::new(Progress::default());
        self.busy = Some(Work::Committing(progress.clone()));
        let kind = self.job.kind;
        let (alive, ticks) = worker::ticks(worker::OFTEN);
        let committing = Action::job(move |state| {
            let _alive = alive;
            let done =
                state.write(|library| library.imports().commit(&plan, &progress)).and_then(|_| {
                    match kind {
                        ImportKind::Game => {
                            state.open_game(&plan.receipt.name.as_str().into());
                            Ok(())
                        }
                        ImportKind::Deck => state.open_deck(&plan.receipt.name),
                        _ => Ok(()),
                    }
                });
            let summary: Vec<_> =
                plan.receipt.summary.iter().take(2).map(Text::to_string).collect();
            JobReply {
                report: Some(done.clone().map(|()| summary.join("  ").into())),
                message: Some(Message::Committed(done)),
            }
        });
        committing.with(ticks.map(|()| Message::Previewed(0, None)).into())
    }

    /// What follows an import that has been carried out.
    fn afterwards(&self, context: &Context) -> WindowRequest {
        if self.job.kind == ImportKind::Scripts {
            return WindowRequest::WatchScripts(self.job.file());
        }
        let Some(Ok(plan)) = &self.preview else { return WindowRequest::CloseDialog };
        let receipt = &plan.receipt;
        let order = PictureOrder { game: context.game().clone(), allowed_hosts: Vec::new() };
        let fetch = (self.fetches_pictures && !receipt.picture_hosts.is_empty()).then_some(order);
        match (&receipt.guesses, fetch) {
            _ if self.job.kind == ImportKind::Deck => WindowRequest::OpenDeck(String::new()),
            (Some(guesses), fetch) => {
                WindowRequest::ReviewGame { knows_hand: guesses.knows_hand, fetch }
            }
            (None, Some(order)) => WindowRequest::FetchPictures(order),
            (None, None) => WindowRequest::CloseDialog,
        }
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
            Message::Previewed(_, None) | Message::Downloaded(None) => return Action::none(),
            Message::Previewed(run, _) if run != self.previews => return Action::none(),
            Message::Previewed(_, Some(plan)) => {
                self.preview = Some(plan);
                self.busy = None;
                return Action::none();
            }
            Message::Downloaded(Some(Ok(files))) => {
                job.download = Some(files);
                // The box says whose pictures they are, before the user goes on.
                self.fetches_pictures = true;
            }
            Message::Committed(Ok(())) => return self.afterwards(context).into(),
            Message::Committed(Err(error)) if error.kind() == ErrorKind::Stale => {
                self.stale = Some(error);
            }
            Message::ReplayRead(Ok(replay)) => return WindowRequest::Watch(replay).into(),
            Message::ListRead(Ok(theirs)) => return WindowRequest::Trade(theirs).into(),
            Message::Committed(Err(error))
            | Message::Downloaded(Some(Err(error)))
            | Message::ReplayRead(Err(error))
            | Message::ListRead(Err(error)) => {
                self.preview = Some(Err(error));
                self.busy = None;
                return Action::none();
            }
            Message::Cancel if let Some(Work::Committing(progress)) = &self.busy => {
                progress.cancel();
                return Action::none();
            }
            _ if matches!(self.busy, Some(Work::Committing(_))) => return Action::none(),
            Message::FetchPictures(fetches) => {
                self.fetches_pictures = fetches;
                return Action::none();
            }
            Message::FromOrigin => {
                let Some(origin) = &context.origin else { return Action::none() };
                job.path = origin.place.as_str().into();
                job.is_stated_link = matches!(origin.place, OriginPlace::StatedLink(_));
                job.name = context.game().to_string();
                job.hints = Hints::of_origin(origin);
                job.extras = Extras::of_origin(origin);
                return self.start(context);
            }
            Message::AllowHost => {
                job.is_stated_link = false;
                return self.start(context);
            }
            Message::Pattern(pattern) => job.hints.pattern = Some(pattern),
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
                if web_link(&path).is_some() && !is_direct {
                    job.kind = ImportKind::Game;
                }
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
                } else if matches!(self.busy, Some(Work::Downloading(_))) {
                    return Action::none();
                }
                return self.start(context);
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
            Message::Hints(hints) => job.hints = *hints,
            Message::Repeat(repeat) => job.repeat = repeat,
            Message::Extras(extras) => job.extras = extras,
        }
        self.start_preview(context)
    }
}
