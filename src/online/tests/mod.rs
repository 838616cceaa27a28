//! A host and its guests in one thread. Each message goes through its bytes, but over no network.

mod consent;
mod fairness;
mod games;
mod invitations;
mod secrecy;
pub mod untrusted;

use std::collections::VecDeque;

use tempfile::TempDir;

use super::client::{Client, ClientOutput};
use super::guest::GuestSession;
use super::hosting::{HostSession, LOCAL};
use super::record::OnlineRecord;
use super::wire::{LONGEST_FROM_HOST, LONGEST_TO_HOST, decode, encode};
use super::{
    Ending, FromHost, HostPlan, Invitation, Invitations, JoinPlan, MatchPosition, OnlineCommand,
    OnlineEvent, Profile, Room, TablePosition, ToHost,
};
use crate::library::tests::fresh;
use crate::library::{Library, MatchId};
use crate::model::{Dice, Result, Text};
use crate::net::{ConnectionId, HostAddress, Listen, PrivateKey};

const KANON: &str = "Clock Rows";
const SOCCER: &str = "Quarry Counter";

fn loopback() -> HostAddress {
    HostAddress {
        key: PrivateKey::fresh().public(),
        relay: None,
        sockets: vec![([127, 0, 0, 1], 4000).into()],
    }
}

fn computers<const N: usize>() -> [(TempDir, Library); N] {
    std::array::from_fn(|_| fresh())
}

fn stored_game(library: &Library, deck: &str, table: Option<usize>) -> MatchId {
    let plan = HostPlan {
        deck: deck.into(),
        table,
        profile: Profile::default(),
        listen: Listen::default(),
        relay: None,
        lends_decks: true,
    };
    plan.store(library).unwrap()
}

fn open_host(library: &Library, id: MatchId) -> HostSession<'_> {
    let Ok((OnlineRecord::Host(record), steps)) = OnlineRecord::load(library, id) else {
        panic!("no hosted game")
    };
    HostSession::new(library, id, record, steps).unwrap()
}

/// What one person's front end has been told.
#[derive(Default)]
struct Screen {
    room: Option<Room>,
    position: Option<MatchPosition>,
    table: Option<TablePosition>,
    chat: Vec<String>,
    refusals: Vec<Text>,
    ending: Option<Ending>,
}

impl Screen {
    /// Gives the replies that go with the events.
    fn follow(&mut self, output: ClientOutput) -> Vec<ToHost> {
        for event in output.events {
            match event {
                OnlineEvent::Message(FromHost::Room(room)) => self.room = Some(*room),
                OnlineEvent::Message(FromHost::Match(_)) => self.ending = None,
                OnlineEvent::Message(FromHost::Position(position)) => {
                    self.position = Some(*position);
                }
                OnlineEvent::Message(FromHost::TablePosition(position)) => {
                    self.table = Some(*position);
                }
                OnlineEvent::Message(FromHost::Chat(line)) => {
                    self.chat.push(Text::from(&line).to_string());
                }
                OnlineEvent::Message(FromHost::Refused(why) | FromHost::DeckRefused(why)) => {
                    self.refusals.push(why);
                }
                OnlineEvent::Ended(ending) => self.ending = Some(ending),
                _ => {}
            }
        }
        output.replies
    }
}

struct Guest<'a> {
    library: &'a Library,
    invitation: Invitation,
    connection: ConnectionId,
    session: GuestSession<'a>,
}

/// Person 0 is the host, and the others are numbered as they joined.
struct Party<'a> {
    library: &'a Library,
    id: MatchId,
    host: HostSession<'a>,
    client: Client,
    invitations: Invitations,
    guests: Vec<Guest<'a>>,
    screens: Vec<Screen>,
    connections: u64,
    /// Changes what the guests are sent, as a dishonest host would.
    tamper: Box<dyn FnMut(&mut FromHost)>,
}

impl<'a> Party<'a> {
    fn hosting(library: &'a Library, deck: &str, table: Option<usize>) -> Self {
        let id = stored_game(library, deck, table);
        let mut host = open_host(library, id);
        let invitations = host.listening(loopback(), Listen::default());
        Self {
            library,
            id,
            host,
            client: Client::default(),
            invitations,
            guests: Vec::new(),
            screens: vec![Screen::default()],
            connections: 0,
            tamper: Box::new(|_| {}),
        }
    }

    /// A refereed game, in which the guest has borrowed the host's deck.
    fn dealt(host: &'a Library, guest: &'a Library, deck: &str) -> Self {
        let mut party = Self::hosting(host, deck, None);
        party.seats(guest, deck);
        party
    }

    /// The next guest takes the next seat.
    fn seats(&mut self, library: &'a Library, deck: &str) {
        let person =
            self.joins(library, self.invitations.seats[self.guests.len()].clone()).unwrap();
        self.asks(person, OnlineCommand::Starter(deck.into())).unwrap();
    }

