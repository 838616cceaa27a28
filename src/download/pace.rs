//! How soon each host may be asked again.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::model::{Error, Progress, Result};

/// A host that has failed to answer so many requests in a row is asked no more.
const MOST_SILENCES: u32 = 6;
/// How often a wait looks whether it has been cancelled.
const GLANCE: Duration = Duration::from_millis(50);

struct Host {
    next_request: Instant,
    interval: Duration,
    silences: u32,
    /// What every further request fails with.
    given_up: Option<Error>,
}

pub struct Pace {
    interval: Duration,
    hosts: Mutex<BTreeMap<String, Host>>,
}

impl Pace {
    /// With 0, there is no limit.
    pub fn new(requests_per_second: u32) -> Self {
        let interval = Duration::from_secs(1).checked_div(requests_per_second).unwrap_or_default();
        Self { interval, hosts: Mutex::default() }
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<String, Host>> {
        self.hosts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_host<T>(&self, name: &str, work: impl FnOnce(&mut Host) -> T) -> T {
        let new = || Host {
            next_request: Instant::now(),
            interval: self.interval,
            silences: 0,
            given_up: None,
        };
        work(self.lock().entry(name.into()).or_insert_with(new))
    }

    /// Every host that has been asked for anything.
    pub fn hosts(&self) -> Vec<String> {
        self.lock().keys().cloned().collect()
    }

    pub fn wait_for_turn(&self, name: &str, progress: &Progress) -> Result<()> {
        loop {
            progress.advance(0)?;
            let wait = self.with_host(name, |host| {
                let now = Instant::now();
                let wait = host.next_request.saturating_duration_since(now);
                if wait.is_zero() {
                    host.next_request = now + host.interval;
                }
                host.given_up.clone().map_or(Ok(wait), Err)
            })?;
            if wait.is_zero() {
                return Ok(());
            }
            std::thread::sleep(wait.min(GLANCE));
        }
    }

    /// The host has asked for a pause. After it, it is asked less often.
    pub fn pause(&self, name: &str, length: Duration) {
        self.with_host(name, |host| {
            host.next_request = host.next_request.max(Instant::now() + length);
            host.interval = self.interval * 2;
        });
    }

    pub fn give_up(&self, name: &str, why: &Error) {
        self.with_host(name, |host| host.given_up = Some(why.clone()));
    }

    pub fn note_answer(&self, name: &str) {
        self.with_host(name, |host| host.silences = 0);
    }

    pub fn note_silence(&self, name: &str, why: &Error) {
        let silences = self.with_host(name, |host| {
            host.silences += 1;
            host.silences
        });
        if silences >= MOST_SILENCES {
            self.give_up(name, why);
        }
    }
}
