//! A shuffle that neither side can choose, and the guest's check of a finished game.
//!
//! The host commits to its secret and its terms. The guest's deck is then fixed, the guest sends a
//! nonce, and the seed comes from both. This stops a stacked deck and an illegal move. It does not
//! stop an altered host from looking at hidden cards.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use super::parts::{HasParts, Part, renumber_text};
use super::protocol::Secret;
use crate::games;
use crate::host::{LogLine, MatchSetup, RefereedGame, SeatView};
use crate::model::{Card, Game, Placement, Result, Text, bail, digest, error, limits};
use crate::referee::{CardIndex, Options, Player, Replay, Seat, SeatedDeck, Setup, Status};

pub const HOST: Seat = Seat::A;
pub const GUEST: Seat = Seat::B;

fn digest_of(value: &impl Serialize) -> String {
    digest(&serde_json::to_vec(value).unwrap_or_default())
}

/// A deck with its cards' values, in the order from which it is shuffled.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OrderedDeck {
    name: String,
    /// Each section's cards, with their copies.
    sections: Vec<(String, Vec<(Card, u32)>)>,
    lineup: Vec<Placement>,
}

impl OrderedDeck {
    /// That of the first seat.
    pub fn of(setup: &Setup) -> Self {
        let SeatedDeck { name, sections, lineup } = &setup.decks[0];
        let counted =
            |same: &[CardIndex]| (setup.cards[same[0].index()].clone(), same.len() as u32);
        let sections = sections.iter().map(|(id, copies)| {
            (id.clone(), copies.chunk_by(PartialEq::eq).map(counted).collect())
        });
        Self { name: name.clone(), sections: sections.collect(), lineup: lineup.clone() }
    }

    pub fn digest(&self) -> String {
        digest_of(self)
    }

    fn seat(&self, cards: &mut Vec<Card>) -> Result<SeatedDeck> {
        let lines = || self.sections.iter().flat_map(|(_, lines)| lines);
        if lines().map(|(_, copies)| u64::from(*copies).max(1)).sum::<u64>()
            > limits::DECK_CARDS.into()
        {
            bail!("online.deck-too-large");
        }
        let mut seated = SeatedDeck {
            name: self.name.clone(),
            sections: Default::default(),
            lineup: self.lineup.clone(),
        };
        for (id, lines) in &self.sections {
            for (card, copies) in lines {
                let at = cards.iter().position(|known| known == card).unwrap_or_else(|| {
                    cards.push(card.clone());
                    cards.len() - 1
                });
                seated
                    .sections
                    .entry(id.clone())
                    .or_default()
                    .extend((0..*copies).map(|_| CardIndex(at as u16)));
            }
        }
        Ok(seated)
    }
}

/// All that the host brings to a game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub game: Arc<Game>,
    pub deck: OrderedDeck,
    pub options: Options,
    /// People may resolve unscripted text by hand.
    pub by_hand: bool,
}

/// All that a game starts from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    pub secret: Secret,
    /// [`Terms`] as JSON, so that the digest does not depend on who writes them out.
    pub terms: String,
    pub guest_deck: OrderedDeck,
    pub nonce: Secret,
}

pub fn commitment(secret: Secret, terms: &str) -> String {
    digest_of(&(secret, terms))
}

impl Deal {
    pub fn match_setup(&self) -> Result<MatchSetup> {
        let Terms { game, deck, options, by_hand } =
            serde_json::from_str(&self.terms).map_err(|_| error!("online.nonsense"))?;
        game.validate()?;
        // The guest's cards come first, so that their order tells nothing of the host's.
        let mut cards = Vec::new();
        let guest_deck = self.guest_deck.seat(&mut cards)?;
        let decks = [deck.seat(&mut cards)?, guest_deck];
        let setup = Setup {
            game,
            cards,
            decks,
            goldfish: false,
            by_hand: [by_hand; 2],
            deals_by_seat: true,
            options,
            arrangement: None,
        };
        let mixed = Sha256::digest(
            serde_json::to_vec(&("seed", self.secret, self.nonce)).unwrap_or_default(),
        );
        let seed = mixed.iter().take(8).fold(0, |seed, &byte| seed << 8 | u64::from(byte));
        Ok(MatchSetup { setup, players: [Player::Person; 2], first: None, seed })
    }

