//! A refereed game that is being hosted.

use super::Peers;
use super::peer::{Peer, Shown};
use crate::host::{
    Hint, Intent, LogLine, MatchHost, MatchInfo, MatchOptions, RatedMove, Request, ScreenUse,
    SeatView, Update,
};
use crate::model::{Result, Text, error};
use crate::online::fairness::Deal;
use crate::online::protocol::{FromHost, MatchPosition};
use crate::referee::{Player, Seat, Status};

pub fn seat_of(place: usize) -> Seat {
    Seat::BOTH[place.min(1)]
}

pub struct HostedMatch {
    pub host: MatchHost,
    pub deal: Deal,
    seats: [Shown<LogLine, SeatView>; 2],
    /// How many moves had been made at each seat's view.
    moves_shown: [usize; 2],
    spectators: Shown<LogLine, SeatView>,
    spectators_at_rest: Option<SeatView>,
}

impl HostedMatch {
    pub fn new(
        deal: Deal,
        moves: &[String],
        conceded: Option<Seat>,
        stops_always: [bool; 2],
    ) -> Result<Self> {
        let mut game = deal.play(moves, conceded)?;
        // The other seat is shown nothing while a move is half made, and may have to wait for days.
        if game.is_midway() {
            game.cancel();
        }
        let host = MatchHost::new(
            game,
            MatchOptions {
                screen_use: ScreenUse::Separate,
                stops_always,
                ..MatchOptions::default()
            },
        );
        Ok(Self {
            host,
            deal,
            seats: Default::default(),
            moves_shown: [0; 2],
            spectators: Shown::default(),
            spectators_at_rest: None,
        })
    }

    pub fn is_over(&self) -> bool {
        matches!(self.host.game().status(), Status::Over(_))
    }

    pub fn request(&mut self, seat: Seat, intent: Intent) {
        self.host.handle(Request { seat, intent });
    }

    /// A hint for a person, or a bot's move.
    pub fn hint(&self, seat: Seat, bot: Option<Player>) -> Result<Hint> {
        let hint = match bot {
            None => self.host.hint(seat).and_then(|hint| hint()),
            Some(bot) => self.host.advice(seat, bot).map(|advice| Hint {
                best: RatedMove { notation: advice.choose(), label: "".into(), prospects: 0.0 },
                runners_up: Vec::new(),
            }),
        };
        hint.ok_or_else(|| error!("table.not-now"))
    }

    /// Takes the host's updates, and gives each peer what it has not been sent.
    pub fn send(&mut self, peers: &mut Peers) {
        for seat in Seat::BOTH {
            for update in self.host.take_updates(seat) {
                self.take_update(seat, update, peers);
            }
        }
        if peers.values().any(|peer| peer.place.is_none()) && !self.host.game().is_midway() {
            self.update_spectators(peers);
        }
        for peer in peers.values_mut() {
            self.send_position(peer);
        }
    }

    fn take_update(&mut self, seat: Seat, update: Update, peers: &mut Peers) {
        let mut audience = peers.values_mut().filter(|peer| peer.place.map(seat_of) == Some(seat));
        match update {
            Update::Position { log, view } => {
                let moves = self.host.game().moves_made();
                let shown = &mut self.seats[seat];
                // What the other seat does in the meantime must not spoil a move that is on its way.
                let is_unchanged = std::mem::replace(&mut self.moves_shown[seat], moves) == moves
                    && (log.kept, log.new.len()) == (shown.log.len(), 0)
                    && shown.view.as_ref().is_some_and(|last| {
                        (last.status, &last.offers, &last.pause)
                            == (view.status, &view.offers, &view.pause)
                    });
                if !is_unchanged {
                    shown.update(log.kept, &log.new, *view, audience);
                }
            }
            Update::Refused(mut reason) => {
                if let Some(peer) = audience.next() {
                    // A refusal may name a card that its reader has not been sent.
                    plain_cards(&mut reason);
                    peer.outbox.push(FromHost::Refused(reason));
                }
            }
            Update::HandOver(_) => {}
        }
    }

    fn update_spectators(&mut self, peers: &mut Peers) {
        let game = self.host.game();
        let shown = &mut self.spectators;
        let kept = shown
            .log
            .iter()
            .zip(game.log())
            .take_while(|(line, entry)| line.text == entry.text)
            .count();
        let new: Vec<_> = game.log()[kept..].iter().map(LogLine::from).collect();
        // As it looks once its news is old, which is no reason to send it again.
        let at_rest = game.view_of_spectator(game.log().len());
        if !new.is_empty()
            || kept < shown.log.len()
            || self.spectators_at_rest.as_ref() != Some(&at_rest)
        {
            let view = game.view_of_spectator(if kept == 0 { game.log().len() } else { kept });
            shown.update(kept, &new, view, peers.values_mut().filter(|peer| peer.place.is_none()));
            self.spectators_at_rest = Some(at_rest);
        }
    }

    fn send_position(&self, peer: &mut Peer) {
        let game = self.host.game();
        let seat = peer.place.map(seat_of);
        let sent = &mut peer.sent;
        if !std::mem::replace(&mut sent.has_begun, true) {
            // These two would list the other's deck.
            peer.outbox.push(FromHost::Match(
                MatchInfo { cards: Vec::new(), warning: None, ..game.info() }.into(),
            ));
        }
        let Some((view, mut log)) =
            seat.map_or(&self.spectators, |seat| &self.seats[seat]).unsent(sent)
        else {
            return;
        };
        let mut view = view.clone();
        sent.numbering.renumber_view(&mut view);
        sent.numbering.renumber(&mut log.new);
        let new = sent.numbering.cards()[sent.cards.len()..].iter();
        let cards: Vec<_> =
            new.map(|card| game.cards().get(card.index()).cloned().unwrap_or_default()).collect();
        sent.cards.extend_from_slice(&cards);
        let own_moves = seat.map_or(0, |seat| game.moves_by(seat));
        peer.outbox.push(FromHost::Position(
            MatchPosition { number: sent.positions, own_moves, cards, log, view }.into(),
        ));
    }
}

/// Its cards become mere names.
fn plain_cards(text: &mut Text) {
    for leaf in text.leaves() {
        if let Text::Card { name, .. } = leaf {
            *leaf = Text::Label(std::mem::take(name));
        }
    }
}
