//! Long work, each piece on a thread of its own, so that neither the window nor an edit waits for it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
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

/// The task fires whenever a file in one of the folders is saved, until the `Arc` is dropped.
pub fn changes_in(folders: Vec<PathBuf>) -> (Arc<()>, Task<()>) {
    let stamps = move || {
        let files = folders.iter().flat_map(std::fs::read_dir).flatten().flatten();
        let stamp =
            |file: std::fs::DirEntry| Some((file.path(), file.metadata().ok()?.modified().ok()?));
        // Editors keep their own files beside those that they edit.
        let is_text = |path: &Path| {
            path.extension().is_some_and(|ending| {
                ["lua", "md", "txt"].iter().any(|known| ending.eq_ignore_ascii_case(known))
            })
        };
        files.filter_map(stamp).filter(|(path, _)| is_text(path)).collect::<BTreeMap<_, _>>()
    };
    let (changes, changing) = unbounded();
    let alive = Arc::new(());
    let watched = Arc::downgrade(&alive);
    let mut known = stamps();
    std::thread::spawn(move || {
        let mut is_settling = false;
        while watched.strong_count() > 0 {
            std::thread::sleep(SELDOM / 2);
            // A file that is still being written would be read in part.
            let has_changed = std::mem::replace(&mut known, stamps()) != known;
            if std::mem::replace(&mut is_settling, has_changed) && !has_changed {
                changes.unbounded_send(()).ok();
            }
        }
    });
    (alive, Task::stream(changing))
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
