//! The terminal's end of a game with people at other computers.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use super::write_invitations;
use crate::cli::play::{log_line, moves_of};
use crate::cli::reply::note;
use crate::cli::solo::picture;
use crate::cli::terminal::Terminal;
use crate::host::TableIntent;
use crate::library::MatchId;
use crate::model::{Catalogue, Result, Text, bail, fold, plain_digits, tr};
use crate::online::{
    Ending, FromHost, MatchPosition, OnlineCommand, OnlineEvent, OnlineSession, Proposal, Room,
    Stage, TablePosition, ToHost,
};

/// How long each side waits, after the end, to hear that the other has stored the game.
const HOST_WAITS: Duration = Duration::from_secs(120);
const GUEST_WAITS: Duration = Duration::from_secs(15);

enum TerminalInput {
    Event(OnlineEvent),
    /// None once the input has ended.
    Line(Option<String>),
}

enum ShownPosition {
    Match(Box<MatchPosition>),
    Table(Box<TablePosition>),
}

pub struct OnlineTerminal {
    terminal: Terminal,
    deck: Option<String>,
    invitation_file: Option<PathBuf>,
    starters: Vec<String>,
    room: Option<Room>,
    /// At a free table: its game, with no cards.
    cards: Option<Catalogue>,
    position: Option<ShownPosition>,
    /// The host has answered the last line, and there is something to do.
    wants_line: bool,
    ending: Option<(Ending, Instant)>,
    is_done: bool,
}

/// Reads one line each time that it is asked to, so that piped lines wait for their turn.
fn read_lines(inputs: Sender<TerminalInput>) -> Sender<()> {
    let (ask, asked) = channel();
    std::thread::spawn(move || {
        for () in asked {
            inputs
                .send(TerminalInput::Line(std::io::stdin().lines().next().and_then(Result::ok)))
                .ok();
        }
    });
    ask
}

impl OnlineTerminal {
    pub fn new(terminal: Terminal, deck: Option<String>, invitation_file: Option<PathBuf>) -> Self {
        Self {
            terminal,
            deck,
            invitation_file,
            starters: Vec::new(),
            room: None,
            cards: None,
            position: None,
            wants_line: false,
            ending: None,
            is_done: false,
        }
    }

    /// Gives the end of the game, unless the person left before it.
    pub fn run(mut self, database: &Path, id: MatchId) -> Result<Option<Ending>> {
        let (inputs, received) = channel();
        let ask_for_line = read_lines(inputs.clone());
        let session = OnlineSession::open(database.into(), id, false, move |event| {
            drop(inputs.send(TerminalInput::Event(event)));
        });
        let mut is_reading = false;
        let mut outcome = Ok(());
        while outcome.is_ok() && !self.is_done {
            if !is_reading && (self.wants_line || self.terminal.is_interactive()) {
                is_reading = ask_for_line.send(()).is_ok();
            }
            let wait = self.ending.as_ref().map_or(Duration::MAX, |(_, until)| {
                until.saturating_duration_since(Instant::now())
            });
            outcome = match received.recv_timeout(wait) {
                Ok(TerminalInput::Event(event)) => self.follow(event, &session),
                Ok(TerminalInput::Line(Some(line))) => {
                    is_reading = false;
                    self.carry_out(line.trim(), &session)
                }
                Ok(TerminalInput::Line(None)) | Err(_) => break,
            };
        }
        session.close();
        if outcome.is_ok() && self.ending.is_none() {
            note(tr!("cli.online-saved"));
        }
        outcome.map(|()| self.ending.map(|(ending, _)| ending))
    }

    /// Another computer's words must not steer the terminal.
    fn say(&self, lines: impl IntoIterator<Item: Display>) -> Result<()> {
        self.terminal
            .say(lines.into_iter().map(|line| line.to_string().replace(char::is_control, " ")))
    }

