//! Who is let in, and with which deck.

use super::peer::Peer;
use super::{HostSession, HostedPlay, LOCAL};
use crate::games;
use crate::model::{Deck, Result, Text, bail, error};
use crate::net::{ConnectionId, PublicKey};
use crate::online::decks::DeckChoice;
use crate::online::fairness::OrderedDeck;
use crate::online::invitation::Role;
use crate::online::protocol::{FromHost, Profile, Secret, Welcome, plain_name};
use crate::referee::{Opponent, Options, Player, Setup};

const MOST_SPECTATORS: usize = 8;

impl HostSession<'_> {
    /// Gives any connection that this one replaces.
    pub fn admit(
        &mut self,
        id: ConnectionId,
        key: PublicKey,
        secret: Secret,
        role: Role,
        profile: Profile,
    ) -> Result<Option<ConnectionId>> {
        let profile = Profile {
            name: plain_name(&profile.name),
            bot: profile.bot.filter(|bot| Player::BOTS.contains(bot)),
            ..profile
        };
        let place = self
            .record
            .places
            .iter()
            .skip(1)
            .position(|place| place.secret == secret)
            .map(|at| at + 1);
        let place = match (role, place) {
            (_, None) if secret != self.record.spectators_secret => bail!("online.stranger"),
            (Role::Player, None) => bail!("online.only-watching"),
            (Role::Player, Some(place)) => place,
            (Role::Spectator, _)
                if self.peers.values().filter(|peer| peer.place.is_none()).count()
                    >= MOST_SPECTATORS =>
            {
                bail!("online.too-many-spectators")
            }
            (Role::Spectator, _) => return self.add_peer(id, None, profile.name).map(|()| None),
        };
        let known = &self.record.places[place];
        if known.owner.is_some_and(|owner| owner != key) {
            bail!("online.seat-taken");
        }
        if known.profile.as_ref() != Some(&profile) {
            let known = &mut self.edit_record().places[place];
            known.owner = Some(key);
            known.profile = Some(profile);
            self.follow_stops(place);
        }
        let replaced =
            self.peers.iter().find(|(_, peer)| peer.place == Some(place)).map(|(&id, _)| id);
        self.leave(replaced.unwrap_or(id));
        self.add_peer(id, Some(place), String::new()).map(|()| replaced)
    }

    pub fn is_admitted(&self, id: ConnectionId) -> bool {
        self.peers.contains_key(&id)
    }

    pub fn leave(&mut self, id: ConnectionId) {
        if id != LOCAL {
            self.peers.remove(&id);
        }
    }

    pub(super) fn add_peer(
        &mut self,
        id: ConnectionId,
        place: Option<usize>,
        name: String,
    ) -> Result<()> {
        let starters = if place.is_some() {
            self.starters()?.into_iter().map(|deck| deck.name).collect()
        } else {
            Vec::new()
        };
        let mut peer = Peer::new(place, name);
        peer.outbox.push(FromHost::Welcome(
            Welcome {
                game: self.record.game.clone(),
                name: self.record.game_name.clone(),
                starters,
            }
            .into(),
        ));
        peer.outbox.extend(self.chat.iter().cloned().map(FromHost::Chat));
        self.peers.insert(id, peer);
        Ok(())
    }

    fn starters(&self) -> Result<Vec<Deck>> {
        let mut decks = self.library.decks().all(Some(&self.record.game))?;
        decks.retain(|deck| deck.sample || self.record.lends_decks);
        Ok(decks)
    }

    pub(super) fn take_deck(&mut self, place: usize, choice: &DeckChoice) -> Result<()> {
        let cards = self.library.catalogue(&self.record.game)?;
        let (mut deck, differences) = match choice {
            DeckChoice::Own(deck) => deck.in_cards_of_host(&cards)?,
            DeckChoice::Starter(name) => {
                let starters = self.starters()?;
                let found = starters.iter().find(|deck| deck.name.eq_ignore_ascii_case(name));
                let known = || Text::list(starters.iter().map(|deck| &deck.name));
                (
                    found.cloned().ok_or_else(|| {
                        error!("online.no-starter", name = plain_name(name), known = known())
                    })?,
                    Vec::new(),
                )
            }
        };
        let name = self.record.name(place);
        match &mut self.play {
            HostedPlay::Table(table) if self.record.places[place].seat.is_none() => {
                deck.name = name.to_string();
                let seat = table.host.seat_deck(&deck)?;
                self.edit_record().places[place].seat = Some(seat);
                // Only the deck's own player may be told of its cards.
                let lines = differences
                    .into_iter()
                    .map(|words| FromHost::Chat(super::ChatLine { from: None, words }));
                if let Some(peer) = self.peers.values_mut().find(|peer| peer.place == Some(place)) {
                    peer.outbox.extend(lines);
                }
            }
            HostedPlay::NotDealt if place == 1 => {
                let legal =
                    self.library.rulebook(&deck.game)?.format_of(&deck)?.admit(&deck, &cards)?;
                let setup = Setup::new(&legal, Opponent::Goldfish, Options::default())?;
                games::require_ruleset(&setup.game)?.arena(&setup).map(drop)?;
                if let Some(round) = self.edit_round() {
                    round.guest_deck = Some(OrderedDeck::of(&setup));
                    round.differences = differences;
                }
            }
            _ => bail!("table.not-now"),
        }
        Ok(())
    }
}
