//! A free table that is being hosted.

use std::sync::Arc;

use super::Peers;
use super::peer::{Peer, Shown};
use super::record::Place;
use crate::host::{ScreenUse, TableHost, TableIntent, TableRequest, TableSeatView, TableUpdate};
use crate::model::{Catalogue, Game, Result, Text, bail};
use crate::online::protocol::{FromHost, TablePosition};
use crate::online::record::{from_json, to_json};
use crate::table::{Playtest, SeatId, TableAction};

/// With this, no player can fill the host's disk.
const MOST_ACTIONS: usize = 20_000;
const LONGEST_ACTION: usize = 8_000;

pub struct HostedTable {
    pub host: TableHost,
    cards: Arc<Catalogue>,
    /// Each action that stands, as JSON.
    pub steps: Vec<String>,
    seats: [Shown<Text, TableSeatView>; SeatId::MOST],
    spectators: Shown<Text, TableSeatView>,
}

impl HostedTable {
    pub fn new(seed: u64, steps: Vec<String>, cards: Arc<Catalogue>) -> Result<Self> {
        let playtest = Playtest::of_actions(
            seed,
            steps.iter().map(|step| from_json(step)).collect::<Result<_>>()?,
        )?;
        let host = TableHost::new(playtest, Arc::clone(&cards), ScreenUse::Separate);
        Ok(Self { host, cards, steps, seats: Default::default(), spectators: Shown::default() })
    }

    /// The seats that must agree to an action. It is refused if it is too much for the table.
    pub fn needs_consent_of(
        &self,
        seat: SeatId,
        action: &TableAction,
        is_stale: bool,
    ) -> Result<Vec<SeatId>> {
        let table = self.host.playtest().table();
        if matches!(action, TableAction::Sit(_)) {
            bail!("table.not-now");
        }
        let meant = table.with_true_ids(action.clone(), seat);
        if is_stale && !table.names_only_seen_cards(action, seat) {
            bail!("online.table-has-changed");
        }
        let after = table.try_action(seat, &meant)?;
        if self.steps.len() >= MOST_ACTIONS
            || to_json(action).len() > LONGEST_ACTION
            || !after.is_small_enough()
        {
            bail!("online.table-too-large");
        }
        Ok(match action {
            TableAction::DealAgain => table.seats().filter(|&other| other != seat).collect(),
            _ => after.owners_seen_since(table, seat),
        })
    }

    /// Whether the last action has shown anybody something. It fails if that cannot be taken back.
    pub fn last_action_revealed(&self) -> Result<bool> {
        let mut before = self.host.playtest().clone();
        if let Some((_, TableAction::Sit(_))) = before.actions().last() {
            bail!("playtest.nothing-done");
        }
        before.take_back()?;
        Ok(self.host.playtest().table().has_revealed_since(before.table()))
    }

    pub fn request(&mut self, seat: SeatId, intent: TableIntent) {
        self.host.handle(TableRequest { seat, intent });
    }

    /// Must follow each change. No change both takes an action back and adds one.
    pub fn follow_actions(&mut self) {
        let actions = self.host.playtest().actions();
        self.steps.truncate(actions.len());
        self.steps.extend(actions[self.steps.len()..].iter().map(to_json));
    }

    /// Takes the host's updates, and gives each peer what it has not been sent.
    pub fn send(&mut self, peers: &mut Peers, places: &[Place]) {
        let seat_of = |peer: &Peer| places[peer.place?].seat;
        for seat in self.host.playtest().table().seats() {
            for update in self.host.take_updates(seat) {
                let mut audience = peers.values_mut().filter(|peer| seat_of(peer) == Some(seat));
                let shown = &mut self.seats[seat.index()];
                match update {
                    TableUpdate::Position { log, view }
                        if log.new.is_empty()
                            && log.kept == shown.log.len()
                            && shown.view.as_ref() == Some(&view) => {}
                    TableUpdate::Position { log, view } => {
                        shown.update(log.kept, &log.new, *view, audience);
                    }
                    TableUpdate::Refused(reason) if let Some(peer) = audience.next() => {
                        peer.outbox.push(FromHost::Refused(reason));
                    }
                    TableUpdate::Refused(_) | TableUpdate::HandOver { .. } => {}
                }
            }
        }
        let log = self.host.playtest().spectators_log();
        if peers.values().any(|peer| peer.place.is_none()) && log != self.spectators.log {
            let kept =
                self.spectators.log.iter().zip(log).take_while(|(old, new)| old == new).count();
            let audience = peers.values_mut().filter(|peer| peer.place.is_none());
            self.spectators.update(kept, &log[kept..], self.host.view_of_spectator(), audience);
        }
        for peer in peers.values_mut() {
            match (peer.place, seat_of(peer)) {
                (None, _) => self.send_position(&self.spectators, peer),
                (_, Some(seat)) => self.send_position(&self.seats[seat.index()], peer),
                (Some(_), None) => {}
            }
        }
    }

    fn send_position(&self, shown: &Shown<Text, TableSeatView>, peer: &mut Peer) {
        let sent = &mut peer.sent;
        if !std::mem::replace(&mut sent.has_begun, true) {
            peer.outbox.push(FromHost::Table(Game::clone(&self.cards.game).for_a_seat().into()));
        }
        let Some((view, log)) = shown.unsent(sent) else { return };
        let references = view.table.references().chain(&view.own_cards);
        let new = references.filter(|&reference| sent.references.insert(reference.clone()));
        let cards: Vec<_> = new
            .filter_map(|reference| Some(self.cards.card(self.cards.resolve(reference)?.row)))
            .collect();
        sent.cards.extend_from_slice(&cards);
        peer.outbox.push(FromHost::TablePosition(
            TablePosition { number: sent.positions, cards, log, view: view.clone() }.into(),
        ));
    }
}
