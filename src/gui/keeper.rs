//! The thread that has the [`Desk`]. It runs the window's errands in order, and notices what other
//! processes write.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use iced::Task;
use iced::futures::channel::mpsc::{UnboundedSender, unbounded};
use iced::futures::channel::oneshot;

use super::desk::{Desk, Snapshot};
use super::memory::Memory;
use crate::library::{Backups, Library};
use crate::model::{Lang, Result, Text, msg};

const POLL: Duration = Duration::from_millis(400);
const BACKUP_CHECK: Duration = Duration::from_secs(60);

pub type Errand<M> = Box<dyn FnOnce(&mut Desk) -> Reply<M> + Send>;

pub struct Reply<M> {
    /// What was done, or why not, for the status line.
    pub report: Option<Result<Text>>,
    pub message: Option<M>,
}

impl<M> Reply<M> {
    pub fn message(message: M) -> Self {
        Self { report: None, message: Some(message) }
    }

    /// For work that says nothing when it succeeds.
    pub fn quiet(done: Result<()>) -> Self {
        Self { report: done.err().map(Err), message: None }
    }
}

/// A reply, with the state that it left.
pub struct Delivery<M> {
    pub snapshot: Option<Snapshot>,
    pub reply: Reply<M>,
}

enum Chore<M> {
    Errand(Errand<M>, Lang, oneshot::Sender<()>),
    Remember(Box<Memory>),
    Discard(Box<Snapshot>),
}

pub struct Keeper<M> {
    chores: mpsc::Sender<Chore<M>>,
    deliveries: mpsc::Receiver<Delivery<M>>,
    thread: JoinHandle<()>,
}

impl<M: Send + 'static> Keeper<M> {
    /// The task fires whenever there is a delivery that nobody asked for.
    pub fn start(desk: Desk) -> (Self, Task<()>) {
        let (chores, inbox) = mpsc::channel();
        let (outbox, deliveries) = mpsc::channel();
        let (bell, rings) = unbounded();
        let thread =
            std::thread::spawn(move || Work { desk, outbox, bell, backup: None }.run(&inbox));
        (Self { chores, deliveries, thread }, Task::stream(rings))
    }

    /// The task fires once the errand's delivery is waiting.
    pub fn send(&self, errand: Errand<M>) -> Task<()> {
        let (done, waiting) = oneshot::channel();
        self.chores.send(Chore::Errand(errand, Lang::current(), done)).ok();
        Task::future(waiting).map(drop)
    }

    /// Deliveries come in the order of their errands, whatever the order in which tasks fire.
    pub fn delivery(&self) -> Option<Delivery<M>> {
        self.deliveries.try_recv().ok()
    }

    /// Stores the window's memory at the next lull.
    pub fn remember(&self, memory: Memory) {
        self.chores.send(Chore::Remember(memory.into())).ok();
    }

    /// Freeing a large snapshot would hold up the window.
    pub fn discard(&self, snapshot: Snapshot) {
        self.chores.send(Chore::Discard(snapshot.into())).ok();
    }

    /// Waits until every errand is done and the database is closed.
    pub fn stop(self) {
        drop(self.chores);
        self.thread.join().ok();
    }
}

struct Work<M> {
    desk: Desk,
    outbox: mpsc::Sender<Delivery<M>>,
    bell: UnboundedSender<()>,
    backup: Option<JoinHandle<()>>,
}

impl<M: Send + 'static> Work<M> {
    fn run(mut self, inbox: &mpsc::Receiver<Chore<M>>) {
        let (mut unsaved, mut next_backup) = (None, Instant::now() + 5 * POLL);
        loop {
            match inbox.recv_timeout(POLL) {
                Ok(Chore::Errand(errand, language, done)) => {
                    language.activate();
                    let reply = errand(&mut self.desk);
                    self.deliver(reply);
                    done.send(()).ok();
                }
                Ok(Chore::Remember(memory)) => unsaved = Some(memory),
                Ok(Chore::Discard(snapshot)) => drop(snapshot),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {
                    if let Some(memory) = unsaved.take() {
                        // Closing the window tries again.
                        self.desk.library().set_setting(Memory::KEY, &memory).ok();
                    }
                    if self.desk.is_behind().unwrap_or(false) {
                        self.deliver(Reply::quiet(Ok(())));
                        self.bell.unbounded_send(()).ok();
                    }
                    if Instant::now() > next_backup {
                        next_backup = Instant::now() + BACKUP_CHECK;
                        self.back_up_if_due();
                    }
                }
            }
        }
        if let Some(backup) = self.backup {
            backup.join().ok();
        }
    }

    fn deliver(&mut self, mut reply: Reply<M>) {
        if let Err(error) = self.desk.catch_up(None) {
            reply.report = Some(Err(error));
        }
        let snapshot = self.desk.snapshot().clone();

        // Or the window would build the indexes, as it drew.
        snapshot.cards.warm();
        self.outbox.send(Delivery { snapshot: Some(snapshot), reply }).ok();
    }

    /// On a thread of its own, so that no edit waits for it.
    fn back_up_if_due(&mut self) {
        let database = self.desk.library().path().to_owned();
        let is_idle = self.backup.as_ref().is_none_or(JoinHandle::is_finished);
        if !is_idle || !Backups::of(&database).is_due(Library::BACKUP_INTERVAL) {
            return;
        }
        let (outbox, bell) = (self.outbox.clone(), self.bell.clone());
        self.backup = Some(std::thread::spawn(move || {
            if let Err(error) = Library::open(&database).and_then(|library| library.back_up(None)) {
                let reply =
                    Reply::quiet(Err(msg!("store.backup-failed", why = error.text()).into()));
                outbox.send(Delivery { snapshot: None, reply }).ok();
                bell.unbounded_send(()).ok();
            }
        }));
    }
}
