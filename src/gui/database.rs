//! The thread that has the [`LibraryState`]. It runs the window's jobs in order, and notices what other
//! processes write.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use iced::Task;
use iced::futures::channel::mpsc::{UnboundedSender, unbounded};
use iced::futures::channel::oneshot;

use super::library_state::{LibraryState, Snapshot};
use super::panics;
use super::window_settings::WindowSettings;
use crate::library::{Backups, Library};
use crate::model::{Lang, Result, Text, msg};

const POLL: Duration = Duration::from_millis(400);
const BACKUP_CHECK: Duration = Duration::from_secs(60);

pub type DatabaseJob<M> = Box<dyn FnOnce(&mut LibraryState) -> JobReply<M> + Send>;

pub struct JobReply<M> {
    /// What was done, or why not, for the status line.
    pub report: Option<Result<Text>>,
    pub message: Option<M>,
}

impl<M> JobReply<M> {
    pub fn message(message: M) -> Self {
        Self { report: None, message: Some(message) }
    }

    /// For work that says nothing when it succeeds.
    pub fn quiet(done: Result<()>) -> Self {
        Self { report: done.err().map(Err), message: None }
    }
}

/// A reply, with the state that it left.
pub struct JobResult<M> {
    pub snapshot: Option<Snapshot>,
    pub reply: JobReply<M>,
}

enum DatabaseCommand<M> {
    Job(DatabaseJob<M>, Lang, oneshot::Sender<()>),
    SaveSettings(Box<WindowSettings>),
    Discard(Box<Snapshot>),
}

pub struct DatabaseThread<M> {
    commands: mpsc::Sender<DatabaseCommand<M>>,
    results: mpsc::Receiver<JobResult<M>>,
    thread: JoinHandle<()>,
}

impl<M: Send + 'static> DatabaseThread<M> {
    /// The task fires whenever there is a delivery that nobody asked for.
    pub fn start(state: LibraryState) -> (Self, Task<()>) {
        let (commands, inbox) = mpsc::channel();
        let (outbox, results) = mpsc::channel();
        let (notifier, notifications) = unbounded();
        let next_backup_check = Instant::now() + 5 * POLL;
        let work = JobRunner {
            state,
            outbox,
            notifier,
            backup: None,
            next_backup_check,
            is_first_check: true,
        };
        let thread = std::thread::spawn(move || work.run(&inbox));
        (Self { commands, results, thread }, Task::stream(notifications))
    }

    /// The task fires once the job's delivery is waiting.
    pub fn send(&self, job: DatabaseJob<M>) -> Task<()> {
        let (done, waiting) = oneshot::channel();
        self.commands.send(DatabaseCommand::Job(job, Lang::current(), done)).ok();
        Task::future(waiting).map(drop)
    }

    /// Deliveries come in the order of their jobs, whatever the order in which tasks fire.
    pub fn next_result(&self) -> Option<JobResult<M>> {
        self.results.try_recv().ok()
    }

    /// Stores the window's settings at the next lull.
    pub fn remember(&self, settings: WindowSettings) {
        self.commands.send(DatabaseCommand::SaveSettings(settings.into())).ok();
    }

    /// Freeing a large snapshot would hold up the window.
    pub fn discard(&self, snapshot: Snapshot) {
        self.commands.send(DatabaseCommand::Discard(snapshot.into())).ok();
    }

    /// Waits until every job is done and the database is closed.
    pub fn stop(self) {
        drop(self.commands);
        self.thread.join().ok();
    }
}

struct JobRunner<M> {
    state: LibraryState,
    outbox: mpsc::Sender<JobResult<M>>,
    notifier: UnboundedSender<()>,
    backup: Option<JoinHandle<()>>,
    next_backup_check: Instant,
    /// The last run may have ended with no closing work, so its changes do not wait for the interval.
    is_first_check: bool,
}

impl<M: Send + 'static> JobRunner<M> {
    fn run(mut self, inbox: &mpsc::Receiver<DatabaseCommand<M>>) {
        let mut unsaved = None;
        loop {
            match inbox.recv_timeout(POLL) {
                Ok(DatabaseCommand::Job(job, language, done)) => {
                    language.activate();
                    let reply = panics::as_error(|| Ok(job(&mut self.state)));
                    self.deliver(reply.unwrap_or_else(|error| JobReply::quiet(Err(error))));
                    done.send(()).ok();
                }
                Ok(DatabaseCommand::SaveSettings(settings)) => unsaved = Some(settings),
                Ok(DatabaseCommand::Discard(snapshot)) => drop(snapshot),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {
                    let idled = panics::as_error(|| {
                        self.idle(&mut unsaved);
                        Ok(())
                    });
                    if idled.is_err() {
                        self.notify(JobReply::quiet(idled));
                    }
                }
            }
        }
        if let Some(backup) = self.backup {
            backup.join().ok();
        }
    }

    /// Stores the window's settings, notices other processes' changes and takes backups.
    fn idle(&mut self, unsaved: &mut Option<Box<WindowSettings>>) {
        // If it cannot be stored now, it stays to be tried again.
        unsaved.take_if(|settings| {
            self.state.library().settings().set(WindowSettings::KEY, settings).is_ok()
        });
        if self.state.is_behind().unwrap_or(false) {
            self.notify(JobReply::quiet(Ok(())));
        }
        if Instant::now() > self.next_backup_check {
            self.next_backup_check = Instant::now() + BACKUP_CHECK;
            self.back_up_if_due();
        }
    }

    /// Delivers what nobody is waiting for.
    fn notify(&mut self, reply: JobReply<M>) {
        self.deliver(reply);
        self.notifier.unbounded_send(()).ok();
    }

    fn deliver(&mut self, mut reply: JobReply<M>) {
        let caught_up = panics::as_error(|| {
            self.state.catch_up(None)?;
            // Or the window would build the indexes, as it drew.
            self.state.snapshot().cards.warm();
            Ok(())
        });
        if let Err(error) = caught_up {
            reply.report = Some(Err(error));
        }
        self.outbox.send(JobResult { snapshot: Some(self.state.snapshot().clone()), reply }).ok();
    }

    /// On a thread of its own, so that no edit waits for it.
    fn back_up_if_due(&mut self) {
        let database = self.state.library().path().to_owned();
        let is_idle = self.backup.as_ref().is_none_or(JoinHandle::is_finished);
        let interval = if std::mem::take(&mut self.is_first_check) {
            jiff::SignedDuration::ZERO
        } else {
            self.state.library().upkeep().backup_interval()
        };
        if !is_idle || !Backups::of(&database).is_due(interval) {
            return;
        }
        let outbox = self.outbox.clone();
        let notifier = self.notifier.clone();
        self.backup = Some(std::thread::spawn(move || {
            if let Err(error) =
                Library::open_existing(&database).and_then(|library| library.upkeep().back_up())
            {
                let reply =
                    JobReply::quiet(Err(msg!("store.backup-failed", why = error.text()).into()));
                outbox.send(JobResult { snapshot: None, reply }).ok();
                notifier.unbounded_send(()).ok();
            }
        }));
    }
}
