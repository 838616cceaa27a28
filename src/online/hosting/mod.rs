//! The hosting computer's side: who is let in, what each may ask, and what each is sent.

mod consent;
mod door;
mod peer;
mod record;
mod refereed;
mod requests;
mod table;

use std::collections::{BTreeMap, VecDeque};

use consent::OpenQuestion;
use peer::Peer;
pub use record::{HostPlan, HostRecord, MOST_SEATS};
use record::{PlayRecord, Round};
use refereed::HostedMatch;
use table::HostedTable;

use super::fairness::{Deal, HOST, Proof, commitment};
use super::invitation::Invitations;
use super::protocol::{ChatLine, Commitment, FromHost, Room, RoomPlayer, Stage, ToHost};
use super::record::RecordWriter;
use crate::library::{Library, MatchId};
use crate::model::{Result, Text};
use crate::net::{ConnectionId, HostAddress, Listen, Relay};
use crate::referee::{Replay, Status};

/// The host's own person. Real connections count from 1.
pub const LOCAL: ConnectionId = ConnectionId(0);
const CHAT_KEPT: usize = 100;

type Peers = BTreeMap<ConnectionId, Peer>;

enum HostedPlay {
    /// The guest's deck or its nonce has not come.
    NotDealt,
    Match(Box<HostedMatch>),
    Table(Box<HostedTable>),
}

pub struct HostSession<'a> {
    library: &'a Library,
    record: HostRecord,
    is_record_saved: bool,
    is_result_saved: bool,
    writer: RecordWriter,
    play: HostedPlay,
    peers: Peers,
    question: Option<OpenQuestion>,
    questions_asked: u64,
    chat: VecDeque<ChatLine>,
    /// The digest of the round's secret and terms.
    commitment: Option<Commitment>,
}

impl<'a> HostSession<'a> {
    pub fn new(
        library: &'a Library,
        id: MatchId,
        record: HostRecord,
        steps: Vec<String>,
    ) -> Result<Self> {
        let mut session = Self {
            library,
            record,
            is_record_saved: true,
            is_result_saved: false,
            writer: RecordWriter::new(id, steps.clone()),
            play: HostedPlay::NotDealt,
            peers: Peers::new(),
            question: None,
            questions_asked: 0,
            chat: VecDeque::new(),
            commitment: None,
        };
        session.open_play(steps)?;
        session.add_peer(LOCAL, Some(0), String::new())?;
        Ok(session)
    }

    /// Sets the game up from the record, as far as that goes.
    fn open_play(&mut self, steps: Vec<String>) -> Result<()> {
        self.play = match &self.record.play {
            PlayRecord::Table { seed } => HostedPlay::Table(
                HostedTable::new(*seed, steps, self.library.catalogue(&self.record.game)?)?.into(),
            ),
            PlayRecord::Refereed(round) => {
                self.commitment = Some(Commitment {
                    round: round.number,
                    digest: commitment(round.secret, &round.terms),
                });
                match round.guest_deck.clone().zip(round.nonce) {
                    Some((guest_deck, nonce)) => {
                        let deal = Deal {
                            secret: round.secret,
                            terms: round.terms.clone(),
                            guest_deck,
                            nonce,
                        };
                        HostedPlay::Match(
                            HostedMatch::new(
                                deal,
                                &steps,
                                round.conceded,
                                [0, 1].map(|place| self.stops_always(place)),
                            )?
                            .into(),
                        )
                    }
                    None => HostedPlay::NotDealt,
                }
            }
        };
        Ok(())
    }

    /// A bot is always asked, so that its pauses tell nothing.
    fn stops_always(&self, place: usize) -> bool {
        self.record.places[place]
            .profile
            .as_ref()
            .is_some_and(|profile| profile.stops_always || profile.bot.is_some())
    }

    fn round(&self) -> Option<&Round> {
        if let PlayRecord::Refereed(round) = &self.record.play { Some(round) } else { None }
    }

    fn edit_record(&mut self) -> &mut HostRecord {
        self.is_record_saved = false;
        &mut self.record
    }

    fn edit_round(&mut self) -> Option<&mut Round> {
        if let PlayRecord::Refereed(round) = &mut self.edit_record().play {
            Some(round)
        } else {
            None
        }
    }

    /// Keeps the way of listening that gives this address again.
    pub fn listening(&mut self, address: HostAddress, listen: Listen) -> Invitations {
        let record = self.edit_record();
        record.listen = listen;
        record.relay = address.relay.clone().map(Relay::At);
        record.invitations(address)
    }

    pub fn receive(&mut self, from: ConnectionId, request: ToHost) {
        if let Err(error) = self.carry_out(from, request)
            && let Some(peer) = self.peers.get_mut(&from)
        {
            peer.outbox.push(FromHost::Refused(error.text()));
        }
    }

    fn say(&mut self, from: Option<Text>, words: Text) {
        let line = ChatLine { from, words };
        for peer in self.peers.values_mut() {
            peer.outbox.push(FromHost::Chat(line.clone()));
        }
        self.chat.push_back(line);
        if self.chat.len() > CHAT_KEPT {
            self.chat.pop_front();
        }
    }

