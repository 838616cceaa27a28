//! Everything that a game starts from, with the cards as they were at that moment.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Seat;
use crate::model::{Card, Catalogue, Game, Label, Placement, Result, Row, Text, bail, limits, msg};
use crate::rules::LegalDeck;

/// A card's position in a [`Setup`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CardId(pub u16);

impl CardId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A rule that people may play in more than one way. Its first value is the default.
#[derive(Debug)]
pub struct OptionSpec {
    pub id: &'static str,
    pub name: Wording,
    pub values: &'static [(&'static str, Wording)],
}

impl OptionSpec {
    /// Options that matter only against the goldfish say so in their ids.
    pub fn is_for_the_goldfish(&self) -> bool {
        self.id.starts_with("goldfish-")
    }
}

/// Messages cannot be constants, but the functions that make them can.
type Wording = fn() -> Text;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Options(pub BTreeMap<String, String>);

impl Options {
    /// The position of the chosen value among the option's values.
    pub fn chosen(&self, spec: &OptionSpec) -> usize {
        spec.values
            .iter()
            .position(|value| self.0.get(spec.id).is_some_and(|chosen| chosen == value.0))
            .unwrap_or(0)
    }

    pub fn set(&mut self, specs: &[OptionSpec], id: &str, value: &str) -> Result<()> {
        if !specs
            .iter()
            .any(|spec| spec.id == id && spec.values.iter().any(|known| known.0 == value))
        {
            let spell = |spec: &OptionSpec| {
                format!(
                    "{}={}",
                    spec.id,
                    spec.values.iter().map(|value| value.0).collect::<Vec<_>>().join("|")
                )
            };
            bail!(
                "table.bad-option",
                option = format!("{id}={value}"),
                known = Text::list(specs.iter().map(spell))
            );
        }
        self.0.insert(id.to_owned(), value.to_owned());
        Ok(())
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Opponent<'a> {
    Goldfish,
    Deck(&'a LegalDeck),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SeatedDeck {
    pub name: String,
    /// One entry for each copy.
    pub sections: BTreeMap<String, Vec<CardId>>,
    pub lineup: Vec<Placement>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub game: Arc<Game>,
    pub cards: Vec<Card>,
    /// Against the goldfish, the second repeats the first.
    pub decks: [SeatedDeck; 2],
    /// Seat B is the goldfish.
    pub goldfish: bool,
    /// The seats where a person may resolve unscripted text by hand.
    pub by_hand: [bool; 2],
    pub options: Options,
}

impl Setup {
    pub fn new(deck: &LegalDeck, opponent: Opponent, options: Options) -> Result<Self> {
        let other = if let Opponent::Deck(other) = opponent { other } else { deck };
        if other.deck().game != deck.deck().game {
            bail!("table.two-games", one = &deck.deck().name, other = &other.deck().name);
        }
        let catalogue = deck.cards();
        let mut rows = Vec::<Row>::new();
        let decks = [deck.deck(), other.deck()].map(|deck| {
            let mut sections = BTreeMap::<_, Vec<_>>::new();
            for (line, row) in
                deck.lines.iter().filter_map(|line| Some((line, line.row(catalogue)?)))
            {
                let at = rows.iter().position(|&known| known == row).unwrap_or_else(|| {
                    rows.push(row);
                    rows.len() - 1
                });
                sections
                    .entry(line.section.clone())
                    .or_default()
                    .extend((0..line.quantity).map(|_| CardId(at as u16)));
            }
            SeatedDeck { name: deck.name.clone(), sections, lineup: deck.lineup.clone() }
        });
        let cards = rows.into_iter().map(|row| catalogue.card(row)).collect();
        let goldfish = matches!(opponent, Opponent::Goldfish);
        Ok(Self {
            game: Arc::clone(&catalogue.game),
            cards,
            decks,
            goldfish,
            by_hand: [false; 2],
            options,
        })
    }

    /// The cards as a catalogue, in which a card's row is its [`CardId`].
    pub fn catalogue(&self) -> Catalogue {
        Catalogue::of_cards(Arc::clone(&self.game), &self.cards)
    }

    pub fn section(&self, seat: Seat, id: &str) -> &[CardId] {
        self.decks[seat].sections.get(id).map_or(&[], Vec::as_slice)
    }

    /// What the log calls each side.
    pub fn names(&self) -> [Text; 2] {
        let [a, b] = [&self.decks[0].name, &self.decks[1].name];
        if self.goldfish {
            [a.into(), msg!("table.goldfish")]
        } else if a == b {
            [format!("{a} (1)").into(), format!("{b} (2)").into()]
        } else {
            [a.into(), b.into()]
        }
    }

    /// The cards that have text but no scripted effect, and so play as blanks.
    pub fn blanks(&self) -> Vec<Label> {
        let catalogue = self.catalogue();
        catalogue
            .rows()
            .filter(|&row| Self::is_unscripted(&catalogue, row))
            .map(|row| catalogue.title(row))
            .collect()
    }

    pub fn blank_warning(&self) -> Option<Text> {
        let blanks = self.blanks();
        (!blanks.is_empty()).then(|| msg!("table.unscripted", cards = Text::list(&blanks)))
    }

    pub fn is_unscripted(cards: &Catalogue, row: Row) -> bool {
        cards.get(row, "effect").is_empty()
            && (!cards.get(row, "text").is_empty()
                || matches!(cards.get(row, "type"), "event" | "special"))
    }

    /// Refuses, naming card and field, where a value that play needs is unknown or unreadable.
    pub fn require_known(gaps: Vec<(Label, Vec<Label>)>) -> Result<()> {
        let name = |(card, fields): &(Label, Vec<Label>)| {
            msg!("table.gap", card = card, fields = Text::list(fields))
        };
        match Text::list(gaps.iter().filter(|gap| !gap.1.is_empty()).map(name)) {
            Text::List(cards) if cards.is_empty() => Ok(()),
            cards => bail!("table.gaps", cards = cards),
        }
    }

    /// Checks a setup that came from a file, so that referees can trust its ids and sizes.
    pub(super) fn is_sound(&self) -> bool {
        let sections = self.decks.iter().flat_map(|deck| deck.sections.values());
        let fits = |cards: &Vec<CardId>| {
            cards.len() <= limits::DECK_CARDS as usize
                && cards.iter().all(|card| card.index() < self.cards.len())
        };
        self.cards.len() <= 2 * limits::DECK_CARDS as usize && sections.into_iter().all(fits)
    }
}
