//! One person's end of a game. It checks all that the host sends, asks for pictures, and plays for a bot.

use std::io::Cursor;
use std::sync::Arc;
use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::invitation::Invitations;
use super::parts::{HasParts, Part};
use super::protocol::{
    FromHost, MatchPosition, PictureOf, Room, TablePosition, ToHost, plain_name,
};
use crate::host::LogLine;
use crate::model::{Card, Error, Result, Text, error, limits, msg};
use crate::referee::{CardIndex, Outcome, Replay};

/// What a host may make a guest hold.
const MOST_CARDS: usize = 5_000;
const MOST_LINES: usize = 100_000;
const MOST_BYTES: usize = 200 << 20;
const MOST_PARTS: usize = 50_000;
const MOST_LISTED: usize = 100;
const LONGEST_TEXT: usize = 500_000;
const LONGEST_SIDE: u32 = 1_200;
/// Against a person, a bot takes this long whether or not it had a choice.
const BOT_MOVE: Duration = Duration::from_millis(1_000);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Link {
    #[default]
    Connecting,
    Connected,
    Reconnecting,
}

#[derive(Debug, Clone)]
pub struct Ending {
    pub outcome: Outcome,
    pub moves: usize,
    /// A spectator gets none.
    pub replay: Option<Box<Replay>>,
    /// The guest's check.
    pub verdict: Option<Result<()>>,
}

impl Ending {
    pub fn verdict_text(&self) -> Text {
        match &self.verdict {
            Some(Ok(())) => msg!("online.verified"),
            Some(Err(fault)) => msg!("online.not-verified", why = fault.text()),
            None => "".into(),
        }
    }
}

impl From<Link> for Text {
    fn from(link: Link) -> Self {
        match link {
            Link::Connecting => msg!("online.connecting"),
            Link::Connected => msg!("online.connected"),
            Link::Reconnecting => msg!("online.reconnecting"),
        }
    }
}

/// What a front end is told.
#[derive(Debug, Clone)]
pub enum OnlineEvent {
    Link(Link),
    Invited(Box<Invitations>),
    /// It has been checked, and is safe to show.
    Message(FromHost),
    /// The guest's own decks of the host's game.
    OwnDecks(Vec<String>),
    Picture(PictureOf, Arc<[u8]>),
    Ended(Ending),
    /// The game is stored as it stands, and nothing more will come.
    Failed(Error),
}

/// What a front end asks.
#[derive(Debug, Clone)]
pub enum OnlineCommand {
    Send(Box<ToHost>),
    OwnDeck(String),
    Starter(String),
    /// Play with the host's values for the cards that differ.
    AcceptDifferences,
}

/// What is to follow from one input.
#[derive(Default)]
pub struct ClientOutput {
    pub events: Vec<OnlineEvent>,
    pub replies: Vec<ToHost>,
}

/// It lasts for one connection.
#[derive(Default)]
pub struct Client {
    pub room: Option<Room>,
    pub cards: Vec<Card>,
    pub log: Vec<LogLine>,
    pub position: Option<MatchPosition>,
    table_lines: usize,
    bytes: usize,
    /// Pictures are asked for one at a time, so that no move waits long behind them.
    pictures_asked: usize,
    awaits_picture: bool,
    position_came: Option<Instant>,
    /// A bot's move, and when to make it.
    pub due: Option<(Instant, ToHost)>,
}

fn require(is_sound: bool) -> Result<()> {
    if is_sound { Ok(()) } else { Err(error!("online.nonsense")) }
}

fn require_sound(parts: &mut impl HasParts, most: usize) -> Result<()> {
    let (mut count, mut cards, mut length, mut is_sound) = (0, 0_usize, 0_usize, true);
    parts.visit(&mut |part| {
        count += 1;
        match part {
            Part::Text(text) => {
                is_sound &= text.greatest_length() <= LONGEST_TEXT;
                length = length.saturating_add(text.greatest_length());
            }
            Part::Count(more) => cards = cards.saturating_add(more),
            Part::Share(share) => is_sound &= (-1.0..=2.0).contains(&share),
            Part::Card(_) | Part::Spot(_) => {}
        }
    });
    require(
        is_sound
            && count <= most
            && cards <= 4 * limits::DECK_CARDS as usize
            && length <= MOST_BYTES,
    )
}

fn read_picture(base64: &str) -> Option<Vec<u8>> {
    let bytes = BASE64_STANDARD.decode(base64).ok()?;
    let reader = image::ImageReader::new(Cursor::new(&bytes)).with_guessed_format().ok()?;
    let is_usual = matches!(reader.format()?, image::ImageFormat::Jpeg | image::ImageFormat::Png);
    let (width, height) = reader.into_dimensions().ok()?;
    (is_usual && width.max(height) <= LONGEST_SIDE).then_some(bytes)
}

impl Client {
    /// Counts something toward what a host may make this client hold.
    fn hold(&mut self, held: &impl serde::Serialize) -> Result<()> {
        self.bytes += serde_json::to_vec(held).map_or(0, |json| json.len());
        require(self.bytes <= MOST_BYTES)
    }

    fn add_cards(&mut self, cards: &[Card]) -> Result<()> {
        self.cards.extend_from_slice(cards);
        require(self.cards.len() <= MOST_CARDS).and(self.hold(&cards))
    }

