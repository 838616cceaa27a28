//! Somebody who is connected to the host, and what they have been sent.

use std::collections::BTreeSet;

use crate::host::LogUpdate;
use crate::model::{Card, CardRef};
use crate::online::numbering::Numbering;
use crate::online::protocol::{FromHost, PictureOf, Room};

pub struct Peer {
    /// None for a spectator.
    pub place: Option<usize>,
    pub name: String,
    pub room: Option<Room>,
    pub sent: SentGame,
    pub outbox: Vec<FromHost>,
}

/// It starts afresh with each connection and each rematch.
#[derive(Default)]
pub struct SentGame {
    pub has_begun: bool,
    pub positions: u64,
    /// That of the latest position, as the game counts them.
    pub version: u64,
    pub lines: usize,
    pub cards: Vec<Card>,
    /// At a free table, the references of those cards.
    pub references: BTreeSet<CardRef>,
    pub numbering: Numbering,
    pub pictures: BTreeSet<PictureOf>,
    /// The position for which a hint has been worked out.
    pub hinted: u64,
    pub has_ending: bool,
    pub is_settled: bool,
}

impl Peer {
    pub fn new(place: Option<usize>, name: String) -> Self {
        Self { place, name, room: None, sent: SentGame::default(), outbox: Vec::new() }
    }
}

/// What one seat is to be shown, kept for when its person connects again.
pub struct Shown<L, V> {
    pub log: Vec<L>,
    pub view: Option<V>,
    /// It rises with each new view.
    pub version: u64,
}

impl<L, V> Default for Shown<L, V> {
    fn default() -> Self {
        Self { log: Vec::new(), view: None, version: 0 }
    }
}

impl<L: Clone, V> Shown<L, V> {
    /// `audience` is those who have been sent this log.
    pub fn update<'a>(
        &mut self,
        kept: usize,
        new: &[L],
        view: V,
        audience: impl Iterator<Item = &'a mut Peer>,
    ) {
        self.log.truncate(kept);
        self.log.extend_from_slice(new);
        self.view = Some(view);
        self.version += 1;
        for peer in audience {
            peer.sent.lines = peer.sent.lines.min(kept);
        }
    }

    /// The view and the lines that have not been sent, which now count as sent.
    pub fn unsent(&self, sent: &mut SentGame) -> Option<(&V, LogUpdate<L>)> {
        let view = self.view.as_ref().filter(|_| sent.version != self.version)?;
        let kept = std::mem::replace(&mut sent.lines, self.log.len());
        sent.version = self.version;
        sent.positions += 1;
        Some((view, LogUpdate { kept, new: self.log[kept..].to_vec() }))
    }
}
