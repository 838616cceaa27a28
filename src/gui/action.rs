//! What a screen asks of the window after handling a message.

use std::convert::Infallible;

use iced::Task;

use super::database::{DatabaseJob, JobReply};
use super::library_state::LibraryState;
use super::request::WindowRequest;
use super::window_settings::SettingsEdit;
use crate::library::{Change, Library};
use crate::model::{Result, Text};

/// A key, by what it means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shortcut {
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
    /// To the next card of the deck, or the last.
    Line(isize),
    Menu,
    /// Open a card to its printings, or close it.
    Printings,
    /// Pictures or a list.
    Layout,
    Library,
    Redo,
    /// At a table, where no box is being typed in. It is a capital if Shift is held.
    Letter(char),
}

impl Shortcut {
    /// The item `by` steps round a ring of `count`. With none chosen yet, it starts at either end.
    pub fn cycled(from: Option<usize>, by: isize, count: usize) -> usize {
        let to = from.map_or(by.min(0), |from| from.cast_signed() + by);
        to.rem_euclid(count.max(1).cast_signed()).cast_unsigned()
    }

    /// The step through a grid's items that an arrow stands for.
    pub fn in_a_grid(self, across: usize) -> Self {
        match self {
            Self::Side(by) => Self::Step(by),
            Self::Step(by) => Self::Step(by * across.cast_signed()),
            other => other,
        }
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

/// What is to follow from a message. A screen changes nothing but itself: the window carries out
/// the rest, and `E` is what a part of a screen tells the screen that it is in.
#[must_use]
pub struct Action<M, E = Infallible> {
    pub task: Task<M>,
    /// What was done, or why not, for the status line.
    pub report: Option<Result<Text>>,
    /// An error in the status line was about an earlier try, and is out of date.
    pub clears_error: bool,
    pub request: Option<WindowRequest>,
    /// Work for the database thread, in order.
    pub jobs: Vec<DatabaseJob<M>>,
    pub settings_edits: Vec<SettingsEdit>,
    pub event: Option<E>,
}

impl<M: Send + 'static, E> Action<M, E> {
    pub fn none() -> Self {
        Task::none().into()
    }

    pub fn event(event: E) -> Self {
        Self { event: Some(event), ..Self::none() }
    }

    pub fn remember(edit: SettingsEdit) -> Self {
        Self { settings_edits: vec![edit], ..Self::none() }
    }

    pub fn focus(id: impl Into<iced::widget::Id>) -> Self {
        let id = id.into();
        iced::widget::operation::focus(id.clone())
            .chain(iced::widget::operation::select_all(id))
            .into()
    }

    /// As [`Self::focus`], for a box that may have been typed in by the time this takes effect.
    pub fn focus_at_end(id: impl Into<iced::widget::Id>) -> Self {
        iced::widget::operation::focus(id).into()
    }

    /// Takes the focus from whatever has it.
    pub fn unfocus() -> Self {
        Self::focus_at_end(iced::widget::Id::unique())
    }

    pub fn and(self, report: Result<Text>) -> Self {
        Self { report: Some(report), ..self }
    }

    pub fn clearing_error(self) -> Self {
        Self { clears_error: true, ..self }
    }

    pub fn job(job: impl FnOnce(&mut LibraryState) -> JobReply<M> + Send + 'static) -> Self {
        Self { jobs: vec![Box::new(job)], ..Self::none() }
    }

    /// Changes the library, and says so in the status line.
    pub fn write(work: impl FnOnce(&Library) -> Result<Change> + Send + 'static) -> Self {
        Self::write_then(work, |_| None)
    }

    /// As [`Self::write`], with a message to follow once it is known how that went.
    pub fn write_then(
        work: impl FnOnce(&Library) -> Result<Change> + Send + 'static,
        then: impl FnOnce(&Result<Text>) -> Option<M> + Send + 'static,
    ) -> Self {
        Self::job(|state| {
            let report = state.write(work);
            JobReply { message: then(&report), report: Some(report) }
        })
    }

    /// Work that leaves no change to undo, and says nothing unless it fails.
    pub fn quietly(work: impl FnOnce(&Library) -> Result<()> + Send + 'static) -> Self {
        Self::job(|state| JobReply::quiet(work(state.library())))
    }

    /// Asks the library something that is quick to answer.
    pub fn read(ask: impl FnOnce(&Library) -> M + Send + 'static) -> Self {
        Self::job(|state| JobReply::message(ask(state.library())))
    }

    pub fn open_deck(name: String) -> Self {
        Self::job(move |state| JobReply::quiet(state.open_deck(&name)))
    }

    /// Both actions, this one first.
    pub fn with(mut self, other: Self) -> Self {
        self.jobs.extend(other.jobs);
        self.settings_edits.extend(other.settings_edits);
        Self {
            task: Task::batch([self.task, other.task]),
            report: other.report.or(self.report),
            clears_error: self.clears_error || other.clears_error,
            request: other.request.or(self.request),
            event: other.event.or(self.event),
            ..self
        }
    }

    /// For the parent: wraps the part's messages in its own, and answers the part's event.
    pub fn on_event<N: Send + 'static, F>(
        self,
        wrap: fn(M) -> N,
        answer: impl FnOnce(E) -> Action<N, F>,
    ) -> Action<N, F> {
        let wrap_job = |job: DatabaseJob<M>| -> DatabaseJob<N> {
            Box::new(move |state| {
                let JobReply { report, message } = job(state);
                JobReply { report, message: message.map(wrap) }
            })
        };
        let wrapped = Action {
            task: self.task.map(wrap),
            report: self.report,
            clears_error: self.clears_error,
            request: self.request,
            jobs: self.jobs.into_iter().map(wrap_job).collect(),
            settings_edits: self.settings_edits,
            event: None,
        };
        match self.event {
            Some(event) => wrapped.with(answer(event)),
            None => wrapped,
        }
    }
}

impl<M: Send + 'static> Action<M> {
    /// As [`Self::on_event`], for a part that has no events.
    pub fn map<N: Send + 'static, F>(self, wrap: fn(M) -> N) -> Action<N, F> {
        self.on_event(wrap, |never| match never {})
    }
}

impl<M, E> From<Task<M>> for Action<M, E> {
    fn from(task: Task<M>) -> Self {
        Self {
            task,
            report: None,
            clears_error: false,
            request: None,
            jobs: Vec::new(),
            settings_edits: Vec::new(),
            event: None,
        }
    }
}

impl<M, E> From<Result<Text>> for Action<M, E> {
    fn from(report: Result<Text>) -> Self {
        Self { report: Some(report), ..Task::none().into() }
    }
}

/// Work that says nothing when it succeeds.
impl<M, E> From<Result<()>> for Action<M, E> {
    fn from(done: Result<()>) -> Self {
        Self { report: done.err().map(Err), ..Task::none().into() }
    }
}

impl<M, E> From<WindowRequest> for Action<M, E> {
    fn from(request: WindowRequest) -> Self {
        Self { request: Some(request), ..Task::none().into() }
    }
}
