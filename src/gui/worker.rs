//! Long work, each piece on a thread of its own, so that neither the window nor an edit waits for it.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use iced::futures::channel::{mpsc::unbounded, oneshot};
use iced::{Element, Task};

use super::panics;
use super::widget::{chart, hstack, secondary};
use crate::library::Library;
use crate::model::{Lang, Progress, Result, tr};

pub fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
    let (sender, receiver) = oneshot::channel();
    let language = Lang::current();
    std::thread::spawn(move || {
        language.activate();
        sender.send(work()).ok();
    });
    Task::future(receiver).then(|result| result.map_or_else(|_| Task::none(), Task::done))
}

/// Runs `work` with a connection of its own.
pub fn with_library<T: Send + 'static>(
    database: &Path,
    work: impl FnOnce(&Library) -> Result<T> + Send + 'static,
) -> Task<Result<T>> {
    let database = database.to_owned();
    spawn(move || panics::as_error(|| work(&Library::open_existing(&database)?)))
}

/// How long there is between redraws of a progress bar.
pub const OFTEN: Duration = Duration::from_millis(120);
const SELDOM: Duration = Duration::from_millis(600);

/// The task fires again and again, until the `Arc` is dropped.
pub fn ticks(every: Duration) -> (Arc<()>, Task<()>) {
    let (ticks, ticking) = unbounded();
    let alive = Arc::new(());
    let watched = Arc::downgrade(&alive);
    std::thread::spawn(move || {
        while watched.strong_count() > 0 && ticks.unbounded_send(()).is_ok() {
            std::thread::sleep(every);
        }
    });
    (alive, Task::stream(ticking))
}

/// Long work with a progress bar. Dropping it cancels the work and silences its result.
pub struct Job {
    progress: Arc<Progress>,
    _handle: iced::task::Handle,
}

impl Job {
    /// The task gives `None` as a cue to redraw, and at last the result.
    pub fn start<T: Send + 'static>(
        database: &Path,
        work: impl FnOnce(&Library, &Progress) -> Result<T> + Send + 'static,
    ) -> (Self, Task<Option<Result<T>>>) {
        Self::start_redrawing(OFTEN, database, work)
    }

    /// For work that goes on while the user does something else.
    pub fn start_slowly<T: Send + 'static>(
        database: &Path,
        work: impl FnOnce(&Library, &Progress) -> Result<T> + Send + 'static,
    ) -> (Self, Task<Option<Result<T>>>) {
        Self::start_redrawing(SELDOM, database, work)
    }

    fn start_redrawing<T: Send + 'static>(
        every: Duration,
        database: &Path,
        work: impl FnOnce(&Library, &Progress) -> Result<T> + Send + 'static,
    ) -> (Self, Task<Option<Result<T>>>) {
        let progress = Arc::new(Progress::default());
        let shared = Arc::clone(&progress);
        let (alive, ticking) = ticks(every);
        let result = with_library(database, move |library| {
            let _alive = alive;
            work(library, &shared)
        });
        let (task, handle) = Task::batch([ticking.map(|()| None), result.map(Some)]).abortable();
        (Self { progress, _handle: handle.abort_on_drop() }, task)
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn view<'a, M: Clone + 'a>(&self, cancel: M) -> Element<'a, M> {
        hstack![
            chart::meter(self.progress.share().into(), true),
            secondary(tr!("window.cancel"), cancel)
        ]
        .into()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
