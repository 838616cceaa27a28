//! The photographs that wait to be read, one after another and off the window's thread.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use iced::Task;

use super::sheet::ReviewedPhoto;
use crate::exchange::photos_at;
use crate::gui::context::Context;
use crate::gui::worker::Job;
use crate::library::Recogniser;
use crate::model::{Result, tr};

/// What one piece of the work gives.
#[derive(Clone)]
pub enum ReadingStep {
    /// For this revision of the cards.
    Indexed(Arc<Recogniser>, i64),
    Listed(Vec<PathBuf>),
    Sheet(Box<ReviewedPhoto>),
}

impl std::fmt::Debug for ReadingStep {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        std::mem::discriminant(self).fmt(formatter)
    }
}

#[derive(Default)]
pub struct PhotoReading {
    waiting: VecDeque<PathBuf>,
    job: Option<Job>,
    is_indexing: bool,
    /// How many have been read since none was waiting.
    done: u64,
    known: Option<(Arc<Recogniser>, i64)>,
}

impl PhotoReading {
    pub fn recogniser(&self) -> Option<Arc<Recogniser>> {
        self.known.as_ref().map(|(known, _)| Arc::clone(known))
    }

    pub fn job(&self) -> Option<(&Job, String)> {
        let left = self.waiting.len() + 1;
        let doing = || {
            if self.is_indexing { tr!("photo.indexing") } else { tr!("photo.reading", n = left) }
        };
        self.job.as_ref().map(|job| (job, doing()))
    }

    pub fn cancel(&mut self) {
        *self = Self { known: self.known.take(), ..Self::default() };
    }

    pub fn take(&mut self, path: PathBuf, context: &Context) -> Task<Option<Result<ReadingStep>>> {
        self.waiting.push_back(path);
        if self.job.is_some() { Task::none() } else { self.go_on(context) }
    }

    /// Takes in what a job has given, and hands on a photograph or a failure.
    pub fn receive(&mut self, read: Result<ReadingStep>) -> Option<Result<ReviewedPhoto>> {
        match read {
            Ok(ReadingStep::Indexed(known, revision)) => self.known = Some((known, revision)),
            Ok(ReadingStep::Listed(paths)) => self.waiting.extend(paths),
            Ok(ReadingStep::Sheet(sheet)) => return Some(Ok(*sheet)),
            Err(error) => {
                // With no index, nothing can be read.
                if self.is_indexing {
                    self.waiting.clear();
                }
                return Some(Err(error));
            }
        }
        None
    }

    fn current(&self, context: &Context) -> Option<Arc<Recogniser>> {
        self.known
            .as_ref()
            .filter(|(_, at)| *at == context.revision.pictures())
            .and_then(|_| self.recogniser())
    }

    /// The task gives `None` as a cue to redraw.
    pub fn go_on(&mut self, context: &Context) -> Task<Option<Result<ReadingStep>>> {
        let game = context.game().to_owned();
        let revision = context.revision.pictures();
        let (job, task) = match (self.current(context), self.waiting.pop_front()) {
            (_, None) => {
                self.cancel();
                return Task::none();
            }
            (None, Some(path)) => {
                self.waiting.push_front(path);
                self.is_indexing = true;
                Job::start(&context.database, move |library, progress| {
                    Ok(ReadingStep::Indexed(
                        library.pictures().recogniser(&game, progress)?.into(),
                        revision,
                    ))
                })
            }
            (Some(known), Some(path)) => {
                let done = self.done;
                let left = self.waiting.len() as u64 + 1;
                self.is_indexing = false;
                self.done += 1;
                Job::start(&context.database, move |library, progress| {
                    progress.expect(done + left);
                    progress.advance(done)?;
                    if path.is_dir() {
                        return photos_at(&path).map(ReadingStep::Listed);
                    }
                    Ok(ReadingStep::Sheet(
                        ReviewedPhoto::read(library, &game, &path, &known)?.into(),
                    ))
                })
            }
        };
        self.job = Some(job);
        task
    }
}
