//! Joins a host's or a guest's side to the network, on a thread of its own.

mod guest;
mod host;

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::client::{Client, ClientOutput, OnlineCommand, OnlineEvent};
use super::guest::GuestSession;
use super::hosting::HostSession;
use super::protocol::{Greeting, PROTOCOL, ToHost};
use super::record::OnlineRecord;
use super::wire::{LONGEST_FROM_HOST, LONGEST_TO_HOST};
use crate::library::{Library, MatchId};
use crate::model::Lang;
use crate::net::{NetEvent, Network};
use guest::GuestRunner;
use host::HostRunner;

/// Whoever has not shown an invitation by then is sent away.
const TO_SAY_HELLO: Duration = Duration::from_secs(10);
const GREETING: Greeting = Greeting { shoebox_play: PROTOCOL };

enum RunnerInput {
    Net(NetEvent),
    Command(OnlineCommand),
    Stop,
}

/// A game that is open. Dropping it leaves the game, which stays stored.
pub struct OnlineSession {
    inputs: Sender<RunnerInput>,
    thread: Option<JoinHandle<()>>,
}

impl OnlineSession {
    /// Starts listening or connecting for a stored game. Pictures are fetched only if they are wanted.
    pub fn open(
        database: PathBuf,
        id: MatchId,
        wants_pictures: bool,
        tell: impl Fn(OnlineEvent) + Send + 'static,
    ) -> Self {
        let (inputs, received) = channel();
        let from_network = inputs.clone();
        let language = Lang::current();
        let thread = std::thread::spawn(move || {
            language.activate();
            let front_end = FrontEndLink {
                inputs: received,
                later: from_network.clone(),
                tell: &tell,
                wants_pictures,
            };
            let sink = move |event| drop(from_network.send(RunnerInput::Net(event)));
            let run = || {
                let library = Library::open_existing(&database)?;
                match OnlineRecord::load(&library, id)? {
                    (OnlineRecord::Host(record), steps) => {
                        let (key, listen, relay) =
                            (record.key, record.listen, record.relay.clone());
                        let session = HostSession::new(&library, id, record, steps)?;
                        let _network = Network::listen(key, listen, relay, LONGEST_TO_HOST, sink);
                        HostRunner::new(session, front_end).run()
                    }
                    (OnlineRecord::Guest(record), steps) => {
                        let (key, listen, address) = record.network();
                        let session = GuestSession::new(&library, id, record, steps)?;
                        let _network =
                            Network::connect(key, listen, address, LONGEST_FROM_HOST, sink);
                        GuestRunner::new(session, front_end).run()
                    }
                }
            };
            if let Err(error) = run() {
                tell(OnlineEvent::Failed(error));
            }
        });
        Self { inputs, thread: Some(thread) }
    }

    pub fn ask(&self, command: OnlineCommand) {
        self.inputs.send(RunnerInput::Command(command)).ok();
    }

    pub fn send(&self, request: ToHost) {
        self.ask(OnlineCommand::Send(Box::new(request)));
    }

    /// Leaves, and waits until the others have been told.
    pub fn close(mut self) {
        self.inputs.send(RunnerInput::Stop).ok();
        self.thread.take().map(JoinHandle::join);
    }
}

impl Drop for OnlineSession {
    fn drop(&mut self) {
        self.inputs.send(RunnerInput::Stop).ok();
    }
}

struct FrontEndLink<'a> {
    inputs: Receiver<RunnerInput>,
    /// To the back of `inputs`.
    later: Sender<RunnerInput>,
    tell: &'a dyn Fn(OnlineEvent),
    wants_pictures: bool,
}

impl FrontEndLink<'_> {
    /// The next input, which may be a bot's move that has fallen due. None comes now and then.
    fn next(&self, client: &mut Client) -> Option<RunnerInput> {
        let wait = client
            .due
            .as_ref()
            .map_or(TO_SAY_HELLO, |(at, _)| at.saturating_duration_since(Instant::now()));
        match self.inputs.recv_timeout(wait) {
            Ok(input) => Some(input),
            Err(RecvTimeoutError::Timeout) => client
                .due
                .take()
                .map(|(_, request)| RunnerInput::Command(OnlineCommand::Send(Box::new(request)))),
            Err(RecvTimeoutError::Disconnected) => Some(RunnerInput::Stop),
        }
    }

    /// Tells the events, and gives the replies.
    fn show(&self, output: ClientOutput, client: &mut Client) -> Vec<ToHost> {
        output.events.into_iter().for_each(self.tell);
        output
            .replies
            .into_iter()
            .chain(self.wants_pictures.then(|| client.next_picture()).flatten())
            .collect()
    }
}