    /// The game after these moves.
    pub fn play(&self, moves: &[String], conceded: Option<Seat>) -> Result<RefereedGame> {
        let start = games::start(self.match_setup()?)?.replay();
        games::resume(&Replay { moves: moves.into(), conceded, ..start })
    }
}

/// What the host reveals at the end.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    pub round: u32,
    pub deal: Deal,
    pub moves: Vec<String>,
    pub conceded: Option<Seat>,
}

/// One of the guest's choices.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GuestChoice {
    /// How many moves the guest had made.
    pub own_moves: usize,
    /// Of what it was shown.
    pub digest: String,
    pub offer: usize,
}

fn without_numbers<T: HasParts>(mut texts: T) -> T {
    texts.visit(&mut |part| {
        if let Part::Text(text) = part {
            renumber_text(text, |_| CardIndex(0));
        }
    });
    texts
}

/// The same under any numbering of the cards.
pub fn digest_of_view(view: &SeatView, cards: &[Card]) -> String {
    let labels = view.offers.iter().map(|offer| offer.label.clone());
    let texts: Vec<Text> =
        view.picture.iter().cloned().chain(view.prompt.clone()).chain(labels).collect();
    let hand: Vec<_> = view
        .board
        .hand
        .iter()
        .map(|held| (held.preview.and_then(|card| cards.get(card.index())), held.copies))
        .collect();
    digest_of(&(without_numbers(texts), hand))
}

/// What the guest knows for itself of one game.
pub struct GuestEvidence<'a> {
    pub commitment: &'a str,
    pub deck: Option<&'a str>,
    pub nonce: Secret,
    pub has_conceded: bool,
    pub choices: &'a [GuestChoice],
    pub log: &'a [LogLine],
}

impl Proof {
    /// Plays the game again, and compares it with what the guest was shown and chose.
    pub fn check(&self, evidence: &GuestEvidence) -> Result<()> {
        let Deal { secret, terms, guest_deck, nonce } = &self.deal;
        if commitment(*secret, terms) != evidence.commitment || *nonce != evidence.nonce {
            bail!("online.other-commitment");
        } else if Some(guest_deck.digest().as_str()) != evidence.deck {
            bail!("online.other-deck");
        } else if self.conceded == Some(GUEST) && !evidence.has_conceded {
            bail!("online.never-conceded");
        }
        let mut game = games::start(self.deal.match_setup()?)?;
        while let Some(next) = self.moves.get(game.moves_made()) {
            let number = game.moves_made() + 1;
            if game.status() != Status::ToMove(GUEST) || game.is_obvious(next) {
                game.play(next).map_err(|_| error!("online.other-move", number = number))?;
                continue;
            }
            let view = game.view_of_mover(GUEST);
            let choice =
                evidence.choices.iter().find(|choice| choice.own_moves == game.moves_by(GUEST));
            let choice = choice.ok_or_else(|| error!("online.other-move", number = number))?;
            if choice.digest != digest_of_view(&view, game.cards()) {
                bail!("online.other-position", number = number);
            }
            let offer = view
                .offers
                .get(choice.offer)
                .ok_or_else(|| error!("online.other-move", number = number))?;
            game.play(&offer.notation)?;
            // A take-back may have undone the last parts of an offer that is several moves.
            let agreeing = game
                .moves()
                .iter()
                .zip(&self.moves)
                .take_while(|(made, told)| made == told)
                .count();
            if agreeing < number {
                bail!("online.other-move", number = number);
            }
            game.rewind(agreeing);
        }
        let ended = self.deal.play(&self.moves, self.conceded)?;
        let log: Vec<_> = ended.log().iter().map(LogLine::from).collect();
        if without_numbers(log) != without_numbers(evidence.log.to_vec())
            || !matches!(ended.status(), Status::Over(_))
        {
            bail!("online.other-log");
        }
        Ok(())
    }
}
