//! What a screen asks of the window after handling a message.

use iced::Task;

use super::dialog::{Export, ImportKind};
use crate::library::Contest;
use crate::model::{Result, Text};
use crate::referee::Replay;

/// Something that only the window as a whole can do.
#[derive(Debug, Clone)]
pub enum Request {
    Import(ImportKind),
    Export(Export),
    /// Show the form in which the game gets its rules.
    SetUpGame,
    /// Switch to this game, and stay on the screen.
    OpenGame(String),
    OpenDeck(String),
    /// Open the card editor, with a name filled in.
    NewCard(String),
    Deal(String),
    Play(Contest),
    Simulate(String),
    Watch(Box<Replay>),
    Restore(std::path::PathBuf),
    CloseDialog,
}

/// A key, by what it means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Step(isize),
    Page(isize),
    /// Left or right.
    Side(isize),
    /// One copy more, or fewer.
    Copies(i32),
    New,
    Edit,
    Find,
    Delete,
    SelectAll,
    Space,
    Enter,
    Hint,
    TakeBack,
    Escape,
}

impl Key {
    /// The item `by` steps round a ring of `count`. With none chosen yet, it starts at either end.
    pub fn cycled(from: Option<usize>, by: isize, count: usize) -> usize {
        let to = from.map_or(by.min(0), |from| from.cast_signed() + by);
        to.rem_euclid(count.max(1).cast_signed()).cast_unsigned()
    }
    /// Where this key moves a selection among `count` items.
    pub fn moved(self, from: usize, count: usize, page: usize) -> Option<usize> {
        let by = match self {
            Self::Step(by) => by,
            Self::Page(by) => by * page as isize,
            _ => return None,
        };
        Some(from.saturating_add_signed(by).min(count.checked_sub(1)?))
    }
}

#[must_use]
pub struct Action<M> {
    pub task: Task<M>,
    /// What was done, or why not, for the status line.
    pub report: Option<Result<Text>>,
    pub request: Option<Request>,
}

impl<M: Send + 'static> Action<M> {
    pub fn none() -> Self {
        Task::none().into()
    }

    pub fn focus(id: impl Into<iced::widget::Id>) -> Self {
        let id = id.into();
        iced::widget::operation::focus(id.clone())
            .chain(iced::widget::operation::select_all(id))
            .into()
    }

    pub fn and(self, report: Result<Text>) -> Self {
        Self { report: Some(report), ..self }
    }

    pub fn map<N: Send + 'static>(self, wrap: fn(M) -> N) -> Action<N> {
        Action { task: self.task.map(wrap), report: self.report, request: self.request }
    }
}

impl<M> From<Task<M>> for Action<M> {
    fn from(task: Task<M>) -> Self {
        Self { task, report: None, request: None }
    }
}

impl<M> From<Result<Text>> for Action<M> {
    fn from(report: Result<Text>) -> Self {
        Self { report: Some(report), ..Task::none().into() }
    }
}

/// Work that says nothing when it succeeds.
impl<M> From<Result<()>> for Action<M> {
    fn from(done: Result<()>) -> Self {
        Self { report: done.err().map(Err), ..Task::none().into() }
    }
}

impl<M> From<Request> for Action<M> {
    fn from(request: Request) -> Self {
        Self { request: Some(request), ..Task::none().into() }
    }
}
