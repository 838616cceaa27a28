//! Passes frames between the network and a [`GuestSession`].

use super::{FrontEndLink, GREETING, RunnerInput};
use crate::model::{Result, msg};
use crate::net::{Connection, NetEvent};
use crate::online::client::{Link, OnlineCommand, OnlineEvent};
use crate::online::guest::GuestSession;
use crate::online::protocol::{FromHost, Greeting, require_protocol};
use crate::online::wire::{LONGEST_FROM_HOST, decode, encode};

pub struct GuestRunner<'a> {
    session: GuestSession<'a>,
    connection: Option<Connection>,
    is_greeted: bool,
    front_end: FrontEndLink<'a>,
}

impl<'a> GuestRunner<'a> {
    pub fn new(session: GuestSession<'a>, front_end: FrontEndLink<'a>) -> Self {
        Self { session, connection: None, is_greeted: false, front_end }
    }

    pub fn run(mut self) -> Result<()> {
        let tell = self.front_end.tell;
        if let Some(ending) = self.session.earlier_ending() {
            tell(OnlineEvent::Ended(ending));
        }
        loop {
            match self.front_end.next(&mut self.session.client) {
                Some(RunnerInput::Stop) => return Ok(()),
                Some(RunnerInput::Command(_)) if self.connection.is_none() => {
                    tell(OnlineEvent::Message(FromHost::Refused(msg!("online.not-connected"))));
                }
                Some(RunnerInput::Command(command)) => self.send(command)?,
                Some(RunnerInput::Net(NetEvent::Failed(error))) => return Err(error),
                Some(RunnerInput::Net(NetEvent::Opened(connection, _))) => {
                    connection.send(encode(&GREETING));
                    connection.send(encode(&self.session.hello()));
                    self.connection = Some(connection);
                    self.is_greeted = false;
                }
                Some(RunnerInput::Net(NetEvent::Frame(_, frame))) => self.read(&frame.bytes)?,
                Some(RunnerInput::Net(NetEvent::Closed(_))) => {
                    self.connection = None;
                    self.session.client.due = None;
                    tell(OnlineEvent::Link(Link::Reconnecting));
                }
                Some(RunnerInput::Net(NetEvent::Listening(..))) | None => {}
            }
        }
    }

    fn send(&mut self, command: OnlineCommand) -> Result<()> {
        if let Some(request) = self.session.command(command)? {
            self.connection.take_if(|connection| !connection.send(encode(&request)));
        }
        Ok(())
    }

    fn read(&mut self, frame: &[u8]) -> Result<()> {
        if !std::mem::replace(&mut self.is_greeted, true) {
            require_protocol(
                decode::<Greeting>(frame, LONGEST_FROM_HOST)?.shoebox_play,
                msg!("online.the-host"),
            )?;
            (self.front_end.tell)(OnlineEvent::Link(Link::Connected));
            return Ok(());
        }
        let output = self.session.receive(decode(frame, LONGEST_FROM_HOST)?)?;
        for reply in self.front_end.show(output, &mut self.session.client) {
            self.send(OnlineCommand::Send(Box::new(reply)))?;
        }
        Ok(())
    }
}