    /// An error means that the host is not to be talked to any more.
    pub fn receive(&mut self, mut message: FromHost) -> Result<ClientOutput> {
        let mut output = ClientOutput::default();
        match &mut message {
            FromHost::TurnedAway(why) => return require_sound(why, 1).and(Err(why.clone().into())),
            FromHost::Welcome(welcome) => require(welcome.starters.len() <= 10 * MOST_LISTED)?,
            FromHost::Room(room) => self.enter(room, &mut output)?,
            FromHost::DeckRefused(text) | FromHost::Refused(text) => require_sound(text, 1)?,
            FromHost::Chat(line) => require_sound(&mut Text::from(&*line), 1)?,
            FromHost::Match(info) => {
                info.game.validate()?;
                require(info.cards.is_empty())?;
                require_sound(&mut (info.names.clone(), info.warning.clone()), 3)?;
                *self = Self { room: self.room.take(), ..Self::default() };
            }
            FromHost::Table(game) => {
                game.validate()?;
                *self = Self { room: self.room.take(), ..Self::default() };
            }
            FromHost::Position(position) => self.follow_match(position, &mut output)?,
            FromHost::TablePosition(position) => self.follow_table(position)?,
            FromHost::Hint { position, hint } => {
                require_sound(&mut **hint, MOST_LISTED)?;
                if self.is_a_bot() {
                    let offer = hint.best.notation.parse().unwrap_or(0);
                    self.plan(ToHost::Move { position: *position, offer });
                    return Ok(output);
                }
            }
            FromHost::Picture(of, picture) => {
                self.hold(picture)?;
                self.awaits_picture = false;
                output.events.extend(
                    picture
                        .as_deref()
                        .and_then(read_picture)
                        .map(|bytes| OnlineEvent::Picture(*of, bytes.into())),
                );
                return Ok(output);
            }
            FromHost::Over { .. } | FromHost::Settled => {}
        }
        output.events.push(OnlineEvent::Message(message));
        Ok(output)
    }

    /// The request for the next picture, unless one is on its way.
    pub fn next_picture(&mut self) -> Option<ToHost> {
        if self.awaits_picture || self.cards.is_empty() || self.pictures_asked > self.cards.len() {
            return None;
        }
        let card = self.pictures_asked.checked_sub(1);
        self.pictures_asked += 1;
        self.awaits_picture = true;
        Some(ToHost::Picture(
            card.map_or(PictureOf::Back, |card| PictureOf::Card(CardIndex(card as u16))),
        ))
    }

    fn is_a_bot(&self) -> bool {
        self.room.as_ref().and_then(Room::own_profile).is_some_and(|profile| profile.bot.is_some())
    }

    fn plan(&mut self, request: ToHost) {
        let profiles = self
            .room
            .iter()
            .flat_map(|room| &room.players)
            .filter_map(|player| player.profile.as_ref());
        let wait = if profiles.clone().any(|profile| profile.bot.is_none()) {
            BOT_MOVE
        } else {
            Duration::ZERO
        };
        self.due = Some((self.position_came.unwrap_or_else(Instant::now) + wait, request));
    }

    fn enter(&mut self, room: &mut Room, output: &mut ClientOutput) -> Result<()> {
        require(
            room.players.len().max(room.spectators.len()) <= MOST_LISTED
                && room.you.is_none_or(|you| you < room.players.len()),
        )?;
        let profiles = room.players.iter_mut().filter_map(|player| player.profile.as_mut());
        for name in profiles.map(|profile| &mut profile.name).chain(&mut room.spectators) {
            *name = plain_name(name);
        }
        if let super::Stage::NeedsNonce { differences, .. } = &mut room.stage {
            require_sound(differences, MOST_LISTED)?;
        }
        self.room = Some(room.clone());
        if let Some(question) = &mut room.question {
            require_sound(&mut question.text, 1)?;
            if self.is_a_bot() && room.you.is_some_and(|you| question.waits_for.contains(&you)) {
                output.replies.push(ToHost::Answer { question: question.number, agrees: false });
            }
        }
        Ok(())
    }

    fn follow_match(
        &mut self,
        position: &mut MatchPosition,
        output: &mut ClientOutput,
    ) -> Result<()> {
        let MatchPosition { number, own_moves, cards, log, view } = position;
        self.add_cards(cards)?;
        self.hold(&log.new)?;
        require_sound(view, MOST_PARTS)?;
        require_sound(&mut log.new, MOST_LINES)?;
        require(log.kept <= self.log.len() && log.kept + log.new.len() <= MOST_LINES)?;
        require(
            view.offers.iter().enumerate().all(|(at, offer)| offer.notation == at.to_string()),
        )?;
        log.clone().apply_to(&mut self.log);
        self.position = Some(MatchPosition {
            number: *number,
            own_moves: *own_moves,
            cards: Vec::new(),
            log: log.clone(),
            view: view.clone(),
        });
        self.position_came = Some(Instant::now());
        self.due = None;
        match (self.is_a_bot(), &view.pause[..], view.offers.len()) {
            (false, ..) | (_, [], 0) => {}
            (_, [_, ..], _) => output.replies.push(ToHost::Continue),
            (_, [], 1) => self.plan(ToHost::Move { position: *number, offer: 0 }),
            (_, [], _) => output.replies.push(ToHost::Hint { position: *number }),
        }
        Ok(())
    }

    fn follow_table(
        &mut self,
        TablePosition { cards, log, view, .. }: &mut TablePosition,
    ) -> Result<()> {
        self.add_cards(cards)?;
        self.hold(&log.new)?;
        require_sound(&mut log.new, MOST_LINES)?;
        self.table_lines = log.kept.min(self.table_lines) + log.new.len();
        let table = &view.table;
        let mut zones = view.search.into_iter().chain(view.odds.map(|odds| odds.pile));
        require(
            table.is_sound()
                && table.has_seat(view.seat)
                && zones.all(|zone| table.has_zone(zone))
                && self.table_lines <= MOST_LINES,
        )
    }
}