    fn connect(&mut self, library: &'a Library, invitation: Invitation) -> Result<Guest<'a>> {
        let id =
            JoinPlan { invitation: invitation.clone(), profile: Profile::default(), listen: None }
                .store(library)?;
        let (OnlineRecord::Guest(record), steps) = OnlineRecord::load(library, id)? else {
            panic!("no joined game")
        };
        let key = record.network().0.public();
        let mut session = GuestSession::new(library, id, record, steps)?;
        let ToHost::Hello { secret, role, profile } = session.hello() else {
            panic!("no greeting")
        };
        self.connections += 1;
        let connection = ConnectionId(self.connections);
        self.host.admit(connection, key, secret, role, profile)?;
        Ok(Guest { library, invitation, connection, session })
    }

    fn joins(&mut self, library: &'a Library, invitation: Invitation) -> Result<usize> {
        let guest = self.connect(library, invitation)?;
        self.guests.push(guest);
        self.screens.push(Screen::default());
        self.deliver().map(|()| self.guests.len())
    }

    /// That person's program is killed and started again, so that only what it stored is left.
    fn restarts(&mut self, person: usize) -> Result<()> {
        let mut cut_off = person.saturating_sub(1)..person;
        if person == 0 {
            (self.host, self.client) = (open_host(self.library, self.id), Client::default());
            cut_off = 0..self.guests.len();
        }
        for at in cut_off {
            self.guests[at] =
                self.connect(self.guests[at].library, self.guests[at].invitation.clone())?;
        }
        self.deliver()
    }

    fn post(&mut self, person: usize, command: OnlineCommand) -> Result<()> {
        match (person.checked_sub(1), command) {
            (None, OnlineCommand::Send(request)) => self.host.receive(LOCAL, *request),
            (None, _) => panic!("only a guest asks that"),
            (Some(at), command) => {
                let guest = &mut self.guests[at];
                if let Some(request) = guest.session.command(command)? {
                    self.host
                        .receive(guest.connection, decode(&encode(&request), LONGEST_TO_HOST)?);
                }
            }
        }
        Ok(())
    }

    /// Passes messages until nobody has more to say.
    fn deliver(&mut self) -> Result<()> {
        let mut replies = VecDeque::new();
        loop {
            for (to, mut message) in self.host.take_messages()? {
                let (person, output) =
                    match self.guests.iter().position(|guest| guest.connection == to) {
                        None => (0, self.client.receive(message)?),
                        Some(at) => {
                            (self.tamper)(&mut message);
                            (
                                at + 1,
                                self.guests[at]
                                    .session
                                    .receive(decode(&encode(&message), LONGEST_FROM_HOST)?)?,
                            )
                        }
                    };
                replies.extend(
                    self.screens[person].follow(output).into_iter().map(|reply| (person, reply)),
                );
            }
            let Some((person, reply)) = replies.pop_front() else { return Ok(()) };
            self.post(person, OnlineCommand::Send(Box::new(reply)))?;
        }
    }

    fn asks(&mut self, person: usize, command: OnlineCommand) -> Result<()> {
        self.post(person, command).and_then(|()| self.deliver())
    }

    fn sends(&mut self, person: usize, request: ToHost) {
        self.asks(person, OnlineCommand::Send(Box::new(request))).unwrap();
    }

    fn position(&self, person: usize) -> &MatchPosition {
        self.screens[person].position.as_ref().unwrap()
    }

    fn room(&self, person: usize) -> &Room {
        self.screens[person].room.as_ref().unwrap()
    }

    fn last_refusal(&mut self, person: usize) -> Option<String> {
        self.screens[person].refusals.pop().and_then(|why| why.key().map(String::from))
    }

    /// Who can do something, and one such thing. None once the game is over.
    fn any_step(&self, dice: &mut Dice) -> Option<(usize, ToHost)> {
        (0..2).filter(|_| self.host.finished_replay().is_none()).find_map(|person| {
            let MatchPosition { number, view, .. } = self.position(person);
            match (&view.pause[..], view.offers.len()) {
                ([], 0) => None,
                ([], offers) => {
                    Some((person, ToHost::Move { position: *number, offer: dice.below(offers) }))
                }
                _ => Some((person, ToHost::Continue)),
            }
        })
    }

    fn plays(&mut self, steps: usize, dice: &mut Dice) {
        for _ in 0..steps {
            let Some((person, request)) = self.any_step(dice) else { return };
            self.sends(person, request);
        }
    }

    /// What the guest's check found wrong with the finished game.
    fn fault(&self) -> Option<String> {
        let verdict = self.screens[1].ending.as_ref().unwrap().verdict.clone().unwrap();
        verdict.err().map(|fault| fault.text().key().unwrap().into())
    }
}

fn key_of<T>(result: Result<T>) -> Option<String> {
    result.err().and_then(|error| error.text().key().map(String::from))
}
