//! Everything that a game starts from, with the cards as they were at that moment.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Arrangement, Options, Seat};
use crate::model::{
    Card, Catalogue, Deck, DeckLine, Game, Label, Placement, Result, Row, Text, bail, limits, msg,
};
use crate::rules::LegalDeck;

/// A card's position in a [`Setup`].
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct CardIndex(pub u16);

impl CardIndex {
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The card's name, as a link to it.
    pub fn named(self, name: Label) -> Text {
        Text::Card { card: self.0, name }
    }
}

/// For a row of [`Setup::catalogue`].
impl From<Row> for CardIndex {
    fn from(row: Row) -> Self {
        Self(row.index() as u16)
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
    pub sections: BTreeMap<String, Vec<CardIndex>>,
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
    /// Each seat gets the hand of its place in the turn order. In older replays both got the first's.
    #[serde(default)]
    pub deals_by_seat: bool,
    /// Only in a scene of a scripted game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arrangement: Option<Arrangement>,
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
                    .extend((0..line.quantity).map(|_| CardIndex(at as u16)));
            }
            SeatedDeck { name: deck.name.clone(), sections, lineup: deck.lineup.clone() }
        });
        let cards = rows.into_iter().map(|row| catalogue.card(row)).collect();
        let goldfish = matches!(opponent, Opponent::Goldfish);
        let mut game = Arc::clone(&catalogue.game);
        if !game.searches.is_empty() {
            // A replay is shared, and these are the user's own.
            Arc::make_mut(&mut game).searches.clear();
        }
        if !game.scenes.is_empty() {
            Arc::make_mut(&mut game).scenes = Arc::default();
        }
        Ok(Self {
            game,
            cards,
            decks,
            goldfish,
            by_hand: [false; 2],
            deals_by_seat: true,
            options,
            arrangement: None,
        })
    }

    /// The cards as a catalogue, in which a card's row is its [`CardIndex`].
    pub fn catalogue(&self) -> Catalogue {
        Catalogue::of_cards(Arc::clone(&self.game), &self.cards)
    }

    pub fn section(&self, seat: Seat, id: &str) -> &[CardIndex] {
        self.decks[seat].sections.get(id).map_or(&[], Vec::as_slice)
    }

    /// A seat's deck, with its cards by their rows in [`Self::catalogue`].
    pub fn deck(&self, seat: Seat, cards: &Catalogue) -> Deck {
        let rows: Vec<_> = cards.rows().collect();
        let mut deck = Deck::new(&self.game.id, &self.decks[seat].name);
        for (section, copies) in &self.decks[seat].sections {
            for same in copies.chunk_by(PartialEq::eq) {
                let card = cards.pin(rows[same[0].index()]);
                deck.lines.push(DeckLine {
                    section: section.clone(),
                    card,
                    quantity: same.len() as u32,
                });
            }
        }
        deck
    }

    /// Each copy in the pile from which a seat draws.
    pub fn draw_pile(&self, seat: Seat) -> Vec<CardIndex> {
        let pile = self.game.draw_pile(&self.deck(seat, &self.catalogue()));
        pile.0.iter().flat_map(|section| self.section(seat, section)).copied().collect()
    }

    /// What the log calls each side.
    pub fn names(&self) -> [Text; 2] {
        let [a, b] = [&self.decks[0].name, &self.decks[1].name];
        let names: [Text; 2] = if self.goldfish {
            [a.into(), msg!("table.goldfish")]
        } else if a == b {
            [format!("{a} (1)").into(), format!("{b} (2)").into()]
        } else {
            [a.into(), b.into()]
        };
        Seat::BOTH.map(|seat| Text::Seat { seat: seat as u8, name: names[seat].clone().into() })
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
        let fits = |cards: &Vec<CardIndex>| {
            cards.len() <= limits::DECK_CARDS as usize
                && cards.iter().all(|card| card.index() < self.cards.len())
        };
        self.cards.len() <= 2 * limits::DECK_CARDS as usize && sections.into_iter().all(fits)
    }
}