    fn is_a_bot(&self) -> bool {
        self.room.as_ref().and_then(Room::own_profile).is_some_and(|profile| profile.bot.is_some())
    }

    fn follow(&mut self, event: OnlineEvent, session: &OnlineSession) -> Result<()> {
        match event {
            OnlineEvent::Failed(error) => {
                return Err(Text::from(error.to_string().replace(char::is_control, " ")).into());
            }
            OnlineEvent::Link(link) => note(Text::from(link)),
            OnlineEvent::Invited(invitations) => {
                if let Some(path) = &self.invitation_file {
                    write_invitations(path, &invitations)?;
                }
                self.say([tr!("online.send-this")])?;
                self.say(&invitations.seats)?;
                self.say([tr!("online.for-spectators"), invitations.spectators.to_string()])?;
            }
            OnlineEvent::OwnDecks(own) => {
                let Some(deck) = self.deck.clone() else {
                    bail!(
                        "cli.join-needs-deck",
                        decks = Text::list(own.iter().chain(&self.starters))
                    )
                };
                let is_own = own.iter().any(|name| fold(name) == fold(&deck));
                session.ask(if is_own {
                    OnlineCommand::OwnDeck(deck)
                } else {
                    OnlineCommand::Starter(deck)
                });
            }
            OnlineEvent::Ended(ending) => {
                self.say(ending.verdict.as_ref().map(|_| ending.verdict_text()))?;
                let is_host = self.room.as_ref().is_some_and(|room| room.you == Some(0));
                self.ending =
                    Some((ending, Instant::now() + if is_host { HOST_WAITS } else { GUEST_WAITS }));
                self.wants_line = false;
            }
            OnlineEvent::Message(message) => self.show(message, session)?,
            OnlineEvent::Picture(..) => {}
        }
        Ok(())
    }

    fn show(&mut self, message: FromHost, session: &OnlineSession) -> Result<()> {
        match message {
            FromHost::Welcome(welcome) => self.starters = welcome.starters,
            FromHost::Room(room) => self.show_room(*room, session)?,
            FromHost::DeckRefused(why) => {
                return Err(Text::from(why.to_string().replace(char::is_control, " ")).into());
            }
            FromHost::Match(_) => self.ending = None,
            FromHost::Table(game) => self.cards = Some(Catalogue::new((*game).into())),
            FromHost::Position(position) => self.show_match(position, session)?,
            FromHost::TablePosition(position) => {
                self.say(&position.log.new)?;
                self.say(picture(&position.view.table, position.view.seat))?;
                self.wants_line = self.room.as_ref().is_some_and(|room| room.you.is_some());
                self.position = Some(ShownPosition::Table(position));
            }
            FromHost::Refused(why) => {
                self.say([why])?;
                self.wants_line = !self.is_a_bot();
            }
            FromHost::Hint { hint, .. } => {
                let number = hint.best.notation.parse::<u32>().map_or(0, |at| at.saturating_add(1));
                self.say([tr!("table.hint", what = format!("{number} {}", hint.best.label))])?;
                self.wants_line = true;
            }
            FromHost::Chat(line) => {
                self.say([Text::from(&line)])?;
                // Such a line tells how a request was answered, and may be all that comes.
                self.wants_line |=
                    line.from.is_none() && !self.is_a_bot() && self.has_something_to_do();
            }
            FromHost::Settled => self.is_done = true,
            FromHost::TurnedAway(_) | FromHost::Picture(..) | FromHost::Over { .. } => {}
        }
        Ok(())
    }

