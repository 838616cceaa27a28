//! A guest's deck, and how the host takes it.

use serde::{Deserialize, Serialize};

use super::protocol::plain_chat;
use crate::model::{
    Card, CardRef, Catalogue, Deck, DeckLine, Field, Placement, Result, Text, bail, fold, limits,
    msg,
};

/// More are counted, not named.
const MOST_NAMED: usize = 40;
const MOST_LINES: usize = 1_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum DeckChoice {
    /// One of the host's.
    Starter(String),
    Own(GuestDeck),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GuestDeck {
    name: String,
    /// Each with its card as the guest has it.
    lines: Vec<(DeckLine, Option<Card>)>,
    lineup: Vec<Placement>,
}

fn few_of(mut all: Vec<Text>) -> Vec<Text> {
    let more = all.len().saturating_sub(MOST_NAMED);
    all.truncate(MOST_NAMED);
    all.extend((more > 0).then(|| msg!("cli.and-more", n = more)));
    all
}

impl GuestDeck {
    /// Without the owner's notes and tags.
    pub fn of(deck: &Deck, cards: &Catalogue) -> Self {
        let with_card = |line: &DeckLine| match line.row(cards) {
            Some(row) => {
                (DeckLine { card: cards.reference(row), ..line.clone() }, Some(cards.card(row)))
            }
            None => (line.clone(), None),
        };
        Self {
            name: deck.name.clone(),
            lines: deck.lines.iter().map(with_card).collect(),
            lineup: deck.lineup.clone(),
        }
    }

    /// The deck in the host's cards, and each way in which those differ from the guest's.
    pub fn in_cards_of_host(&self, cards: &Catalogue) -> Result<(Deck, Vec<Text>)> {
        if self.lines.len().max(self.lineup.len()) > MOST_LINES
            || self.lines.iter().any(|(line, _)| line.quantity > limits::DECK_CARDS)
        {
            bail!("online.deck-too-large");
        }
        let mut deck = Deck::new(&cards.game.id, &plain_chat(&self.name));
        deck.lineup = self
            .lineup
            .iter()
            .map(|Placement { card, place }| Placement {
                card: plain_chat(card),
                place: plain_chat(place),
            })
            .collect();
        let mut lacking = Vec::new();
        let mut differences = Vec::new();
        for (line, theirs) in &self.lines {
            // Another source's id may be that of any card here.
            let asked = CardRef { source_id: String::new(), ..line.card.clone() };
            match (cards.resolve(&asked), cards.game.section(&line.section)) {
                (None, _) => lacking.push(msg!("card.quoted", card = plain_chat(&line.card.name))),
                (_, None) => {
                    lacking.push(msg!("online.a-section", section = plain_chat(&line.section)));
                }
                (Some(found), Some(_)) => {
                    deck.add(&line.section, cards.pin(found.row), line.quantity)?;
                    differences.extend(
                        theirs.iter().flat_map(|theirs| {
                            differences_of(theirs, &cards.card(found.row), cards)
                        }),
                    );
                }
            }
        }
        lacking.dedup();
        if !lacking.is_empty() {
            bail!("online.host-lacks", what = Text::List(few_of(lacking)));
        }
        Ok((deck, few_of(differences)))
    }
}

fn differences_of(theirs: &Card, ours: &Card, cards: &Catalogue) -> Vec<Text> {
    let shown = |value: &str| {
        if value.is_empty() {
            msg!("script.none")
        } else {
            msg!("card.quoted", card = plain_chat(value))
        }
    };
    let fields = cards
        .game
        .fields
        .iter()
        .filter(|field| fold(theirs.get(&field.id)) != fold(ours.get(&field.id)));
    let difference = |field: &Field| {
        msg!(
            "online.difference",
            card = &ours.name,
            field = &field.name,
            theirs = shown(theirs.get(&field.id)),
            ours = shown(ours.get(&field.id))
        )
    };
    fields.map(difference).collect()
}
