//! What a host decides before inviting anybody, and what it stores.

use serde::{Deserialize, Serialize};

use crate::games;
use crate::library::{Library, MatchId, Matchup, OnlineHeader};
use crate::model::{GameId, Label, Result, Text, bail, msg};
use crate::net::{HostAddress, Listen, PrivateKey, PublicKey, Relay};
use crate::online::fairness::{OrderedDeck, Terms};
use crate::online::invitation::{Invitation, Invitations, MOST_SOCKETS, Role};
use crate::online::protocol::{Profile, Secret, name_of, plain_name};
use crate::online::record::{OnlineRecord, RecordWriter, to_json};
use crate::referee::{Dealer, Seat};
use crate::table::{SeatId, TableAction, TableDeck};

pub const MOST_SEATS: usize = 4;

#[derive(Debug, Clone)]
pub struct HostPlan {
    pub deck: String,
    /// The seats of a free table. With none, the game is under its referee.
    pub table: Option<usize>,
    pub profile: Profile,
    pub listen: Listen,
    pub relay: Option<Relay>,
    /// A guest may borrow any of the host's decks of this game, and not only its starters.
    pub lends_decks: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HostRecord {
    pub key: PrivateKey,
    pub listen: Listen,
    pub relay: Option<Relay>,
    pub game: GameId,
    pub game_name: Label,
    pub lends_decks: bool,
    /// The host's is first.
    pub places: Vec<Place>,
    pub spectators_secret: Secret,
    pub play: PlayRecord,
}

/// The place of one player.
#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    pub secret: Secret,
    /// The first computer that came with the secret. No other is let in.
    pub owner: Option<PublicKey>,
    pub profile: Option<Profile>,
    /// At a free table, once its deck has been seated.
    pub seat: Option<SeatId>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum PlayRecord {
    Refereed(Box<Round>),
    Table { seed: u64 },
}

/// One refereed game. A rematch is the next.
#[derive(Clone, Serialize, Deserialize)]
pub struct Round {
    pub number: u32,
    pub secret: Secret,
    /// [`Terms`] as JSON.
    pub terms: String,
    pub guest_deck: Option<OrderedDeck>,
    /// Between that deck's cards and the guest's own.
    pub differences: Vec<Text>,
    pub nonce: Option<Secret>,
    pub conceded: Option<Seat>,
    pub has_hints: bool,
    /// That of the finished game.
    pub id: MatchId,
    pub is_stored_by_guest: bool,
}

impl Round {
    pub fn new(number: u32, terms: String, guest_deck: Option<OrderedDeck>) -> Self {
        Self {
            number,
            secret: Secret::fresh(),
            terms,
            guest_deck,
            differences: Vec::new(),
            nonce: None,
            conceded: None,
            has_hints: false,
            id: MatchId::fresh(),
            is_stored_by_guest: false,
        }
    }
}

impl HostPlan {
    /// Stores a game that nobody has joined yet. Nothing listens until it is opened.
    pub fn store(self, library: &Library) -> Result<MatchId> {
        let deck = library.decks().named(&self.deck)?;
        let cards = library.catalogue(&deck.game)?;
        let seats = self.table.unwrap_or(2);
        if !(2..=MOST_SEATS).contains(&seats) {
            bail!("online.bad-seats", most = MOST_SEATS);
        } else if self.listen == Listen::Nowhere && self.relay.is_none() {
            bail!("online.unreachable");
        }
        let mut places = Vec::from_iter((0..seats).map(|_| Place {
            secret: Secret::fresh(),
            owner: None,
            profile: None,
            seat: None,
        }));
        let profile = Profile { name: plain_name(&self.profile.name), ..self.profile };
        let mut steps = Vec::new();
        let play = if self.table.is_some() {
            let mut named = deck.clone();
            named.name = name_of(Some(&profile), 0).to_string();
            let table_deck =
                TableDeck::new(&named, &Dealer::new(&deck, &cards, None, None)?, &cards);
            steps.push(to_json(&(SeatId::FIRST, TableAction::Sit(table_deck.into()))));
            places[0].seat = Some(SeatId::FIRST);
            PlayRecord::Table { seed: rand::random() }
        } else {
            library.play().require_playable(&deck.name)?;
            let mut setup = library.play().setup(&Matchup::against_goldfish(&deck.name))?;
            setup
                .options
                .state_defaults(&games::require_ruleset(&setup.game)?.description().options);
            let terms = Terms {
                deck: OrderedDeck::of(&setup),
                game: setup.game,
                options: setup.options,
                by_hand: profile.bot.is_none(),
            };
            PlayRecord::Refereed(Round::new(1, to_json(&terms), None).into())
        };
        places[0].profile = Some(profile);
        let record = HostRecord {
            key: PrivateKey::fresh(),
            listen: self.listen,
            relay: self.relay,
            game: deck.game,
            game_name: cards.game.name.clone(),
            lends_decks: self.lends_decks,
            places,
            spectators_secret: Secret::fresh(),
            play,
        };
        let id = MatchId::fresh();
        RecordWriter::new(id, Vec::new())
            .write(library, Some(record.header()), &steps, None)
            .map(|()| id)
    }
}

impl HostRecord {
    pub fn name(&self, place: usize) -> Text {
        name_of(self.places[place].profile.as_ref(), place)
    }

    pub fn header(&self) -> OnlineHeader {
        let guests: Vec<_> = (1..self.places.len())
            .filter(|&place| self.places[place].profile.is_some())
            .map(|place| self.name(place))
            .collect();
        let people = if guests.is_empty() { msg!("online.nobody-yet") } else { Text::List(guests) };
        OnlineHeader {
            invitation: None,
            title: msg!("online.title", game = &self.game_name, people = people),
            is_over: matches!(&self.play, PlayRecord::Refereed(round) if round.is_stored_by_guest),
            record: to_json(&OnlineRecord::Host(self.clone())),
        }
    }

    pub fn invitations(&self, mut address: HostAddress) -> Invitations {
        address.sockets.truncate(MOST_SOCKETS);
        let invitation = |secret, role| Invitation { address: address.clone(), secret, role };
        Invitations {
            seats: self.places[1..]
                .iter()
                .map(|place| invitation(place.secret, Role::Player))
                .collect(),
            spectators: invitation(self.spectators_secret, Role::Spectator),
        }
    }
}