    fn show_room(&mut self, room: Room, session: &OnlineSession) -> Result<()> {
        let before = self.room.replace(room.clone());
        for (place, player) in
            room.players.iter().enumerate().filter(|(place, _)| Some(*place) != room.you)
        {
            let was_connected = before
                .as_ref()
                .and_then(|before| before.players.get(place))
                .is_some_and(|player| player.is_connected);
            if player.is_connected != was_connected {
                self.say([room.presence(place)])?;
            }
        }
        if let Stage::NeedsNonce { differences, .. } = &room.stage
            && !differences.is_empty()
        {
            self.say([Text::from(tr!("online.differences"))].iter().chain(differences))?;
            if self.terminal.is_interactive() {
                self.say([tr!("cli.answer-yes-or-quit")])?;
            } else {
                session.ask(OnlineCommand::AcceptDifferences);
            }
        }
        if let Some(question) = room
            .question
            .as_ref()
            .filter(|question| before.and_then(|before| before.question).as_ref() != Some(question))
        {
            self.say([&question.text])?;
            if room.is_asked() && !self.is_a_bot() {
                self.say([tr!("cli.answer-yes-or-no")])?;
                self.wants_line = true;
            }
        }
        Ok(())
    }

    fn show_match(&mut self, position: Box<MatchPosition>, session: &OnlineSession) -> Result<()> {
        let view = &position.view;
        self.say(position.log.new.iter().map(log_line))?;
        self.wants_line = !self.is_a_bot() && !view.offers.is_empty();
        if self.wants_line {
            self.say(view.picture.iter().chain(&view.prompt))?;
            self.say(moves_of(view))?;
            let bell = if self.terminal.is_interactive() { "\x07" } else { "" };
            self.terminal.say([tr!("cli.online-help") + bell])?;
        } else if !self.is_a_bot() && !view.pause.is_empty() {
            // The log has told it, and stays in sight.
            session.send(ToHost::Continue);
        }
        self.position = Some(ShownPosition::Match(position));
        Ok(())
    }

    fn carry_out(&mut self, line: &str, session: &OnlineSession) -> Result<()> {
        let question = self
            .room
            .as_ref()
            .and_then(|room| room.question.as_ref())
            .map(|question| question.number);
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let request = match (word, question, &self.position) {
            ("", ..) => return Ok(()),
            ("quit" | "q", ..) => {
                self.is_done = true;
                return Ok(());
            }
            ("say", ..) => {
                session.send(ToHost::Chat(rest.into()));
                return Ok(());
            }
            ("yes" | "no", Some(question), _) => {
                Ok(ToHost::Answer { question, agrees: word == "yes" })
            }
            ("yes", None, None) => {
                session.ask(OnlineCommand::AcceptDifferences);
                return Ok(());
            }
            ("back", ..) => Ok(ToHost::Propose(Proposal::TakeBack)),
            ("concede", ..) => Ok(ToHost::Concede),
            ("cancel", ..) => Ok(ToHost::Cancel),
            ("hint", _, Some(ShownPosition::Match(shown))) => {
                Ok(ToHost::Hint { position: shown.number })
            }
            (.., Some(ShownPosition::Match(shown))) => {
                let offer = plain_digits(line)
                    .parse::<usize>()
                    .ok()
                    .and_then(|number| number.checked_sub(1));
                let offer = offer.filter(|&offer| offer < shown.view.offers.len());
                offer
                    .map(|offer| ToHost::Move { position: shown.number, offer })
                    .ok_or_else(|| tr!("cli.online-help"))
            }
            (.., Some(ShownPosition::Table(shown))) if let Some(cards) = &self.cards => {
                let action = shown
                    .view
                    .table
                    .read(line, shown.view.seat, cards)
                    .map_err(|error| error.to_string());
                action.map(|action| ToHost::AtTable {
                    position: shown.number,
                    intent: TableIntent::Act(action),
                })
            }
            _ => Err(tr!("table.not-now")),
        };
        match request {
            Ok(request) => {
                self.wants_line = false;
                session.send(request);
                Ok(())
            }
            Err(why) => self.say([why]),
        }
    }

    fn has_something_to_do(&self) -> bool {
        match &self.position {
            Some(ShownPosition::Match(shown)) => !shown.view.offers.is_empty(),
            Some(ShownPosition::Table(_)) => true,
            None => false,
        }
    }
}
