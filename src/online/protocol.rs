//! All that crosses between computers. `docs/online.md` tells how a game goes.

use serde::{Deserialize, Serialize};

use super::decks::DeckChoice;
use super::fairness::Proof;
use super::invitation::Role;
use crate::host::{Hint, LogLine, LogUpdate, MatchInfo, SeatView, TableIntent, TableSeatView};
use crate::model::{Card, Game, GameId, Label, Result, Text, bail, msg};
use crate::referee::{CardIndex, Gesture, Outcome, Player};

/// It rises with any change to these messages, to a built-in referee's rules or to replays.
pub const PROTOCOL: u32 = 1;
const LONGEST_NAME: usize = 24;
const LONGEST_CHAT: usize = 400;

pub fn require_protocol(theirs: u32, who: Text) -> Result<()> {
    match theirs.cmp(&PROTOCOL) {
        std::cmp::Ordering::Equal => Ok(()),
        std::cmp::Ordering::Less => bail!("online.they-must-update", who = who),
        std::cmp::Ordering::Greater => bail!("online.you-must-update", who = who),
    }
}

/// The first frame each way. No version may change it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Greeting {
    pub shoebox_play: u32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Secret([u8; 16]);

impl Secret {
    pub fn fresh() -> Self {
        Self(rand::random())
    }
}

/// It takes as long wherever two differ.
impl PartialEq for Secret {
    fn eq(&self, other: &Self) -> bool {
        u128::from_le_bytes(self.0) ^ u128::from_le_bytes(other.0) == 0
    }
}

/// One line of a person's own words, with nothing that could steer a terminal or reorder a line.
fn plain(text: &str, longest: usize) -> String {
    let is_shown = |letter: &char| {
        !letter.is_control()
            && !matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{e000}'..='\u{f8ff}')
    };
    text.trim().chars().filter(is_shown).take(longest).collect()
}

pub fn plain_name(name: &str) -> String {
    plain(name, LONGEST_NAME)
}

pub fn plain_chat(words: &str) -> String {
    plain(words, LONGEST_CHAT)
}

/// How somebody takes part.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    /// A bot plays the seat, which the others are told.
    pub bot: Option<Player>,
    /// The seat is asked at every chance to respond, so that a pause tells nothing.
    pub stops_always: bool,
}

/// What needs the other players' consent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Proposal {
    TakeBack,
    Hints,
    Rematch,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum PictureOf {
    Back,
    Card(CardIndex),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ToHost {
    Hello {
        secret: Secret,
        role: Role,
        profile: Profile,
    },
    Deck(Box<DeckChoice>),
    /// The guest's half of the seed.
    Ready {
        round: u32,
        nonce: Secret,
    },
    /// By its place among the offers of the position with this number.
    Move {
        position: u64,
        offer: usize,
    },
    Continue,
    Cancel,
    Explain(Gesture),
    Concede,
    /// Or, for a bot's seat, that bot's move.
    Hint {
        position: u64,
    },
    AtTable {
        position: u64,
        intent: TableIntent,
    },
    Propose(Proposal),
    Answer {
        question: u64,
        agrees: bool,
    },
    StopsAlways(bool),
    Chat(String),
    Picture(PictureOf),
    /// The guest has stored the replay.
    Stored {
        round: u32,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum FromHost {
    /// The connection is then closed.
    TurnedAway(Text),
    Welcome(Box<Welcome>),
    Room(Box<Room>),
    DeckRefused(Text),
    /// These two start a game afresh, with no cards and no log.
    Match(Box<MatchInfo>),
    Table(Box<Game>),
    Position(Box<MatchPosition>),
    TablePosition(Box<TablePosition>),
    /// The last request changed nothing, for this reason.
    Refused(Text),
    /// Its notations are the places of offers.
    Hint {
        position: u64,
        hint: Box<Hint>,
    },
    Chat(ChatLine),
    /// A small JPEG or PNG in Base64, if there is a picture.
    Picture(PictureOf, Option<String>),
    /// Only a player is sent the proof.
    Over {
        outcome: Outcome,
        moves: usize,
        proof: Option<Box<Proof>>,
    },
    /// Both sides have stored the game.
    Settled,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    pub game: GameId,
    pub name: Label,
    /// The decks that a guest may borrow.
    pub starters: Vec<String>,
}

/// Who is there, and what is waited for. It is sent again whenever it changes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Room {
    /// The host is first.
    pub players: Vec<RoomPlayer>,
    /// Its place among them, unless this is for a spectator.
    pub you: Option<usize>,
    pub spectators: Vec<String>,
    pub stage: Stage,
    /// For the guest of a refereed game.
    pub commitment: Option<Commitment>,
    pub question: Option<RoomQuestion>,
    pub has_hints: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RoomPlayer {
    /// None until somebody has taken the seat.
    pub profile: Option<Profile>,
    pub is_connected: bool,
}

impl Room {
    pub fn name(&self, place: usize) -> Text {
        let profile = self.players.get(place).and_then(|player| player.profile.as_ref());
        name_of(profile, place)
    }

    /// "Guest 1: Connected".
    pub fn presence(&self, place: usize) -> Text {
        let state = match self.players.get(place) {
            Some(RoomPlayer { is_connected: true, .. }) => msg!("online.connected"),
            Some(RoomPlayer { profile: Some(_), .. }) => msg!("online.reconnecting"),
            _ => msg!("online.not-come"),
        };
        msg!("playtest.by", who = self.name(place), what = state)
    }

    /// Whether the open question waits for this person.
    pub fn is_asked(&self) -> bool {
        self.question
            .as_ref()
            .zip(self.you)
            .is_some_and(|(question, you)| question.waits_for.contains(&you))
    }

    pub fn own_profile(&self) -> Option<&Profile> {
        self.players.get(self.you?)?.profile.as_ref()
    }
}

pub fn name_of(profile: Option<&Profile>, place: usize) -> Text {
    let name = match profile.filter(|profile| !profile.name.is_empty()) {
        Some(profile) => profile.name.as_str().into(),
        None if place == 0 => msg!("online.host"),
        None => msg!("online.guest", n = place),
    };
    match profile.and_then(|profile| profile.bot) {
        Some(bot) => msg!("online.bot-of", name = name, bot = bot),
        None => name,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    /// For another person.
    Waiting,
    NeedsDeck,
    /// The guest's deck is as this digest says, and the host waits for [`ToHost::Ready`].
    NeedsNonce {
        deck: String,
        differences: Vec<Text>,
    },
    Playing,
}

/// A digest of the host's half of the seed, its deck, the game and the options.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Commitment {
    /// It rises with each rematch.
    pub round: u32,
    pub digest: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RoomQuestion {
    pub number: u64,
    pub text: Text,
    /// The places of the players who have yet to agree.
    pub waits_for: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ChatLine {
    /// None for a line of Shoebox's own.
    pub from: Option<Text>,
    pub words: Text,
}

impl From<&ChatLine> for Text {
    fn from(ChatLine { from, words }: &ChatLine) -> Self {
        from.as_ref()
            .map_or_else(|| words.clone(), |from| msg!("playtest.by", who = from, what = words))
    }
}

/// Its cards are numbered in the order in which this person has first been shown them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MatchPosition {
    /// It counts the positions that this connection has been sent.
    pub number: u64,
    /// How many moves this seat has made.
    pub own_moves: usize,
    /// Those that come up for the first time.
    pub cards: Vec<Card>,
    pub log: LogUpdate<LogLine>,
    pub view: SeatView,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TablePosition {
    pub number: u64,
    pub cards: Vec<Card>,
    pub log: LogUpdate<Text>,
    pub view: TableSeatView,
}
