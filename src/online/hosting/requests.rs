//! What a person who has been let in may ask.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::refereed::{HostedMatch, seat_of};
use super::{HostSession, HostedPlay};
use crate::exchange::encode_thumbnail;
use crate::host::{Intent, TableIntent};
use crate::model::{CardRef, Face, Result, bail, error, msg};
use crate::net::ConnectionId;
use crate::online::protocol::{FromHost, PictureOf, Proposal, Secret, ToHost, plain_chat};

/// The longer side of a picture that is sent, in pixels.
const PICTURE: u32 = 640;

impl HostSession<'_> {
    pub(super) fn carry_out(&mut self, from: ConnectionId, request: ToHost) -> Result<()> {
        let Some(peer) = self.peers.get_mut(&from) else { return Ok(()) };
        match (request, peer.place) {
            (ToHost::Chat(words), place) => {
                let spectator = msg!("online.spectator", name = &peer.name);
                let words = plain_chat(&words);
                if !words.is_empty() {
                    self.say(
                        Some(place.map_or(spectator, |place| self.record.name(place))),
                        words.into(),
                    );
                }
            }
            (ToHost::Picture(of), _) => self.send_picture(from, of),
            (_, None) => bail!("online.only-watching"),
            (ToHost::Hello { .. }, _) => bail!("table.not-now"),
            (ToHost::Deck(choice), Some(place)) => {
                if let Err(error) = self.take_deck(place, &choice) {
                    self.send_to(from, FromHost::DeckRefused(error.text()));
                }
            }
            (ToHost::Ready { round, nonce }, Some(place)) => self.deal(place, round, nonce),
            (ToHost::Stored { round }, Some(place)) => {
                let is_over = matches!(&self.play, HostedPlay::Match(hosted) if hosted.is_over());
                if place == 1
                    && is_over
                    && self
                        .round()
                        .is_some_and(|own| own.number == round && !own.is_stored_by_guest)
                    && let Some(own) = self.edit_round()
                {
                    own.is_stored_by_guest = true;
                }
            }
            (ToHost::StopsAlways(stops), Some(place)) => {
                self.edit_record().places[place].profile.get_or_insert_default().stops_always =
                    stops;
                self.follow_stops(place);
            }
            (ToHost::Propose(proposal), Some(place)) => self.propose(place, proposal)?,
            (ToHost::Answer { question, agrees }, Some(place)) => {
                self.answer(place, question, agrees)?;
            }
            (ToHost::AtTable { position, intent }, Some(place)) => {
                let is_stale = position != peer.sent.positions;
                self.act_at_table(place, intent, is_stale)?;
            }
            (ToHost::Move { position, offer }, Some(place)) => {
                let notation =
                    peer.sent.numbering.notation(offer).filter(|_| position == peer.sent.positions);
                let notation =
                    notation.cloned().ok_or_else(|| error!("online.table-has-changed"))?;
                self.hosted_match()?.request(seat_of(place), Intent::Move(notation));
            }
            (ToHost::Explain(gesture), Some(place)) => {
                let gesture = peer
                    .sent
                    .numbering
                    .true_gesture(gesture)
                    .ok_or_else(|| error!("table.not-now"))?;
                self.hosted_match()?.request(seat_of(place), Intent::Explain(gesture));
            }
            (ToHost::Continue, Some(place)) => {
                self.hosted_match()?.request(seat_of(place), Intent::Continue);
            }
            (ToHost::Cancel, Some(place)) => {
                self.hosted_match()?.request(seat_of(place), Intent::Cancel);
            }
            (ToHost::Concede, Some(place)) => self.concede(place)?,
            (ToHost::Hint { position }, Some(place)) => {
                // One for each position, since the host's computer does the thinking.
                if position == peer.sent.positions
                    && std::mem::replace(&mut peer.sent.hinted, position) != position
                {
                    self.send_hint(from, place, position)?;
                }
            }
        }
        Ok(())
    }

    fn send_to(&mut self, to: ConnectionId, message: FromHost) {
        if let Some(peer) = self.peers.get_mut(&to) {
            peer.outbox.push(message);
        }
    }

    pub(super) fn hosted_match(&mut self) -> Result<&mut HostedMatch> {
        if let HostedPlay::Match(hosted) = &mut self.play {
            Ok(hosted)
        } else {
            bail!("table.not-now")
        }
    }

    pub(super) fn follow_stops(&mut self, place: usize) {
        let stops = self.stops_always(place);
        if let Ok(hosted) = self.hosted_match() {
            hosted.host.set_stops_always(seat_of(place), stops);
        }
    }

    fn deal(&mut self, place: usize, number: u32, nonce: Secret) {
        let is_awaited = self.round().is_some_and(|round| {
            round.number == number && round.guest_deck.is_some() && round.nonce.is_none()
        });
        if place == 1
            && is_awaited
            && let Some(round) = self.edit_round()
        {
            round.nonce = Some(nonce);
            // The game's cards or scripts may have changed since the host's deck was fixed.
            if let Err(error) = self.open_play(Vec::new()) {
                if let Some(round) = self.edit_round() {
                    round.nonce = None;
                }
                self.say(None, error.text());
            }
        }
    }

    fn concede(&mut self, place: usize) -> Result<()> {
        let hosted = self.hosted_match()?;
        if !hosted.is_over() {
            hosted.request(seat_of(place), Intent::Concede);
            if let Some(round) = self.edit_round() {
                round.conceded = Some(seat_of(place));
            }
        }
        Ok(())
    }

    fn send_hint(&mut self, to: ConnectionId, place: usize, position: u64) -> Result<()> {
        let bot = self.record.places[place].profile.as_ref().and_then(|profile| profile.bot);
        if bot.is_none() && !self.round().is_some_and(|round| round.has_hints) {
            self.peers.entry(to).and_modify(|peer| peer.sent.hinted = 0);
            return self.propose(place, Proposal::Hints);
        }
        let mut hint = self.hosted_match()?.hint(seat_of(place), bot)?;
        if let Some(peer) = self.peers.get_mut(&to) {
            peer.sent.numbering.renumber_hint(&mut hint);
        }
        self.send_to(to, FromHost::Hint { position, hint: hint.into() });
        Ok(())
    }

    fn act_at_table(&mut self, place: usize, intent: TableIntent, is_stale: bool) -> Result<()> {
        let (HostedPlay::Table(table), Some(seat)) =
            (&mut self.play, self.record.places[place].seat)
        else {
            bail!("table.not-now")
        };
        match intent {
            TableIntent::Act(action) => match table.needs_consent_of(seat, &action, is_stale)? {
                owners if owners.is_empty() => table.request(seat, TableIntent::Act(action)),
                owners => self.propose_action(place, seat, action, &owners)?,
            },
            TableIntent::TakeBack => self.propose(place, Proposal::TakeBack)?,
            TableIntent::EndSearch | TableIntent::AskOdds(_) => table.request(seat, intent),
            TableIntent::Join { .. }
            | TableIntent::Redo
            | TableIntent::SwitchSides
            | TableIntent::HideHands(_)
            | TableIntent::Reveal => bail!("table.not-now"),
        }
        Ok(())
    }

    /// Only of a card that this person has been shown, and only once.
    fn send_picture(&mut self, to: ConnectionId, of: PictureOf) {
        let Some(sent) = self.peers.get_mut(&to).map(|peer| &mut peer.sent) else { return };
        let library = self.library;
        let mut picture = || {
            let cards = library.catalogue(&self.record.game).ok()?;
            let id = match of {
                PictureOf::Back => cards.back?,
                PictureOf::Card(card) => {
                    let card = sent.cards.get(card.index())?.clone();
                    let reference = CardRef {
                        link: None,
                        name: card.name,
                        set: card.set,
                        number: card.number,
                        source_id: card.source_id,
                    };
                    cards.scan(cards.resolve(&reference)?.row, Face::Front)?
                }
            };
            let pixels = sent
                .pictures
                .insert(of)
                .then(|| library.pictures().thumbnail(id, PICTURE))?
                .ok()??;
            Some(BASE64_STANDARD.encode(encode_thumbnail(pixels).ok()?))
        };
        let picture = picture();
        self.send_to(to, FromHost::Picture(of, picture));
    }
}