    /// The game's replay, once it is over.
    pub fn finished_replay(&self) -> Option<Replay> {
        match &self.play {
            HostedPlay::Match(hosted) if hosted.is_over() => Some(hosted.host.game().replay()),
            _ => None,
        }
    }

    fn save(&mut self) -> Result<()> {
        let header =
            (!std::mem::replace(&mut self.is_record_saved, true)).then(|| self.record.header());
        let id = self.round().map(|round| round.id);
        match &mut self.play {
            HostedPlay::NotDealt => self.writer.write(self.library, header, &[], None),
            HostedPlay::Table(table) => {
                table.follow_actions();
                self.writer.write(self.library, header, &table.steps, None)
            }
            HostedPlay::Match(hosted) => {
                let game = hosted.host.game();
                let ending = match (game.status(), id) {
                    (Status::Over(outcome), Some(id))
                        if !std::mem::replace(&mut self.is_result_saved, true) =>
                    {
                        Some((id, game.replay(), outcome))
                    }
                    _ => None,
                };
                let result =
                    ending.as_ref().map(|(id, replay, outcome)| (*id, replay, *outcome, HOST));
                self.writer.write(self.library, header, &game.moves(), result)
            }
        }
    }

    /// Stores what has changed, and only then gives what is to be sent of it.
    pub fn take_messages(&mut self) -> Result<Vec<(ConnectionId, FromHost)>> {
        self.drop_stale_question();
        self.save()?;
        let rooms: Vec<_> = self.peers.values().map(|peer| self.room(peer.place)).collect();
        for (peer, room) in self.peers.values_mut().zip(rooms) {
            if peer.room.replace(room.clone()).as_ref() != Some(&room) {
                peer.outbox.push(FromHost::Room(room.into()));
            }
        }
        match &mut self.play {
            HostedPlay::NotDealt => {}
            HostedPlay::Match(hosted) => hosted.send(&mut self.peers),
            HostedPlay::Table(table) => table.send(&mut self.peers, &self.record.places),
        }
        self.send_endings();
        let outboxes = self.peers.iter_mut().map(|(&id, peer)| {
            std::mem::take(&mut peer.outbox).into_iter().map(move |message| (id, message))
        });
        let mut messages: Vec<_> = outboxes.flatten().collect();
        for (_, message) in &mut messages {
            let game = match message {
                FromHost::Table(game) => &mut **game,
                FromHost::Match(info) => &mut info.game,
                _ => continue,
            };
            // A refereed game goes on though its cards have been deleted from the library.
            if let Ok(cards) = self.library.catalogue(&self.record.game) {
                cards.declare_kinds(game);
            }
        }
        Ok(messages)
    }

    fn send_endings(&mut self) {
        let (HostedPlay::Match(hosted), PlayRecord::Refereed(round)) =
            (&self.play, &self.record.play)
        else {
            return;
        };
        let game = hosted.host.game();
        let Status::Over(outcome) = game.status() else { return };
        for peer in self.peers.values_mut() {
            if !std::mem::replace(&mut peer.sent.has_ending, true) {
                let proof = || {
                    Proof {
                        round: round.number,
                        deal: hosted.deal.clone(),
                        moves: game.moves(),
                        conceded: round.conceded,
                    }
                    .into()
                };
                peer.outbox.push(FromHost::Over {
                    outcome,
                    moves: game.moves_made(),
                    proof: (peer.place == Some(1)).then(proof),
                });
            }
            if (round.is_stored_by_guest || peer.place.is_none())
                && !std::mem::replace(&mut peer.sent.is_settled, true)
            {
                peer.outbox.push(FromHost::Settled);
            }
        }
    }

    fn room(&self, you: Option<usize>) -> Room {
        let player = |(at, place): (usize, &record::Place)| RoomPlayer {
            profile: place.profile.clone(),
            is_connected: self.peers.values().any(|peer| peer.place == Some(at)),
        };
        let stage = match (&self.play, you, self.round()) {
            (HostedPlay::Table(_), Some(you), _) if self.record.places[you].seat.is_none() => {
                Stage::NeedsDeck
            }
            (HostedPlay::Match(_) | HostedPlay::Table(_), ..) => Stage::Playing,
            (_, Some(1), Some(Round { guest_deck: Some(deck), differences, .. })) => {
                Stage::NeedsNonce { deck: deck.digest(), differences: differences.clone() }
            }
            (_, Some(1), _) => Stage::NeedsDeck,
            _ => Stage::Waiting,
        };
        Room {
            players: self.record.places.iter().enumerate().map(player).collect(),
            you,
            spectators: self
                .peers
                .values()
                .filter(|peer| peer.place.is_none())
                .map(|peer| peer.name.clone())
                .collect(),
            stage,
            commitment: self.commitment.clone().filter(|_| you == Some(1)),
            question: self.question.as_ref().map(|question| question.shown.clone()),
            has_hints: self.round().is_some_and(|round| round.has_hints),
        }
    }
}
