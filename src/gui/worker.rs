//! Work that runs off the window's thread.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use iced::futures::channel::{mpsc::unbounded, oneshot};
use iced::widget::image::Handle;
use iced::{Element, Task};

use super::look::{bar, chart, secondary};
use super::memory::Memory;
use crate::exchange::decode_picture;
use crate::lab::Progress;
use crate::library::{Library, Topic};
use crate::model::{Error, ImageId, Lang, Result, tr};

const POLL: Duration = Duration::from_millis(400);
const BACKUP_CHECK: Duration = Duration::from_secs(60);
const THUMBNAIL: u32 = 420;

pub fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
    let ((sender, receiver), language) = (oneshot::channel(), Lang::current());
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
    spawn(move || work(&Library::open(&database)?))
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
        let (progress, (ticks, ticking)) = (Arc::new(Progress::default()), unbounded());
        let (shared, alive) = (Arc::clone(&progress), Arc::new(()));
        let watched = Arc::downgrade(&alive);
        std::thread::spawn(move || {
            while watched.strong_count() > 0 && ticks.unbounded_send(None).is_ok() {
                std::thread::sleep(Duration::from_millis(120));
            }
        });
        let result = with_library(database, move |library| {
            let _alive = alive;
            work(library, &shared)
        });
        let (task, handle) = Task::batch([Task::stream(ticking), result.map(Some)]).abortable();
        (Self { progress, _handle: handle.abort_on_drop() }, task)
    }

    pub fn view<'a, M: Clone + 'a>(&self, cancel: M) -> Element<'a, M> {
        bar![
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

#[derive(Debug, Clone)]
pub enum News {
    /// Some process has written to the database.
    Changed,
    Thumbnail(ImageId, Handle),
    BackupFailed(Error),
}

pub enum Chore {
    Decode(ImageId),
    Remember(Memory),
}

/// Starts the thread that does chores, notices other processes' changes and takes the automatic
/// backups. It ends when the sender is dropped.
pub fn watch(database: PathBuf) -> (mpsc::Sender<Chore>, Task<News>) {
    let ((requests, wanted), (news, stream)) = (mpsc::channel(), unbounded());
    std::thread::spawn(move || {
        let library = Library::open(&database).ok()?;
        let (mut seen, mut next_backup) = (None, Instant::now() + 5 * POLL);
        let mut unsaved = None;
        loop {
            let item = match wanted.recv_timeout(POLL) {
                Ok(Chore::Decode(id)) => {
                    thumbnail(&library, id).map(|handle| News::Thumbnail(id, handle))
                }
                // It waits for a lull, since resizing the window sends a great many.
                Ok(Chore::Remember(memory)) => {
                    unsaved = Some(memory);
                    None
                }
                Err(mpsc::RecvTimeoutError::Disconnected) => return Some(()),
                Err(_) if Instant::now() > next_backup => {
                    next_backup = Instant::now() + BACKUP_CHECK;
                    library.back_up_if_due(Library::BACKUP_INTERVAL).err().map(News::BackupFailed)
                }
                Err(_) => {
                    if let Some(memory) = unsaved.take() {
                        // Failing loses none of the user's work, and closing the window tries again.
                        library.set_setting(Memory::KEY, &memory).ok();
                    }
                    let now = library.revision(Topic::Everything).ok();
                    (std::mem::replace(&mut seen, now) != now).then_some(News::Changed)
                }
            };
            if let Some(item) = item {
                news.unbounded_send(item).ok()?;
            }
        }
    });
    (requests, Task::stream(stream))
}

fn thumbnail(library: &Library, id: ImageId) -> Option<Handle> {
    let picture = decode_picture(&library.image(id).ok()??, THUMBNAIL, THUMBNAIL).ok()?;
    Some(Handle::from_rgba(picture.width(), picture.height(), picture.into_raw()))
}
