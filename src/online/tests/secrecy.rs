//! What is sent to a guest or a spectator does not depend on the host's hidden cards.

use serde_json::Value;

use super::{KANON, SOCCER, computers, loopback, stored_game};
use crate::library::tests::import_example;
use crate::library::{Library, MatchId};
use crate::model::Dice;
use crate::net::{ConnectionId, Listen, PrivateKey};
use crate::online::decks::DeckChoice;
use crate::online::hosting::{HostSession, LOCAL};
use crate::online::protocol::Secret;
use crate::online::record::OnlineRecord;
use crate::online::wire::encode;
use crate::online::{FromHost, MatchPosition, Profile, ToHost};

const PLAYERS: [ConnectionId; 2] = [LOCAL, ConnectionId(1)];
const SPECTATOR: ConnectionId = ConnectionId(2);

/// One of two games that differ only in the host's deck.
struct Twin<'a> {
    host: HostSession<'a>,
    positions: [Option<MatchPosition>; 2],
}

/// What one request caused to be sent to other computers.
#[derive(PartialEq, Default)]
struct Sent {
    frames: Vec<Vec<u8>>,
    /// The part of that which the referee told everybody.
    news: Vec<String>,
}

fn secret(seed: u8) -> Secret {
    serde_json::from_value(vec![seed; 16].into()).unwrap()
}

/// The largest section is in another order, and has one card in place of another.
fn change_deck(terms: &str) -> String {
    let mut terms: Value = serde_json::from_str(terms).unwrap();
    let sections = terms["deck"]["sections"].as_array_mut().unwrap().iter_mut();
    let lines = sections
        .map(|section| section[1].as_array_mut().unwrap())
        .max_by_key(|lines| lines.len())
        .unwrap();
    lines[0][0] = lines[1][0].clone();
    lines.reverse();
    terms.to_string()
}

impl<'a> Twin<'a> {
    fn new(library: &'a Library, id: MatchId, deck: &str, seed: u8, is_changed: bool) -> Self {
        let mut record: Value =
            serde_json::from_str(&library.play().online_game(id).unwrap().0).unwrap();
        let round = &mut record["Host"]["play"]["Refereed"];
        round["secret"] = serde_json::to_value(secret(seed)).unwrap();
        if is_changed {
            round["terms"] = change_deck(round["terms"].as_str().unwrap()).into();
        }
        let Ok(OnlineRecord::Host(record)) = serde_json::from_value(record) else {
            panic!("no hosted game")
        };

        let mut host = HostSession::new(library, MatchId::fresh(), record, Vec::new()).unwrap();
        let invitations = host.listening(loopback(), Listen::default());
        for (id, invitation) in
            [(PLAYERS[1], &invitations.seats[0]), (SPECTATOR, &invitations.spectators)]
        {
            let profile = Profile { stops_always: true, ..Profile::default() };
            host.admit(
                id,
                PrivateKey::fresh().public(),
                invitation.secret,
                invitation.role,
                profile,
            )
            .unwrap();
        }
        host.receive(LOCAL, ToHost::StopsAlways(true));
        host.receive(PLAYERS[1], ToHost::Deck(DeckChoice::Starter(deck.into()).into()));
        Self { host, positions: [None, None] }
    }

    fn send(&mut self, person: usize, request: ToHost) -> Sent {
        self.host.receive(PLAYERS[person], request);
        let mut sent = Sent::default();
        for (to, mut message) in self.host.take_messages().unwrap() {
            match (&mut message, PLAYERS.iter().position(|&player| player == to)) {
                (FromHost::Room(room), _) => room.commitment = None,
                (FromHost::Position(position), Some(person)) => {
                    self.positions[person] = Some((**position).clone());
                }
                (FromHost::Position(position), None) => {
                    sent.news.extend(position.log.new.iter().map(|line| line.text.to_string()));
                }
                (FromHost::Over { .. }, _) => continue,
                _ => {}
            }
            sent.frames.extend((to != LOCAL).then(|| encode(&message)));
        }
        sent
    }

    fn position(&self, person: usize) -> &MatchPosition {
        self.positions[person].as_ref().unwrap()
    }
}

/// A thing that can be done in both games: who does it, and the request in each.
fn common_step(twins: &[Twin; 2], dice: &mut Dice) -> Option<(usize, [ToHost; 2])> {
    (0..2).find_map(|person| {
        let [one, other] = twins.each_ref().map(|twin| twin.position(person));
        if !one.view.pause.is_empty() {
            return Some((person, [ToHost::Continue, ToHost::Continue]));
        }
        let choices = |shown: &MatchPosition| {
            let labels =
                Vec::from_iter(shown.view.offers.iter().map(|offer| offer.label.to_string()));
            // Two copies of a card in play have moves of the same name.
            let with_copy = |(at, label): (usize, &String)| {
                (label.clone(), labels[..at].iter().filter(|&earlier| earlier == label).count())
            };
            Vec::from_iter(labels.iter().enumerate().map(with_copy))
        };
        let others = choices(other);
        let common: Vec<_> = choices(one)
            .iter()
            .enumerate()
            .filter_map(|(at, choice)| Some([at, others.iter().position(|other| other == choice)?]))
            .collect();
        let [first, second] = *common.get(dice.below(common.len().max(1)))?;
        Some((
            person,
            [
                ToHost::Move { position: one.number, offer: first },
                ToHost::Move { position: other.number, offer: second },
            ],
        ))
    })
}

/// Each pair of games is followed until the referee reveals a card in which they differ.
fn require_the_same_bytes(library: &Library, deck: &str) {
    const FRAMES: usize = 200;
    let id = stored_game(library, deck, None);
    let mut compared = 0;
    for seed in 0..50 {
        let mut twins =
            [false, true].map(|is_changed| Twin::new(library, id, deck, seed, is_changed));
        let mut dice = Dice::new(seed.into());
        let ready = ToHost::Ready { round: 1, nonce: secret(seed) };
        let mut step = Some((1, [ready.clone(), ready]));
        while let Some((person, [first, second])) = step {
            let (one, other) = (twins[0].send(person, first), twins[1].send(person, second));
            if one.news != other.news {
                break;
            }
            for (one, other) in one.frames.iter().zip(&other.frames) {
                let json =
                    |frame: &[u8]| String::from_utf8(zstd::decode_all(frame).unwrap()).unwrap();
                assert!(one == other, "seed {seed}:\n{}\n{}", json(one), json(other));
            }
            assert_eq!(one.frames.len(), other.frames.len(), "seed {seed}");
            compared += one.frames.len();
            if compared >= FRAMES {
                assert_ne!(twins[0].position(0).view.picture, twins[1].position(0).view.picture);
                return;
            }
            step = common_step(&twins, &mut dice);
        }
    }
    panic!("only {compared} frames were compared");
}

#[test]
fn nothing_that_is_sent_in_kanon_depends_on_hidden_cards() {
    let [(_folder, library)] = computers();
    require_the_same_bytes(&library, KANON);
}

#[test]
fn nothing_that_is_sent_in_soccer_depends_on_hidden_cards() {
    let [(_folder, library)] = computers();
    require_the_same_bytes(&library, SOCCER);
}

#[test]
fn nothing_that_is_sent_in_a_scripted_game_depends_on_hidden_cards() {
    let [(_folder, library)] = computers();
    import_example(&library, "rockpool");
    require_the_same_bytes(&library, "Low Tide");
}
