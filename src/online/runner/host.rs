//! Passes frames between the network and a [`HostSession`], and messages to the host's own person.

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use super::{FrontEndLink, GREETING, RunnerInput, TO_SAY_HELLO};
use crate::model::{Result, bail};
use crate::net::{Connection, ConnectionId, NetEvent, PublicKey};
use crate::online::client::{Client, Ending, Link, OnlineCommand, OnlineEvent};
use crate::online::hosting::{HostSession, LOCAL};
use crate::online::protocol::{FromHost, Greeting, ToHost, require_protocol};
use crate::online::wire::{LONGEST_TO_HOST, decode, encode};

/// Somebody who has connected to the host, and may or may not have been let in.
struct Visitor {
    connection: Connection,
    key: PublicKey,
    since: Instant,
    is_greeted: bool,
}

pub struct HostRunner<'a> {
    session: HostSession<'a>,
    client: Client,
    visitors: BTreeMap<ConnectionId, Visitor>,
    front_end: FrontEndLink<'a>,
}

impl<'a> HostRunner<'a> {
    pub fn new(session: HostSession<'a>, front_end: FrontEndLink<'a>) -> Self {
        Self { session, client: Client::default(), visitors: BTreeMap::new(), front_end }
    }

    pub fn run(mut self) -> Result<()> {
        loop {
            self.deliver()?;
            match self.front_end.next(&mut self.client) {
                Some(RunnerInput::Stop) => return Ok(()),
                Some(RunnerInput::Command(OnlineCommand::Send(request))) => {
                    self.session.receive(LOCAL, *request);
                }
                Some(RunnerInput::Net(event)) => self.follow_network(event)?,
                Some(RunnerInput::Command(_)) | None => {}
            }
            self.visitors.retain(|&id, visitor| {
                self.session.is_admitted(id) || visitor.since.elapsed() < TO_SAY_HELLO
            });
        }
    }

    fn follow_network(&mut self, event: NetEvent) -> Result<()> {
        match event {
            NetEvent::Failed(error) => return Err(error),
            NetEvent::Listening(address, listen) => {
                let invitations = self.session.listening(address, listen);
                // An invitation must still hold if the host is stopped just after giving it out.
                self.deliver()?;
                (self.front_end.tell)(OnlineEvent::Link(Link::Connected));
                (self.front_end.tell)(OnlineEvent::Invited(invitations.into()));
            }
            NetEvent::Opened(connection, key) => {
                self.visitors.insert(
                    connection.id,
                    Visitor { connection, key, since: Instant::now(), is_greeted: false },
                );
            }
            NetEvent::Frame(id, frame) => {
                if let Err(error) = self.read(id, &frame.bytes) {
                    self.visitors.entry(id).and_modify(|visitor| {
                        _ = visitor.connection.send(encode(&FromHost::TurnedAway(error.text())));
                    });
                    self.disconnect(id);
                }
            }
            NetEvent::Closed(id) => self.disconnect(id),
        }
        Ok(())
    }

    fn disconnect(&mut self, id: ConnectionId) {
        self.visitors.remove(&id);
        self.session.leave(id);
    }

    /// An error sends the visitor away.
    fn read(&mut self, id: ConnectionId, frame: &[u8]) -> Result<()> {
        let Some(visitor) = self.visitors.get_mut(&id) else { return Ok(()) };
        if !std::mem::replace(&mut visitor.is_greeted, true) {
            // From this, a guest of another version can tell which must be updated.
            visitor.connection.send(encode(&GREETING));
            return require_protocol(
                decode::<Greeting>(frame, LONGEST_TO_HOST)?.shoebox_play,
                "".into(),
            );
        }
        match decode(frame, LONGEST_TO_HOST)? {
            request if self.session.is_admitted(id) => self.session.receive(id, request),
            ToHost::Hello { secret, role, profile } => {
                if let Some(replaced) =
                    self.session.admit(id, visitor.key, secret, role, profile)?
                {
                    self.visitors.remove(&replaced);
                }
            }
            _ => bail!("online.stranger"),
        }
        Ok(())
    }

    fn deliver(&mut self) -> Result<()> {
        let mut replies = VecDeque::new();
        loop {
            for (to, message) in self.session.take_messages()? {
                if to == LOCAL {
                    replies.extend(self.show(message)?);
                } else if self
                    .visitors
                    .get(&to)
                    .is_some_and(|visitor| !visitor.connection.send(encode(&message)))
                {
                    self.disconnect(to);
                }
            }
            let Some(reply) = replies.pop_front() else { return Ok(()) };
            // Pictures take long, so they wait their turn behind any move.
            if let ToHost::Picture(_) = reply {
                self.front_end
                    .later
                    .send(RunnerInput::Command(OnlineCommand::Send(Box::new(reply))))
                    .ok();
            } else {
                self.session.receive(LOCAL, reply);
            }
        }
    }

    fn show(&mut self, message: FromHost) -> Result<Vec<ToHost>> {
        let ending = match message {
            FromHost::Over { outcome, moves, .. } => Some(Ending {
                outcome,
                moves,
                replay: self.session.finished_replay().map(Box::new),
                verdict: None,
            }),
            _ => None,
        };
        let mut output = self.client.receive(message)?;
        output.events.extend(ending.map(OnlineEvent::Ended));
        Ok(self.front_end.show(output, &mut self.client))
    }
}
